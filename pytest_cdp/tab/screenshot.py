"""Pictures of a tab."""

import base64
from pathlib import Path

from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import Frame

_FORMATS = {".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
# More than this, and Chromium runs out of texture.
_TALLEST = 16384


async def screenshot(
    top: Frame,
    seconds: float,
    *,
    format: str = "png",
    quality: int | None = None,
    full_page: bool = False,
) -> bytes:
    """Of the tab whose top frame this is. If the document is left meanwhile, of the next one."""
    window = await top.session.send("Browser.getWindowForTarget")
    if window["bounds"]["windowState"] == "minimized":
        raise NotActionableError("A minimized window draws nothing. Call page.window.restore().")

    async def capture() -> bytes:
        params: JSON = {"format": format} | ({"quality": quality} if quality else {})
        if full_page:
            width, height = await full_page_size(top)
            params["clip"] = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
            params["captureBeyondViewport"] = True
        answer = await top.document.send("Page.captureScreenshot", params)
        return base64.b64decode(answer["data"])

    return await retry(capture, seconds)


async def full_page_size(top: Frame) -> tuple[float, float]:
    """What a picture of the full page covers, in CSS pixels."""
    size = (await top.document.send("Page.getLayoutMetrics"))["cssContentSize"]
    return size["width"], min(size["height"], _TALLEST)


def format_for(path: StrPath | None) -> str:
    return _FORMATS.get(Path(path or "").suffix.lower(), "png")
