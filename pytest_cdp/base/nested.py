"""Replacing some objects wherever they are in lists, tuples and dicts."""

from collections.abc import Callable
from typing import Any


def substituted(value: Any, is_wanted: Callable[[Any], bool], convert: Callable[[Any], Any]) -> Any:
    """The value itself if it holds none of them. A copy keeps the cycles of the original."""
    if not _holds(value, is_wanted):
        return value
    copies: dict[int, Any] = {}

    def copy(item: Any) -> Any:
        if is_wanted(item):
            return convert(item)
        if id(item) in copies:
            return copies[id(item)]
        if type(item) is dict:
            mapping = copies[id(item)] = {}
            mapping.update((key, copy(each)) for key, each in item.items())
            return mapping
        if type(item) in (list, tuple):
            items = copies[id(item)] = []
            items.extend(map(copy, item))
            return items
        return item

    return copy(value)


def _holds(value: Any, is_wanted: Callable[[Any], bool]) -> bool:
    pending, seen = [value], set()
    for item in pending:
        if is_wanted(item):
            return True
        if type(item) in (dict, list, tuple) and id(item) not in seen:
            seen.add(id(item))
            pending += item.values() if isinstance(item, dict) else item
    return False
