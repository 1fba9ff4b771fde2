"""Putting text into fields, and making sure that it went in."""

from contextlib import suppress
from typing import Literal

from pytest_cdp.base.errors import NotActionableError, TargetClosedError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.input import readback
from pytest_cdp.input.devices import Devices
from pytest_cdp.input.keys import KEYS, parse_chord, with_shift
from pytest_cdp.input.target import Target, Typed, Witness

Caret = Literal["all", "end", "keep"]


async def fill(devices: Devices, target: Target, text: str) -> None:
    field, ready = await _ready(target, "all", text, whole=True)
    if ready["kind"] == "picked":
        await _set(target, field, ready, text)
        return
    if text:
        await devices.insert(text)
    elif ready["before"]:
        await devices.chord([KEYS["Delete"]])
    after = await _read_back(field)
    if after and not readback.holds_exactly(text, after["value"], ready["before"]):
        raise _not_kept(target, ready, text, after["value"])


async def type_text(
    devices: Devices, target: Target, text: str, caret: Caret, delay: float = 0
) -> None:
    """Real keys. `caret` says whether they replace the content, follow it, or go where it is."""
    field, ready = await _ready(target, caret, text, whole=False)
    if ready["kind"] == "picked":
        if caret != "all":
            raise NotActionableError(
                f"{target.name} is a date, time, range or color input; keys garble it. Use fill."
            )
        await _set(target, field, ready, text)
        return
    if caret == "all" and ready["before"]:
        await devices.chord([KEYS["Delete"]])
    # Enter may submit and clear the field, so what comes before it is checked first.
    line, enter, rest = text.partition("\n") if ready["single"] else (text, "", "")
    await field.document.call("watchTyping", field.key)
    await devices.type(line, delay)
    after = await _read_back(field)
    # A field that passes the focus on, as the boxes of a one-time code do, keeps only its share.
    if after and not after["shrank"] and not (after["left"] and after["value"]):
        kept = readback.holds_exactly if caret == "all" else readback.gained
        # A field that completes what is typed holds more than it was given.
        completed = (
            caret == "all" and after["completing"] and readback.gained(line, after["value"], "")
        )
        if not (completed or kept(line, after["value"], ready["before"])):
            raise _not_kept(target, ready, line, after["value"])
    await devices.type(enter + rest, delay)


async def insert(devices: Devices, target: Target, text: str) -> None:
    """At the caret, with no key events."""
    field, ready = await _ready(target, "keep", text, whole=False)
    await devices.insert(text)
    after = await _read_back(field)
    if after and not readback.gained(text, after["value"], ready["before"]):
        raise _not_kept(target, ready, text, after["value"])


async def press(devices: Devices, target: Target, chord: str, hold: float = 0) -> None:
    keys = parse_chord(chord)

    async def focus() -> Element:
        element = await target.find_in_view()
        target.accept(await element.call("readyForKeys"))
        await target.witness.aimed(element)
        return element

    await announce_chord(target.witness, chord, await retry(focus, target.seconds))
    await devices.chord(keys, hold)


async def announce_chord(witness: Witness, chord: str, focused: Element | None) -> None:
    """A password can be typed key by key, too."""
    *held, key = parse_chord(chord)
    if (
        focused
        and key.text.isprintable()
        and key.text
        and all(each.key == "Shift" for each in held)
    ):
        with suppress(NotYet):
            if await focused.call("isSecret"):
                text = with_shift(key).text if held else key.text
                witness.typed(Typed(text, secret=True, before=await focused.call("valueOf")))
                return
    witness.typed(Typed(chord))


async def _ready(target: Target, caret: Caret, text: str, *, whole: bool) -> tuple[Element, JSON]:
    if not isinstance(text, str):
        raise TypeError(f"The text for {target.name} must be a str, not {type(text).__name__}.")

    async def attempt() -> tuple[Element, JSON]:
        element = await target.find_in_view()
        options = {"caret": caret, "text": text, "whole": whole}
        ready = target.accept(await element.call("readyField", options))
        await target.witness.aimed(element)
        before = "" if caret == "all" else ready["before"]
        line = text.partition("\n")[0] if ready["secret"] else text
        target.witness.typed(Typed(line, ready["secret"], ready["public"], before))
        return Element(element.document, ready["key"]), ready

    return await retry(attempt, target.seconds)


async def _set(target: Target, field: Element, ready: JSON, text: str) -> None:
    taken = await field.document.call("setValue", field.key, text)
    after = await _read_back(field)
    if after and after["value"] != taken:
        raise _not_kept(target, ready, text, after["value"])


async def _read_back(field: Element) -> JSON | None:
    """None if the input made the page leave or close, which shows that it arrived."""
    try:
        after: JSON | None = await field.document.call_last("readBack", field.key)
    except (DocumentGone, TargetClosedError):
        return None
    return after


def _not_kept(target: Target, ready: JSON, text: str, value: str) -> NotActionableError:
    if ready["secret"]:
        return NotActionableError(f"{target.name} did not keep the password that it was given.")
    return NotActionableError(
        f"{target.name} did not keep the text: it was given {quote(shorten(text))} and holds "
        f"{quote(shorten(value))}."
    )
