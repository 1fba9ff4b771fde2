"""From an element, through the checks, to pointer input. An action takes effect or raises."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pytest_cdp.base.errors import NotActionableError, TargetClosedError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, ElementGone
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.input.aim import Aim, in_tab
from pytest_cdp.input.devices import Devices, checked_button, delivered
from pytest_cdp.input.keys import KEYS, MODIFIER_BITS, Key, key_named
from pytest_cdp.input.target import Target

Position = Mapping[str, float]

# Libraries that drag by mouse start only after some pixels, and want more than one move.
_DRAG_START_PIXELS = 12
_DRAG_STEPS = 5


class Scrolled(NamedTuple):
    """How far something moved, in CSS pixels."""

    x: float
    y: float


async def click(
    devices: Devices,
    target: Target,
    *,
    button: str = "left",
    count: int = 1,
    modifiers: Sequence[str] = (),
    position: Position | None = None,
    hold: float = 0,
) -> Element:
    keys = _modifier_keys(modifiers)
    checked_button(button)
    if count < 1:
        raise ValueError(f"click_count is {count}; give 1 or more.")
    aim = Aim(target, enabled=True, position=position)

    async def attempt() -> Element:
        element = await aim.point_at(devices, guarded=True)
        try:
            await delivered(*map(devices.key_down, keys))
            await devices.click(button, count, hold)
        finally:
            with suppress(TargetClosedError):
                await delivered(*map(devices.key_up, reversed(keys)))
        if lost := (await _verdict(target, element)).get("lost"):
            raise NotActionableError(
                f"{target.name} {lost} between the press and the release, so it got no click. "
                "Look at the page's handlers of mousedown, blur and change."
            )
        return element

    return await retry(attempt, target.seconds)


async def hover(devices: Devices, target: Target, position: Position | None = None) -> None:
    aim = Aim(target, enabled=False, position=position)
    await retry(lambda: aim.point_at(devices), target.seconds)


async def set_checked(devices: Devices, target: Target, checked: bool) -> None:
    async def state() -> object:
        element = await target.find()
        if (now := await element.call("checkedState")) is None:
            what = await element.describe()
            raise NotActionableError(
                f"{target.name} is no checkbox, radio or switch: it is {what}."
            )
        if now is True and not checked and await element.call("isRadio"):
            raise NotActionableError(f"{target.name} is a radio button; check another one instead.")
        return now

    before = await retry(state, target.seconds)
    if before is checked:
        return
    clicked = await click(devices, target)
    # A mixed box goes to checked first.
    if before == "mixed" and await retry(state, target.seconds) is (not checked):
        clicked = await click(devices, target)

    async def reached() -> None:
        try:
            now = await clicked.call("checkedState")
        except (DocumentGone, TargetClosedError):
            return
        except ElementGone:
            # Either the click took it off the page, or a new element stands in its place.
            if await clicked.document.call("lastCheckedState", clicked.key) is checked:
                return
            now = await state()
        if now is not checked:
            raise NotYet(f"{target.name} was clicked, but is not {'un' * (not checked)}checked")

    await retry(reached, target.seconds)


async def drag(
    devices: Devices,
    source: Target,
    target: Target,
    source_position: Position | None = None,
    target_position: Position | None = None,
) -> None:
    """One gesture serves both kinds: Chromium turns it into an HTML5 drag where that applies."""
    grip = Aim(source, enabled=True, position=source_position)
    drop = Aim(target, enabled=False, position=target_position)

    async def find_destination() -> Element:
        element = await target.find()
        await drop.spot(element)
        if why := await element.why_hidden():
            raise target.not_yet(why)
        return element

    async def attempt() -> JSON:
        destination = await find_destination()
        element = await grip.point_at(devices, guarded=True)
        await devices.button_down("left")
        try:
            x, y = devices.position
            await devices.move((x + _DRAG_START_PIXELS, y), 2)
            # What is being dragged may well cover the destination now.
            _, spot = await retry(lambda: drop.spot(destination, uncovered=False), target.seconds)
            await devices.move((spot["x"], spot["y"]), _DRAG_STEPS)
            await devices.move((spot["x"], spot["y"]))
        except BaseException:
            with suppress(Exception):
                await devices.chord([KEYS["Escape"]])
            raise
        finally:
            await delivered(devices.button_up("left"))
        return await _verdict(source, element)

    if (await retry(attempt, source.seconds)).get("refused"):
        raise NotActionableError(f"{target.name} did not accept the drop of {source.name}.")


async def scroll(devices: Devices, target: Target, dx: float, dy: float) -> Scrolled:
    async def attempt() -> tuple[Element, JSON, JSON]:
        element = await target.find()
        plan = target.accept(await element.call("readyScroll", dx, dy))
        spot = await in_tab(element.document.frame, plan)
        if spot.get("scroll"):
            await Element(element.document, plan["key"]).call("reveal", "center")
        return Element(element.document, plan["key"]), plan, target.accept(spot)

    scroller, plan, spot = await retry(attempt, target.seconds)
    if not any(plan["by"]):
        return Scrolled(0, 0)
    await devices.move((spot["x"], spot["y"]))
    await devices.wheel(*plan["by"])
    return Scrolled(*await retry(lambda: scroller.call("scrolled", plan["from"], plan["by"]), 0))


async def _verdict(target: Target, element: Element) -> JSON:
    """What our guard saw of a gesture. Raises unless the press landed on the target."""
    try:
        seen: JSON = await element.document.call_last("verdict")
    except (DocumentGone, TargetClosedError):
        # The guard swallows a press that misses, so it was the target that did this.
        return {}
    if seen["missed"]:
        raise target.not_yet(seen["missed"])
    if not seen["pressed"]:
        raise NotActionableError(f"The press never reached {target.name}; something else took it.")
    return seen


def _modifier_keys(names: Sequence[str]) -> list[Key]:
    keys = [key_named(name) for name in ([names] if isinstance(names, str) else names)]
    for key in keys:
        if key.key not in MODIFIER_BITS:
            raise ValueError(f"{key.key!r} is no modifier. There are: {', '.join(MODIFIER_BITS)}.")
    return keys
