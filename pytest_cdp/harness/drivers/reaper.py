"""Ends a tool's processes when its check ends, or when we do, however that comes about."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.launcher import process_group

# The SDK starts a server as the leader of a new group, but does not tell its pid.
_NOTE_PID = 'echo $$ > "$0"; exec "$@"'
# `read` returns when the pipe closes. Each pid's group goes with it, if it leads one.
_REAP = """read _
for file; do
    pid=$(cat "$file") && [ "$pid" -gt 1 ] && { kill -s KILL -- "-$pid" || kill -s KILL "$pid"; }
done
"""


class Reaper:
    """`pid_files`, in `folder`, name the daemons that leave the server's group."""

    def __init__(self, folder: Path, pid_files: Sequence[str]) -> None:
        self._server = folder / ".server.pid"
        theirs, ours = os.pipe()
        self._lifeline: int | None = process_group.hold(ours)
        try:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _REAP, "sh", self._server, *(folder / f for f in pid_files)],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        finally:
            os.close(theirs)

    def watched(self, command: Sequence[str]) -> list[str]:
        return ["/bin/sh", "-c", _NOTE_PID, str(self._server), *command]

    def reap(self) -> None:
        if self._lifeline is not None:
            process_group.release(self._lifeline)
            self._lifeline = None
        self._process.wait()
