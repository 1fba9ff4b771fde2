"""What a page has for all of its locators: handlers for overlays, and highlights."""

from typing import Any

from pytest_cdp.base.callbacks import Callback
from pytest_cdp.playwright.locator import Locator
from pytest_cdp.playwright.translation import Translation, call_with_what_it_takes, untranslated


class LocatorHandlers(Translation[Any]):
    async def add_locator_handler(
        self,
        locator: Locator,
        handler: Callback,
        *,
        no_wait_after: bool | None = None,
        times: int | None = None,
    ) -> None:
        await self._engine.add_locator_handler(
            untranslated(locator),
            lambda _: call_with_what_it_takes(handler, locator),
            no_wait_after=bool(no_wait_after),
            times=times,
        )

    async def remove_locator_handler(self, locator: Locator) -> None:
        await self._engine.remove_locator_handler(untranslated(locator))

    async def hide_highlight(self) -> None:
        await self._engine.hide_highlight()
