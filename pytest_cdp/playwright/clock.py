"""The clock. Playwright counts its moments in seconds, and its durations in milliseconds."""

from datetime import timedelta

from pytest_cdp.api import clock as ours
from pytest_cdp.base.times import Duration, Moment
from pytest_cdp.playwright.timeouts import NO_LIMIT
from pytest_cdp.playwright.translation import Translation


class Clock(Translation[ours.Clock], of=ours.Clock):
    async def install(self, *, time: Moment | None = None) -> None:
        await self._engine.install(time=time, timeout=NO_LIMIT)

    async def set_system_time(self, time: Moment) -> None:
        await self._engine.set_system_time(time, timeout=NO_LIMIT)

    async def set_fixed_time(self, time: Moment) -> None:
        await self._engine.set_fixed_time(time, timeout=NO_LIMIT)

    async def run_for(self, ticks: Duration) -> None:
        await self._engine.run_for(_in_seconds(ticks), timeout=NO_LIMIT)

    async def fast_forward(self, ticks: Duration) -> None:
        await self._engine.fast_forward(_in_seconds(ticks), timeout=NO_LIMIT)

    async def pause_at(self, time: Moment) -> None:
        await self._engine.pause_at(time, timeout=NO_LIMIT)

    async def resume(self) -> None:
        await self._engine.resume(timeout=NO_LIMIT)


def _in_seconds(ticks: Duration) -> Duration:
    return ticks if isinstance(ticks, str | timedelta) else ticks / 1000
