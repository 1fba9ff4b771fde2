"""A program that runs one command of a tool's, and in the end kills all that it has started.

    python supervisor.py FOLDER linger|follow PID_FILE... -- COMMAND...

The end comes when the pipe FOLDER/.lifeline closes, or with SIGTERM. With `follow` it also comes
when the command exits; with `linger`, the daemons that it leaves live on until then.

It imports nothing of ours, so that it starts in a few milliseconds.
"""

import ctypes
import fcntl
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


class _Ended(Exception):
    pass


def _end(*_signal: object) -> None:
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    raise _Ended


def _await_lifeline(lifeline: int) -> None:
    os.read(lifeline, 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


def _kill(pid: int) -> None:
    """With its process group, if it leads one."""
    for target in (-pid, pid) if pid > 1 else ():
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)


def _kill_all(first: int | None, pid_files: list[Path]) -> None:
    if first:
        with suppress(OSError):
            os.killpg(first, signal.SIGKILL)
    for file in pid_files:
        with suppress(OSError, ValueError):
            _kill(int(file.read_text()))
            file.unlink()
    # The children of each one that dies become ours, so this goes on until none is left.
    while children := _children():
        for pid in children:
            _kill(pid)
        os.waitpid(children[0], 0)


def main(folder: Path, linger: bool, pid_files: list[Path], command: list[str]) -> int:
    # Whoever wants to know that every supervisor has finished asks for this lock.
    fcntl.flock(os.open(folder / ".supervised", os.O_RDONLY), fcntl.LOCK_SH)
    lifeline = os.open(folder / ".lifeline", os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(lifeline, True)
    if sys.platform == "linux":
        # A process whose parent has gone then becomes our child, whatever group it has moved to.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    first, status = None, 1
    try:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, _end)
        # Python ignores SIGPIPE, and the tool must not inherit that.
        first = os.posix_spawnp(
            command[0], command, os.environ, setpgroup=0, setsigdef=[signal.SIGPIPE]
        )
        # Whoever reads the tool's output must see it end when the tool has gone.
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        threading.Thread(target=_await_lifeline, args=[lifeline], daemon=True).start()
        while (ended := os.wait())[0] != first:
            pass
        status = os.waitstatus_to_exitcode(ended[1])
        if linger:
            threading.Event().wait()
        _end()
    except _Ended:
        return status
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr)
    finally:
        _kill_all(first, pid_files)
    return status


if __name__ == "__main__":
    home, mode, *rest = sys.argv[1:]
    files = list(map(Path, rest[: rest.index("--")]))
    sys.exit(main(Path(home), mode == "linger", files, rest[len(files) + 1 :]))
