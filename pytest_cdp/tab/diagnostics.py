"""What went wrong in a page: console messages, uncaught errors and failed requests."""

from typing import NamedTuple

from pytest_cdp.base.recent import Recent
from pytest_cdp.base.text import printable
from pytest_cdp.network.messages import Request, Response, size_in_memory

MOST_ENTRIES = 1000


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


def _size_beside_text(entry: object) -> int:
    """What console.py keeps with an entry is not cut, as its text is."""
    return getattr(entry, "size", 0)


class ProblemLog:
    """Picks out of a tab's events what `Diagnostics` shows."""

    def __init__(self) -> None:
        self.console: Recent[ConsoleMessage] = Recent(MOST_ENTRIES, _size_beside_text)
        self.errors: Recent[PageError] = Recent(MOST_ENTRIES, _size_beside_text)
        self.failed: Recent[Request] = Recent(MOST_ENTRIES, size_in_memory)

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
