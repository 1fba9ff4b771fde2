"""Waiting for what an action set off: navigations, requests, timers and DOM changes."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from pytest_cdp.base import clock
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.script import Script
from pytest_cdp.network.messages import Request
from pytest_cdp.tab.navigation import arrival
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")

# We can tell that the page set a timer, but not for when. This covers the usual debounces.
_SECONDS_FOR_A_TIMER = 0.6
# Changes that go on this long after the last request are an animation or a clock.
_SECONDS_FOR_SCRIPTS = 1.0


@asynccontextmanager
async def settling(tab: Tab, frame: Frame) -> AsyncIterator[None]:
    """After the block, wait until the page is quiet, or until the cap. The cap is no error."""
    frames = list(dict.fromkeys((tab.main, frame)))
    await _each_document(frames, Script.watch_activity)
    awaited = _Requests([each.request for each in tab.network.in_flight()])
    tab.events.on("request", awaited.add)
    try:
        yield
        token = call_seconds.set(tab.settings.settle_timeout)
        try:
            with suppress(WaitTimeout):
                await _until_quiet(tab, frames, awaited)
                await _each_document(frames, Script.stop_watching)
        finally:
            call_seconds.reset(token)
    finally:
        tab.events.off("request", awaited.add)


class _Requests:
    """The requests that began after the action did, without the repeats of a poll."""

    def __init__(self, earlier: list[Request]) -> None:
        self.direct = True
        """While true, a request is the action's own doing, whatever was asked for before."""
        self.awaited: set[Request] = set()
        self._urls = {request.url for request in earlier}
        self._paths = Counter(2 * [_path(request) for request in earlier])

    def add(self, request: Request) -> None:
        repeats = request.url in self._urls or self._paths[_path(request)] >= 2
        if self.direct or not repeats or request.resource_type == "document":
            self.awaited.add(request)
        self._urls.add(request.url)
        self._paths[_path(request)] += 1


def _path(request: Request) -> str:
    return request.url.partition("?")[0]


async def _until_quiet(tab: Tab, frames: list[Frame], requests: _Requests) -> None:
    def busy() -> bool:
        return any(each.request in requests.awaited for each in tab.network.in_flight())

    now = clock.now
    cap, scripts_until, timers_until = now() + tab.settings.settle_timeout, 0.0, 0.0
    heard = -1
    while now() < cap:
        for frame in frames:
            if frame.pending_loader or frame.requested_at:
                await arrival(tab, frame, cap)
        if heard < len(requests.awaited):
            heard = len(requests.awaited)
            if busy():
                requests.direct = False
                await tab.changes.until(lambda: not busy(), cap - now())
            scripts_until = now() + _SECONDS_FOR_SCRIPTS
        activity = await _each_document(frames, Script.activity)
        requests.direct = False
        if any(seen and seen["timers"] for seen in activity):
            timers_until = now() + _SECONDS_FOR_A_TIMER
        stirring = now() < timers_until or any(not seen or seen["changed"] for seen in activity)
        if heard == len(requests.awaited) and not (stirring and now() < scripts_until):
            return


async def _each_document(
    frames: list[Frame], function: Callable[[Script], Awaitable[T]]
) -> list[T | None]:
    """None for a document that went away during the call."""

    async def call(document: Document) -> T | None:
        with suppress(DocumentGone):
            return await function(document.script)
        return None

    return await asyncio.gather(*(call(each.document) for each in frames if each.document.alive))
