"""`screenshot()` of pages and of elements."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_cdp.base.files import StrPath
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import Translation, timeouts_of


class PageScreenshots(Translation[Any]):
    async def screenshot(
        self,
        *,
        timeout: Milliseconds | None = None,
        type: str | None = None,
        path: StrPath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
        full_page: bool | None = None,
        clip: Mapping[str, float] | None = None,
        animations: str | None = None,
        caret: str | None = None,
        scale: str | None = None,
        mask: Sequence[Any] | None = None,
        mask_color: str | None = None,
        style: str | None = None,
    ) -> bytes:
        options = given(
            path=path,
            type=type,
            quality=quality,
            full_page=full_page,
            clip=clip,
            omit_background=omit_background,
            mask=mask,
            mask_color=mask_color,
            animations=animations,
            caret=caret or "hide",
            scale=scale,
            style=style,
        )
        seconds = timeouts_of(self._engine._search.tab).seconds(timeout)  # noqa: SLF001
        return bytes(await self._engine.screenshot(**options, timeout=seconds))


class ElementScreenshots(Translation[Any]):
    async def screenshot(
        self,
        *,
        timeout: Milliseconds | None = None,
        type: str | None = None,
        path: StrPath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
        animations: str | None = None,
        caret: str | None = None,
        scale: str | None = None,
        mask: Sequence[Any] | None = None,
        mask_color: str | None = None,
        style: str | None = None,
    ) -> bytes:
        options = given(
            path=path,
            type=type,
            quality=quality,
            omit_background=omit_background,
            mask=mask,
            mask_color=mask_color,
            animations=animations,
            caret=caret or "hide",
            scale=scale,
            style=style,
        )
        seconds = timeouts_of(self._engine._search.tab).seconds(timeout)  # noqa: SLF001
        return bytes(await self._engine.screenshot(**options, timeout=seconds))
