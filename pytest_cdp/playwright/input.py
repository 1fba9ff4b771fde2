"""A page's keyboard, mouse and touchscreen."""

from typing import Any

from pytest_cdp.api import input as ours
from pytest_cdp.playwright.timeouts import Milliseconds, as_seconds
from pytest_cdp.playwright.translation import Translation


def given(**options: Any) -> dict[str, Any]:
    """Playwright's options as the engine takes them. None is how its callers say "not given"."""
    if options.get("delay") is not None:
        options["delay"] = as_seconds(options["delay"])
    if isinstance(options.get("modifiers"), tuple):
        options["modifiers"] = list(options["modifiers"])
    return {name: value for name, value in options.items() if value is not None}


class Keyboard(Translation[ours.Keyboard], of=ours.Keyboard):
    async def down(self, key: str) -> None:
        await self._engine.down(key)

    async def up(self, key: str) -> None:
        await self._engine.up(key)

    async def press(self, key: str, *, delay: Milliseconds | None = None) -> None:
        await self._engine.press(key, **given(delay=delay))

    async def type(self, text: str, *, delay: Milliseconds | None = None) -> None:
        await self._engine.type(text, **given(delay=delay))

    async def insert_text(self, text: str) -> None:
        await self._engine.insert_text(text)


class Mouse(Translation[ours.Mouse], of=ours.Mouse):
    async def move(self, x: float, y: float, *, steps: int | None = None) -> None:
        await self._engine.move(x, y, **given(steps=steps))

    async def down(self, *, button: str | None = None, click_count: int | None = None) -> None:
        await self._engine.down(**given(button=button, click_count=click_count))

    async def up(self, *, button: str | None = None, click_count: int | None = None) -> None:
        await self._engine.up(**given(button=button, click_count=click_count))

    async def click(
        self,
        x: float,
        y: float,
        *,
        button: str | None = None,
        click_count: int | None = None,
        delay: Milliseconds | None = None,
    ) -> None:
        await self._engine.click(x, y, **given(button=button, click_count=click_count, delay=delay))

    async def dblclick(
        self, x: float, y: float, *, button: str | None = None, delay: Milliseconds | None = None
    ) -> None:
        await self.click(x, y, button=button, click_count=2, delay=delay)

    async def wheel(self, delta_x: float, delta_y: float) -> None:
        await self._engine.wheel(delta_x, delta_y)


class Touchscreen(Translation[ours.Touchscreen], of=ours.Touchscreen):
    async def tap(self, x: float, y: float) -> None:
        await self._engine.tap(x, y)
