"""Tracebacks that end at the user's line. Our frames would also show typed text as arguments."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

import pytest

from pytest_cdp.base.errors import CDPError

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_SUITE = _PACKAGE + "bundled"
_PLUMBING = ("asyncio", "contextlib", "concurrent", "threading")
# What we raise on purpose. Anything else from our code is our bug, and keeps its frames.
_DELIBERATE = (CDPError, AssertionError, ValueError, TypeError)


@contextmanager
def plainly() -> Iterator[None]:
    """Our errors at set-up say all there is to say; a traceback through us would only bury it."""
    try:
        yield
    except CDPError as error:
        raise pytest.fail.Exception(f"{type(error).__name__}: {error}", pytrace=False) from None


def hide_our_frames(info: pytest.ExceptionInfo[BaseException]) -> None:
    error: BaseException | None = info.value
    kept: set[object] | None = None
    seen: set[int] = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        entries = _entries(error.__traceback__)
        if any(map(_is_ours, entries)) and _is_deliberate(error):
            theirs = [each for each in entries if not (_is_ours(each) or _is_plumbing(each))]
            error.__traceback__ = _linked(theirs)
            if error is info.value:
                kept = {each.tb_frame for each in theirs}
        error = error.__cause__ or error.__context__
    if kept:
        info.traceback = info.traceback.filter(lambda entry: entry.frame.raw in kept)


def _is_deliberate(error: BaseException) -> bool:
    return isinstance(error, _DELIBERATE) or type(error).__module__.startswith("pytest_cdp.")


def _entries(traceback: TracebackType | None) -> list[TracebackType]:
    entries = []
    while traceback:
        entries.append(traceback)
        traceback = traceback.tb_next
    return entries


def _linked(entries: list[TracebackType]) -> TracebackType | None:
    """In place, since pytest holds on to these and follows their links."""
    head = None
    for each in reversed(entries):
        each.tb_next, head = head, each
    return head


def _is_ours(entry: TracebackType) -> bool:
    path = entry.tb_frame.f_code.co_filename
    # Our hooks wrap every test, whether it uses us or not.
    is_hook = entry.tb_frame.f_code.co_name.startswith("pytest_")
    return path.startswith(_PACKAGE) and not path.startswith(_SUITE) and not is_hook


def _is_plumbing(entry: TracebackType) -> bool:
    return entry.tb_frame.f_globals.get("__name__", "").partition(".")[0] in _PLUMBING
