"""One Chromium process with a profile of its own, from start to removal."""

import atexit
import logging
import os
import re
import shlex
import socket
import threading
import time

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.settings import DEFAULT_PORT, Settings
from pytest_cdp.base.text import indent
from pytest_cdp.chromium import systemd
from pytest_cdp.chromium.child import Child
from pytest_cdp.chromium.find import find_browser
from pytest_cdp.chromium.flags import browser_environment, browser_flags
from pytest_cdp.chromium.scratch import Scratch, sweep

logger = logging.getLogger("pytest_cdp")

LISTENING = re.compile(r"DevTools listening on (ws://(\S+):(\d+)/\S*)")
_SECONDS_TO_SAVE_PROFILE = 4
_SECONDS_FOR_LAST_WORDS = 1
_REMEDIES = {
    r"No usable sandbox|SUID sandbox|Failed to move to new namespace": (
        "This machine denies Chromium its sandbox. Allow user namespaces for it or, for pages "
        "that you trust, pass --cdp-arg=--no-sandbox."
    ),
    r"Missing X server|\$DISPLAY|platform failed to initialize": (
        "A headed browser needs a display. Set DISPLAY, use xvfb-run, or leave out --cdp-headed."
    ),
    r"error while loading shared libraries": (
        "Install the missing library, or your system's own Chromium package."
    ),
    r"SingletonLock|ProcessSingleton|profile appears to be in use": (
        "Another browser is using that profile folder. Close it, or choose another folder."
    ),
    r"": "Check that this command is a working Chromium, or name another with --cdp-chromium.",
}


class _PortTaken(Exception):
    pass


def port_is_free(port: int) -> bool:
    with socket.socket() as probe:
        # As Chromium does: connections that linger from the last test do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def wanted_port(settings: Settings, worker: int = 0) -> int:
    port = DEFAULT_PORT if settings.port is None else settings.port
    if port + worker > 65535:
        raise LaunchError(f"Worker {worker} would need port {port + worker}. Lower --cdp-port.")
    return port and port + worker


def start_failure(command: tuple[str, ...], what: str, stderr: str) -> LaunchError:
    said = f"Its stderr:\n{indent(stderr)}" if stderr else "Its stderr is empty."
    remedy = next(text for sign, text in _REMEDIES.items() if re.search(sign, stderr))
    return LaunchError(f"{shlex.join(command)} {what}. {said}\n{remedy}")


class ChromiumProcess:
    """`start()` blocks until the browser listens. `stop()` is safe at any time, from any thread."""

    def __init__(self, settings: Settings, worker: int = 0) -> None:
        self.command = find_browser(settings)
        self.launcher = ""
        self.unit: str | None = None
        self.pid = 0
        self.port = wanted_port(settings, worker)
        self.websocket_url = ""
        self.notice: str | None = None
        """What the user should hear about this start."""
        self._settings = settings
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._stopped = False
        self._child: Child | None = None
        self._scratch: Scratch | None = None

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        sweep()
        self.launcher = systemd.choose_launcher(self._settings.launcher)
        atexit.register(self.stop)
        try:
            self._start_on_wanted_or_free_port()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if os.getpid() != self._owner:
            return
        with self._lock:
            self._stopped = True
            self._clear()
        atexit.unregister(self.stop)

    def failure(self, what: str) -> LaunchError:
        """Stop a browser that did not start, and say what it said and what to do."""
        if child := self._child:
            child.stop(_SECONDS_FOR_LAST_WORDS)
        self.stop()
        return start_failure(self.command, what, child.stderr if child else "")

    def _start_on_wanted_or_free_port(self) -> None:
        wanted = self.port
        try:
            self._start_on(wanted)
        except _PortTaken:
            if self._settings.port is not None:
                raise LaunchError(
                    f"Port {wanted} is in use by another program, or may not be bound. It was "
                    "set explicitly, so no other is taken. Free it, or change --cdp-port."
                ) from None
            self._start_on(0)
            self.notice = f"port {wanted} is taken, so the browser is on a free port"
            logger.warning("%s: %d", self.notice, self.port)

    def _start_on(self, port: int) -> None:
        if not port_is_free(port):
            raise _PortTaken
        announced: list[re.Match[str] | None] = []
        heard = threading.Event()

        def on_line(line: str) -> None:
            match = LISTENING.search(line)
            if not heard.is_set() and (match or "Cannot start http server for devtools" in line):
                announced.append(match)
                heard.set()

        with self._lock:
            if self._stopped:
                raise LaunchError("The browser was stopped while it started.")
            self._clear()
            self._scratch = Scratch()
            profile = self._settings.user_data_dir or self._scratch.path / "profile"
            command = [*self.command, *browser_flags(self._settings, port, profile)]
            if self.launcher == "systemd":
                self.unit = systemd.new_unit_name()
                command = systemd.in_scope(self.unit) + command
            child = self._child = Child(command, browser_environment(self._scratch.path), on_line)
        self._wait_for(heard, child)
        # Only our own child's word counts: whatever answers on the port could be another
        # browser. If it lost the port since our check, it has moved to [::1] or has none.
        listening = announced[0]
        if listening is None or listening[2] != "127.0.0.1":
            if port == 0:
                raise self.failure("could not listen on 127.0.0.1")
            raise _PortTaken
        self.websocket_url, self.port, self.pid = listening[1], int(listening[3]), child.pid

    def _wait_for(self, heard: threading.Event, child: Child) -> None:
        seconds = self._settings.launch_timeout
        deadline = time.monotonic() + seconds
        while not heard.wait(0.02):
            if (status := child.status) is not None:
                how = f"exited with status {status}" if status >= 0 else f"got signal {-status}"
                raise self.failure(f"{how} at start")
            if time.monotonic() > deadline:
                raise self.failure(
                    f"did not open its DevTools port in {seconds:g} s (--cdp-launch-timeout)"
                )

    def _clear(self) -> None:
        child, scratch, self._child, self._scratch = self._child, self._scratch, None, None
        try:
            if child:
                child.stop(_SECONDS_TO_SAVE_PROFILE if self._settings.user_data_dir else 0)
        finally:
            if scratch:
                scratch.remove()
