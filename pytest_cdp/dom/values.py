"""Python values as JavaScript source, and the page's values as Python ones."""

import json
import math
import os
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import ParseResult, urlparse

from pytest_cdp.cdp.connection import JSON

_LARGEST_EXACT = 2**53 - 1
_SENT_AS_LABELS = ("arraybuffer", "error", "platformobject", "typedarray")
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}


class PageException(Exception):
    """A JavaScript error that a script gave as a value. `str()` is its message."""

    def __init__(self, message: str, name: str, stack: str) -> None:
        super().__init__(message)
        self.name = name
        self.stack = stack


def to_source(
    value: Any,
    reference: Callable[[object], str | None] = lambda _: None,
    *,
    as_playwright: bool = False,
) -> str:
    """An expression that builds the value. Literals rely on nothing that a page can overwrite.

    `reference` gives the expression for an object that is in the page already.
    """
    paths: dict[int, str] = {}
    links: list[str] = []

    def write(item: Any, path: str) -> str:
        if source := reference(item) or (as_playwright and _playwrights_source(item)):
            return source
        if isinstance(item, str | bytes | bytearray) or not isinstance(item, Mapping | Sequence):
            return _plain_source(item)
        if item and id(item) in paths:
            links.append(f"{path} = {paths[id(item)]};")
            return "null"
        paths[id(item)] = path
        if isinstance(item, Mapping):
            # Computed keys, since a literal "__proto__" would set the prototype.
            keyed = ((f"[{json.dumps(str(key))}]", each) for key, each in item.items())
            return "{" + ",".join(f"{key}:{write(each, path + key)}" for key, each in keyed) + "}"
        return "[" + ",".join(write(each, f"{path}[{i}]") for i, each in enumerate(item)) + "]"

    source = write(value, "v")
    return f"(v => {{ {' '.join(links)} return v }})({source})" if links else f"({source})"


def _playwrights_source(value: Any) -> str | None:
    """For the values that Playwright sends in another way than we do."""
    if isinstance(value, int) and abs(value) > _LARGEST_EXACT:
        return str(value)
    if isinstance(value, datetime):
        return _plain_source(value.astimezone(UTC))
    if isinstance(value, ParseResult):
        return f"new URL({json.dumps(value.geturl())})"
    return None


def _error_source(error: Exception) -> str:
    """One that came from a page has a name and a stack of its own."""
    stack = getattr(error, "stack", None)
    fields = {
        "name": (hasattr(error, "stack") and getattr(error, "name", None)) or type(error).__name__,
        "stack": stack or "".join(traceback.format_exception(error)),
    }
    return f"Object.assign(new Error({json.dumps(str(error))}), {json.dumps(fields, default=str)})"


def _plain_source(value: Any) -> str:
    if isinstance(value, int) and abs(value) > _LARGEST_EXACT:
        return f"{value}n"
    if value is None or isinstance(value, bool | int | float | str):
        return json.dumps(value)
    if isinstance(value, datetime):
        aware = value if value.tzinfo else value.replace(tzinfo=UTC)
        return f"new Date({round(aware.timestamp() * 1000)})"
    if isinstance(value, date):
        return f"new Date({json.dumps(value.isoformat())})"
    if isinstance(value, bytes | bytearray):
        return f"new Uint8Array({list(value)})"
    if isinstance(value, set | frozenset):
        return f"new Set({to_source(list(value))})"
    if isinstance(value, os.PathLike):
        return json.dumps(os.fspath(value))
    if isinstance(value, re.Pattern) and isinstance(value.pattern, str):
        flags = "".join(flag for flag, bit in _FLAGS.items() if value.flags & bit)
        return f"new RegExp({json.dumps(value.pattern)}, {json.dumps(flags)})"
    if isinstance(value, Exception):
        return _error_source(value)
    raise TypeError(
        f"A {type(value).__name__} cannot be passed to the page. Pass None, booleans, numbers, "
        "text, dates, bytes, or lists, sets and dicts of those."
    )


def has_platform_objects(remote: JSON) -> bool:
    """Whether deep serialization has left out something that is data; see plain_data.js."""
    pending = [remote["deepSerializedValue"]]
    for deep in pending:
        if deep["type"] in _SENT_AS_LABELS:
            return True
        if deep["type"] in ("array", "set"):
            pending += deep.get("value") or ()
        elif deep["type"] in ("object", "map"):
            pending += [each for _, each in deep.get("value") or ()]
    return False


def from_remote(remote: JSON) -> Any:
    """The value of a remote object that was asked for with deep serialization."""
    if remote.get("subtype") == "error":
        return Exception(remote["description"])
    return _from_deep(remote["deepSerializedValue"], {})


def from_tagged(tagged: Any) -> Any:
    """The value that tagged.js has written."""
    return _from_deep(tagged, {})


def from_primitive(remote: JSON) -> Any:
    """The value of a remote object that has no id."""
    if written := remote.get("unserializableValue"):
        return _plain_value(remote["type"], written.removesuffix("n"))
    return from_tagged(remote.get("value"))


def _from_deep(deep: Any, seen: dict[int, Any]) -> Any:
    if not isinstance(deep, dict):
        return _plain_value("number", deep) if isinstance(deep, float) else deep
    kind, value = deep["type"], deep.get("value")
    identity = deep.get("weakLocalObjectReference")
    if identity in seen:
        return seen[identity]
    built: Any
    if kind in ("array", "set", "nodelist", "htmlcollection"):
        built = []
    elif kind in ("object", "map"):
        built = {}
    else:
        built = _plain_value(kind, value)
    if identity is not None:
        seen[identity] = built
    if isinstance(built, list):
        built.extend([_from_deep(each, seen) for each in value or ()])
    elif isinstance(built, dict):
        for key, each in value or ():
            name = key if isinstance(key, str) else _from_deep(key, seen)
            built[repr(name) if isinstance(name, list | dict) else name] = _from_deep(each, seen)
    return built


def _plain_value(kind: str, value: Any) -> Any:
    if kind in ("undefined", "null", "string", "boolean"):
        return value
    if kind == "number":
        if isinstance(value, str):
            return math.nan if value == "NaN" else float(value)
        return int(value) if value == int(value) and abs(value) <= _LARGEST_EXACT else value
    if kind == "bigint":
        return int(value)
    if kind == "date":
        try:
            return datetime.fromisoformat(value)
        except ValueError:  # an invalid date, or a year that Python does not have
            return value
    if kind == "regexp":
        flags = sum(bit for flag, bit in _FLAGS.items() if flag in value.get("flags", ""))
        try:
            return re.compile(value["pattern"], flags)
        except re.error:
            return f"/{value['pattern']}/{value.get('flags', '')}"
    if kind == "url":
        return urlparse(value)
    if kind == "thrown":
        return PageException(*value)
    if kind == "node":
        return f"<{(value or {}).get('localName', 'node')}>"
    return f"<{kind}>"
