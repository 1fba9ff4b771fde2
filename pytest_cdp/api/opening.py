"""Starting a browser, or attaching to one."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from pytest_cdp.api.browser import Browser, BrowserState
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.errors import BrowserCrashed, LaunchError, WaitTimeout
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import Settings, parse_settings
from pytest_cdp.cdp.connection import SECONDS_TO_DIE, Connection
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.evidence.video import require_encoder
from pytest_cdp.launcher.find import UnsupportedBrowser
from pytest_cdp.launcher.flags import NO_TWEAKS, Tweaks
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.tab.blank_tabs import BlankTab
from pytest_cdp.tab.journal import Journal
from pytest_cdp.tab.targets import Targets


def launch(**settings: Any) -> AbstractAsyncContextManager[Browser]:
    """Start a Chromium with a new profile. Both are gone when the `with` block ends.

    The keywords are settings. They win over the `PYTEST_CDP_*` variables.
    """
    return open_browser(resolve(keywords=parse_settings(settings)))


def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractAsyncContextManager[Browser]:
    """Attach to a running browser, and work in a new context that ends with the `with` block.

    The browser's process and its own tabs are left alone. With `existing_tabs=True`, those tabs
    are in `browser.pages` too; with a list of tab ids, only those are. They get no emulation, and
    stay open afterwards. The other keywords are settings.
    """
    given = parse_settings(settings | {"endpoint": url})
    return open_browser(resolve(keywords=given), existing_tabs=existing_tabs)


@asynccontextmanager
async def open_browser(
    settings: Settings,
    *,
    worker: int = 0,
    existing_tabs: bool | Collection[str] = False,
    as_playwright: bool = False,
    tweaks: Tweaks = NO_TWEAKS,
) -> AsyncIterator[Browser]:
    process = None if settings.endpoint else ChromiumProcess(settings, worker, tweaks)
    try:
        with real_time_on_this_loop():
            if process:
                browser = await start_and_enter(
                    settings, process, guest=False, as_playwright=as_playwright
                )
            else:
                browser = await _attach(settings, existing_tabs, as_playwright)
            async with in_use(browser):
                yield browser
    finally:
        # Not in a thread: a cancelled task must not leave a browser behind.
        if process:
            process.stop()


@asynccontextmanager
async def in_use(browser: Browser) -> AsyncIterator[None]:
    """When the block ends: write the recordings, give up what is ours there, and hang up."""
    targets, recorder, process = state_of(browser)
    try:
        yield
    except Exception as error:
        await recorder.note_failure("Failure", error)
        raise
    finally:
        try:
            await recorder.finish()
            for context in list(targets.contexts):
                await context.finish_work()
            await targets.leave(close_browser=bool(process and targets.settings.user_data_dir))
        finally:
            await targets.hang_up()
        await targets.end_handlers()


async def _attach(
    settings: Settings, existing_tabs: bool | Collection[str], as_playwright: bool
) -> Browser:
    try:
        return await enter(
            settings, None, guest=True, existing_tabs=existing_tabs, as_playwright=as_playwright
        )
    except (BrowserCrashed, WaitTimeout) as error:
        raise LaunchError(f"The browser at {settings.endpoint} does not answer: {error}") from None


async def start_and_enter(
    settings: Settings, process: ChromiumProcess, *, guest: bool, as_playwright: bool = False
) -> Browser:
    await asyncio.to_thread(process.start)
    try:
        return await enter(settings, process, guest=guest, as_playwright=as_playwright)
    except (LaunchError, BrowserCrashed, WaitTimeout) as error:
        if isinstance(error, UnsupportedBrowser):
            raise
        if process.fate(SECONDS_TO_DIE) or isinstance(error, WaitTimeout):
            raise process.failure_and_fate("died or hung at start") from None
        raise process.failure(
            "started, but the connection to the browser was cut or not answered"
        ) from None


async def enter(
    settings: Settings,
    process: ChromiumProcess | None,
    *,
    guest: bool,
    existing_tabs: bool | Collection[str] = False,
    blank: BlankTab | None = None,
    as_playwright: bool = False,
) -> Browser:
    if settings.video != "off":
        require_encoder()
    url = process.websocket_url if process else settings.endpoint or ""
    connection = await Connection.open(url, settings.launch_timeout)
    connection.fate = process.fate if process else None
    journal = Journal()
    recorder = Recorder(settings, journal)
    targets = Targets(
        connection, settings, journal, recorder.follow, guest=guest, as_playwright=as_playwright
    )
    browser = Browser(BrowserState(targets, recorder, process))
    try:
        await targets.start(existing_tabs, blank)
    except BaseException:
        await targets.hang_up()
        raise
    return browser
