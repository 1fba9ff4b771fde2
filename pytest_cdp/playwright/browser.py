"""A browser."""

from contextlib import AsyncExitStack
from typing import Any

from pytest_cdp.api import browser as ours
from pytest_cdp.api.opening import open_browser
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import parse_settings
from pytest_cdp.playwright.context_options import as_settings
from pytest_cdp.playwright.translation import Translation, translated


class Browser(Translation[ours.Browser], of=ours.Browser):
    stack: AsyncExitStack

    @property
    def version(self) -> str:
        return self._engine.version

    async def new_context(self, **options: Any) -> Any:
        return translated(await self._engine.new_context(**as_settings(options)))

    async def new_page(self, **options: Any) -> Any:
        return await (await self.new_context(**options)).new_page()

    async def close(self) -> None:
        await self.stack.aclose()


class BrowserType(Translation[None]):
    name = "chromium"

    async def launch(self, **options: Any) -> Any:
        stack, settings = AsyncExitStack(), resolve(keywords=parse_settings({"timeout": 30}))
        settings = settings.updated({"arg": [*settings.arg, "--hide-scrollbars"]})
        browser = translated(
            await stack.enter_async_context(open_browser(settings, as_playwright=True))
        )
        browser.stack = stack
        return browser


class Playwright(Translation[None]):
    @property
    def chromium(self) -> BrowserType:
        return BrowserType(None)
