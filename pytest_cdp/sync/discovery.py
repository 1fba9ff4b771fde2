"""Finding the public classes, and those among them that wait, by following type annotations."""

import functools
import inspect
import re
import sys
import textwrap
import typing
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager
from typing import Any


@functools.cache
def hints_of(subject: Callable[..., Any]) -> dict[str, Any]:
    return typing.get_type_hints(
        subject, localns=_imported_for_types(subject.__module__), include_extras=True
    )


@functools.cache
def _imported_for_types(module: str) -> dict[str, Any]:
    """What a module imports under `if TYPE_CHECKING:`, which its annotations name in quotes."""
    source = inspect.getsource(sys.modules[module])
    block = re.search(r"(?m)^if TYPE_CHECKING:\n((?:    .*\n|\n)+)", source)
    names: dict[str, Any] = {}
    exec(textwrap.dedent(block[1]) if block else "", names)
    return names


def parts_of(hint: Any) -> Iterator[Any]:
    """All that an annotation is made of: `list[Page] | None` has `list`, `Page` and `None`."""
    if not isinstance(hint, list):
        yield typing.get_origin(hint) or hint
    for argument in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from parts_of(argument)


def public_functions(cls: type) -> dict[str, Callable[..., Any]]:
    """Its methods, and the getters of its properties."""
    found: dict[str, Callable[..., Any]] = {}
    for name, member in inspect.getmembers(cls):
        function = getattr(member, "fget", member)
        if inspect.isfunction(function) and not name.startswith("_"):
            found[name] = function
    return found


def reachable(roots: Iterable[type]) -> dict[type, set[type]]:
    """Every class of ours that users can get to from `roots`, with those that it leads to."""
    leads_to: dict[type, set[type]] = {}
    pending = list(roots)
    while pending:
        if (cls := pending.pop()) not in leads_to:
            leads_to[cls] = set(filter(_is_ours, _mentioned_by(cls)))
            pending += leads_to[cls]
    return leads_to


def waiting_classes(roots: Iterable[type]) -> list[type]:
    """Those with something to await, and those through which users would get to such a one."""
    leads_to = reachable(roots)
    found = set(filter(_waits, leads_to))
    while more := {cls for cls, others in leads_to.items() if others & found} - found:
        found |= more
    return sorted(found, key=lambda cls: cls.__name__)


def _mentioned_by(cls: type) -> Iterator[Any]:
    """Parameters count too, since a handler's type says what the handler is given."""
    bases = [base.__module__ for base in cls.__mro__ if _is_ours(base)]
    quoted = {name: each for module in bases for name, each in _imported_for_types(module).items()}
    attributes = typing.get_type_hints(cls, localns=quoted | {cls.__name__: cls})
    hints = [hint for name, hint in attributes.items() if not name.startswith("_")]
    hints += [hint for each in public_functions(cls).values() for hint in hints_of(each).values()]
    return parts_of(hints)


def _waits(cls: type) -> bool:
    # A protocol stands for an object of the caller's, which is handed on as it is.
    if typing.Protocol in cls.__bases__:
        return False
    return any(map(inspect.iscoroutinefunction, public_functions(cls).values())) or any(
        part in (Awaitable, AbstractAsyncContextManager) for part in _mentioned_by(cls)
    )


def _is_ours(part: object) -> bool:
    return inspect.isclass(part) and part.__module__.startswith("pytest_cdp.")
