"""A WebSocket that a page has opened."""

import asyncio
import functools
from collections import deque
from typing import TYPE_CHECKING

from pytest_cdp.api.listening import Listening
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.events import Emitter
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.page import Page

EVENTS = ("close", "framereceived", "framesent", "socketerror")

_SECONDS_TO_SUBSCRIBE = 1


class SocketEnded(CDPError):
    """A WebSocket closed or failed while something waited for one of its events."""


class WebSocket(Listening):
    """What a page's `websocket` event gives.

    Its own events are `framesent` and `framereceived` with the text or the bytes, `socketerror`
    with the cause, and `close`.
    """

    url: str
    """The address that it connects to."""
    page: "Page"
    """The page that opened it."""

    def __init__(self, url: str, handlers: Handlers, tab: Tab) -> None:
        super().__init__(handlers, tab)
        self.url = url
        self.page = tab.public

    def is_closed(self) -> bool:
        """Whether it has closed, or has failed to open."""
        return self._handlers.ended is not None

    def __repr__(self) -> str:
        return f"<WebSocket {printable(masked_url(self.url, 200))}>"


def announce_web_sockets(tab: Tab) -> None:
    tab.network.sockets.on("open", lambda opened: _Relay(tab, *opened))


class _Relay:
    """Hands a socket's events to its handlers.

    A handler of the `websocket` event that is async, or runs in a thread of the plain API,
    subscribes a moment later. The first frames are held back for it.
    """

    def __init__(self, tab: Tab, url: str, events: Emitter) -> None:
        self._handlers = tab.handlers.for_part(EVENTS)
        self._socket = WebSocket(url, self._handlers, tab)
        self._held: deque[tuple[str, object]] = deque()
        self._has_failed = False
        for event in EVENTS:
            events.on(event, functools.partial(self._hear, event))
        earlier = asyncio.all_tasks()
        tab.emit("websocket", self._socket)
        self._subscribers = asyncio.all_tasks() - earlier
        if self._subscribers:
            self._handlers.on_interest = self._handlers.changes.notify
            tab.handlers.background.start(self._release())

    async def _release(self) -> None:
        changes, waits = self._handlers.changes, self._handlers.waits

        def is_ready() -> bool:
            return all(task.done() for task in self._subscribers) or any(map(waits.has, EVENTS))

        for task in self._subscribers:
            task.add_done_callback(changes.notify)
        await changes.until(is_ready, _SECONDS_TO_SUBSCRIBE)
        self._subscribers = set()
        while self._held:
            self._hear(*self._held.popleft())

    def _hear(self, event: str, payload: object) -> None:
        if self._subscribers:
            self._held.append((event, payload))
            return
        self._has_failed |= event == "socketerror"
        if event == "close":
            payload = self._socket
            self._handlers.end(SocketEnded("Socket error" if self._has_failed else "Socket closed"))
        self._handlers.emit(event, payload)
