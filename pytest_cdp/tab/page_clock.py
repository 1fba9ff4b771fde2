"""The time that a context's pages see. Each document keeps its own, with dom/page_clock.js."""

import asyncio
import json
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Literal

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CDPError, anew
from pytest_cdp.dom.evaluate import evaluate, function_in
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.realm import Interrupted, Realm
from pytest_cdp.tab.preloads import Preload

if TYPE_CHECKING:
    from pytest_cdp.tab.context_state import ContextState

Change = Literal["set", "run", "jump", "pause", "resume"]


@dataclass(frozen=True)
class _Reading:
    """What a new document needs to know. Times are milliseconds since the epoch."""

    version: int
    time: float
    at: float | None
    """The real time of the reading. None tells a document that it is of this very moment."""
    paused: bool = False
    fixed: bool = False
    """The date stands still, even while timers run."""

    def after(self, milliseconds: float) -> "_Reading":
        return self if self.fixed else replace(self, time=self.time + milliseconds)

    def as_json(self) -> str:
        return json.dumps(asdict(self))


class PageClock:
    def __init__(self, context: "ContextState") -> None:
        self._context = context
        self._last: _Reading | None = None
        self._update: Preload | None = None
        self._turn = asyncio.Lock()

    async def set(self, time: float, seconds: float, *, fixed: bool) -> None:
        async with self._turn:
            await self._change("set", replace(self._now(), time=time, fixed=fixed), seconds)

    async def advance(self, how: Literal["run", "jump"], amount: float, seconds: float) -> None:
        async with self._turn:
            await self._change(how, self._now().after(amount), seconds, amount)

    async def pause_at(self, time: float, seconds: float) -> None:
        async with self._turn:
            now = self._now()
            # The real time since the last change does not count, or a slow machine would fail.
            if (behind := (self._last or now).time - time) > 0 and self._frames():
                raise ValueError(
                    f"Cannot fast-forward to the past: the clock is {behind / 1000:g} s beyond "
                    "that time. Install it at an earlier one, or use set_system_time."
                )
            await self._change("pause", replace(now.after(time - now.time), paused=True), seconds)

    async def resume(self, seconds: float) -> None:
        async with self._turn:
            await self._change("resume", replace(self._now(), paused=False), seconds)

    def _now(self) -> _Reading:
        wall, last = round(clock.wall() * 1000), self._last
        if last is None:
            return _Reading(1, wall, wall)
        passed = 0 if last.paused else wall - (last.at or wall)
        return replace(last.after(passed), version=last.version + 1, at=wall)

    def _frames(self) -> list[Frame]:
        tabs = self._context.targets.tabs_of(self._context)
        return [frame for tab in tabs for frame in tab.main.with_descendants()]

    async def _change(self, how: Change, to: _Reading, seconds: float, amount: float = 0) -> None:
        if ended := self._context.handlers.ended:
            raise anew(ended)
        await self._tell_new_documents(to)
        reading = replace(to, at=None).as_json()
        script = f"{_installed(reading)}.change('{how}', {reading}, {amount})"
        outcomes = await asyncio.gather(
            *(self._run(frame, script, seconds) for frame in self._frames()), return_exceptions=True
        )
        for error in filter(None, outcomes):
            raise error

    async def _tell_new_documents(self, reading: _Reading) -> None:
        """A reading stays if a script of the user's follows it, since that may ask the time."""
        preloads, stale, is_first = self._context.preloads, self._update, self._last is None
        self._last, given = reading, reading.as_json()
        if is_first:
            await preloads.add(Preload(_installed(given)), at_once=False)
            return
        lists = [preloads.all, *(tab.all for tab in preloads.tabs)]
        is_needed = any(each[-1:] != [stale] for each in lists)
        self._update = Preload(f"globalThis[Symbol.for('__pytestCdpClock')].adopt({given})")
        await preloads.add(self._update, at_once=False)
        if stale and not is_needed:
            await preloads.remove(stale)

    async def _run(self, frame: Frame, script: str, seconds: float) -> None:
        try:
            realm = Realm.of(frame, as_playwright=self._context.as_playwright)
            await evaluate(realm, script, [], seconds)
        except CDPError as error:
            # A timer may well lead to another document, and that one starts from the new reading.
            if not (isinstance(error, Interrupted) or frame.detached or frame.session.ended):
                raise


def _installed(reading: str) -> str:
    return f"({function_in('page_clock.js')})({reading})"
