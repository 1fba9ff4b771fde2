"""A tab's keyboard, mouse and touchscreen: trusted events, with no checks."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from pytest_cdp.base.errors import TargetClosedError
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.input.keys import KEYS, MODIFIER_BITS, Key, key_named, with_shift
from pytest_cdp.input.pace import Pace, Point

BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}

# What no key produces: emoji with their joiners and modifiers, combining marks, and tabs.
_INSERTED = "\U00010000-\U0010ffff\u200d\ufe0f\u20e3\u0300-\u036f"
_NO_KEY = re.compile(f".?[{_INSERTED}](?:(?<=\u200d).|[{_INSERTED}])*|\t", re.DOTALL)
_STROKES = re.compile(f"{_NO_KEY.pattern}|.", re.DOTALL)
# On macOS the system, not the page's renderer, turns these chords into commands.
_MAC_COMMANDS = {"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo"}


class Devices:
    def __init__(self, session: Session, pace: Pace) -> None:
        self.pace = pace
        self.position: Point = (0, 0)
        self._session = session
        self._keys: dict[str, Key] = {}
        self._buttons: list[str] = []
        self._unbuffered = False

    @property
    def dragging(self) -> bool:
        return bool(self._buttons)

    @property
    def _modifiers(self) -> int:
        return sum({MODIFIER_BITS.get(key.key, 0) for key in self._keys.values()})

    def key_down(self, key: Key) -> asyncio.Future[JSON]:
        repeat = key.code in self._keys
        self._keys[key.code] = key
        if self._modifiers & MODIFIER_BITS["Shift"]:
            key = with_shift(key)
        text = "" if self._modifiers & ~MODIFIER_BITS["Shift"] else key.text
        event: JSON = {"text": text, "unmodifiedText": text, "autoRepeat": repeat}
        if sys.platform == "darwin" and self._modifiers == MODIFIER_BITS["Meta"]:
            event["commands"] = [_MAC_COMMANDS[key.key]] if key.key in _MAC_COMMANDS else []
        return self._key_event("keyDown" if text else "rawKeyDown", key, event)

    def key_up(self, key: Key) -> asyncio.Future[JSON]:
        self._keys.pop(key.code, None)
        shifted = self._modifiers & MODIFIER_BITS["Shift"]
        return self._key_event("keyUp", with_shift(key) if shifted else key, {})

    async def chord(self, keys: Sequence[Key], hold: float = 0) -> None:
        sent = [self.key_down(key) for key in keys]
        if hold:
            await asyncio.sleep(hold)
        await delivered(*sent, *(self.key_up(key) for key in reversed(keys)))

    @asynccontextmanager
    async def holding(self, keys: Sequence[Key] | None) -> AsyncIterator[None]:
        """By Playwright's rules, only these modifiers are down, and the others come back after."""
        lifted: list[Key] = []
        if keys is not None and as_playwright.get():
            held = [key for key in self._keys.values() if key.key in MODIFIER_BITS]
            lifted = [key for key in held if key not in keys]
            keys = [key for key in keys if key not in held]
        try:
            await delivered(*map(self.key_up, lifted), *map(self.key_down, keys or ()))
            yield
        finally:
            with suppress(TargetClosedError):
                await delivered(
                    *map(self.key_up, reversed(keys or ())), *map(self.key_down, lifted)
                )

    async def type(self, text: str, delay: float = 0) -> None:
        if as_playwright.get():
            await self._type_as_playwright(text, delay)
            return
        for stroke in keystrokes(text):
            if stroke == "\n" or (stroke.isprintable() and not _NO_KEY.fullmatch(stroke)):
                await self.chord([key_named(stroke)])
            else:
                await self.insert(stroke)
            await (asyncio.sleep(delay) if delay else self.pace.between_keys())

    async def _type_as_playwright(self, text: str, delay: float) -> None:
        """Each key is held for the delay, and what a US keyboard lacks comes with no key."""
        for character in text:
            if character in KEYS or character == "\r":
                await self.chord([key_named(character)], delay)
            else:
                await asyncio.sleep(delay)
                await self.insert(character)
            await self.pace.between_keys()

    async def insert(self, text: str) -> None:
        await self._session.send("Input.insertText", {"text": text})

    async def approach(self, end: Point, steps: int = 1) -> None:
        """Move to a target. In one step at the instant pace, that waits for no frame."""
        await self._move(end, steps, unbuffered=self.pace.instant and steps == 1)

    async def move(self, end: Point, steps: int = 1) -> None:
        """A point to a frame, as a real mouse is heard."""
        await self._move(end, steps, unbuffered=False)

    async def _move(self, end: Point, steps: int, *, unbuffered: bool) -> None:
        # Chromium holds moves back for the next frame, except while its overlay is enabled.
        if unbuffered != self._unbuffered:
            self._unbuffered = unbuffered
            self._session.post_once("DOM.enable")
            await self._session.send("Overlay.enable" if unbuffered else "Overlay.disable")
        for point in self.pace.path(self.position, end, steps):
            self.position = point
            await self._mouse_event("mouseMoved", {})

    def button_down(self, button: str, count: int = 1) -> asyncio.Future[JSON]:
        self._buttons.append(checked_button(button))
        return self._mouse_event("mousePressed", {"button": button, "clickCount": count})

    def button_up(self, button: str, count: int = 1) -> asyncio.Future[JSON]:
        self._buttons = [held for held in self._buttons if held != checked_button(button)]
        return self._mouse_event("mouseReleased", {"button": button, "clickCount": count})

    async def click(self, button: str, count: int, hold: float = 0) -> None:
        sent = []
        for nth in range(1, count + 1):
            sent.append(self.button_down(button, nth))
            if hold or not self.pace.instant:
                await (asyncio.sleep(hold) if hold else self.pace.between_keys())
            sent.append(self.button_up(button, nth))
        await delivered(*sent)

    async def tap(self, point: Point) -> None:
        def touch(kind: str, points: list[JSON]) -> asyncio.Future[JSON]:
            event = {"type": kind, "touchPoints": points, "modifiers": self._modifiers}
            return self._session.send("Input.dispatchTouchEvent", event)

        await delivered(
            touch("touchStart", [{"x": point[0], "y": point[1]}]), touch("touchEnd", [])
        )

    async def wheel(self, dx: float, dy: float) -> None:
        await self._mouse_event("mouseWheel", {"deltaX": dx, "deltaY": dy})

    def _key_event(self, kind: str, key: Key, more: JSON) -> asyncio.Future[JSON]:
        event = {
            "type": kind,
            "modifiers": self._modifiers,
            "key": key.key,
            "code": key.code,
            "windowsVirtualKeyCode": key.key_code,
            "location": key.location % 3,
            "isKeypad": key.location == 3,
        }
        return self._session.send("Input.dispatchKeyEvent", event | more)

    def _mouse_event(self, kind: str, more: JSON) -> asyncio.Future[JSON]:
        event = {
            "type": kind,
            "x": self.position[0],
            "y": self.position[1],
            "modifiers": self._modifiers,
            "button": self._buttons[-1] if self._buttons else "none",
            "buttons": sum({BUTTON_BITS[button] for button in self._buttons}),
            "force": 0.5 if self._buttons else 0,
        }
        return self._session.send("Input.dispatchMouseEvent", event | more)


def keystrokes(text: str) -> list[str]:
    """The pieces that a text is typed in: characters, and whole what no key produces."""
    return _STROKES.findall(text.replace("\r\n", "\n"))


def checked_button(button: str) -> str:
    if button not in BUTTON_BITS:
        raise ValueError(f"{button!r} is not a mouse button. There are: {', '.join(BUTTON_BITS)}.")
    return button


async def delivered(*events: asyncio.Future[JSON]) -> None:
    """Wait until the page has handled the events, or has closed itself on getting them."""
    with suppress(TargetClosedError):
        for event in events:
            await event
