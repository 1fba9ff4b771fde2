"""Which line of the user's code a call came from."""

import inspect
import os
import sysconfig
import traceback
from contextvars import ContextVar
from types import FrameType
from typing import NamedTuple

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_SUITE = _PACKAGE + "bundled"


class Place(NamedTuple):
    file: str
    line: int


from_other_thread: ContextVar[Place | None] = ContextVar("from_other_thread", default=None)
"""The plain API sets this, since the stack of its loop's thread has no frame of the user's."""


def caller() -> Place | None:
    frame = inspect.currentframe()
    while frame and (_is_ours(frame) or frame.f_globals.get("__name__") == "contextlib"):
        frame = frame.f_back
    # Below a task there is only its event loop, and not whoever made the task.
    if frame is None or str(frame.f_globals.get("__name__")).startswith("asyncio."):
        return from_other_thread.get()
    return Place(frame.f_code.co_filename, frame.f_lineno)


def places_of(error: BaseException) -> list[Place]:
    """The user's own lines in its traceback, outermost first."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "scripts"))
    places = [
        Place(frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not _is_ours(frame)
    ]
    return [
        each
        for each in places
        if each.file.startswith(_SUITE)
        or not (each.file.startswith((*libraries, "<")) or "site-packages" in each.file)
    ]


def _is_ours(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return file.startswith(_PACKAGE) and not file.startswith(_SUITE)
