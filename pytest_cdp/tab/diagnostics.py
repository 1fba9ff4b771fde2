"""What went wrong in a page: console messages, uncaught errors and failed requests."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from pytest_cdp.base.recent import Recent
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.evaluate import exception_text
from pytest_cdp.network.messages import Request, Response, size_in_memory

_MOST_ENTRIES = 1000
_LONGEST_TEXT = 4000


class ConsoleMessage(NamedTuple):
    """A line of a page's console. `str()` gives its type and text."""

    type: str
    """The console's method, such as `log`, `warning` or `error`."""
    text: str
    """The arguments as the console would show them, cut at 4,000 characters."""
    url: str
    """The address of the script that logged it."""
    line: int
    """The line in that script, counted from 1."""

    def __str__(self) -> str:
        return f"{self.type}: {printable(self.text)}"


class PageError(NamedTuple):
    """An exception or a rejected promise that the page did not catch."""

    message: str
    """The error's name and message."""
    stack: str
    """The message, followed by the page's stack trace."""

    def __str__(self) -> str:
        return self.message


class ProblemLog:
    """Picks out of a tab's events what `Diagnostics` shows."""

    def __init__(self) -> None:
        self.console: Recent[ConsoleMessage] = Recent(_MOST_ENTRIES)
        self.errors: Recent[PageError] = Recent(_MOST_ENTRIES)
        self.failed: Recent[Request] = Recent(_MOST_ENTRIES, size_in_memory)

    def record(self, event: str, payload: object) -> None:
        if isinstance(payload, ConsoleMessage):
            self.console.append(payload)
        elif isinstance(payload, PageError):
            self.errors.append(payload)
        elif isinstance(payload, Response) and payload.status >= 400:
            self.failed.append(payload.request)
        elif event == "requestfailed" and isinstance(payload, Request):
            given_up, kept = payload.failure == "net::ERR_ABORTED", (payload.status or 0) >= 400
            if not (given_up or kept):
                self.failed.append(payload)


class Diagnostics:
    """What has gone wrong in a tab: `page.diagnostics`. Each list keeps its newest 1,000 entries.

    `str()` gives all three lists as text.
    """

    def __init__(self, log: ProblemLog) -> None:
        self._log = log

    @property
    def console(self) -> list[ConsoleMessage]:
        """The console's messages from all frames and workers, and the browser's own errors."""
        return list(self._log.console)

    @property
    def errors(self) -> list[PageError]:
        """The errors that no script caught."""
        return list(self._log.errors)

    @property
    def failed_requests(self) -> list[Request]:
        """The requests that got no answer, or a status of 400 or more."""
        return list(self._log.failed)

    @property
    def dropped(self) -> int:
        """How many older entries were dropped to make room."""
        return self._log.console.dropped + self._log.errors.dropped + self._log.failed.dropped

    def clear(self) -> None:
        """Empty the lists. Cleared errors no longer count for `--cdp-fail-on-page-error`."""
        for entries in (self._log.console, self._log.errors, self._log.failed):
            entries.clear()

    def __str__(self) -> str:
        lines = [
            *(f"console {message}" for message in self.console),
            *(f"uncaught {error}" for error in self.errors),
            *(f"failed {request}" for request in self.failed_requests),
        ]
        return "\n".join(lines)


def watch_scripts(session: Session, emit: Callable[[str, object], None]) -> None:
    heard = itertools.count(1)

    def let_go(_event: JSON) -> None:
        """Chromium keeps every logged or thrown object alive for us."""
        if next(heard) % _MOST_ENTRIES == 0:
            session.post("Runtime.releaseObjectGroup", {"objectGroup": "console"})

    def on_log_entry(event: JSON) -> None:
        """The browser's own errors, such as a blocked script or a refused cross-origin read."""
        entry = event["entry"]
        # Failed requests have a list of their own, and a worker's session gives its messages.
        if entry["level"] == "error" and entry["source"] not in ("network", "worker"):
            text, line = shorten(entry["text"], _LONGEST_TEXT), entry.get("lineNumber", -1) + 1
            emit("console", ConsoleMessage("error", text, entry.get("url", ""), line))

    for event in ("Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        session.on(event, let_go)
    session.on("Runtime.consoleAPICalled", lambda event: emit("console", _message(event)))
    session.on("Log.entryAdded", on_log_entry)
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
