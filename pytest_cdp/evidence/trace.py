"""A page that shows each step: its target, its effect, and what the page said meanwhile."""

import asyncio
import base64
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.html import render
from pytest_cdp.base.text import printable
from pytest_cdp.dom.element import Element
from pytest_cdp.network.messages import Request
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.journal import Journal, StepRecord
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.tab import Tab

_SECONDS_PER_LOOK = 3
_MOST_STEPS = 300
_MOST_LINES = 100
_LONGEST_CHANGE = 6000


@dataclass
class _Entry:
    url: str = ""
    change: list[str] = field(default_factory=list)
    console: list[object] = field(default_factory=list)
    requests: list[object] = field(default_factory=list)
    before: str | None = None
    box: list[float] | None = None
    """The target in `before`, in percent."""
    after: str | None = None


class Trace:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._entries: dict[StepRecord, _Entry] = {}
        self._outlines: dict[Tab, Outline] = {}
        self._console: deque[object] = deque(maxlen=_MOST_LINES)
        self._requests: deque[Request] = deque(maxlen=_MOST_LINES)

    def follow(self, tab: Tab) -> None:
        tab.watcher = self
        tab.events.on("console", self._console.append)
        tab.events.on("pageerror", lambda error: self._console.append(f"uncaught {error}"))
        tab.events.on("request", self._requests.append)

    async def aimed(self, tab: Tab, step: StepRecord, element: Element) -> None:
        entry = self._entries.setdefault(step, _Entry())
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

    async def finished(self, tab: Tab, step: StepRecord) -> None:
        entry = self._entries.setdefault(step, _Entry())
        # During a navigation the page would not answer.
        if not tab.main.pending_loader:
            with suppress(CDPError, TimeoutError):
                async with asyncio.timeout(_SECONDS_PER_LOOK):
                    entry.after = await _picture(tab)
                    outline = (await take_outline(tab)).view(urls=False)
                    change = outline.diff(self._outlines.get(tab, Outline([])))
                    entry.change = change.lines(max_chars=_LONGEST_CHANGE)
                    self._outlines[tab] = outline
        entry.url = printable(tab.main.url)
        self._hand_lines_to(entry)
        if len(self._entries) > _MOST_STEPS:
            del self._entries[next(iter(self._entries))]

    def write(self, path: Path, title: str) -> None:
        journal = self._journal
        if self._entries:
            self._hand_lines_to(next(reversed(self._entries.values())))
        total = clock.wall() - journal.started
        steps = [self._shown(step, entry, total) for step, entry in self._entries.items()]
        page = render("trace.html", title=printable(journal.secrets.scrub(title)), steps=steps)
        write_atomically(path, page)

    def _hand_lines_to(self, entry: _Entry) -> None:
        entry.console += self._console
        entry.requests += self._requests
        self._console.clear()
        self._requests.clear()

    def _shown(self, step: StepRecord, entry: _Entry, total: float) -> dict[str, object]:
        at, duration = step.started - self._journal.started, step.duration or 0
        texts = {
            "title": step.title,
            "error": step.error,
            "url": entry.url,
            "change": entry.change,
            "console": [str(line) for line in entry.console],
            "requests": [str(line) for line in entry.requests],
        }
        pictures = {"before": entry.before, "box": entry.box, "after": entry.after}
        timing = {
            "at": at,
            "duration": duration,
            "span": [100 * at / total, 100 * duration / total],
        }
        return {"tab": step.tab, **self._journal.secrets.scrub_json(texts), **pictures, **timing}


async def _picture(tab: Tab) -> str:
    return base64.b64encode(await screenshot(tab.main, 0, format="jpeg", quality=60)).decode()
