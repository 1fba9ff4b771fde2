"""A browser context."""

from typing import Any

from pytest_cdp.api import context as ours
from pytest_cdp.playwright.listening import Listening
from pytest_cdp.playwright.routing import Routing
from pytest_cdp.playwright.scripting import Scripting
from pytest_cdp.playwright.timeouts import Timeouts
from pytest_cdp.playwright.translation import translated


class BrowserContext(Listening, Routing, Scripting, of=ours.BrowserContext):
    _engine: ours.BrowserContext

    def __init__(self, engine: ours.BrowserContext) -> None:
        super().__init__(engine)
        self._timeouts = Timeouts()

    async def new_page(self) -> Any:
        return translated(await self._engine.new_page())

    async def close(self) -> None:
        await self._engine.close()
