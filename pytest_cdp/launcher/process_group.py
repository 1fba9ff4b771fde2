"""A group of processes that cannot outlive us.

A lifeline is a file descriptor that only this process holds. The system closes it however we end,
even on SIGKILL, and whoever waits at its other end takes that as the signal to go.
"""

import os
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress

from pytest_cdp.base import clock

# Chromium wants its pipe on descriptors 3 and 4, which Popen cannot arrange. `exec` keeps the pid.
_WITH_PIPE = ("/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh")
_KILL_SECONDS = 3

_lifelines: set[int] = set()


def hold(descriptor: int) -> int:
    """Keep the descriptor as a lifeline."""
    _lifelines.add(descriptor)
    return descriptor


def release(descriptor: int) -> None:
    if descriptor in _lifelines:
        _lifelines.discard(descriptor)
        os.close(descriptor)


def _release_all() -> None:
    for descriptor in tuple(_lifelines):
        release(descriptor)


# A forked child's copies would keep a browser and its folder alive after we were killed.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release_all)


class ProcessGroup:
    """Runs in a process group of its own, holding a pipe that only we hold the other end of.

    With --remote-debugging-pipe, Chromium exits when that pipe closes, however we end.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        self._lifeline = [hold(our_output), hold(our_input)]
        try:
            self._process = subprocess.Popen(
                [*_WITH_PIPE, *command],
                stdin=their_input,
                stdout=their_output,
                stderr=subprocess.PIPE,
                env=environment,
                process_group=0,
            )
        except BaseException:
            self._cut_lifeline()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        self.pid = self._process.pid
        self._stopped = False
        self._lines: deque[str] = deque(maxlen=30)
        self._unread: deque[str] = deque(maxlen=1000)
        self._has_spoken = threading.Event()
        self._reader = threading.Thread(target=self._read_stderr, daemon=True)
        self._reader.start()

    def _read_stderr(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stderr:
            while raw := stderr.readline(8192):
                if line := raw.decode(errors="replace").strip():
                    self._lines.append(line)
                    self._unread.append(line)
                    self._has_spoken.set()

    def next_lines(self, seconds: float) -> list[str]:
        self._has_spoken.wait(seconds)
        self._has_spoken.clear()
        return [self._unread.popleft() for _ in range(len(self._unread))]

    def how_it_ended(self) -> str | None:
        return None if self._process.poll() is None else self.fate()

    @property
    def stderr(self) -> str:
        """Its last lines."""
        return "\n".join(self._lines.copy())

    def fate(self, seconds: float = 0) -> str | None:
        """How it has ended, given that long to do so, or that it is stopped; else None."""
        if self._ends_within(seconds):
            status = self._process.returncode
            if status >= 0:
                return f"exited with status {status}"
            return f"got signal {-status} ({signal.strsignal(-status)})"
        # macOS has no waitid before Python 3.13.
        with suppress(ChildProcessError, AttributeError):
            if os.waitid(os.P_PID, self.pid, os.WSTOPPED | os.WNOHANG | os.WNOWAIT):
                return "is stopped (SIGSTOP)"
        return None

    def stop(self, grace: float = 0) -> None:
        """End the whole group, after `grace` seconds in which it may exit by itself."""
        if self._stopped:
            return
        self._stopped = True
        try:
            if grace:
                self._cut_lifeline()
                # Every descendant holds stderr, so its end says that all have gone.
                self._reader.join(grace)
        finally:
            # macOS refuses to signal a group that has only zombies left.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            self._cut_lifeline()
        self._reader.join(_KILL_SECONDS)
        self._ends_within(_KILL_SECONDS)

    def _ends_within(self, seconds: float) -> bool:
        """Not `wait(seconds)`, which never gives up under a frozen clock."""
        return clock.poll(lambda: self._process.poll() is not None, seconds)

    def _cut_lifeline(self) -> None:
        while self._lifeline:
            release(self._lifeline.pop())
