"""Reading and changing the window that a tab is in."""

from typing import NamedTuple

from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.tab import Tab


class Bounds(NamedTuple):
    """A window's place and size on the screen, in pixels."""

    left: int
    """From the screen's left edge."""
    top: int
    """From the screen's top edge."""
    width: int
    """Of the whole window, with its frame."""
    height: int
    """Of the whole window, with its toolbars."""
    state: str
    """`normal`, `minimized`, `maximized` or `fullscreen`."""


async def read_bounds(tab: Tab) -> Bounds:
    return _bounds((await _read(tab))["bounds"])


async def change_bounds(tab: Tab, wanted: JSON, seconds: float) -> Bounds:
    # Chromium goes from one special state to another only through the normal one.
    if (await read_bounds(tab)).state != wanted.get("windowState"):
        await retry(lambda: _reach(tab, {"windowState": "normal"}), seconds)
    return await retry(lambda: _reach(tab, wanted), seconds)


async def _reach(tab: Tab, wanted: JSON) -> Bounds:
    window = await _read(tab)
    if not wanted.items() <= window["bounds"].items():
        await tab.context.browser.send(
            "Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": wanted}
        )
        window = await _read(tab)
    if not wanted.items() <= window["bounds"].items():
        raise NotYet(
            f"The window was asked for {wanted} and is at {_bounds(window['bounds'])}; "
            "its window manager has the last word"
        )
    return _bounds(window["bounds"])


async def _read(tab: Tab) -> JSON:
    target = {"targetId": tab.id}
    return await tab.context.browser.send("Browser.getWindowForTarget", target)


def _bounds(raw: JSON) -> Bounds:
    return Bounds(raw["left"], raw["top"], raw["width"], raw["height"], raw["windowState"])
