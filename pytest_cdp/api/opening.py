"""Starting a browser, or attaching to one."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from pytest_cdp.api.browser import Blank, Browser
from pytest_cdp.base.errors import BrowserCrashed, LaunchError, WaitTimeout
from pytest_cdp.base.settings import Settings, environment_settings
from pytest_cdp.cdp.connection import SECONDS_TO_DIE, Connection
from pytest_cdp.evidence.video import require_encoder
from pytest_cdp.launcher.process import ChromiumProcess


def launch(**settings: Any) -> AbstractAsyncContextManager[Browser]:
    """A new Chromium with a new profile, both gone when the block ends.

    The keywords are the settings; they win over PYTEST_CDP_* variables.
    """
    return open_browser(Settings().updated(environment_settings() | settings))


def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractAsyncContextManager[Browser]:
    """Work in a running browser, in a context of our own that is gone when the block ends.

    With `existing_tabs`, `browser.pages` has its own tabs too; they stay open afterwards.
    Given their ids, it has only those, and the others are left undisturbed.
    """
    given = environment_settings() | settings | {"endpoint": url}
    return open_browser(Settings().updated(given), existing_tabs=existing_tabs)


@asynccontextmanager
async def open_browser(
    settings: Settings, *, worker: int = 0, existing_tabs: bool | Collection[str] = False
) -> AsyncIterator[Browser]:
    process = None if settings.endpoint else ChromiumProcess(settings, worker)
    try:
        if process:
            browser = await start_and_enter(settings, process, guest=False)
        else:
            browser = await _attach(settings, existing_tabs)
        async with in_use(browser):
            yield browser
    finally:
        # Not in a thread: a cancelled task must not leave a browser behind.
        if process:
            process.stop()


@asynccontextmanager
async def in_use(browser: Browser) -> AsyncIterator[None]:
    try:
        yield
    except Exception:
        browser._recorder.failed = True
        raise
    finally:
        await browser._leave()


async def _attach(settings: Settings, existing_tabs: bool | Collection[str]) -> Browser:
    try:
        return await enter(settings, None, guest=True, existing_tabs=existing_tabs)
    except (BrowserCrashed, WaitTimeout) as error:
        raise LaunchError(f"The browser at {settings.endpoint} does not answer: {error}") from None


async def start_and_enter(settings: Settings, process: ChromiumProcess, *, guest: bool) -> Browser:
    await asyncio.to_thread(process.start)
    try:
        return await enter(settings, process, guest=guest)
    except (LaunchError, BrowserCrashed, WaitTimeout) as error:
        if process.fate(SECONDS_TO_DIE) or isinstance(error, WaitTimeout):
            raise process.failure("died or hung at start") from None
        raise process.failure(
            "started, but the connection to the browser was cut or not answered"
        ) from None


async def enter(
    settings: Settings,
    process: ChromiumProcess | None,
    *,
    guest: bool,
    existing_tabs: bool | Collection[str] = False,
    blank: Blank | None = None,
) -> Browser:
    if settings.video != "off":
        require_encoder()
    url = process.websocket_url if process else settings.endpoint or ""
    connection = await Connection.open(url, settings.launch_timeout)
    connection.fate = process.fate if process else None
    browser = Browser(connection, settings, process, guest=guest)
    try:
        await browser._start(existing_tabs, blank)
    except BaseException:
        await browser._hang_up()
        raise
    return browser
