"""Something that checks can be run against, and what it is given to work with."""

import asyncio
import json
import urllib.request
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.driver import Driver, ProtocolError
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
    endpoint: str = ""
    """The http URL of a new Chromium, which has one blank tab and no other client."""
    websocket: str = ""
    port: int = 0


class Tool:
    """One for each --cdp-tool. It lasts the whole run; its driver lasts one check."""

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
        self, settings: Settings, worker: int, *, browser: bool = True
    ) -> AsyncIterator[Stage]:
        settings = _with_full_chromium(settings)
        settings.output.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(real_time_on_this_loop())
            scratch = Scratch()
            stack.callback(scratch.remove)
            where: tuple[Any, ...] = ()
            if browser:
                process = ChromiumProcess(settings, worker)
                self.facts.browser = process.command[0]
                stack.callback(process.stop)
                self.facts.chromium = await asyncio.to_thread(_start_with_a_tab, process)
                where = (process.endpoint, process.websocket_url, process.port)
            yield Stage(settings, scratch.path, settings.output / STDERR, *where)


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


class PythonTool(Tool):
    """A driver that a package registers: a function from a Stage to an async context manager."""

    def __init__(self, entry: EntryPoint) -> None:
        version = entry.dist.version if entry.dist else ""
        super().__init__(ToolFacts(entry.name, entry.name, version))
        self._entry = entry

    def verify_installed(self) -> None:
        self._load()

    @asynccontextmanager
    async def open(
        self, settings: Settings, worker: int, needs: Collection[str]
    ) -> AsyncIterator[Driver]:
        opener = self._load()
        async with self._stage(settings, worker) as stage, opener(stage) as driver:
            if not isinstance(driver, Driver):
                raise ProtocolError(f"{self._entry.value} gave {driver!r}, which is no Driver.")
            driver.name = self.facts.profile
            yield driver

    def _load(self) -> Callable[[Stage], AbstractAsyncContextManager[object]]:
        try:
            opener: Callable[[Stage], AbstractAsyncContextManager[object]] = self._entry.load()
        except (ImportError, AttributeError) as error:
            raise LaunchError(
                f"The driver {self._entry.name} ({self._entry.value}) cannot be loaded: {error}. "
                "Install its package again, with what that needs."
            ) from None
        return opener
