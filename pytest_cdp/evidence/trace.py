"""What a trace knows of each step: its line, its target, its effect, and what the page said."""

import asyncio
import base64
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from pytest_cdp.base import clock
from pytest_cdp.base.callers import Place, caller, places_of
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.events import Listener
from pytest_cdp.base.text import printable
from pytest_cdp.dom.element import Element
from pytest_cdp.evidence.dom_copy import Copy, copy_of
from pytest_cdp.network.messages import Request
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.journal import Journal, StepRecord, Watchers
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.tab import Tab

_SECONDS_PER_LOOK = 3
_MOST_STEPS = 300
_MOST_LINES = 100
_MOST_FILES = 2000
_MOST_COPIED_CHARACTERS = 40 * 2**20
_LONGEST_CHANGE = 6000


@dataclass
class Entry:
    places: list[Place] = field(default_factory=list)
    """The user's lines that led to it, outermost first."""
    url: str = ""
    viewport: tuple[int, int] = (0, 0)
    change: list[str] = field(default_factory=list)
    console: list[object] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    before: str | None = None
    box: list[float] | None = None
    """The target in `before`, in percent."""
    after: str | None = None
    dom: Copy | None = None
    failure: str | None = None
    """The whole error, if the test failed here."""
    server: list[str] = field(default_factory=list)


class Trace:
    def __init__(self, journal: Journal) -> None:
        self.started = clock.wall()
        self.entries: dict[StepRecord, Entry] = {}
        self.files: dict[str, Request] = {}
        """By URL, the requests for what a copy of the DOM needs in order to be shown."""
        self._journal = journal
        self._outlines: dict[Tab, Outline] = {}
        self._console: deque[object] = deque(maxlen=_MOST_LINES)
        self._requests: deque[Request] = deque(maxlen=_MOST_LINES)
        self._under_way: Entry | None = None
        self._last_raised: tuple[BaseException, Entry] | None = None
        self._following: dict[Tab, ExitStack] = {}

    def follow(self, tab: Tab) -> None:
        undo = self._following[tab] = ExitStack()
        Watchers.of(tab).append(self)
        undo.callback(Watchers.of(tab).remove, self)
        undo.callback(self._outlines.pop, tab, None)
        listeners: dict[str, Listener] = {
            "close": lambda _: self._forget(tab),
            "console": self._console.append,
            "pageerror": lambda error: self._console.append(f"uncaught {error}"),
            "request": self._requests.append,
            "requestfinished": self._note_file,
        }
        for event, listener in listeners.items():
            tab.events.on(event, listener)
            undo.callback(tab.events.off, event, listener)
        tab.network.keep_bodies(tab.handlers.background)

    def stop(self) -> None:
        for undo in self._following.values():
            undo.close()
        self._following.clear()

    def _forget(self, tab: Tab) -> None:
        """The step in which a tab closes is still to be finished, so this stays its watcher."""
        self._following.pop(tab, None)
        self._outlines.pop(tab, None)

    def began(self, step: StepRecord) -> None:
        """A step is listed from its start, since a test's timeout may never let it finish."""
        self._under_way = self.entries[step] = Entry([place] if (place := caller()) else [])

    async def aimed(self, tab: Tab, step: StepRecord, element: Element) -> None:
        entry = self.entries.setdefault(step, Entry())
        with suppress(CDPError, TimeoutError):
            async with asyncio.timeout(_SECONDS_PER_LOOK):
                x, y, width, height = await element.page_box()
                metrics = await tab.main.document.send("Page.getLayoutMetrics")
                view, (across, down) = metrics["cssVisualViewport"], tab.viewport
                x, y = x - view["pageX"], y - view["pageY"]
                entry.before = await _picture(tab)
                entry.box = [
                    100 * x / across,
                    100 * y / down,
                    100 * width / across,
                    100 * height / down,
                ]

    async def finished(self, tab: Tab, step: StepRecord, error: Exception | None) -> None:
        entry = self.entries.setdefault(step, Entry())
        self._under_way = None
        self._last_raised = (error, entry) if error else None
        await self._look(tab, entry)
        if len(self.entries) > _MOST_STEPS:
            del self.entries[next(iter(self.entries))]

    async def failed(self, label: str, error: BaseException, said: str, server: list[str]) -> None:
        """The failure is that of the last step if this raised it, and otherwise an entry itself."""
        if self._last_raised and self._last_raised[0] is error:
            entry = self._last_raised[1]
        else:
            tabs, last = self._journal.tabs, next(reversed(self.entries), None)
            tab = next((it for it in tabs if last and it.number == last.tab), None)
            tab = tab or next(reversed(tabs), None)
            record = StepRecord(label, tab.number if tab else 0, duration=0)
            # A timeout is raised in the event loop, and so has no line of the test's own.
            entry = self.entries[record] = Entry(self._under_way.places if self._under_way else [])
            if tab:
                await self._look(tab, entry)
        entry.failure, entry.server = said, server
        entry.places = places_of(error) or entry.places

    def end(self) -> None:
        """What came after the last step is shown with it."""
        if self.entries:
            self._hand_lines_to(next(reversed(self.entries.values())))

    async def _look(self, tab: Tab, entry: Entry) -> None:
        async def picture() -> None:
            entry.after = await _picture(tab)

        async def copy() -> None:
            entry.dom = await copy_of(tab.main)

        async def change() -> None:
            outline = (await take_outline(tab)).view(urls=False)
            since = outline.diff(self._outlines.get(tab, Outline([])))
            entry.change = since.lines(max_chars=_LONGEST_CHANGE)
            self._outlines[tab] = outline

        # During a navigation the page would not answer.
        if not tab.main.pending_loader:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_PER_LOOK):
                    for look in (picture, copy, change):
                        with suppress(CDPError):
                            await look()
        entry.url, entry.viewport = printable(tab.main.url), tab.viewport
        self._hand_lines_to(entry)
        self._drop_old_copies()

    def _drop_old_copies(self) -> None:
        room, newer = _MOST_COPIED_CHARACTERS, None
        for entry in reversed(self.entries.values()):
            if entry.dom and entry.dom != newer:
                room, newer = room - entry.dom.size, entry.dom
            if room < 0:
                entry.dom = None

    def _hand_lines_to(self, entry: Entry) -> None:
        entry.console += self._console
        entry.requests += self._requests
        self._console.clear()
        self._requests.clear()

    def _note_file(self, request: Request) -> None:
        is_drawn = request.resource_type in ("stylesheet", "image", "font")
        if is_drawn and request.status in (200, 304):
            hop: Request | None = request
            while hop and len(self.files) < _MOST_FILES:
                self.files[hop.url], hop = request, hop.redirected_from


async def _picture(tab: Tab) -> str:
    return base64.b64encode(await screenshot(tab.main, 0, format="jpeg", quality=70)).decode()
