"""What the screenshot, video, trace and har settings ask for, through a browser's life."""

import asyncio
import functools
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import file_name_for, write_atomically
from pytest_cdp.base.recent import Recent
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.evidence.har import write_har
from pytest_cdp.evidence.observation import Observation, entries, last_lines, observe
from pytest_cdp.evidence.trace import Trace
from pytest_cdp.evidence.trace_page import write_trace
from pytest_cdp.evidence.video import Film, Screencast
from pytest_cdp.network.messages import Exchange
from pytest_cdp.tab.diagnostics import PageError
from pytest_cdp.tab.journal import Journal
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.steps import free
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")

logger = logging.getLogger("pytest_cdp")

# All that is ever written to a test's folder, so that nothing else there is ever removed.
FILE_PATTERNS = (
    "evidence.*", "evidence-*", "observation-*", "screenshot-tab-*.png", "video-tab-*.webm",
    "picture-*.png", "trace.html", "network.har", "video.webm", "video-[0-9]*.webm",
    "test-failed-*.png", "test-finished-*.png",
)  # fmt: skip

_SECONDS_PER_CALL = 3


class Recorder:
    def __init__(self, settings: Settings, journal: Journal) -> None:
        self._journal = journal
        self._begin(settings)

    def _begin(self, settings: Settings) -> None:
        self.title = "Trace"
        self.failed = False
        """Whether what is retained on failure is to be kept."""
        self.observations: list[Observation] = []
        self.recordings: list[Path] = []
        """The files that `finish()` wrote."""
        self.finished = False
        self.problems: list[str] = []
        self.server_lines: Callable[[], list[str]] = list
        """Gives what the application's server has printed during the test."""
        self._settings = settings
        self._trace = Trace(self._journal)
        # Only what a setting asks for outlives its tab.
        self._videos: dict[Tab, Screencast] = {}
        self._errors: list[Recent[PageError]] = []
        self._exchanges: list[Recent[Exchange]] = []
        self._calls_before: int | None = None
        self._earlier: dict[int, object] = {}
        """What tabs had logged before this test, by id. Holding each keeps its id from reuse."""

    @property
    def files(self) -> list[Path]:
        return [path for each in self.observations for path in each.files] + self.recordings

    @property
    def is_used(self) -> bool:
        """False for a shared browser in which nothing has happened since `start_over`."""
        return bool(self._journal.steps) or self._calls_before != self._calls()

    def _calls(self) -> int:
        return sum(tab.session.calls for tab in self._journal.tabs)

    async def follow(self, tab: Tab) -> None:
        self._journal.add_tab(tab)
        if folder := tab.settings.record_video_dir:
            film = tab.video = Film(tab, folder)
            with suppress(CDPError):
                await film.screencast.start()
        await self._record(tab)

    async def start_over(self, settings: Settings) -> None:
        """For the next test in a browser that tests share. Its open tabs are recorded anew."""
        self._stop()
        self._journal.start_over()
        self._begin(settings)
        for tab in list(self._journal.tabs):
            await self._record(tab)
        self._calls_before = self._calls()
        logs = [log for tab in self._journal.tabs for log in entries(tab).values()]
        logs += [list(log) for log in self._exchanges]
        self._earlier = {id(each): each for log in logs for each in log}

    def _fresh(self, logs: list[Recent[T]]) -> list[T]:
        return [each for log in logs for each in log if id(each) not in self._earlier]

    async def _record(self, tab: Tab) -> None:
        if self._settings.fail_on_page_error:
            self._errors.append(tab.problems.errors)
        if self._settings.trace != "off":
            self._trace.follow(tab)
        if self._settings.har != "off":
            self._exchanges.append(tab.network.exchanges)
            tab.network.keep_bodies(tab.handlers.background)
        if self._settings.video != "off":
            video = self._videos[tab] = Screencast(tab)
            with suppress(CDPError):
                await video.start()

    async def observe(self, label: str) -> Observation:
        plain = file_name_for(self._journal.secrets.scrub(label)).partition("~")[0]
        return await self._observe(label, f"observation-{len(self.observations) + 1}-{plain}", None)

    async def observe_failure(self, label: str, error: BaseException) -> Observation:
        """The test is over, so a page that is stuck may be stopped to have a look at it."""
        await asyncio.gather(*(free(tab) for tab in self._journal.tabs if not tab.session.ended))
        earlier = sum(each.data["error"] is not None for each in self.observations)
        name = f"evidence-{earlier + 1}" if earlier else "evidence"
        self.failed = True
        # The trace looks at the same time, so a page that hangs is waited for only once.
        observation, _ = await asyncio.gather(
            self._observe(label, name, _said(error)), self.note_failure(label, error)
        )
        return observation

    async def note_failure(self, label: str, error: BaseException) -> None:
        """Keep what is retained on failure, and have the trace open on this one."""
        self.failed = True
        if self._settings.trace != "off":
            await self._trace.failed(label, error, _said(error), last_lines(self.server_lines()))

    async def _observe(self, label: str, name: str, error: str | None) -> Observation:
        pictures = error is None or self._settings.screenshot != "off"
        observation = await observe(
            self._journal,
            label,
            name,
            error=error,
            pictures=pictures,
            server=self.server_lines,
            earlier=self._earlier,
        )
        self.observations.append(observation)
        try:
            observation.write(self._settings.output, name)
        except OSError as problem:
            if error is None:
                raise type(problem)(
                    f"Cannot write to {self._settings.output}: {problem.strerror}. "
                    "Name another folder with --cdp-output."
                ) from None
            self.problems.append(f"the evidence could not be written: {problem}")
        return observation

    async def page_errors(self) -> list[str]:
        """The stacks of uncaught errors in all tabs, with those of the last action's timers."""
        call_seconds.set(_SECONDS_PER_CALL)
        for tab in list(self._journal.tabs):
            with suppress(CDPError):
                await tab.main.document.script.next_task()
        return [self._journal.secrets.scrub(error.stack) for error in self._fresh(self._errors)]

    async def finish(self) -> None:
        """Write what is to be kept. What cannot be made is a problem to tell, not to raise."""
        if self.finished:
            return
        self.finished = True
        settings, token = self._settings, call_seconds.set(_SECONDS_PER_CALL)
        try:
            # A failed test has its pictures in its evidence.
            if settings.screenshot == "on":
                for tab in list(self._journal.tabs):
                    if not tab.session.ended:
                        name = f"screenshot-tab-{tab.number}.png"
                        await self._make(name, functools.partial(_write_screenshot, tab))
            if self._keeps(settings.har):
                await self._make("network.har", self._write_har)
            if self._keeps(settings.trace):
                await self._make("trace.html", self._write_trace)
            for tab, video in self._videos.items() if self._keeps(settings.video) else ():
                await self._make(f"video-tab-{tab.number}.webm", video.save)
        finally:
            call_seconds.reset(token)
            self._stop()

    def _stop(self) -> None:
        self._trace.stop()
        while self._videos:
            self._videos.popitem()[1].discard()

    def _keeps(self, mode: str) -> bool:
        return mode == "on" or (mode == "retain-on-failure" and self.failed)

    async def _make(self, name: str, write: Callable[[Path], Awaitable[object]]) -> None:
        path = self._settings.output / name
        try:
            await write(path)
        except (CDPError, OSError) as error:
            self.problems.append(f"{name} could not be made: {error}")
            logger.warning("%s", self.problems[-1])
        else:
            self.recordings.append(path)

    async def _write_har(self, path: Path) -> None:
        exchanges = self._fresh(self._exchanges)
        exchanges.sort(key=lambda each: each.request.started)
        redact = not self._settings.keep_credentials
        await write_har(path, exchanges, self._journal, content=True, redact=redact)

    async def _write_trace(self, path: Path) -> None:
        await write_trace(path, self.title, self._trace, self._journal)


def _said(error: BaseException) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", f"{type(error).__name__}: {error}")


async def _write_screenshot(tab: Tab, path: Path) -> None:
    write_atomically(path, await screenshot(tab.main, _SECONDS_PER_CALL))
