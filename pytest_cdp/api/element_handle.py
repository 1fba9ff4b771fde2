"""A handle to a DOM node."""

from typing import TYPE_CHECKING

from pytest_cdp.api.element_actions import ElementActions
from pytest_cdp.api.element_reading import ElementReading
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.js_handle import JSHandle
from pytest_cdp.api.screenshots import ElementScreenshots
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.dom.handle import Handle
from pytest_cdp.dom.steps import ByElement
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.frame import Frame

_STATES = ("visible", "hidden", "stable", "enabled", "disabled", "editable")


class ElementHandle(JSHandle, ElementActions, ElementReading, ElementScreenshots):
    """A handle whose value is a DOM node. Unlike a locator, it never searches again.

    Once the node has left the page it can still be read, and an action on it raises at once.
    """

    def __init__(self, tab: Tab, handle: Handle) -> None:
        JSHandle.__init__(self, tab, handle)
        name = handle.preview.removeprefix("JSHandle@")
        search = Search(tab, frame=handle.realm.frame).then(f"handle({name})", ByElement(handle))
        Finders.__init__(self, search)

    async def owner_frame(self) -> "Frame | None":
        """The frame that the node is in."""
        async with step(self._tab):
            frame: Frame | None = (await self._state.element()).document.frame.public
            return frame

    async def content_frame(self) -> "Frame | None":
        """The frame that an `<iframe>` shows, or None for any other node."""

        async def attempt() -> "Frame | None":
            element = await self._search.present()
            frame = element and await element.content_frame()
            return frame.public if frame else None

        async with step(self._tab) as seconds:
            return await retry(attempt, seconds)

    async def wait_for_element_state(self, state: str, *, timeout: float | None = None) -> None:
        """Wait until it is `visible`, `hidden`, `stable`, `enabled`, `disabled` or `editable`."""
        if state not in _STATES:
            raise ValueError(f"{state!r} is not a state. There are: {', '.join(_STATES)}.")
        name = self._search.description

        async def reached() -> None:
            if not await self._is(state):
                raise NotYet(f"{name} is not {state}", WaitTimeout)

        async with step(self._tab, timeout, f"wait until {name} is {state}") as seconds:
            await retry(reached, seconds)

    async def _is(self, state: str) -> bool:
        if state == "hidden":
            return await self.is_hidden()
        element = await self._search.one()
        if state == "visible":
            return not await element.why_hidden()
        if state == "stable":
            return await element.script.is_still()
        if state == "editable":
            return await self.is_editable()
        return await element.script.is_disabled() is (state == "disabled")
