"""Each test's new browser. It is started while the test before it runs."""

import asyncio
import functools
import os
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal

from pytest_cdp.api.browser import Browser
from pytest_cdp.api.opening import enter, in_use, open_browser, start_and_enter
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.flags import browser_flags
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.plugin import compat
from pytest_cdp.tab.blank_tabs import BlankTab, open_blank_tab

Need = Literal["browser", "page"]

# One that takes longer has hung while it waited, and a new one is started.
_SECONDS_TO_ANSWER = 5


class BrowserPool:
    """Holds the next test's process: a spare one, or with context isolation the shared one."""

    def __init__(self, worker: int) -> None:
        self._worker = worker
        # A test's event loop stands still between its phases, and may end with it.
        self._helper = ThreadPoolExecutor(1, "pytest-cdp-spare")
        self._process: ChromiumProcess | None = None
        self._made_for: object = None
        self._preparing: Future[BlankTab | None] | None = None

    @asynccontextmanager
    async def open(self, settings: Settings, next_need: Need | None) -> AsyncIterator[Browser]:
        """`next_need` is what to get ready for a test with the same settings."""
        with real_time_on_this_loop():
            async with self._open(settings, next_need) as browser:
                yield browser

    @asynccontextmanager
    async def _open(self, settings: Settings, next_need: Need | None) -> AsyncIterator[Browser]:
        if settings.endpoint or settings.user_data_dir:
            # Neither a spare nor a context would have that profile.
            self.drop()
            async with open_browser(settings, worker=self._worker) as browser:
                yield browser
            return
        shared = settings.isolation == "context"
        if (likeness := _how_started(settings)) != self._made_for:
            self.drop()
        self._made_for = likeness
        process, self._process = self._process, None
        entered = None
        try:
            entered = await self._enter_prepared(settings, process) if process else None
            if not (process and entered):
                if process:
                    process.stop()
                process = ChromiumProcess(settings, self._worker)
                entered = await start_and_enter(settings, process, guest=shared)
            process.lend_port(functools.partial(self._drop_if_idle, process))
            async with in_use(entered):
                # What is in the way is for the next test to report.
                with suppress(CDPError, OSError):
                    if next_need:
                        self._prepare(settings, process if shared else None, next_need)
                yield entered
        finally:
            if shared and entered and state_of(entered).targets.left_nothing:
                self._process = process
            elif process:
                process.stop()
                if shared:
                    self.drop()

    def drop(self) -> None:
        """Stop what was got ready, which frees the port for a browser from elsewhere."""
        process, self._process = self._process, None
        preparing, self._preparing = self._preparing, None
        if process:
            process.stop()
        if preparing:
            wait([preparing], _SECONDS_TO_ANSWER)

    def _drop_if_idle(self, process: ChromiumProcess) -> None:
        if process is self._process:
            self.drop()

    def close(self) -> None:
        self.drop()
        self._helper.shutdown(wait=False)

    def _prepare(self, settings: Settings, shared: ChromiumProcess | None, need: Need) -> None:
        if shared is None:
            self._process = ChromiumProcess(settings, self._worker)
            # Here and not in the thread, where the test's mocks could be in the way.
            self._process.spawn_as_spare()

        def prepare(process: ChromiumProcess) -> BlankTab | None:
            if shared is None:
                process.wait_until_listening()
            if need == "browser":
                return None
            own_context = settings if shared else None
            return asyncio.run(
                open_blank_tab(process.websocket_url, _SECONDS_TO_ANSWER, own_context)
            )

        if process := shared or self._process:
            self._preparing = self._helper.submit(prepare, process)

    async def _enter_prepared(self, settings: Settings, process: ChromiumProcess) -> Browser | None:
        """None if it has failed in any way. A new start then works, or says what is wrong."""
        preparing, self._preparing = self._preparing, None
        shared = settings.isolation == "context"
        try:
            async with asyncio.timeout(_SECONDS_TO_ANSWER):
                blank = await asyncio.wrap_future(preparing) if preparing else None
        except Exception:
            return None
        if not shared:
            process.answer_on_wanted_port(compat.bare_accept)
        with suppress(CDPError, TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_ANSWER):
                return await enter(settings, process, guest=shared, blank=blank)
        return None


def _how_started(settings: Settings) -> object:
    environment = {**os.environ, "PYTEST_CURRENT_TEST": ""}
    launch = (settings.chromium, settings.launcher, settings.port, settings.isolation)
    return launch, browser_flags(settings, 0, Path()), environment
