"""Playwright's timeouts: milliseconds, 0 for no limit, and defaults that pages inherit."""

from contextvars import ContextVar
from datetime import timedelta

from pytest_cdp.base.parsers import Seconds
from pytest_cdp.base.rules import NO_LIMIT as NO_LIMIT

Milliseconds = float | timedelta

DEFAULT = 30_000

last_allowed: ContextVar[float | None] = ContextVar("last_allowed", default=None)
"""The milliseconds of the call that is running, for its error to name."""


def as_seconds(duration: Milliseconds) -> float:
    """For a delay, in which 0 means none."""
    return duration.total_seconds() if isinstance(duration, timedelta) else duration / 1000


def limit(timeout: Milliseconds) -> Seconds:
    """What the engine takes as `timeout`."""
    seconds = as_seconds(timeout)
    last_allowed.set(round(seconds * 1000, 6))
    return Seconds(seconds) if seconds > 0 else NO_LIMIT


class Timeouts:
    """The defaults of a context, or of a page, whose `parent` is its context's."""

    def __init__(self, parent: "Timeouts | None" = None) -> None:
        self.default: Milliseconds | None = None
        self.for_navigation: Milliseconds | None = None
        self._parent = parent

    def seconds(self, timeout: Milliseconds | None = None) -> Seconds:
        if (chosen := self.default if timeout is None else timeout) is not None:
            return limit(chosen)
        return self._parent.seconds() if self._parent else limit(DEFAULT)

    def navigation(self, timeout: Milliseconds | None = None) -> Seconds:
        for chosen in (timeout, self.for_navigation, self.default):
            if chosen is not None:
                return limit(chosen)
        return self._parent.navigation() if self._parent else limit(DEFAULT)
