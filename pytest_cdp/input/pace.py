"""How fast input arrives. The pauses here are the product, not waits for the page."""

import asyncio
import math
import random

from pytest_cdp.base.settings import Settings

Point = tuple[float, float]

_FAST_RANGE = (0.02, 0.06)


class Pace:
    def __init__(self, settings: Settings) -> None:
        self.instant = settings.pace == "instant"
        self._human = settings.pace == "human"
        self._range = settings.pace_range if self._human else _FAST_RANGE
        self._random = random.Random(settings.pace_seed)

    async def between_steps(self) -> None:
        await self._pause(1)

    async def between_keys(self) -> None:
        await self._pause(0.25)

    async def _pause(self, share: float) -> None:
        if not self.instant:
            await asyncio.sleep(self._random.uniform(*self._range) * share)

    def path(self, start: Point, end: Point, steps: int = 1) -> list[Point]:
        """At least `steps` points that end at `end`: on a line, or for a human on an eased arc."""
        (x0, y0), (x1, y1) = start, end
        bend = 0.0
        if not self.instant and start != end:
            hand = min(24, 6 + round(math.dist(start, end) / 40))
            steps = max(steps, hand if self._human else 4)
            if self._human:
                bend = self._random.choice((-1, 1)) * self._random.uniform(0.08, 0.2)
        points = []
        for step in range(1, steps):
            along = step / steps
            if self._human:
                along = along * along * (3 - 2 * along)
            aside = bend * 4 * along * (1 - along)
            x = x0 + (x1 - x0) * along - (y1 - y0) * aside
            y = y0 + (y1 - y0) * along + (x1 - x0) * aside
            points.append((max(x, 0), max(y, 0)))
        return [*points, end]
