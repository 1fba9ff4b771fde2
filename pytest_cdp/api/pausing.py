"""`page.pause()`: holding a test while a person looks at its page."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from pytest_cdp.api.suggesting import suggest
from pytest_cdp.base.callers import caller
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Frame
from pytest_cdp.tab import runner
from pytest_cdp.tab.tab import Tab

_STDIN = 0
_SECONDS_BETWEEN_LOOKS = 0.08
_SECONDS_PER_CALL = 2
# The pointer passes over much on its way. Only where it rests for so many looks is worth a line.
_LOOKS_TO_REST = 5


async def pause(tab: Tab) -> None:
    place, is_headed = caller(), tab.settings.headed
    with runner.current.paused() if runner.current else nullcontext():
        has_terminal = os.isatty(_STDIN)
        # An editor runs tests with no terminal, and there the window's button does as well.
        if not has_terminal and (not is_headed or os.environ.get("CI")):
            raise CDPError(
                "page.pause() has no terminal to wait at, and nobody could end it. Run the test in "
                "a terminal and without xdist (-n0), or with --cdp-headed; or remove the call."
            )
        where = f" at {os.path.relpath(place.file)}:{place.line}" if place else ""
        _say("", f"Paused{where}, on {_scrubbed(tab, masked_url(tab.main.url, 200))}")
        _say(*(_help_for_a_window(has_terminal) if is_headed else _help_for_a_shell(tab)))
        token = call_seconds.set(_SECONDS_PER_CALL)
        try:
            with _enter_key(has_terminal) as resumed:
                await (_follow_pointer(tab, resumed) if is_headed else _hold(tab, resumed))
        finally:
            call_seconds.reset(token)
        _say("The test goes on.")


def _help_for_a_window(has_terminal: bool) -> list[str]:
    here = ", or Enter here" if has_terminal else ""
    return [f"Point at an element for its locator. To go on, press Resume or F8 there{here}."]


def _help_for_a_shell(tab: Tab) -> list[str]:
    options = f"--port {tab.context.targets.port} --tab {tab.id[:8]}"
    commands = ("outline", "shot page.png", "click REF", "eval 'document.title'")
    return [
        "Look at it from another terminal:",
        *(f"  pytest-cdp {command} {options}" for command in commands),
        "Press Enter to go on.",
    ]


def _scrubbed(tab: Tab, text: str) -> str:
    return tab.context.journal.secrets.scrub(text, keep_public=True)


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stdout, flush=True)


@contextmanager
def _enter_key(has_terminal: bool) -> Iterator[asyncio.Event]:
    """The loop runs on meanwhile, so the test's routes and handlers still serve the page."""
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        with suppress(OSError):
            os.read(_STDIN, 1024)
        loop.remove_reader(_STDIN)
        pressed.set()

    if has_terminal:
        loop.add_reader(_STDIN, read)
    try:
        yield pressed
    finally:
        if has_terminal:
            loop.remove_reader(_STDIN)


async def _goes_on(tab: Tab, resumed: asyncio.Event) -> bool:
    """After a moment: whether the pause is over, as it also is when the window was closed."""
    with suppress(TimeoutError):
        await asyncio.wait_for(resumed.wait(), _SECONDS_BETWEEN_LOOKS)
    return resumed.is_set() or bool(tab.session.ended)


async def _hold(tab: Tab, resumed: asyncio.Event) -> None:
    while not await _goes_on(tab, resumed):
        pass


async def _follow_pointer(tab: Tab, resumed: asyncio.Event) -> None:
    """Asking again and again also brings the bar back after a navigation."""

    async def pointed_in(frame: Frame) -> Element | None:
        with suppress(CDPError):
            document = frame.document
            told = await document.script.watch_pause()
            if told["resumed"]:
                resumed.set()
            return Element(document, told["key"]) if told["key"] else None
        return None

    last, locator, looks = None, "", 0
    try:
        while not await _goes_on(tab, resumed):
            found = await asyncio.gather(*map(pointed_in, tab.main.with_descendants()))
            pointed = next(filter(None, reversed(found)), None)
            looks += 1
            if pointed != last:
                last, locator, looks = pointed, "", 0
            if pointed and not locator:
                with suppress(CDPError, ValueError):
                    locator = _scrubbed(tab, f"page.{await suggest(tab, pointed)}")
                    await tab.main.document.script.show_locator(locator)
            if locator and looks == _LOOKS_TO_REST:
                _say(f"  {locator}")
    finally:
        ending = (frame.document.script.end_pause() for frame in tab.main.with_descendants())
        await asyncio.gather(*ending, return_exceptions=True)
