"""From an element to a point of the tab at which the pointer lands on it."""

import functools
import itertools
from collections.abc import Mapping

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, frame_element
from pytest_cdp.dom.frame import Frame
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


class Aim:
    """The attempts of one action to get the pointer onto its target."""

    def __init__(
        self, target: Target, *, enabled: bool, position: Mapping[str, float] | None = None
    ) -> None:
        self.point: Point = (0, 0)
        """Where in the tab the last attempt aimed."""
        self._target = target
        self._enabled = enabled and not target.force
        self._recaptioned: Element | None = None
        self._position = position and {"x": position["x"], "y": position["y"]}
        # A sticky header or footer can cover the target at one alignment and not at another.
        self._alignments = itertools.cycle(("center", "end", "start"))

    async def spot(self, element: Element, *, uncovered: bool = True) -> tuple[JSON, JSON]:
        """The point in the element's frame and in the tab, after scrolling if that is needed."""
        uncovered = uncovered and not self._target.force
        aim = functools.partial(
            element.script.aim, enabled=self._enabled, position=self._position, uncovered=uncovered
        )
        frame = element.document.frame
        local = await aim()
        outer = await in_tab(frame, local, uncovered=uncovered)
        if outer.get("scroll"):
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
            await devices.approach(self.point)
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
