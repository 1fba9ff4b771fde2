"""The DevTools socket, and the sessions that share it. Every call has a deadline."""

import asyncio
import gc
import http.client
import itertools
import json
import logging
from contextvars import ContextVar
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from pytest_cdp.base.errors import (
    BrowserCrashed,
    CDPError,
    CommandError,
    LaunchError,
    TargetClosedError,
    WaitTimeout,
)
from pytest_cdp.base.events import Emitter
from pytest_cdp.chromium.endpoint import get_json

JSON = dict[str, Any]

logger = logging.getLogger("pytest_cdp")

call_seconds = ContextVar("call_seconds", default=30.0)
"""The deadline of a call that names none. Each step sets it for the calls that it makes."""

# Its debug lines would copy every message, typed passwords included, into captured logs.
_SOCKET_LOGGER = logging.getLogger("pytest_cdp.socket")
_SOCKET_LOGGER.setLevel(logging.WARNING)

_OTHER_LOOP = (
    "This browser belongs to another event loop. If this is an async fixture, give it the "
    "test's loop: @pytest_asyncio.fixture(loop_scope=...) with the test's loop scope."
)


class Session(Emitter):
    """The browser itself, a tab, an out-of-process frame or a worker.

    Emits the protocol's events by name, and `ended` once it can answer no more.
    """

    def __init__(self, connection: "Connection", session_id: str) -> None:
        super().__init__()
        self.id = session_id
        self.loop = connection.loop
        self.ended: CDPError | None = None
        self._connection = connection
        self._pending: dict[int, tuple[str, asyncio.Future[JSON]]] = {}
        self._children: set[Session] = set()
        self._parent: Session | None = None
        self.on("Target.detachedFromTarget", self._on_detached)

    def child(self, session_id: str) -> "Session":
        session = Session(self._connection, session_id)
        session._parent = self
        self._children.add(session)
        self._connection.sessions[session_id] = session
        return session

    def ensure_alive(self) -> None:
        if asyncio.get_running_loop() is not self.loop:
            raise CDPError(_OTHER_LOOP)
        if self.ended:
            raise type(self.ended)(*self.ended.args)

    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> asyncio.Future[JSON]:
        """Send now, in call order, and return the future answer. It need not be awaited."""
        self.ensure_alive()
        seconds = call_seconds.get() if timeout is None else timeout
        call_id = self._connection.write(self.id, method, params or {})
        answer: asyncio.Future[JSON] = self.loop.create_future()
        self._pending[call_id] = (method, answer)

        def expire() -> None:
            if not answer.done():
                answer.set_exception(WaitTimeout(f"{method} got no answer in {seconds:g} s."))

        def forget(_answer: object) -> None:
            timer.cancel()
            del self._pending[call_id]
            if not answer.cancelled():
                answer.exception()

        timer = self.loop.call_later(seconds, expire)
        answer.add_done_callback(forget)
        return answer

    def post(self, method: str, params: JSON | None = None) -> None:
        """Send a call whose outcome does not matter, unless the session has ended."""
        if not self.ended:
            self.send(method, params)

    def receive(self, message: JSON) -> None:
        if "method" in message:
            self.emit(message["method"], message.get("params", {}))
        elif (call := self._pending.get(message["id"])) and not call[1].done():
            method, answer = call
            if error := message.get("error"):
                detail = f" ({error['data']})" if "data" in error else ""
                answer.set_exception(CommandError(f"{method}: {error['message']}{detail}"))
            else:
                answer.set_result(message["result"])

    def end(self, reason: CDPError) -> None:
        """Chromium never answers calls that were pending at a crash or a close, so fail them."""
        if self.ended:
            return
        self.ended = reason
        self._connection.sessions.pop(self.id, None)
        if self._parent:
            self._parent._children.discard(self)
        for _, answer in self._pending.values():
            if not answer.done():
                answer.set_exception(type(reason)(*reason.args))
        for child in tuple(self._children):
            child.end(reason)
        self.emit("ended", reason)

    def _on_detached(self, event: JSON) -> None:
        if session := self._connection.sessions.get(event["sessionId"]):
            session.end(TargetClosedError("The page or frame was closed."))


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self.loop = asyncio.get_running_loop()
        self.root = Session(self, "")
        self.sessions = {"": self.root}
        self._socket = socket
        self._call_ids = itertools.count(1)
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._drain())]

    @classmethod
    async def open(cls, url: str, timeout: float) -> Self:
        """Connect to a browser's ws URL, or to the one that its http endpoint names."""
        try:
            if url.startswith("http"):
                url = await asyncio.to_thread(_websocket_url, url, timeout)
            # No pings, as a breakpoint would miss them. No proxy, as it captures even loopback.
            socket = await connect(
                url,
                proxy=None,
                ping_interval=None,
                max_size=None,
                compression=None,
                open_timeout=timeout,
                logger=_SOCKET_LOGGER,
            )
        except (OSError, ValueError, WebSocketException, http.client.HTTPException) as error:
            raise LaunchError(
                f"No browser answers at {url}: {str(error) or type(error).__name__}. "
                "Check that it runs with --remote-debugging-port, and on that port."
            ) from None
        return cls(socket)

    def write(self, session_id: str, method: str, params: JSON) -> int:
        call_id = next(self._call_ids)
        message: JSON = {"id": call_id, "method": method, "params": params}
        if session_id:
            message["sessionId"] = session_id
        # Chromium refuses NaN and lone surrogates with an error that names no call.
        text = json.dumps(message, allow_nan=False, ensure_ascii=False)
        self._outbox.put_nowait(text.encode(errors="replace").decode())
        return call_id

    async def close(self) -> None:
        self.root.end(TargetClosedError("The browser was closed."))
        # No closing handshake: a hung browser would never finish it.
        self._socket.transport.abort()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, self._socket.wait_closed(), return_exceptions=True)

    async def _drain(self) -> None:
        while True:
            try:
                await self._socket.send(await self._outbox.get())
            except ConnectionClosed:
                return

    async def _read(self) -> None:
        try:
            while True:
                message = _parse(await self._socket.recv(decode=False))
                session = self.sessions.get(message.get("sessionId", ""))
                if session and ("id" in message or "method" in message):
                    try:
                        session.receive(message)
                    except Exception:
                        logger.exception("Handling %s failed", message.get("method"))
        except ConnectionClosed:
            pass
        finally:
            self.root.end(BrowserCrashed("The browser crashed, was killed or cut the connection."))


def _parse(data: bytes) -> JSON:
    # An accessibility tree is many small objects and no garbage; collecting only slows it.
    pause = len(data) > 2**18 and gc.isenabled()
    if pause:
        gc.disable()
    try:
        message: JSON = json.loads(data.decode(errors="replace"))
    finally:
        if pause:
            gc.enable()
    return message


def _websocket_url(endpoint: str, timeout: float) -> str:
    try:
        return str(get_json(endpoint, "/json/version", timeout)["webSocketDebuggerUrl"])
    except (ValueError, LookupError, TypeError):
        raise ValueError("what listens there is not a DevTools endpoint") from None
