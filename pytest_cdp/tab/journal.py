"""The steps that a test has taken, in all tabs of its browser."""

import asyncio
import itertools
import logging
from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pytest_cdp.base import clock
from pytest_cdp.base.callers import Place
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.text import printable
from pytest_cdp.dom.element import Element

if TYPE_CHECKING:
    from pytest_cdp.tab.tab import Tab

logger = logging.getLogger("pytest_cdp")

_MOST_STEPS = 1000


@dataclass(eq=False)
class StepRecord:
    """One thing that a test did to a page: an entry of `page.steps`."""

    title: str
    """What was done, and to what."""
    tab: int
    """The tab's number, from 1."""
    started: float = field(default_factory=clock.wall)
    """When it began, in seconds since the epoch."""
    duration: float | None = None
    """How many seconds it took, or None while it runs."""
    error: str | None = None
    """The first line of the error that it raised, if it raised one."""

    @property
    def outcome(self) -> str:
        """`ok`, `unfinished`, or the error."""
        return self.error or ("unfinished" if self.duration is None else "ok")


class Ineffective(NamedTuple):
    """An action that did not take effect, and after which the test went on."""

    place: Place | None
    reason: str


class Watcher(Protocol):
    """Who wants to look at the page around each step."""

    def began(self, step: StepRecord) -> None: ...

    async def aimed(self, tab: "Tab", step: StepRecord, element: Element) -> None: ...

    async def finished(self, tab: "Tab", step: StepRecord, error: Exception | None) -> None: ...


class Watchers(list[Watcher]):
    """Several that watch one tab, as one."""

    @classmethod
    def of(cls, tab: "Tab") -> "Watchers":
        tab.watcher = found = tab.watcher if isinstance(tab.watcher, Watchers) else cls()
        return found

    def began(self, step: StepRecord) -> None:
        for each in self:
            each.began(step)

    async def aimed(self, tab: "Tab", step: StepRecord, element: Element) -> None:
        for each in tuple(self):
            await each.aimed(tab, step, element)

    async def finished(self, tab: "Tab", step: StepRecord, error: Exception | None) -> None:
        for each in tuple(self):
            await each.finished(tab, step, error)


class SlowMotion:
    """Pauses after each step, so that a person can follow the test."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def follow(self, tab: "Tab") -> None:
        Watchers.of(tab).append(self)

    def began(self, step: StepRecord) -> None:
        pass

    async def aimed(self, tab: "Tab", step: StepRecord, element: Element) -> None:
        pass

    async def finished(self, tab: "Tab", step: StepRecord, error: Exception | None) -> None:
        await asyncio.sleep(self._seconds)


class Journal:
    def __init__(self) -> None:
        self.started = clock.wall()
        self.steps: deque[StepRecord] = deque(maxlen=_MOST_STEPS)
        self.secrets = Secrets()
        self.extra_headers: set[str] = set()
        """The names, in lower case, of the headers that `extra_http_headers` has ever set."""
        self.tabs: list[Tab] = []
        """The open tabs that users can see, oldest first."""
        self.ineffective: list[Ineffective] = []
        self._numbers = itertools.count(1)

    def start_over(self) -> None:
        """For the next test in a browser that tests share."""
        self.started = clock.wall()
        self.steps.clear()
        self._numbers = itertools.count(1)
        for tab in self.tabs:
            tab.number = next(self._numbers)

    def add_tab(self, tab: "Tab") -> None:
        tab.number = next(self._numbers)
        if not tab.closed:
            self.tabs.append(tab)
            tab.events.on("close", lambda _: self.tabs.remove(tab))

    def begin(self, title: str, tab: int) -> StepRecord:
        self.steps.append(step := StepRecord(printable(title), tab))
        logger.info("%s", self.secrets.scrub(step.title))
        return step

    def end(self, step: StepRecord, error: BaseException | None) -> None:
        step.duration = clock.wall() - step.started
        if error:
            step.error = printable(f"{type(error).__name__}: {error}".split("\n")[0])
            logger.info("failed after %.2f s: %s", step.duration, self.secrets.scrub(step.error))
