"""A page's keyboard, mouse and touchscreen."""

from contextlib import suppress

from pytest_cdp import actions
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.dom.element import Element, focused_element
from pytest_cdp.input.devices import checked_button, delivered
from pytest_cdp.input.keys import key_named, parse_chord
from pytest_cdp.input.target import Target
from pytest_cdp.tab.steps import StepWitness, action, give_turn, unaimed_action, with_ways_out
from pytest_cdp.tab.tab import Tab

_LONGEST_DELAY = 5
# A dialog or a menu often moves the focus a frame or a timer after the click that opened it.
_SECONDS_FOR_FOCUS = 0.5


def checked_delay(delay: float, name: str = "delay") -> float:
    if not (0 <= delay <= _LONGEST_DELAY or as_playwright.get()):
        raise ValueError(
            f"{name} is in seconds, from 0 to {_LONGEST_DELAY}; try {max(delay, 0) / 1000:g}."
        )
    return delay


def ensure_touch(tab: Tab) -> None:
    if not (tab.settings.has_touch or tab.context.borrowed):
        raise NotActionableError(
            "This page has no touchscreen to tap. Set has_touch=True, as in "
            "@pytest.mark.cdp(has_touch=True), or use click."
        )


class Keyboard(Wrapper[Tab]):
    """`page.keyboard`: keys that go to whatever has the focus."""

    async def type(
        self, text: str, *, delay: float = 0, verify: bool = True, timeout: float | None = None
    ) -> None:
        """Press a key for each character, `delay` seconds apart, and read the text back.

        Raises `NotActionableError` unless a field, or a widget that takes keys, has the focus.
        With `verify=False` the keys go wherever the focus is, and nothing is checked.
        """
        tab = self._state
        async with action(tab, with_ways_out("type", verify=verify), timeout) as seconds:
            checked_delay(delay)
            if verify:
                field = self._field(seconds, timeout, terms.get().type_blindly)
                await actions.type_text(tab.devices, field, text, "keep", delay)
            else:
                focused = await retry(self._focused, seconds)
                await actions.type_blindly(tab.devices, StepWitness(tab), focused, text, delay)

    async def insert_text(self, text: str, *, timeout: float | None = None) -> None:
        """Like `type`, but all at once and with no key events, as from an input method."""
        async with action(self._state, "insert text", timeout) as seconds:
            field = self._field(seconds, timeout, terms.get().press)
            await actions.insert(self._state.devices, field, text)

    async def press(self, key: str, *, delay: float = 0) -> None:
        """Press a key or a chord, such as `Enter` or `Control+a`. Nothing is checked."""
        async with unaimed_action(self._state, "press"):
            keys, focused = parse_chord(key), None
            if keys[-1].text:
                with suppress(NotYet):
                    focused = await focused_element(self._state.main)
            await actions.announce_chord(StepWitness(self._state), key, focused)
            await self._state.devices.chord(keys, checked_delay(delay))

    async def down(self, key: str) -> None:
        """Hold a key down until `up()`."""
        async with unaimed_action(self._state, "hold a key"):
            await delivered(self._state.devices.key_down(key_named(key)))

    async def up(self, key: str) -> None:
        """Release a key."""
        async with action(self._state, "release a key"):
            await delivered(self._state.devices.key_up(key_named(key)))

    async def _focused(self) -> Element:
        # The frame that the page is owed may be the one in which it moves the focus.
        await self._state.main.document.script.give_frame()
        return await focused_element(self._state.main)

    def _field(self, seconds: float, timeout: float | None, for_shortcuts: str) -> Target:
        async def find() -> Element:
            element = await self._focused()
            if not (self._state.as_playwright or await element.script.takes_keys()):
                raise NotYet(
                    f"No editable field has the focus, which is on {await element.describe()}. "
                    f"Click a field first, or use {for_shortcuts} for shortcuts",
                    NotActionableError,
                )
            return element

        patience = seconds if timeout or self._state.as_playwright else _SECONDS_FOR_FOCUS
        return Target("The focused field", find, patience, StepWitness(self._state))


class Mouse(Wrapper[Tab]):
    """`page.mouse`: input at coordinates of the viewport, with no checks, as for a canvas."""

    async def move(self, x: float, y: float, *, steps: int = 1) -> None:
        """Move the pointer there, in `steps` even steps."""
        tab = self._state
        async with action(tab, "move the mouse"):
            await tab.devices.move((x, y), steps)
            # Input goes before timers, so a busy page would hear a whole drag before it ran any.
            if tab.devices.dragging:
                await give_turn(tab, tab.main.document.script.next_task)

    async def down(self, *, button: str = "left", click_count: int = 1) -> None:
        """Press a button where the pointer is."""
        async with unaimed_action(self._state, "press the mouse button"):
            await delivered(self._state.devices.button_down(button, click_count))

    async def up(self, *, button: str = "left", click_count: int = 1) -> None:
        """Release a button where the pointer is."""
        async with action(self._state, "release the mouse button"):
            await delivered(self._state.devices.button_up(button, click_count))

    async def click(
        self, x: float, y: float, *, button: str = "left", click_count: int = 1, delay: float = 0
    ) -> None:
        """Move there and click. `delay` is the seconds between the press and the release."""
        checked_button(button)
        async with action(self._state, f"click at {x:g}, {y:g}"):
            await self._state.devices.move((x, y))
            await self._state.devices.click(button, click_count, checked_delay(delay))

    async def dblclick(self, x: float, y: float, *, button: str = "left") -> None:
        """Move there and click twice."""
        await self.click(x, y, button=button, click_count=2)

    async def wheel(self, delta_x: float, delta_y: float) -> None:
        """Turn the wheel by this many pixels, where the pointer is."""
        async with action(self._state, "turn the wheel"):
            await self._state.devices.wheel(delta_x, delta_y)


class Touchscreen(Wrapper[Tab]):
    """`page.touchscreen`: touches at coordinates of the viewport, with no checks."""

    async def tap(self, x: float, y: float) -> None:
        """Touch there and lift the finger. It needs the setting `has_touch`."""
        async with unaimed_action(self._state, f"tap at {x:g}, {y:g}"):
            ensure_touch(self._state)
            await self._state.devices.tap((x, y))
