"""From an element to a point of the tab at which the pointer lands on it."""

import functools
import itertools
from collections.abc import Mapping

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, frame_element
from pytest_cdp.dom.frame import Frame
from pytest_cdp.input.devices import Devices
from pytest_cdp.input.target import Target


async def in_tab(frame: Frame, spot: JSON, *, uncovered: bool = True) -> JSON:
    """A frame's point in the tab's coordinates, or `why` the pointer cannot get there."""
    while frame.parent and "why" not in spot:
        owner = await frame_element(frame)
        spot = await owner.script.through_frame(spot["x"], spot["y"], uncovered)
        frame = frame.parent
    return spot


class Aim:
    """The attempts of one action to get the pointer onto its target."""

    def __init__(
        self, target: Target, *, enabled: bool, position: Mapping[str, float] | None = None
    ) -> None:
        self._target = target
        self._enabled = enabled
        self._position = position and {"x": position["x"], "y": position["y"]}
        # A sticky header or footer can cover the target at one alignment and not at another.
        self._alignments = itertools.cycle(("center", "end", "start"))

    async def spot(self, element: Element, *, uncovered: bool = True) -> tuple[JSON, JSON]:
        """The point in the element's frame and in the tab, after scrolling if that is needed."""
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

    async def point_at(self, devices: Devices, *, guarded: bool = False) -> Element:
        """Leave the pointer on a target that is visible and still, also with the pointer on it.

        With `guarded`, our script then watches for the press, until it is asked for its verdict.
        """
        element = await self._target.find()
        local, outer = await self.spot(element)
        await devices.approach((outer["x"], outer["y"]))
        framed = element.document.frame.parent is not None
        why = await element.script.confirm(
            local, enabled=self._enabled, guarded=guarded and not framed
        )
        if not why and framed:
            now = self._target.accept(await in_tab(element.document.frame, local))
            why = None if now == outer else "in a frame that is still moving"
        if why:
            raise self._target.not_yet(why)
        await self._target.witness.aimed(element)
        if guarded and framed:
            await element.script.guard()
        return element
