"""What went wrong in a page: console messages, uncaught errors and failed requests."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from pytest_cdp.base.recent import Recent
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.evaluate import exception_text
from pytest_cdp.network.messages import Request, Response

_MOST_ENTRIES = 1000
_LONGEST_TEXT = 4000


class ConsoleMessage(NamedTuple):
    type: str
    text: str
    url: str
    line: int

    def __str__(self) -> str:
        return f"{self.type}: {printable(self.text)}"


class PageError(NamedTuple):
    message: str
    stack: str

    def __str__(self) -> str:
        return self.message


class Diagnostics:
    """Each list keeps its newest 1,000 entries; `dropped` counts the older ones."""

    def __init__(self) -> None:
        self._console: Recent[ConsoleMessage] = Recent(_MOST_ENTRIES)
        self._errors: Recent[PageError] = Recent(_MOST_ENTRIES)
        self._failed: Recent[Request] = Recent(_MOST_ENTRIES, Request._size)

    @property
    def dropped(self) -> int:
        return self._console.dropped + self._errors.dropped + self._failed.dropped

    @property
    def console(self) -> list[ConsoleMessage]:
        return list(self._console)

    @property
    def errors(self) -> list[PageError]:
        return list(self._errors)

    @property
    def failed_requests(self) -> list[Request]:
        """Those that got no answer, or a status of 400 or more."""
        return list(self._failed)

    def clear(self) -> None:
        for entries in (self._console, self._errors, self._failed):
            entries.clear()

    def __str__(self) -> str:
        lines = [
            *(f"console {message}" for message in self._console),
            *(f"uncaught {error}" for error in self._errors),
            *(f"failed {request}" for request in self._failed),
        ]
        return "\n".join(lines)

    def _record(self, event: str, payload: object) -> None:
        if isinstance(payload, ConsoleMessage):
            self._console.append(payload)
        elif isinstance(payload, PageError):
            self._errors.append(payload)
        elif isinstance(payload, Response) and payload.status >= 400:
            self._failed.append(payload.request)
        elif event == "requestfailed" and isinstance(payload, Request):
            given_up, kept = payload.failure == "net::ERR_ABORTED", (payload.status or 0) >= 400
            if not (given_up or kept):
                self._failed.append(payload)


def watch_scripts(session: Session, emit: Callable[[str, object], None]) -> None:
    heard = itertools.count(1)

    def let_go(_event: JSON) -> None:
        """Chromium keeps every logged or thrown object alive for us."""
        if next(heard) % _MOST_ENTRIES == 0:
            session.post("Runtime.releaseObjectGroup", {"objectGroup": "console"})

    for event in ("Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        session.on(event, let_go)
    session.on("Runtime.consoleAPICalled", lambda event: emit("console", _message(event)))
    session.on("Runtime.exceptionThrown", lambda event: emit("pageerror", _error(event)))


def _message(event: JSON) -> ConsoleMessage:
    caller: JSON = next(iter(event.get("stackTrace", {}).get("callFrames", ())), {})
    text = shorten(" ".join(map(_preview, event["args"])), _LONGEST_TEXT)
    return ConsoleMessage(
        event["type"], text, caller.get("url", ""), caller.get("lineNumber", -1) + 1
    )


def _preview(remote: JSON) -> str:
    if remote["type"] == "string":
        return str(remote["value"])
    fields = remote.get("preview", {}).get("properties")
    if fields is not None and remote.get("subtype") == "array":
        return f"[{', '.join(str(each.get('value')) for each in fields)}]"
    if fields is not None and "subtype" not in remote:
        return "{" + ", ".join(f"{each['name']}: {each.get('value')}" for each in fields) + "}"
    plain = str(remote.get("value", remote.get("subtype", remote["type"]))).lower()
    return str(remote.get("description", plain.replace("none", "null")))


def _error(event: JSON) -> PageError:
    stack = shorten(exception_text(event["exceptionDetails"]), _LONGEST_TEXT)
    return PageError(stack.split("\n    at ")[0], stack)
