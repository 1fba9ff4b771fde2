"""Something that checks can be run against, and what it is given to work with."""

import asyncio
import json
import urllib.request
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.driver import Driver
from pytest_cdp.harness.drivers.reaper import Reaper
from pytest_cdp.harness.results.summary import ToolFacts
from pytest_cdp.launcher.find import find_browser
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.launcher.scratch import Scratch

STDERR = "tool-stderr.log"


@dataclass(frozen=True)
class Stage:
    """What one check gives a tool. All but `stderr` is gone when the check ends."""

    settings: Settings
    folder: Path
    """Empty, and the tool's alone."""
    stderr: Path
    """Where to append what the tool prints."""
    reaper: Reaper
    """`reaper.watched(command)` gives a command all of whose processes end with the check."""
    endpoint: str = ""
    """The http URL of a new Chromium, which has one blank tab and no other client."""
    websocket: str = ""
    port: int = 0
    restart_browser: Callable[[], Awaitable[None]] | None = None
    """Ends that Chromium, and starts another on the same port."""


class Tool:
    """One for each --cdp-tool. It lasts the whole run; its driver lasts one check."""

    acts_by_points = False
    """Whether its driver needs `positions` from the site."""
    command: Sequence[str] = ()
    """What starts it, if it is a program."""

    def __init__(self, facts: ToolFacts) -> None:
        self.facts = facts

    def verify_installed(self) -> None:
        """Raise a LaunchError that says how to install the tool, if it is missing."""

    def open(
        self, settings: Settings, worker: int, needs: Collection[str]
    ) -> AbstractAsyncContextManager[Driver]:
        raise NotImplementedError

    @asynccontextmanager
    async def _stage(
        self,
        settings: Settings,
        worker: int,
        *,
        browser: bool = True,
        pid_files: Sequence[str] = (),
    ) -> AsyncIterator[Stage]:
        settings = _with_full_chromium(settings)
        settings.output.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(real_time_on_this_loop())
            scratch, reapers = Scratch(), Scratch()
            stack.callback(scratch.remove)
            stack.callback(reapers.remove)
            where: tuple[Any, ...] = ()
            if browser:
                process = ChromiumProcess(settings, worker)
                self.facts.browser = process.command[0]
                stack.callback(process.stop)
                self.facts.chromium = await asyncio.to_thread(_start_with_a_tab, process)

                async def restart() -> None:
                    process.stop()
                    second = ChromiumProcess(replace(settings, port=process.port))
                    stack.callback(second.stop)
                    await asyncio.to_thread(_start_with_a_tab, second)

                where = (process.endpoint, process.websocket_url, process.port, restart)
            reaper = Reaper(reapers.path, [scratch.path / name for name in pid_files])
            stack.callback(reaper.reap)
            yield Stage(settings, scratch.path, settings.output / STDERR, reaper, *where)


def _with_full_chromium(settings: Settings) -> Settings:
    """Other tools are made for it. On the headless shell, one of them loses every dialog."""
    try:
        return replace(settings, chromium=settings.chromium or find_browser(Settings(headed=True)))
    except LaunchError:
        return settings


def _start_with_a_tab(process: ChromiumProcess) -> str:
    """Over HTTP, since a session of ours would answer the tool's dialogs. Gives the version."""
    process.start()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(method: str, path: str) -> Any:
        request = urllib.request.Request(process.endpoint + path, method=method)
        with direct.open(request, timeout=30) as response:
            return json.load(response)

    try:
        ask("PUT", "/json/new?about:blank")
        return str(ask("GET", "/json/version")["Browser"].rpartition("/")[2])
    except OSError as error:
        raise process.failure_and_fate(f"did not open a tab ({error})") from None
