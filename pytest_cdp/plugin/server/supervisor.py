"""Runs the server's command, and ends all that it started once our input closes.

This is a program of its own, run by its path. pytest holds the other end of the input, which the
system closes however pytest ends, even on SIGKILL. Its arguments are a folder and the command. It
writes `ended` in the folder when the server is gone, and removes the folder as it exits.
"""

import contextlib
import ctypes
import os
import shutil
import signal
import subprocess
import sys
import threading

_SECONDS_TO_SHUT_DOWN = 5
_PR_SET_CHILD_SUBREAPER = 36


def main(folder: str, command: str) -> None:
    # An orphan then becomes our child, so we also know those that leave for a session of their own.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = subprocess.Popen(command, shell=True, stdin=subprocess.DEVNULL, process_group=0)
    all_gone = threading.Event()
    threading.Thread(target=_reap, args=(server.pid, folder, all_gone), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        sys.stdin.buffer.read()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _signal_all(server.pid, signal.SIGTERM)
    all_gone.wait(_SECONDS_TO_SHUT_DOWN)
    # One that is killed may just have started another.
    for _ in range(20):
        _signal_all(server.pid, signal.SIGKILL)
        if all_gone.wait(0.1):
            break
    shutil.rmtree(folder, ignore_errors=True)


def _reap(server: int, folder: str, all_gone: threading.Event) -> None:
    """A command that ends well may have left the server running in the background."""
    code = 0
    with contextlib.suppress(ChildProcessError):
        while True:
            pid, status = os.wait()
            if pid == server and (code := os.waitstatus_to_exitcode(status)):
                _tell(folder, code)
    # Elsewhere than on Linux, what it left behind is not our child, but is still in its group.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        while True:
            os.killpg(server, 0)
            all_gone.wait(0.05)
    _tell(folder, code)
    all_gone.set()


def _tell(folder: str, code: int) -> None:
    how = f"exited with status {code}" if code >= 0 else f"got signal {-code}"
    with contextlib.suppress(OSError), open(os.path.join(folder, "ended"), "w") as file:
        file.write(how)


def _signal_all(group: int, number: int) -> None:
    for target in (-group, *_descendants_outside(group)):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(target, number)


def _descendants_outside(group: int) -> list[int]:
    children: dict[int, list[tuple[int, int]]] = {}
    for name in os.listdir("/proc") if sys.platform == "linux" else ():
        with contextlib.suppress(OSError, ValueError), open(f"/proc/{name}/stat", "rb") as file:
            _, parent, its_group, *_ = file.read().rpartition(b")")[2].split()
            children.setdefault(int(parent), []).append((int(name), int(its_group)))
    found = list(children.get(os.getpid(), ()))
    for pid, _ in found:
        found += children.pop(pid, ())
    return [pid for pid, its_group in found if its_group != group]


if __name__ == "__main__":
    main(*sys.argv[1:])
