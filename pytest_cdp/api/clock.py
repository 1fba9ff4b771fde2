"""The time that pages see."""

from datetime import datetime, timedelta

from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base import clock
from pytest_cdp.base.times import duration_in_ms, moment_in_ms
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.page_clock import PageClock


class Clock(Wrapper[ContextState]):
    """`context.clock`, which is also `page.clock`: the date and timers of all of a context's pages.

    Any method takes them over. A `time` is a `datetime`, an ISO text or seconds since the epoch.
    `ticks` are seconds, a `timedelta`, or a text such as `"30:00"`. See [the clock](clock.md).
    """

    def __init__(self, state: ContextState) -> None:
        super().__init__(state)
        self._clock = PageClock(state)

    async def install(
        self, *, time: float | str | datetime | None = None, timeout: float | None = None
    ) -> None:
        """Take over the date and the timers. Time flows on from `time`, or from the present."""
        await self.set_system_time(clock.wall() if time is None else time, timeout=timeout)

    async def set_system_time(
        self, time: float | str | datetime, *, timeout: float | None = None
    ) -> None:
        """Change the date, as a person does in the system's settings. It fires no timer."""
        await self._clock.set(moment_in_ms(time), self._seconds(timeout), fixed=False)

    async def set_fixed_time(
        self, time: float | str | datetime, *, timeout: float | None = None
    ) -> None:
        """Keep the date at `time`, while timers go on as before."""
        await self._clock.set(moment_in_ms(time), self._seconds(timeout), fixed=True)

    async def run_for(
        self, ticks: float | str | timedelta, *, timeout: float | None = None
    ) -> None:
        """Let this much time pass, with each timer fired at its moment."""
        await self._clock.advance("run", duration_in_ms(ticks), self._seconds(timeout))

    async def fast_forward(
        self, ticks: float | str | timedelta, *, timeout: float | None = None
    ) -> None:
        """Jump ahead, as a computer that slept. Each timer that is then due fires once."""
        await self._clock.advance("jump", duration_in_ms(ticks), self._seconds(timeout))

    async def pause_at(self, time: float | str | datetime, *, timeout: float | None = None) -> None:
        """Jump ahead to `time` and stop there. From then on only these methods fire timers."""
        await self._clock.pause_at(moment_in_ms(time), self._seconds(timeout))

    async def resume(self, *, timeout: float | None = None) -> None:
        """Let time flow again."""
        await self._clock.resume(self._seconds(timeout))

    def _seconds(self, timeout: float | None) -> float:
        return self._state.settings.deadline(timeout)
