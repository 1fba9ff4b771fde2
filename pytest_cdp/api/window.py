"""The window that a tab is in. Its size is not the viewport's, which is emulated."""

from typing import NamedTuple

from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab


class Bounds(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    state: str
    """normal, minimized, maximized or fullscreen."""


class Window:
    """Each change is read back, and raises if the window system did not follow."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab

    async def bounds(self) -> Bounds:
        async with step(self._tab):
            return _bounds((await self._read())["bounds"])

    async def set_bounds(
        self,
        *,
        left: int | None = None,
        top: int | None = None,
        width: int | None = None,
        height: int | None = None,
        timeout: float | None = None,
    ) -> Bounds:
        given = {"left": left, "top": top, "width": width, "height": height}
        return await self._change({k: v for k, v in given.items() if v is not None}, timeout)

    async def minimize(self, *, timeout: float | None = None) -> Bounds:
        return await self._change({"windowState": "minimized"}, timeout)

    async def maximize(self, *, timeout: float | None = None) -> Bounds:
        return await self._change({"windowState": "maximized"}, timeout)

    async def fullscreen(self, *, timeout: float | None = None) -> Bounds:
        return await self._change({"windowState": "fullscreen"}, timeout)

    async def restore(self, *, timeout: float | None = None) -> Bounds:
        return await self._change({"windowState": "normal"}, timeout)

    async def _change(self, wanted: JSON, timeout: float | None) -> Bounds:
        async with step(self._tab, timeout) as seconds:
            # Chromium goes from one special state to another only through the normal one.
            if (await self._read())["bounds"]["windowState"] != wanted.get("windowState"):
                await retry(lambda: self._reach({"windowState": "normal"}), seconds)
            return await retry(lambda: self._reach(wanted), seconds)

    async def _reach(self, wanted: JSON) -> Bounds:
        window = await self._read()
        if not wanted.items() <= window["bounds"].items():
            await self._tab.context.browser.send(
                "Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": wanted}
            )
            window = await self._read()
        if not wanted.items() <= window["bounds"].items():
            raise NotYet(
                f"The window was asked for {wanted} and is at {_bounds(window['bounds'])}; "
                "its window manager has the last word"
            )
        return _bounds(window["bounds"])

    async def _read(self) -> JSON:
        target = {"targetId": self._tab.id}
        return await self._tab.context.browser.send("Browser.getWindowForTarget", target)


def _bounds(raw: JSON) -> Bounds:
    return Bounds(raw["left"], raw["top"], raw["width"], raw["height"], raw["windowState"])
