"""A browser context."""

from typing import Any

from pytest_cdp.api import context as ours
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.playwright.listening import Expecting, Listening
from pytest_cdp.playwright.routing import Routing
from pytest_cdp.playwright.scripting import Scripting
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts
from pytest_cdp.playwright.translation import translated


class BrowserContext(Listening, Routing, Scripting, of=ours.BrowserContext):
    _engine: ours.BrowserContext

    def __init__(self, engine: ours.BrowserContext) -> None:
        super().__init__(engine)
        self._timeouts = Timeouts()
        self._strict_selectors = False

    async def new_page(self) -> Any:
        return translated(await self._engine.new_page())

    def expect_console_message(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_console_message", "console", predicate, timeout)

    def expect_page(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_page", "page", predicate, timeout)

    @property
    def pages(self) -> Any:
        return translated(self._engine.pages)

    def set_default_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.default = timeout

    def set_default_navigation_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.for_navigation = timeout

    async def cookies(self, urls: Any = None) -> Any:
        return await self._engine.cookies(urls)

    async def add_cookies(self, cookies: Any) -> None:
        await self._engine.add_cookies(cookies)

    async def set_offline(self, offline: bool) -> None:
        await self._engine.set_offline(offline)

    async def close(self) -> None:
        await self._engine.close()
