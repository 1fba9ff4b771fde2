"""Pictures of a tab."""

import base64
from pathlib import Path

from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.retry import retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.tab import Tab

_FORMATS = {".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
# More than this, and Chromium runs out of texture.
TALLEST = 16384


async def screenshot(tab: Tab, path: StrPath | None, full_page: bool, seconds: float) -> bytes:
    window = await tab.context.browser.send("Browser.getWindowForTarget", {"targetId": tab.id})
    if window["bounds"]["windowState"] == "minimized":
        raise NotActionableError("A minimized window draws nothing. Call page.window.restore().")
    params: JSON = {"format": _FORMATS.get(Path(path or "").suffix.lower(), "png")}

    async def capture() -> bytes:
        document = tab.main.document
        if full_page:
            size = (await document.send("Page.getLayoutMetrics"))["cssContentSize"]
            height = min(size["height"], TALLEST)
            params["clip"] = {"x": 0, "y": 0, "width": size["width"], "height": height, "scale": 1}
            params["captureBeyondViewport"] = True
        answer = await document.send("Page.captureScreenshot", params)
        return base64.b64decode(answer["data"])

    image = await retry(capture, seconds)
    if path is not None:
        write_atomically(path, image)
    return image
