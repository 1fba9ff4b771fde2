"""A handle to a DOM node."""

from typing import Any

from pytest_cdp.api import element_handle as ours
from pytest_cdp.playwright.element_actions import ElementActions
from pytest_cdp.playwright.js_handle import JSHandle
from pytest_cdp.playwright.screenshots import ElementScreenshots
from pytest_cdp.playwright.selector_queries import SelectorQueries
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import translated


class ElementHandle(
    JSHandle, ElementActions, ElementScreenshots, SelectorQueries, of=ours.ElementHandle
):
    async def owner_frame(self) -> Any:
        return translated(await self._engine.owner_frame())

    async def content_frame(self) -> Any:
        return translated(await self._engine.content_frame())

    async def wait_for_element_state(
        self, state: str, *, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.wait_for_element_state(state, **self._options(timeout))
