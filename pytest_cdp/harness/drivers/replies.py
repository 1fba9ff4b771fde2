"""Taking values out of a tool's replies, as its profile says."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pytest_cdp.base.text import quote, shorten
from pytest_cdp.harness.driver import (
    Drift,
    ProtocolError,
    Refused,
    Snapshot,
    SnapshotNode,
    printable_lines,
)
from pytest_cdp.harness.drivers.profile import CallTemplate, Failure, Operation, PageFormat, Read

# The SDKs send these as ordinary errors of a tool, but they say that we asked wrongly.
_ASKED_WRONGLY = re.compile(
    r"Invalid arguments for tool|Input validation error|validation errors? for \w+Arguments"
    r"|Unknown tool|Tool \S+ not found|MCP error -32\d{3}",
)
_ABSENT = object()


@dataclass
class Answer:
    text: str
    structured: Any = None
    is_error: bool = False
    images: list[bytes] = field(default_factory=list)
    rpc_code: int | None = None
    """Set if the answer was a JSON-RPC error, whose message is then the text."""
    image_types: list[str] = field(default_factory=list)
    """The media type that the tool named for each image."""

    def at(self, path: str) -> Any:
        """The value at a dotted path in the structured content, or else in the text as JSON."""
        for value in (self.structured, _json(self.text)):
            for key in filter(None, path.split(".")):
                if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
                    value = value[int(key)]
                else:
                    value = value.get(key, _ABSENT) if isinstance(value, dict) else _ABSENT
            if value is not _ABSENT and (value is not None or path):
                return value
        return _ABSENT


class Extracted(NamedTuple):
    value: Any
    is_text: bool
    """Cut out of text, so that a value in it is still to be parsed."""
    file: Path | None = None

    @property
    def text(self) -> str:
        return as_text(self.value)

    @property
    def data(self) -> Any:
        if not self.is_text:
            return self.value
        if self.value.strip() == "undefined":
            return None
        return self.value if (parsed := _json(self.value)) is _ABSENT else parsed


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _ABSENT


def raise_for_failure(answer: Answer, call: CallTemplate, failure: Failure) -> None:
    if answer.rpc_code is not None:
        said = printable_lines(shorten(answer.text, 2000))
        if any(each.search(f"{answer.rpc_code}: {answer.text}") for each in failure.rpc_refusals):
            raise Refused(said)
        raise ProtocolError(f"{call.title} gave a JSON-RPC error: {said}")
    refused = call.refused or failure.refused
    ok = answer.at(failure.ok) if failure.ok else True
    if not (answer.is_error or ok is False or (refused and refused.search(answer.text))):
        if ok is _ABSENT:
            raise Drift(f"The reply of {call.title} has no {failure.ok}: {_shown(answer)}")
        return
    message = answer.at(failure.message) if failure.message else _ABSENT
    said = printable_lines(shorten(answer.text if message is _ABSENT else as_text(message), 2000))
    if any(pattern.search(answer.text) for pattern in (_ASKED_WRONGLY, *failure.protocol)):
        raise ProtocolError(f"{call.title} did not take the call: {said}")
    raise Refused(said)


def find(answer: Answer, reads: Sequence[Read], folder: Path) -> Extracted | None:
    """What the first of `reads` that fits gives."""
    for read in reads:
        value = answer.text if read.path is None else answer.at(read.path)
        if value is _ABSENT:
            continue
        if read.pattern:
            if not (match := read.pattern.search(as_text(value))):
                continue
            value = match[1 if match.re.groups else 0] or ""
        if read.file:
            return _linked(folder, as_text(value))
        return Extracted(value, read.path is None or read.pattern is not None)
    return None


def require(answer: Answer, name: str, operation: Operation, folder: Path) -> Extracted:
    if found := find(answer, operation.read, folder):
        return found
    raise Drift(f"operations.{name}.read finds nothing in the reply {_shown(answer)}")


def _linked(folder: Path, name: str) -> Extracted:
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise ProtocolError(f"The tool links {quote(name)}, which is outside its folder.")
        return Extracted(path.read_text("utf-8", errors="replace"), True, path)
    except (OSError, ValueError) as error:
        raise ProtocolError(f"The tool links a file that cannot be read: {error}") from None


def rows(found: Extracted, operation: Operation, *columns: str) -> list[dict[str, Any]]:
    """A listing, each row of which has at least `columns`."""
    if operation.rows:
        return [match.groupdict() for match in operation.rows.finditer(found.text)]
    listed = found.data
    if isinstance(listed, dict) and len(columns) == 2:
        return [dict(zip(columns, pair, strict=True)) for pair in listed.items()]
    with suppress(TypeError, KeyError):
        if isinstance(listed, list):
            tables = [{columns[0]: row} if isinstance(row, str) else row for row in listed]
            keys = {column: column for column in columns} | operation.fields
            return [row | {ours: row[theirs] for ours, theirs in keys.items()} for row in tables]
    raise Drift(
        f"The reply is no list with {' and '.join(columns)}: {quote(shorten(found.text, 300))}. "
        "Set the operation's `rows` or `fields`."
    )


def parse_snapshot(text: str, page: PageFormat) -> Snapshot:
    """Where several patterns match at one place, the first counts."""
    nodes: dict[int, SnapshotNode] = {}
    for pattern in page.nodes:
        for match in pattern.finditer(text):
            parts = match.groupdict()
            name = parts.get("name") or ""
            unescaped = _json(f'"{name}"')
            name = unescaped if isinstance(unescaped, str) else name
            node = SnapshotNode(parts.get("role") or "", name, parts.get("ref"))
            nodes.setdefault(match.start(), node)
    in_order = (nodes[start] for start in sorted(nodes))
    return Snapshot(
        text,
        [n._replace(role=role) for n in in_order for role in page.roles.get(n.role, [n.role])],
    )


def _shown(answer: Answer) -> str:
    return quote(shorten(answer.text, 300))
