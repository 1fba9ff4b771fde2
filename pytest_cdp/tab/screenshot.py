"""Pictures of a tab, or of one element."""

import base64
import math
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Frame

_FORMATS = {".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
TALLEST = 16384
"""More than this, and Chromium runs out of texture."""


class Area(NamedTuple):
    """In CSS pixels, from the top left corner of the whole page."""

    x: float
    y: float
    width: float
    height: float


class Framing(NamedTuple):
    """What a picture is to show."""

    area: Area
    is_viewport: bool = False
    beyond_viewport: bool = False
    is_cut: bool = False
    scale: float = 1


async def screenshot(
    top: Frame,
    seconds: float,
    *,
    format: str = "png",
    quality: int | None = None,
    full_page: bool = False,
    of: Callable[[], Awaitable[Element]] | None = None,
) -> bytes:
    """Of the viewport of the tab whose top frame this is.

    If the document is left meanwhile, it is of the next one.
    """
    await ensure_drawn(top)

    async def attempt() -> bytes:
        element = await of() if of else None
        framing = await frame_picture(top, element, full_page) if element or full_page else None
        return await capture(top, framing, format, quality)

    return await retry(attempt, seconds)


async def ensure_drawn(top: Frame) -> None:
    window = await top.session.send("Browser.getWindowForTarget")
    if window["bounds"]["windowState"] == "minimized":
        raise NotActionableError("A minimized window draws nothing. Call page.window.restore().")


async def frame_picture(
    top: Frame, element: Element | None, full_page: bool, *, as_playwright: bool = False
) -> Framing:
    """Of the element, which is scrolled to, or else of the page.

    Playwright takes in every pixel that an element touches, and cuts no picture short.
    """
    if element:
        await element.script.reveal("nearest")
    x, y, width, height, inner_width, inner_height = await top.document.script.viewport()
    if element:
        area = await _area_of(element, as_playwright)
        fits_across = x - 1 <= area.x and area.x + area.width <= x + inner_width + 1
        if fits_across and y - 1 <= area.y and area.y + area.height <= y + inner_height + 1:
            return Framing(area)
    elif not full_page:
        return Framing(Area(x, y, width, height), is_viewport=True)
    if (width, height) != (inner_width, inner_height):
        # The first picture beyond the viewport takes the scroll bars away, which moves the page.
        await capture(top, Framing(Area(0, 0, 1, 1), beyond_viewport=True))
    area = await (_area_of(element, as_playwright) if element else _area_of_page(top))
    shown = area if as_playwright else area._replace(height=min(area.height, TALLEST))
    return Framing(shown, beyond_viewport=True, is_cut=shown != area)


async def capture(
    top: Frame, framing: Framing | None, format: str = "png", quality: int | None = None
) -> bytes:
    params: JSON = {"format": format} | ({} if quality is None else {"quality": quality})
    if framing and not framing.is_viewport:
        params["clip"] = framing.area._asdict() | {"scale": framing.scale}
        params["captureBeyondViewport"] = framing.beyond_viewport
    answer = await top.document.send("Page.captureScreenshot", params)
    return base64.b64decode(answer["data"])


async def _area_of(element: Element, enclosing: bool) -> Area:
    """In whole pixels, as Chromium draws a box."""
    x, y, width, height = await element.page_box()
    near, far = (0.001, 0.999) if enclosing else (0.5, 0.5)
    left, top = (math.floor(max(n, 0) + near) for n in (x, y))
    right, bottom = (math.floor(max(n, 0) + far) for n in (x + width, y + height))
    return Area(left, top, max(right - left, 1), max(bottom - top, 1))


async def _area_of_page(top: Frame) -> Area:
    size = (await top.document.send("Page.getLayoutMetrics"))["cssContentSize"]
    return Area(0, 0, size["width"], size["height"])


def format_for(path: StrPath | None) -> str:
    return _FORMATS.get(Path(path or "").suffix.lower(), "png")
