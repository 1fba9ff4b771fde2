"""A tool that a profile describes: starting it, and inspecting it before any check."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.harness.driver import (
    Drift,
    Driver,
    ProtocolError,
    Refused,
    Unsupported,
)
from pytest_cdp.harness.drivers.command_line import open_command_line
from pytest_cdp.harness.drivers.drift import find_drift
from pytest_cdp.harness.drivers.mcp_calls import Caller
from pytest_cdp.harness.drivers.mcp_client import MODES, McpClient
from pytest_cdp.harness.drivers.mcp_driver import McpDriver
from pytest_cdp.harness.drivers.placeholders import filled
from pytest_cdp.harness.drivers.profile import BROWSER, Profile
from pytest_cdp.harness.drivers.profile_file import anchored
from pytest_cdp.harness.drivers.tool import Stage, Tool
from pytest_cdp.harness.drivers.transport import Launch, Transport
from pytest_cdp.harness.judging import takes_effect
from pytest_cdp.harness.results.summary import ToolFacts
from pytest_cdp.harness.site.site import PracticeSite
from pytest_cdp.launcher.find import find_browser

_PASSED_ON = ("PATH", "LANG", "DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "PYTHONPATH")


class McpTool(Tool):
    def __init__(self, profile: Profile, command: Sequence[str] | None = None) -> None:
        super().__init__(ToolFacts(profile.tool, profile.name))
        self._profile = profile
        self._home = Path.cwd()
        self.command = anchored(command, self._home) if command else profile.command
        self.acts_by_points = "point" in profile.targets
        self._inspected = False
        self._modes = list(MODES)
        self._unfit: ProtocolError | None = None
        self._drift: dict[str, list[str]] = {}

    def verify_installed(self) -> None:
        self._program()

    @asynccontextmanager
    async def open(
        self, settings: Settings, worker: int, needs: Collection[str]
    ) -> AsyncIterator[Driver]:
        if not self._inspected:
            self._unfit = await self._inspect(settings, worker)
            self._inspected = True
        if self._unfit:
            raise self._unfit.with_traceback(None)
        if reason := next(filter(None, map(self._profile.lacks, needs)), None):
            raise Unsupported(reason)
        self._refuse_drift(needs)
        async with self._driver(self._profile.for_check(needs), settings, worker) as driver:
            yield driver

    async def _inspect(self, settings: Settings, worker: int) -> ProtocolError | None:
        """A server starts even if it cannot reach its browser. Only a real call tells."""
        try:
            with closing(PracticeSite()) as site:
                async with self._driver(self._profile, settings, worker) as driver:
                    opening = driver.navigate(site.url("/"))
                    await takes_effect(opening, lambda: bool(site.record.requests("/")), True)
        except Drift as error:
            return error
        except (ProtocolError, Refused, AssertionError) as error:
            return ProtocolError(f"{self._profile.name} could not open a first page. {error}")
        return None

    @asynccontextmanager
    async def _driver(
        self, profile: Profile, settings: Settings, worker: int
    ) -> AsyncIterator[Driver]:
        command = [self._program(), *self.command[1:]]
        attaches = not profile.placeholders.isdisjoint(BROWSER)
        async with self._stage(
            settings, worker, browser=attaches, pid_files=profile.pid_files
        ) as stage:
            values = self._values(profile, stage)
            environment = self._environment(profile, stage, values)
            for name, content in profile.files.items():
                write_atomically(stage.folder / name, str(filled(content, values)))
            command, args = (list(map(str, filled(it, values))) for it in (command, profile.args))
            launch = Launch(
                stage, [*command, *args], environment, profile.timeout or 3 * settings.timeout
            )
            async with self._transport(launch, filled(profile.url, values)) as transport:
                if not self._inspected:
                    self.facts.schemas = await transport.schemas()
                    self._drift = find_drift(profile, self.facts.schemas)
                    self.facts.drift = [line for lines in self._drift.values() for line in lines]
                    said = await asyncio.to_thread(self._version, command, environment, stage)
                    self.facts.version = printable(shorten(said or transport.version, 40))
                    self._refuse_drift(("start", "stop"))
                caller = Caller(profile, transport, self.facts.schemas, values)
                await caller.run(profile.start)
                try:
                    yield McpDriver(
                        profile, caller, stage.folder, self._drift, stage.restart_browser
                    )
                finally:
                    with suppress(ProtocolError, Refused):
                        await caller.run(profile.stop)

    def _transport(self, launch: Launch, url: str | None) -> AbstractAsyncContextManager[Transport]:
        if self._profile.is_command_line:
            return open_command_line(launch)
        return McpClient(launch, url, self._modes).running()

    def _refuse_drift(self, operations: Collection[str]) -> None:
        if lines := [line for name in operations for line in self._drift.get(name, ())]:
            raise Drift(f"The profile does not fit {self.facts.title}. " + "; ".join(lines))

    def _program(self) -> str:
        name = self.command[0].replace("{python}", sys.executable)
        folders = [each / "node_modules" / ".bin" for each in (self._home, *self._home.parents)]
        search = os.pathsep.join(map(str, (*folders, *os.get_exec_path())))
        if found := shutil.which(name, path=search):
            return os.path.abspath(found)
        install = f"Install it with `{self._profile.install}`" if self._profile.install else ""
        raise LaunchError(
            f"{self._profile.name} is not installed: {name!r} is no program on PATH or in "
            f"node_modules/.bin. {install or 'Install it'}, or say how to start it with "
            f"--cdp-tool-command '{self._profile.name}=COMMAND'."
        )

    def _values(self, profile: Profile, stage: Stage) -> dict[str, Any]:
        values = {name: getattr(stage, name) for name in BROWSER}
        if "chromium" in profile.placeholders:
            values["chromium"] = find_browser(stage.settings)[0]
        if "server_port" in profile.placeholders:
            with socket.create_server(("127.0.0.1", 0)) as free:
                values["server_port"] = free.getsockname()[1]
        return values | {"folder": str(stage.folder), "python": sys.executable}

    def _environment(
        self, profile: Profile, stage: Stage, values: dict[str, Any]
    ) -> dict[str, str]:
        names = (*_PASSED_ON, *profile.pass_env)
        return (
            {"HOME": str(stage.folder), "TMPDIR": str(stage.folder), "DO_NOT_TRACK": "1"}
            | {name: os.environ[name] for name in names if name in os.environ}
            | {name: str(value) for name, value in filled(profile.env, values).items()}
        )

    def _version(self, command: list[str], environment: dict[str, str], stage: Stage) -> str:
        """What a server says of itself over MCP need not be its package's version."""
        if self._profile.version_args:
            with suppress(OSError, subprocess.TimeoutExpired):
                said = subprocess.run(
                    [*command, *self._profile.version_args],
                    env=environment,
                    cwd=stage.folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=stage.settings.launch_timeout,
                ).stdout.decode(errors="replace")
                if match := re.search(r"\d+(\.\d+)+[\w.+-]*", said):
                    return match[0]
        return ""
