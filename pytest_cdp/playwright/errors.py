"""Playwright's error classes, and which of them each of our errors becomes."""

import traceback

from pytest_cdp.base import errors as ours
from pytest_cdp.tab.preloads import NameTaken


class Error(Exception):
    """What any call may raise. Its text starts with the member that raised it."""

    _names_member = True

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.reason = message
        """The text without the member."""
        self.name: str | None = "Error"
        self._stack: str | None = None

    @property
    def message(self) -> str:
        return str(self)

    @property
    def stack(self) -> str | None:
        """The page's if the error is a script's, or else Python's."""
        if self._stack is not None:
            return self._stack
        return "".join(traceback.format_tb(self.__traceback__)) or None

    @stack.setter
    def stack(self, stack: str | None) -> None:
        self._stack = stack

    def raised_by(self, member: str | None) -> "Error":
        """None keeps the text free of any member, as that of a wait for an event is."""
        self._names_member &= member is not None
        self.args = (f"{member}: {self.reason}" if self._names_member else self.reason,)
        return self


class TimeoutError(Error):
    """A call did not succeed within its timeout."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.name = "TimeoutError"


class TargetClosedError(Error):
    """The page, context or browser was closed."""


class Unsupported(Error):
    """Playwright has it, and we do not."""


class MissingMember(Unsupported, AttributeError):
    """Also an `AttributeError`, so that `hasattr` still tells whether a member is there."""


def unsupported(what: str, instead: str) -> Unsupported:
    """`instead` is a sentence that says what to do."""
    return Unsupported(f"pytest-cdp does not support {what}. {instead}")


def as_playwright_error(error: Exception, milliseconds: float | None) -> Error:
    """Suites look for the opening words of the commonest errors, so ours follow those."""
    if isinstance(error, ours.CDPError) and error.timed_out:
        opening = "" if milliseconds is None else f"Timeout {milliseconds:.10g}ms exceeded.\n"
        return TimeoutError(f"{opening}{error}")
    if isinstance(error, ours.TargetClosedError):
        return TargetClosedError(f"Target page, context or browser has been closed\n{error}")
    if isinstance(error, ours.BrowserCrashed):
        return TargetClosedError(f"Target crashed\n{error}")
    if isinstance(error, ours.AmbiguousError):
        return Error(f"Error: strict mode violation: {error}")
    if isinstance(error, NameTaken):
        return Error(str(error)).raised_by(None)
    return Error(str(error))


def require_text(what: str, value: object) -> None:
    if not isinstance(value, str):
        kind = "number" if type(value) in (int, float) else type(value).__name__
        raise Error(f"{what}: expected string, got {kind}")
