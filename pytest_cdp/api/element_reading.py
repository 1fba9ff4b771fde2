"""What locators and element handles can both tell of their element."""

from collections.abc import Awaitable, Callable
from typing import TypedDict, TypeVar

from pytest_cdp.api.finders import Finders
from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.retry import retry
from pytest_cdp.dom.script import Script
from pytest_cdp.tab.steps import step

T = TypeVar("T")


class BoundingBox(TypedDict):
    """A rectangle in CSS pixels, from the top left corner of the tab's viewport."""

    x: float
    """Its left edge."""
    y: float
    """Its top edge."""
    width: float
    """With the borders."""
    height: float
    """With the borders."""


class ElementReading(Finders):
    """The methods that `Locator` and `ElementHandle` have for reading."""

    async def is_visible(self) -> bool:
        """Whether a person could see the element now, given some scrolling. It does not wait."""

        async def look() -> bool:
            element = await self._search.present()
            return element is not None and not await element.why_hidden()

        async with step(self._tab) as seconds:
            return await retry(look, seconds)

    async def is_hidden(self) -> bool:
        """The opposite of `is_visible`, so also true if nothing matches."""
        return not await self.is_visible()

    async def is_enabled(self, *, timeout: float | None = None) -> bool:
        """False if it or an ancestor is `disabled`, or the nearest `aria-disabled` is true."""
        return not await self._read(timeout, Script.is_disabled)

    async def is_disabled(self, *, timeout: float | None = None) -> bool:
        """The opposite of `is_enabled`."""
        return await self._read(timeout, Script.is_disabled)

    async def is_editable(self, *, timeout: float | None = None) -> bool:
        """Whether a field is enabled and not read-only. Any other element raises."""
        editable = await self._read(timeout, Script.is_editable)
        if editable is None:
            phrase = "Element is not an <input>, <textarea>, <select> or [contenteditable]"
            raise self._is_no("field", phrase)
        return editable

    async def is_checked(self, *, timeout: float | None = None) -> bool:
        """Whether a checkbox, radio or switch is checked. Any other element raises."""
        state = await self._read(timeout, Script.is_checked)
        if state is None:
            raise self._is_no("checkbox, radio or switch", "Not a checkbox or radio button")
        return state is True

    async def input_value(self, *, timeout: float | None = None) -> str:
        """The value of an input, textarea or select, or the text of an editor."""
        value = await self._read(timeout, Script.value)
        if value is None:
            phrase = "Node is not an <input>, <textarea> or <select> element"
            raise self._is_no("input, textarea, select or editor", phrase)
        return value

    async def inner_text(self, *, timeout: float | None = None) -> str:
        """The text as it is rendered."""
        text = await self._read(timeout, Script.inner_text)
        if text is None:
            raise self._is_no("HTML element", "Node is not an HTMLElement")
        return text

    async def text_content(self, *, timeout: float | None = None) -> str:
        """The text of all nodes inside, hidden ones too."""
        return await self._read(timeout, Script.text_content)

    async def inner_html(self, *, timeout: float | None = None) -> str:
        """The HTML inside the element."""
        return await self._read(timeout, Script.inner_html)

    async def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None:
        """The attribute's value, or None if the element does not have it."""
        return await self._read(timeout, lambda script: script.attribute(name))

    async def bounding_box(self, *, timeout: float | None = None) -> BoundingBox | None:
        """Where the element is now, as `page.mouse` counts, or None if it is not laid out."""

        async def measure() -> BoundingBox | None:
            box = await (await self._search.for_reading()).viewport_box()
            return box and BoundingBox(x=box[0], y=box[1], width=box[2], height=box[3])

        async with step(self._tab, timeout) as seconds:
            return await retry(measure, seconds)

    async def _read(self, timeout: float | None, question: Callable[[Script], Awaitable[T]]) -> T:
        async with step(self._tab, timeout) as seconds:
            return await retry(lambda: self._search.ask(question), seconds)

    def _is_no(self, kind: str, phrase: str) -> NotActionableError:
        opening = f"Error: {phrase}\n" * self._tab.as_playwright
        return NotActionableError(f"{opening}{self._search.description} is no {kind}.")
