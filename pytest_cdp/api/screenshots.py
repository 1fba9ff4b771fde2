"""`screenshot()` of pages and of elements."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from pytest_cdp.base.files import StrPath
from pytest_cdp.tab.screenshot_options import ScreenshotOptions, take_screenshot
from pytest_cdp.tab.search import Search

if TYPE_CHECKING:
    from pytest_cdp.api.locator import Locator


class PageScreenshots:
    _search: Search

    async def screenshot(
        self,
        *,
        path: StrPath | None = None,
        type: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        full_page: bool = False,
        clip: Mapping[str, float] | None = None,
        omit_background: bool = False,
        mask: "Sequence[Locator | str]" = (),
        mask_color: str = "#FF00FF",
        animations: Literal["allow", "disabled"] = "allow",
        caret: Literal["initial", "hide"] = "initial",
        scale: Literal["device", "css"] = "device",
        style: str | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Take a picture, and save it if `path` is given. It is a PNG, unless `type` says otherwise
        or `path` ends in `.jpg` or `.webp`. [Pictures](pictures.md#screenshots) has the options.
        """
        options = ScreenshotOptions(
            path=path,
            type=type,
            quality=quality,
            full_page=full_page,
            clip=clip,
            omit_background=omit_background,
            mask=_masks(mask, self._search),
            mask_color=mask_color,
            animations=animations,
            caret=caret,
            scale=scale,
            style=style,
        )
        return await take_screenshot(self._search.tab, None, options, timeout)


class ElementScreenshots:
    _search: Search

    async def screenshot(
        self,
        *,
        path: StrPath | None = None,
        type: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        omit_background: bool = False,
        mask: "Sequence[Locator | str]" = (),
        mask_color: str = "#FF00FF",
        animations: Literal["allow", "disabled"] = "allow",
        caret: Literal["initial", "hide"] = "initial",
        scale: Literal["device", "css"] = "device",
        style: str | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Scroll to the element once it is visible, and take a picture of it alone.

        See `Page.screenshot`.
        """
        options = ScreenshotOptions(
            path=path,
            type=type,
            quality=quality,
            omit_background=omit_background,
            mask=_masks(mask, self._search),
            mask_color=mask_color,
            animations=animations,
            caret=caret,
            scale=scale,
            style=style,
        )
        return await take_screenshot(self._search.tab, self._search.visible, options, timeout)


def _masks(given: object, beside: Search) -> list[Search]:
    from pytest_cdp.api.locator import searches_for  # That module imports this one.

    return searches_for(given or (), beside.tab, "mask")
