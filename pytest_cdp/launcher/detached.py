"""A browser that outlives the command that started it, and stopping just that one."""

import asyncio
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from pytest_cdp.base import clock
from pytest_cdp.base.errors import BrowserCrashed, CDPError, LaunchError
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import Connection
from pytest_cdp.launcher import systemd
from pytest_cdp.launcher.find import (
    browser_version,
    first_that_starts,
    require_supported,
    snap_folder,
)
from pytest_cdp.launcher.flags import browser_command
from pytest_cdp.launcher.process import port_is_free, wanted_port
from pytest_cdp.launcher.startup import NotListening, PortTaken, await_address, start_failure

_PREFIX = "cdp-launch-"
# Chromium aborts when the path of its TMPDIR has 63 characters or more.
_LONGEST_PARENT = 40
# A service is not our child, so its pid and its stderr come through files. `exec` keeps the pid.
_SCRIPT = 'cd "$HOME" && echo $$ >pid && exec "$@" </dev/null >/dev/null 2>>stderr\n'
_ALWAYS_PASSED = ("HOME", "TMPDIR", "LANGUAGE", "PATH", "LD_LIBRARY_PATH", "VK_ICD_FILENAMES")
_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE")
_SECONDS_TO_END = 5


@dataclass
class DetachedBrowser:
    """All that is needed to stop it, as plain data."""

    scratch: str
    port: int = 0
    pid: int = 0
    unit: str | None = None

    @property
    def launcher(self) -> str:
        return "systemd" if self.unit else "direct"

    def is_running(self) -> bool:
        """A pid is soon another program's, so the process must also carry our mark."""
        return self.pid > 0 and Path(self.scratch).name in _command_line(self.pid)

    def stop(self) -> None:
        if self.port and self.is_running():
            with suppress(CDPError):
                asyncio.run(_ask_to_close(self.port))
                clock.poll(lambda: not self.is_running(), _SECONDS_TO_END)
        if self.unit:
            systemd.stop_service(self.unit)
        # Also after that: some versions of Chrome move themselves out of their unit.
        if self.is_running():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        if not clock.poll(lambda: not self.is_running(), _SECONDS_TO_END):
            raise CDPError(f"The browser does not end. End process {self.pid} yourself.")
        if Path(self.scratch).name.startswith(_PREFIX):
            shutil.rmtree(self.scratch, ignore_errors=True)


async def _ask_to_close(port: int) -> None:
    """Only then does it write its newest cookies to a profile that is to be kept."""
    connection = await Connection.open(f"http://127.0.0.1:{port}", _SECONDS_TO_END)
    try:
        # It may hang up before it answers.
        with suppress(BrowserCrashed):
            await connection.root.send("Browser.close", timeout=_SECONDS_TO_END)
    finally:
        await connection.close()


def start(settings: Settings) -> DetachedBrowser:
    return first_that_starts(settings, lambda program: _start(settings, program))


def _start(settings: Settings, program: tuple[str, ...]) -> DetachedBrowser:
    port = wanted_port(settings)
    launcher = systemd.choose_launcher(settings.launcher)
    if not port_is_free(port):
        raise _taken(port)
    parent = tempfile.gettempdir()
    home = snap_folder(program[0]) or Path(parent if len(parent) <= _LONGEST_PARENT else "/tmp")
    home.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=home))
    browser = DetachedBrowser(str(scratch))
    try:
        (scratch / "start.sh").write_text(_SCRIPT)
        command, environment = browser_command(program, settings, port, scratch, lifeline=False)
        command = ["/bin/sh", str(scratch / "start.sh"), *command, f"--pytest-cdp={scratch.name}"]
        if launcher == "systemd":
            browser.unit = _start_service(command, environment, settings)
        if browser.unit is None:
            quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_RDWR, 0) for n in range(3)]
            os.posix_spawn(command[0], command, environment, file_actions=quiet, setsid=True)
        _await_port(browser, program, port, settings.launch_timeout)
        require_supported(browser_version(program), program[0])
    except BaseException:
        browser.pid = _pid_in(scratch)
        browser.stop()
        raise
    return browser


def _start_service(
    command: list[str], environment: dict[str, str], settings: Settings
) -> str | None:
    """The unit's name, or None if the browser is to be started directly after all."""
    unit, passed = systemd.new_unit_name("service"), _ALWAYS_PASSED + _DISPLAY * settings.headed
    problem = systemd.start_service(
        unit, command, {name: environment[name] for name in passed if name in environment}
    )
    if problem and settings.launcher == "systemd":
        raise LaunchError(f"systemd did not start the browser: {problem}. Try --launcher direct.")
    return None if problem else unit


class _Log:
    """A detached browser as it starts, seen through its files."""

    def __init__(self, browser: DetachedBrowser, file: TextIO) -> None:
        self._browser = browser
        self._file = file
        self._unfinished = ""

    def next_lines(self, seconds: float) -> list[str]:
        if not (text := self._file.read()):
            time.sleep(seconds)
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        return lines

    def how_it_ended(self) -> str | None:
        browser = self._browser
        browser.pid = _pid_in(Path(browser.scratch))
        # A command line reads empty for a moment during an exec.
        return "exited" if browser.pid > 0 and not clock.poll(browser.is_running, 0.5) else None


def _await_port(
    browser: DetachedBrowser, program: tuple[str, ...], port: int, seconds: float
) -> None:
    log = Path(browser.scratch, "stderr")
    log.touch()
    try:
        with log.open(errors="replace") as file:
            browser.port = await_address(_Log(browser, file), seconds).port
    except PortTaken:
        raise _taken(port) from None
    except NotListening as instead:
        raise start_failure(program, str(instead), log.read_text(errors="replace")) from None
    browser.pid = _pid_in(log.parent)
    log.unlink()


def _taken(port: int) -> LaunchError:
    return LaunchError(f"Port {port} is in use by another program. Free it, or change --port.")


def _pid_in(scratch: Path) -> int:
    try:
        return int((scratch / "pid").read_text())
    except (OSError, ValueError):
        return 0


def _command_line(pid: int) -> str:
    """Empty for a process that has ended."""
    if not os.path.isdir("/proc/self"):
        listing = subprocess.run(["ps", "-ww", "-o", "args=", "-p", str(pid)], capture_output=True)
        return listing.stdout.decode(errors="replace")
    try:
        return Path(f"/proc/{pid}/cmdline").read_text(errors="replace")
    except OSError:
        return ""
