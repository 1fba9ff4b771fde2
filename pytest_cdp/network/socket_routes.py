"""Standing between a page's WebSocket and its server.

The protocol cannot intercept a WebSocket, so routed_socket.js replaces the page's class. It tells
us what the page and the real server do, and carries out our commands.
"""

import asyncio
import base64
import inspect
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from pytest_cdp.base.callbacks import Callback, Handler, settled
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.events import Background
from pytest_cdp.cdp.connection import JSON


class Runner(Protocol):
    """Runs users' handlers so that what they raise reaches the test."""

    background: Background

    async def call(self, handler: Handler[Any], payload: object) -> bool: ...


@dataclass
class _Side:
    name: str
    on_message: Callable[..., object] | None = None
    on_close: Callable[..., object] | None = None


class _InOrder:
    """Does one piece of work after another. It has a task only while there is work."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._waiting: deque[Callable[[], Awaitable[object]]] = deque()

    def add(self, work: Callable[[], Awaitable[object]]) -> None:
        self._waiting.append(work)
        if len(self._waiting) == 1:
            self._background.start(self._work())

    async def _work(self) -> None:
        while self._waiting:
            # The socket's document may have gone.
            with suppress(CDPError):
                await self._waiting[0]()
            self._waiting.popleft()


class RoutedSocket:
    """Both sides of one socket. `command` hands a command to its script."""

    def __init__(
        self, created: JSON, command: Callable[[JSON], Awaitable[object]], runner: Runner
    ) -> None:
        self.url: str = created["url"]
        self.protocols: list[str] = created["protocols"]
        self.page, self.server = _Side("page"), _Side("server")
        self.is_connected = False
        self._command = command
        self._runner = runner
        self._commands = _InOrder(runner.background)
        self._events = _InOrder(runner.background)
        self._closed: set[str] = set()

    def start(self, find: "Callable[[], Awaitable[Handler[WebSocketRoute] | None]]") -> None:
        """If `find` gives no handler, the socket goes to its server and we hear no more of it."""

        async def begin(_: None) -> None:
            if (handler := await find()) is None:
                self.tell({"type": "release"})
                return
            await settled(handler(WebSocketRoute(self, self.page)))
            if not self.is_connected:
                self.tell({"type": "open"})

        self._runner.background.start(self._runner.call(begin, None))

    def tell(self, command: JSON) -> None:
        self._commands.add(lambda: self._command(command))

    async def told(self) -> None:
        """Wait until the script has had all commands so far."""
        done = asyncio.Event()

        async def mark() -> None:
            done.set()

        self._commands.add(mark)
        await done.wait()

    def hear(self, event: JSON) -> None:
        self._events.add(lambda: self._on_event(event))

    def on_document_gone(self) -> None:
        for side in ("page", "server") if self.is_connected else ("page",):
            self.hear({"type": "close", "side": side, "code": 1001, "reason": ""})

    async def _on_event(self, event: JSON) -> None:
        is_pages = event["side"] == "page"
        side, other = (self.page, self.server) if is_pages else (self.server, self.page)
        if event["type"] == "close":
            if side.name in self._closed:
                return
            self._closed.add(side.name)
            handler, arguments = side.on_close, [event.get("code"), event.get("reason")]
        else:
            data = event["text"] if "text" in event else base64.b64decode(event["base64"])
            handler, arguments = side.on_message, [data]
        if handler:
            await self._runner.call(lambda _: self._in_turn(handler(*arguments)), None)
        else:
            self.tell(event | {"side": other.name})

    def _in_turn(self, result: object) -> object:
        """The plain API's threads are waited for, or they would handle messages out of order.

        An async handler starts in its turn, and may then wait for later messages.
        """
        if not inspect.iscoroutine(result):
            return result
        self._runner.background.start(self._runner.call(lambda _: result, None))
        return None


class WebSocketRoute:
    """One side of a WebSocket that `route_web_socket` has taken over.

    The handler gets the page's side, and `connect_to_server` gives the server's. What one side
    says or does is passed to the other, unless `on_message` or `on_close` takes it.
    """

    url: str
    """The address that the page asked for."""
    protocols: list[str]
    """The subprotocols that the page asked for."""

    def __init__(self, socket: RoutedSocket, side: _Side) -> None:
        self.url = socket.url
        self.protocols = socket.protocols
        self._socket = socket
        self._side = side

    def connect_to_server(self) -> "WebSocketRoute":
        """Connect to the real server, which otherwise never hears of the socket."""
        if self._socket.is_connected:
            raise CDPError("Already connected to the server. Call connect_to_server() only once.")
        self._socket.is_connected = True
        self._socket.tell({"type": "connect"})
        return WebSocketRoute(self._socket, self._socket.server)

    def send(self, message: str | bytes) -> None:
        """Send a message to this side."""
        if isinstance(message, str):
            data = {"text": message}
        else:
            data = {"base64": base64.b64encode(message).decode()}
        self._socket.tell({"type": "message", "side": self._side.name} | data)

    def on_message(self, handler: Handler[str | bytes]) -> None:
        """Give this side's messages to `handler`, in place of the other side or an earlier one."""
        self._side.on_message = handler

    def on_close(self, handler: Callback) -> None:
        """When this side closes, call `handler(code, reason)` in place of closing the other."""
        self._side.on_close = handler

    async def close(self, *, code: int | None = None, reason: str | None = None) -> None:
        """Close this side."""
        self._socket.tell(
            {"type": "close", "side": self._side.name, "code": code, "reason": reason}
        )
        await self._socket.told()
