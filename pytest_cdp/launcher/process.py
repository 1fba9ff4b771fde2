"""One Chromium process with a profile of its own, from start to removal."""

import atexit
import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.settings import DEFAULT_PORT, Settings
from pytest_cdp.launcher import systemd
from pytest_cdp.launcher.find import (
    browser_version,
    fallback_notice,
    find_browser,
    first_that_starts,
    require_supported,
    snap_folder,
)
from pytest_cdp.launcher.flags import NO_TWEAKS, Tweaks, browser_command
from pytest_cdp.launcher.process_group import ProcessGroup
from pytest_cdp.launcher.relay import BareAccept, Relay
from pytest_cdp.launcher.scratch import Scratch, sweep
from pytest_cdp.launcher.startup import NotListening, PortTaken, await_address, start_failure

logger = logging.getLogger("pytest_cdp")

_SECONDS_TO_SAVE_PROFILE = 4
_SECONDS_FOR_LAST_WORDS = 1
_STOPPED = "The browser was stopped while it started."


_lenders: dict["ChromiumProcess", Callable[[], None]] = {}


def _lenders_of(port: int, asking: "ChromiumProcess") -> list[Callable[[], None]]:
    listed = _lenders.copy().items()
    return [
        give_it_up for each, give_it_up in listed if each is not asking and each.port == port != 0
    ]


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


class ChromiumProcess:
    """`start()` blocks until the browser listens. `stop()` is safe at any time, from any thread."""

    def __init__(self, settings: Settings, worker: int = 0, tweaks: Tweaks = NO_TWEAKS) -> None:
        self._tweaks = tweaks
        self.command = find_browser(settings)
        self.launcher = ""
        self.unit: str | None = None
        self.pid = 0
        self.port = self._wanted_port = wanted_port(settings, worker)
        self.websocket_url = ""
        self._port_notice: str | None = None
        self._settings = settings
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._stopped = False
        self._relay: Relay | None = None
        self._child: ProcessGroup | None = None
        self._scratch: Scratch | None = None

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def notices(self) -> list[str]:
        """What the user should hear about this start."""
        return list(
            filter(None, (self._port_notice, fallback_notice(self._settings, self.command)))
        )

    def start(self) -> None:
        with self._starting():
            first_that_starts(self._settings, self._start_program)

    def _start_program(self, command: tuple[str, ...]) -> None:
        self.command = command
        try:
            self._start_on(self.port)
        except PortTaken:
            self._do_without(self.port)
            self._start_on(0)

    def lend_port(self, give_it_up: Callable[[], None]) -> None:
        """For a browser that must not fail others of the same run by holding a port that is set.

        `give_it_up` stops this browser, unless it is in use. Then the other takes a free port.
        """
        _lenders[self] = give_it_up

    def spawn_as_spare(self) -> None:
        """On any port, as another browser has the wanted one. Then `wait_until_listening()`."""
        with self._starting():
            self._spawn(0)

    def answer_on_wanted_port(self, bare_accept: BareAccept) -> None:
        """For a spare, once that port is free."""
        if wanted := self._wanted_port:
            try:
                self._relay = Relay(wanted, self.port, bare_accept)
                self.port = wanted
            except OSError:
                self._do_without(wanted)

    def stop(self) -> None:
        if os.getpid() != self._owner:
            return
        with self._lock:
            self._stopped = True
            if self._relay:
                self._relay.close()
            self._clear()
        atexit.unregister(self.stop)
        _lenders.pop(self, None)

    def fate(self, seconds: float = 0) -> str | None:
        return child.fate(seconds) if (child := self._child) else None

    def failure(self, what: str) -> LaunchError:
        """Stop a browser that did not start, and say what it said and what to do."""
        if child := self._child:
            child.stop(_SECONDS_FOR_LAST_WORDS)
        with self._lock:
            self._clear()
        return start_failure(self.command, what, child.stderr if child else "")

    def failure_and_fate(self, what: str) -> LaunchError:
        fate = self.fate()
        return self.failure(f"{what}: its process {fate}" if fate else what)

    @contextmanager
    def _starting(self) -> Iterator[None]:
        sweep(snap_folder(self.command[0]))
        self.launcher = systemd.choose_launcher(self._settings.launcher)
        atexit.register(self.stop)
        try:
            yield
        except BaseException:
            self.stop()
            raise

    def _do_without(self, port: int) -> None:
        if self._settings.port is not None and not _lenders_of(port, self):
            raise LaunchError(
                f"Port {port} is in use by another program, or may not be bound. It was "
                "set explicitly, so no other is taken. Free it, or change --cdp-port."
            ) from None
        self._port_notice = f"port {port} is taken, so the browser is on a free port"
        logger.warning("%s", self._port_notice)

    def _start_on(self, port: int) -> None:
        for give_it_up in _lenders_of(port, self):
            give_it_up()
        if not port_is_free(port):
            raise PortTaken
        self._spawn(port)
        try:
            self.wait_until_listening()
        except PortTaken:
            if port == 0:
                raise self.failure("could not listen on 127.0.0.1") from None
            raise

    def _spawn(self, port: int) -> None:
        with self._lock:
            if self._stopped:
                raise LaunchError(_STOPPED)
            self._clear()
            self._scratch = Scratch(snap_folder(self.command[0]))
            command, environment = browser_command(
                self.command,
                self._settings,
                port,
                self._scratch.path,
                lifeline=True,
                tweaks=self._tweaks,
            )
            if self.launcher == "systemd":
                self.unit = systemd.new_unit_name()
                command = systemd.in_scope(self.unit) + command
            self._child = ProcessGroup(command, environment)

    def wait_until_listening(self) -> None:
        if (child := self._child) is None:
            raise LaunchError(_STOPPED)
        try:
            self.websocket_url, self.port = await_address(child, self._settings.launch_timeout)
        except NotListening as instead:
            raise self.failure(str(instead)) from None
        require_supported(browser_version(self.command), self.command[0])
        self.pid = child.pid

    def _clear(self) -> None:
        child, scratch, self._child, self._scratch = self._child, self._scratch, None, None
        try:
            if child:
                child.stop(_SECONDS_TO_SAVE_PROFILE if self._settings.user_data_dir else 0)
        finally:
            if scratch:
                scratch.remove()
