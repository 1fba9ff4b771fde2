"""The window that a tab is in."""

from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab
from pytest_cdp.tab.window import Bounds, change_bounds, read_bounds


class Window(Wrapper[Tab]):
    """`page.window`. Its size is not the viewport's, which is emulated and stays as it is.

    Each change is read back, and raises `NotActionableError` if the window manager did not follow.
    """

    async def bounds(self) -> Bounds:
        """Where the window is, how large it is, and its state."""
        async with step(self._state):
            return await read_bounds(self._state)

    async def set_bounds(
        self,
        *,
        left: int | None = None,
        top: int | None = None,
        width: int | None = None,
        height: int | None = None,
        timeout: float | None = None,
    ) -> Bounds:
        """Move or resize the window. What is not given stays as it is."""
        given = {"left": left, "top": top, "width": width, "height": height}
        return await self._change({k: v for k, v in given.items() if v is not None}, timeout)

    async def minimize(self, *, timeout: float | None = None) -> Bounds:
        """Minimize the window. It then draws nothing, so a screenshot is refused."""
        return await self._change({"windowState": "minimized"}, timeout)

    async def maximize(self, *, timeout: float | None = None) -> Bounds:
        """Maximize the window."""
        return await self._change({"windowState": "maximized"}, timeout)

    async def fullscreen(self, *, timeout: float | None = None) -> Bounds:
        """Make the window fill the screen."""
        return await self._change({"windowState": "fullscreen"}, timeout)

    async def restore(self, *, timeout: float | None = None) -> Bounds:
        """Bring the window back from any of the other three states."""
        return await self._change({"windowState": "normal"}, timeout)

    async def _change(self, wanted: JSON, timeout: float | None) -> Bounds:
        async with step(self._state, timeout) as seconds:
            return await change_bounds(self._state, wanted, seconds)
