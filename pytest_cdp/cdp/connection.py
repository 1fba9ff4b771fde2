"""The DevTools socket, and the sessions that share it. Every call has a deadline."""

import asyncio
import http.client
import itertools
import json
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar
from typing import Any, Self, TypeVar

from websockets.exceptions import WebSocketException

from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.collector import collector_paused
from pytest_cdp.base.errors import (
    BrowserCrashed,
    CDPError,
    CommandError,
    LaunchError,
    TargetClosedError,
    WaitTimeout,
    anew,
)
from pytest_cdp.base.events import Emitter
from pytest_cdp.base.threads import run_on, running_loop
from pytest_cdp.cdp.endpoint import get_json
from pytest_cdp.cdp.websocket import Socket

JSON = dict[str, Any]
T = TypeVar("T")

logger = logging.getLogger("pytest_cdp")

call_seconds = ContextVar("call_seconds", default=30.0)
"""The deadline of a call that names none. Each step sets it for the calls that it makes."""

# A dying process closes its sockets before it can be waited for.
SECONDS_TO_DIE = 1
_ENCODER = json.JSONEncoder(allow_nan=False, ensure_ascii=False)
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
        self.ended: CDPError | None = None
        self.calls = 0
        self._connection = connection
        self._pending: dict[int, tuple[str, asyncio.Future[JSON]]] = {}
        self._enabled: set[str] = set()
        self._suspects: dict[int, CDPError] = {}
        self._children: set[Session] = set()
        self._parent: Session | None = None
        self.on("Target.detachedFromTarget", self._on_detached)

    @property
    def loop(self) -> asyncio.AbstractEventLoop:
        return self._connection.loop

    @property
    def unanswered(self) -> list[asyncio.Future[JSON]]:
        return [answer for _, answer in self._pending.values()]

    def run_now(self, work: Callable[[], Awaitable[T]]) -> T:
        """From plain code that cannot await, also if that runs on this session's own loop.

        There, `work` may only ask and read: it hears no event.
        """
        if running_loop() is self.loop:
            return self._connection.run_aside(work)
        return run_on(self.loop, work())

    def child(self, session_id: str) -> "Session":
        session = Session(self._connection, session_id)
        session._parent = self
        self._children.add(session)
        self._connection.sessions[session_id] = session
        return session

    async def attach(self, target_id: str | None) -> "Session":
        """One more session with a target, or without one with the browser."""
        if target_id is None:
            made = await self.send("Target.attachToBrowserTarget")
        else:
            target = {"targetId": target_id, "flatten": True}
            made = await self.send("Target.attachToTarget", target)
        return self.child(made["sessionId"])

    async def detach(self, child: "Session") -> None:
        child.ensure_alive()
        await self.send("Target.detachFromTarget", {"sessionId": child.id})

    def forget(self, child: "Session") -> None:
        self._children.discard(child)

    def ensure_alive(self) -> None:
        if asyncio.get_running_loop() is not self.loop:
            raise CDPError(_OTHER_LOOP)
        if self.ended:
            raise anew(self.ended)

    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> asyncio.Future[JSON]:
        """Send now, in call order, and return the future answer. It need not be awaited."""
        self.ensure_alive()
        seconds = call_seconds.get() if timeout is None else timeout
        call_id = self._connection.write(self.id, method, params or {})
        self.calls += 1
        answer: asyncio.Future[JSON] = self.loop.create_future()
        self._pending[call_id] = (method, answer)

        def expire() -> None:
            if answer.done():
                return
            if suspect := self._suspects.get(call_id):
                answer.set_exception(anew(suspect))
            else:
                late = f"{method} got no answer in {seconds:g} s. {self.why_silent()}"
                error = WaitTimeout(late.strip())
                error.unanswered = True
                answer.set_exception(error)

        def forget(_answer: object) -> None:
            timer.cancel()
            del self._pending[call_id]
            self._suspects.pop(call_id, None)
            if not answer.cancelled():
                answer.exception()

        timer = self.loop.call_later(seconds, expire)
        answer.add_done_callback(forget)
        return answer

    def suspect(self, domain: str, reason: CDPError) -> None:
        """Those of the domain's pending calls that never get an answer will fail with `reason`."""
        for call_id, (method, _) in self._pending.items():
            if method.startswith(f"{domain}."):
                self._suspects[call_id] = reason

    def why_silent(self) -> str:
        """Empty unless the browser's process is the reason."""
        fate = self._connection.fate and self._connection.fate(0)
        return f"The browser's process {fate}." if fate else ""

    def post(self, method: str, params: JSON | None = None) -> None:
        """Send a call whose outcome does not matter, unless the session has ended."""
        if not self.ended:
            self.send(method, params)

    def post_once(self, method: str) -> None:
        """For a command that turns something on for the rest of the session."""
        if method not in self._enabled:
            self._enabled.add(method)
            self.post(method)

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
            self._parent.forget(self)
        for _, answer in self._pending.values():
            if not answer.done():
                answer.set_exception(anew(reason))
        for child in tuple(self._children):
            child.end(reason)
        self.emit("ended", reason)
        # Whoever still holds this session must not keep a whole tab alive through it.
        self.clear()

    def _on_detached(self, event: JSON) -> None:
        if session := self._connection.sessions.get(event["sessionId"]):
            session.end(TargetClosedError("The page or frame was closed."))


