"""From an element to a point of the tab at which the pointer lands on it."""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from pytest_cdp.base.errors import TargetClosedError
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, frame_element
from pytest_cdp.dom.frame import DocumentGone, Frame
from pytest_cdp.input.devices import Devices
from pytest_cdp.input.pace import Point
from pytest_cdp.input.target import Target


async def in_tab(frame: Frame, spot: JSON, *, uncovered: bool = True) -> JSON:
    """A frame's point in the tab's coordinates, or `why` the pointer cannot get there."""
    while frame.parent and "why" not in spot:
        owner = await frame_element(frame)
        spot = await owner.script.through_frame(spot["x"], spot["y"], uncovered)
        frame = frame.parent
    if "why" in spot:
        return spot
    left, top = spot["origin"]
    return spot | {"x": spot["x"] - left, "y": spot["y"] - top}


@dataclass(frozen=True)
class Approach:
    """The options that all actions with the pointer share."""

    position: Mapping[str, float] | None = None
    steps: int = 1
    scroll: str = "auto"
    trial: bool = False
    """The target is only waited for, and not pressed."""
    dragging: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.steps, int) or self.steps < 1:
            raise ValueError(f"steps is {self.steps!r}; give a whole number, 1 or more.")
        if self.scroll not in ("auto", "none"):
            raise ValueError(f"scroll is {self.scroll!r}; give 'auto' or 'none'.")


def aim_at(target: Target, approach: Approach, *, enabled: bool) -> "Aim":
    return (CentreAim if as_playwright.get() else Aim)(target, approach, enabled=enabled)


class Aim:
    """The attempts of one action to get the pointer onto its target."""

    def __init__(self, target: Target, approach: Approach, *, enabled: bool) -> None:
        position = approach.position
        self.point: Point = (0, 0)
        """Where in the tab the last attempt aimed."""
        self._target = target
        self._approach = approach
        self._enabled = enabled and not target.force
        self._recaptioned: Element | None = None
        self._position = position and {"x": position["x"], "y": position["y"]}
        # A sticky header or footer can cover the target at one alignment and not at another.
        self._alignments = itertools.cycle(("center", "end", "start"))

    async def spot(self, element: Element, *, uncovered: bool = True) -> tuple[JSON, JSON]:
        """The point in the element's frame and in the tab, after scrolling if that is needed."""
        return await self._find_spot(element, uncovered=uncovered, enabled=self._enabled)

    async def _find_spot(
        self, element: Element, *, uncovered: bool, **more: object
    ) -> tuple[JSON, JSON]:
        uncovered = uncovered and not self._target.force
        aim = functools.partial(
            element.script.aim, position=self._position, uncovered=uncovered, **more
        )
        frame = element.document.frame
        local = await aim()
        outer = await in_tab(frame, local, uncovered=uncovered)
        if outer.get("scroll") and self._approach.scroll == "auto":
            await element.script.reveal(next(self._alignments))
            local = await aim()
            outer = await in_tab(frame, local, uncovered=uncovered)
        return local, self._target.accept(outer)

    async def point_at(
        self, devices: Devices, *, guarded: bool = False, hovering: bool = True
    ) -> Element:
        """Leave the pointer on a target that is visible and still, also with the pointer on it.

        With `guarded`, our script then watches for the press, until it is asked for its verdict.
        A finger is not `hovering`: it has its point, and the page knows nothing of it yet.
        """
        # The locator may no longer match a button whose caption our own pointer has changed.
        known, self._recaptioned = self._recaptioned, None
        element = known or await self._target.find()
        local, outer = await self.spot(element)
        self.point = outer["x"], outer["y"]
        if hovering:
            await devices.approach(self.point, self._approach.steps)
        if self._target.force:
            await self._target.witness.aimed(element)
            return element
        framed = element.document.frame.parent is not None
        answer = await element.script.confirm(
            local, enabled=self._enabled, guarded=guarded and not framed, hovering=hovering
        )
        if answer.get("recaptioned") or (known and answer.get("why") == "still moving"):
            self._recaptioned = element
        self._target.accept(answer)
        if framed:
            now = self._target.accept(await in_tab(element.document.frame, local))
            if now != outer:
                raise self._target.not_yet("in a frame that is still moving", forcible=True)
        await self._target.witness.aimed(element)
        if guarded and framed:
            await element.script.guard()
        return element

    async def hover(self, devices: Devices) -> None:
        await self.point_at(devices)


class CentreAim(Aim):
    """By Playwright's rules: the checks come before the move, and only the middle will do."""

    async def spot(self, element: Element, *, uncovered: bool = True) -> tuple[JSON, JSON]:
        ready: JSON = {}
        if not self._target.force:
            ready = self._target.accept(
                await element.script.ready_for_pointer(enabled=self._enabled)
            )
        if self._approach.scroll == "auto":
            await element.scroll_into_view(self._position)
        return await self._find_spot(element, uncovered=uncovered, **ready)

    async def point_at(
        self, devices: Devices, *, guarded: bool = False, hovering: bool = True
    ) -> Element:
        element = await self._take_aim(await self._target.find())
        if guarded and not self._target.force:
            await element.script.guard("drag" if self._approach.dragging else "press")
        if hovering:
            await devices.approach(self.point, self._approach.steps)
        return element

    async def hover(self, devices: Devices) -> None:
        element = await self._take_aim(await self._target.find())
        if not self._target.force:
            await element.script.guard("hover")
        await devices.approach(self.point, self._approach.steps)
        if not self._target.force and (why := (await verdict(element)).get("missed")):
            raise self._target.not_yet(why)

    async def _take_aim(self, element: Element) -> Element:
        _, outer = await self.spot(element)
        self.point = outer["x"], outer["y"]
        await self._target.witness.aimed(element)
        return element


async def verdict(element: Element) -> JSON:
    """What our guard saw of a gesture; nothing if the page has gone.

    The guard swallows a press that misses, so it was then the target that made the page go.
    """
    try:
        return await element.script.verdict()
    except (DocumentGone, TargetClosedError):
        return {}
