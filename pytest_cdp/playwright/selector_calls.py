"""The older forms that take a selector, such as `page.click(selector)`."""

from typing import Any

from pytest_cdp.playwright.locator import Locator
from pytest_cdp.playwright.selector_queries import SelectorQueries
from pytest_cdp.playwright.translation import translated


class SelectorCalls(SelectorQueries):
    """What pages and frames have for acting on a selector.

    Each takes the options of the locator's method, which refuses those that it does not know.
    """

    async def click(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).click(**options)

    async def dblclick(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).dblclick(**options)

    async def tap(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).tap(**options)

    async def hover(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).hover(**options)

    async def check(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).check(**options)

    async def uncheck(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).uncheck(**options)

    async def set_checked(
        self, selector: str, checked: bool, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(selector, strict).set_checked(checked, **options)

    async def fill(
        self, selector: str, value: str, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(selector, strict).fill(value, **options)

    async def type(
        self, selector: str, text: str, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(selector, strict).type(text, **options)

    async def press(
        self, selector: str, key: str, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(selector, strict).press(key, **options)

    async def select_option(
        self, selector: str, value: Any = None, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).select_option(value, **options)

    async def set_input_files(
        self, selector: str, files: Any, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(selector, strict).set_input_files(files, **options)

    async def get_attribute(
        self, selector: str, name: str, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).get_attribute(name, **options)

    async def inner_html(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).inner_html(**options)

    async def inner_text(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).inner_text(**options)

    async def text_content(
        self, selector: str, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).text_content(**options)

    async def input_value(
        self, selector: str, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).input_value(**options)

    async def is_checked(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).is_checked(**options)

    async def is_disabled(
        self, selector: str, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).is_disabled(**options)

    async def is_enabled(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).is_enabled(**options)

    async def is_hidden(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).is_hidden(**options)

    async def is_visible(self, selector: str, *, strict: bool | None = None, **options: Any) -> Any:
        return await self._one(selector, strict).is_visible(**options)

    async def drag_and_drop(
        self, source: str, target: str, *, strict: bool | None = None, **options: Any
    ) -> None:
        await self._one(source, strict).drag_to(self._one(target, strict), **options)

    async def is_editable(
        self, selector: str, *, strict: bool | None = None, **options: Any
    ) -> Any:
        return await self._one(selector, strict).is_editable(**options)

    async def focus(self, selector: str, *, strict: bool | None = None, **options: Any) -> None:
        await self._one(selector, strict).focus(**options)

    async def dispatch_event(
        self,
        selector: str,
        type: str,
        event_init: Any = None,
        *,
        strict: bool | None = None,
        **options: Any,
    ) -> None:
        await self._one(selector, strict).dispatch_event(type, event_init, **options)

    def _one(self, selector: str, strict: bool | None) -> Locator:
        locator: Locator = translated(self._located(selector, strict))
        return locator
