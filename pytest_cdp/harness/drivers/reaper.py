"""Ends a tool's processes when its check ends, or when we do, however that comes about."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base import clock
from pytest_cdp.base.posix import try_lock
from pytest_cdp.launcher import process_group

_SUPERVISOR = Path(__file__).with_name("supervisor.py")
_SECONDS_TO_DIE = 10


class Reaper:
    """Each of the tool's commands runs under supervisor.py, which watches a lifeline of ours.

    On Linux that finds every descendant. Elsewhere it finds the command's process group, and the
    daemons that `pid_files` name. `folder` is for the reaper's own files.
    """

    def __init__(self, folder: Path, pid_files: Sequence[Path]) -> None:
        self._folder = folder
        self._pid_files = pid_files
        # A named pipe, since the MCP SDK passes no descriptor on to the server that it starts.
        os.mkfifo(folder / ".lifeline")
        (folder / ".supervised").touch()
        self._lifeline: int | None = process_group.hold(os.open(folder / ".lifeline", os.O_RDWR))

    def watched(self, command: Sequence[str], *, linger: bool = False) -> list[str]:
        """With `linger`, what the command leaves running lasts until `reap()`."""
        how = [str(self._folder), "linger" if linger else "follow", *map(str, self._pid_files)]
        return [sys.executable, "-I", "-S", "-B", str(_SUPERVISOR), *how, "--", *command]

    def reap(self) -> None:
        if self._lifeline is not None:
            process_group.release(self._lifeline)
            self._lifeline = None
            with (self._folder / ".supervised").open() as lock:
                clock.poll(lambda: try_lock(lock.fileno()), _SECONDS_TO_DIE)
