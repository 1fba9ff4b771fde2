"""A browser."""

import asyncio
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any, Self

from pytest_cdp.api import browser as ours
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.playwright.context import BrowserContext
from pytest_cdp.playwright.context_options import adopt_options, as_settings
from pytest_cdp.playwright.devtools import CDPSession
from pytest_cdp.playwright.listening import Emitting
from pytest_cdp.playwright.page import Page
from pytest_cdp.playwright.translation import translated

if TYPE_CHECKING:
    from pytest_cdp.playwright.browser_type import BrowserType


class Browser(Emitting, of=ours.Browser):
    _engine: ours.Browser
    _type: "BrowserType"

    def __init__(self, engine: ours.Browser) -> None:
        super().__init__(engine)
        self._resources = AsyncExitStack()
        """What ends the browser, or the connection to it."""
        self._hidden = engine.contexts
        """The contexts that came with the engine, and that Playwright would not show."""
        self._closing = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_failure: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"<Browser type=chromium version={self.version}>"

    @property
    def browser_type(self) -> "BrowserType":
        return self._type

    @property
    def contexts(self) -> list[BrowserContext]:
        open_ones = self._engine.contexts if self.is_connected() else []
        return [translated(each) for each in open_ones if each not in self._hidden]

    @property
    def version(self) -> str:
        return self._engine.version

    def is_connected(self) -> bool:
        return self._engine.is_connected()

    async def new_context(self, **options: Any) -> BrowserContext:
        settings = state_of(self._engine).targets.settings
        made = await self._engine.new_context(**as_settings(options, settings))
        context: BrowserContext = translated(made)
        await adopt_options(context, options)
        return context

    async def new_page(self, **options: Any) -> Page:
        context = await self.new_context(**options)
        page: Page = await context.new_page()
        page._owns_context = context._owned = True  # noqa: SLF001
        return page

    async def new_browser_cdp_session(self) -> CDPSession:
        session: CDPSession = translated(await self._engine.new_browser_cdp_session())
        return session

    async def close(self, *, reason: str | None = None) -> None:
        async with self._closing, self._resources:
            for context in self.contexts:
                if not state_of(context._engine).borrowed:  # noqa: SLF001
                    context._after_close = None  # noqa: SLF001
                    await context.close(reason=reason)