class Connection:
    def __init__(self, socket: Socket) -> None:
        self.loop = asyncio.get_running_loop()
        self.root = Session(self, "")
        self.sessions = {"": self.root}
        self.fate: Callable[[float], str | None] | None = None
        """What has become of the browser's process, if that is ours."""
        self._socket = socket
        self._call_ids = itertools.count(1)
        self._held_back: deque[JSON] = deque()
        self._first_aside: int | None = None
        """While `run_aside` runs, the id of its first call."""
        socket.on_message, socket.on_lost = self._on_message, self._on_lost

    @classmethod
    async def open(cls, url: str, timeout: float) -> Self:
        """Connect to a browser's ws URL, or to the one that its http endpoint names."""
        try:
            if url.startswith("http"):
                url = await asyncio.to_thread(_websocket_url, url, timeout)
            async with asyncio.timeout(timeout):
                socket = await Socket.open(url)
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
        self._socket.send(_ENCODER.encode(message).encode(errors="replace"))
        return call_id

    def run_aside(self, work: Callable[[], Awaitable[T]]) -> T:
        """Block our loop, and let one in another thread have the socket until `work` is done.

        A loop cannot be run from inside itself. Since it stands still meanwhile, the two never
        race. Events, and the answers to its own calls, wait for it in their order.
        """
        own = self.loop

        async def aside() -> T:
            self.loop, self._first_aside = asyncio.get_running_loop(), next(self._call_ids)
            with real_time_on_this_loop(), self._socket.served_by_this_loop():
                try:
                    return await work()
                finally:
                    # No answer may come for a future whose loop has closed.
                    answers = (each for it in self.sessions.values() for each in it.unanswered)
                    if ours := [each for each in answers if each.get_loop() is self.loop]:
                        await asyncio.wait(ours)

        try:
            with ThreadPoolExecutor(1, "pytest-cdp-aside") as thread:
                return thread.submit(asyncio.run, aside()).result()
        finally:
            self.loop, self._first_aside = own, None
            own.call_soon(self._dispatch_held_back)

    async def close(self) -> None:
        self.root.end(TargetClosedError("The browser was closed."))
        await self._socket.close()

    def _on_message(self, data: bytes) -> None:
        message = _parse(data)
        if self._first_aside and message.get("id", 0) < self._first_aside:
            self._held_back.append(message)
            return
        # The loop may have been about to read the socket when it was blocked.
        self._dispatch_held_back()
        self._dispatch(message)

    def _dispatch_held_back(self) -> None:
        while self._held_back and not self._first_aside:
            self._dispatch(self._held_back.popleft())

    def _dispatch(self, message: JSON) -> None:
        session = self.sessions.get(message.get("sessionId", ""))
        if session and ("id" in message or "method" in message):
            try:
                session.receive(message)
            except Exception:
                logger.exception("Handling %s failed", message.get("method"))

    def _on_lost(self) -> None:
        if self.root.ended:
            return
        if self.fate is None:
            why = "The browser crashed, was killed or cut the connection."
        elif fate := self.fate(SECONDS_TO_DIE):
            why = f"The browser crashed or was killed: its process {fate}."
        else:
            why = "The connection to the browser was cut, although its process still runs."
        self.root.end(BrowserCrashed(why))


def _parse(data: bytes) -> JSON:
    with collector_paused() if len(data) > 2**18 else nullcontext():
        message: JSON = json.loads(data.decode(errors="replace"))
    return message


def _websocket_url(endpoint: str, timeout: float) -> str:
    try:
        return str(get_json(endpoint, "/json/version", timeout)["webSocketDebuggerUrl"])
    except (ValueError, LookupError, TypeError):
        raise ValueError("what listens there is not a DevTools endpoint") from None
