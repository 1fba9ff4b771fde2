"""Turning what scripts log and throw into console messages and page errors."""

import itertools
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.evaluate import exception_text
from pytest_cdp.tab.diagnostics import MOST_ENTRIES, ConsoleMessage, PageError

if TYPE_CHECKING:
    from pytest_cdp.tab.context_state import ContextState
    from pytest_cdp.tab.tab import Tab
    from pytest_cdp.tab.workers import WorkerState

_LONGEST_TEXT = 4000

Entry = TypeVar("Entry", ConsoleMessage, PageError)


@dataclass
class Details:
    """What is known of a message or an error beyond its public fields."""

    owner: "weakref.ref[Tab | ContextState]"
    """Weak, since errors are kept for a test's report after their tab has closed."""
    session: Session
    worker: "weakref.ref[WorkerState] | None"
    navigation: int
    """How many documents the tab had shown."""
    url: str
    line: int
    """Counted from 0, as the column is."""
    column: int
    timestamp: float
    """In milliseconds since 1970."""
    text: str = ""
    """As Playwright's dialect gives it, and only there: whole, and without an error's name."""
    name: str = ""
    stack: str = ""
    arguments: list[JSON] | None = field(default_factory=list)
    """None if they were not kept, because nobody was listening."""
    context_id: int = 0


class _Detailed:
    details: Details
    size = 0


# The public classes are tuples, whose fields users unpack, so the rest goes into subclasses.
class Logged(ConsoleMessage, _Detailed):
    def __repr__(self) -> str:
        return repr(ConsoleMessage(*self))


class Thrown(PageError, _Detailed):
    def __repr__(self) -> str:
        return repr(PageError(*self))


def details_of(entry: ConsoleMessage | PageError) -> Details:
    if not isinstance(entry, _Detailed):
        raise ValueError(f"{entry!r} did not come from a page.")
    return entry.details


def filtered(entries: Iterable[Entry], filter: str, tab: "Tab") -> list[Entry]:
    if filter not in ("all", "since-navigation"):
        raise ValueError(f"{filter!r} is not a filter. There are: all, since-navigation.")
    return [e for e in entries if filter == "all" or details_of(e).navigation == tab.documents]


class ScriptWatch:
    """Emits `console` and `pageerror` for one session."""

    def __init__(
        self,
        owner: "Tab | ContextState",
        session: Session,
        emit: Callable[[str, Any], None],
        worker: "WorkerState | None" = None,
    ) -> None:
        self._owner = owner
        self._session = session
        self._emit = emit
        self._worker = worker
        self._heard = itertools.count(1)
        session.on("Runtime.consoleAPICalled", self._on_call)
        session.on("Log.entryAdded", self._on_log_entry)
        session.on("Runtime.exceptionThrown", self._on_thrown)

    def _details(self, place: JSON, timestamp: float) -> Details:
        return Details(
            weakref.ref(self._owner),
            self._session,
            weakref.ref(self._worker) if self._worker else None,
            getattr(self._owner, "documents", 0),
            place.get("url", ""),
            place.get("lineNumber", 0),
            place.get("columnNumber", 0),
            timestamp,
        )

    def _let_go(self) -> None:
        """Chromium keeps every logged or thrown object alive for us."""
        if next(self._heard) % MOST_ENTRIES == 0:
            self._session.post("Runtime.releaseObjectGroup", {"objectGroup": "console"})

    def _on_call(self, event: JSON) -> None:
        self._let_go()
        caller: JSON = next(iter(event.get("stackTrace", {}).get("callFrames", ())), {})
        details, arguments = self._details(caller, event["timestamp"]), event["args"]
        details.context_id = event["executionContextId"]
        is_wanted = self._owner.as_playwright or self._owner.is_heard("console") or self._worker
        details.arguments = arguments if is_wanted else None
        text = " ".join(preview_of(each, self._owner.as_playwright) for each in arguments)
        self._log(event["type"], text, caller, details)

    def _on_log_entry(self, event: JSON) -> None:
        """The browser's own messages, such as a blocked script or a refused cross-origin read."""
        entry = event["entry"]
        # Failed requests have a list of their own, and a worker's session gives its messages.
        is_problem = entry["level"] == "error" and entry["source"] != "network"
        if entry["source"] != "worker" and (is_problem or self._owner.as_playwright):
            details = self._details(entry, entry["timestamp"])
            self._log(entry["level"], entry["text"], entry, details)

    def _log(self, kind: str, text: str, place: JSON, details: Details) -> None:
        line = place.get("lineNumber", -1) + 1
        message = Logged(kind, shorten(text, _LONGEST_TEXT), details.url, line)
        details.text = text if self._owner.as_playwright else ""
        message.details, message.size = details, len(text) if details.arguments else 0
        self._emit("console", message)

    def _on_thrown(self, event: JSON) -> None:
        self._let_go()
        thrown = event["exceptionDetails"]
        stack = shorten(exception_text(thrown), _LONGEST_TEXT)
        error = Thrown(stack.split("\n    at ")[0], stack)
        error.details = details = self._details(thrown, event["timestamp"])
        if self._owner.as_playwright:
            details.name, details.text, details.stack = _error_parts(thrown)
            error.size = len(details.text) + len(details.stack)
        self._emit("pageerror", error)


def _as_text(remote: JSON) -> str:
    if remote["type"] == "string":
        return str(remote["value"])
    plain = str(remote.get("value", remote.get("subtype", remote["type"]))).lower()
    return str(remote.get("description", plain.replace("none", "null")))


def preview_of(remote: JSON, as_playwright: bool) -> str:
    fields = remote.get("preview", {}).get("properties")
    if fields is not None and remote.get("subtype") == "array":
        return f"[{', '.join(str(each.get('value')) for each in fields)}]"
    # Playwright shows an instance of a class by that class's name alone.
    has_fields = remote.get("description") == "Object" if as_playwright else "subtype" not in remote
    if fields is not None and has_fields:
        return "{" + ", ".join(f"{each['name']}: {each.get('value')}" for each in fields) + "}"
    is_node = as_playwright and remote.get("subtype") == "node"
    return "JSHandle@node" if is_node else _as_text(remote)


def _error_parts(thrown: JSON) -> tuple[str, str, str]:
    """The name, the message and the stack. Anything can be thrown, so each may be empty."""
    value = thrown.get("exception")
    whole = _as_text(value) if value else thrown["text"]
    head, has_stack, _ = whole.partition("\n    at ")
    name, has_name, message = head.partition(": ")
    if not has_name:
        name, message = "", head
    fields = (value or {}).get("preview", {}).get("properties", ())
    own_name = next((each.get("value") for each in fields if each["name"] == "name"), None)
    return own_name or name, message, whole if has_stack else ""
