"""An event loop in a background thread, and worker threads for handlers."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pytest_cdp.base import callers, clock
from pytest_cdp.base.errors import CDPError, LaunchError, TargetClosedError
from pytest_cdp.base.threads import run_on
from pytest_cdp.sync.turns import SECONDS_FOR_A_HANDLER, Turn, Turns

# A handler that waits in a call keeps its thread. They are made only as they are needed.
_MOST_WAITING_HANDLERS = 512
_SECONDS_TO_START = 30


class Bridge:
    """The caller's thread never has a running loop, which Django's ORM and others refuse."""

    def __init__(self) -> None:
        self._local = threading.local()
        # One thread, so that listeners hear events in order. Routes and dialogs hold the page
        # up until they return, so they must not queue behind a listener or each other.
        self._listeners = ThreadPoolExecutor(1, "pytest-cdp-listener", self._mark_worker)
        self._deciders = ThreadPoolExecutor(16, "pytest-cdp-handler", self._mark_worker)
        self._turn_takers = ThreadPoolExecutor(
            _MOST_WAITING_HANDLERS, "pytest-cdp-handler", self._mark_worker
        )
        self._turns = Turns()
        self._last_heard: Future[object] | None = None
        # Made here and not in the thread, where a failure would leave us waiting for ever.
        try:
            self.loop = asyncio.new_event_loop()
        except Exception as error:
            raise LaunchError(
                f"The event loop for the plain API could not start: {type(error).__name__}: "
                f"{error} It needs a socket pair, and the browser needs sockets on 127.0.0.1. With "
                "pytest-socket, mark the test enable_socket, or use --allow-hosts=127.0.0.1."
            ) from None
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._serve, name="pytest-cdp-loop", daemon=True)
        self._thread.start()
        # Until the loop runs there, a call would try to run it in the caller's thread.
        if not clock.poll(self.loop.is_running, _SECONDS_TO_START):
            raise LaunchError("The thread of the plain API's event loop did not start.")

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._closing.wait())

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        for workers in (self._listeners, self._deciders, self._turn_takers):
            workers.shutdown(wait=False, cancel_futures=True)

    def call(self, function: Callable[[], object]) -> object:
        """The function's result, awaited if need be, with the function run in the loop's thread."""
        if threading.current_thread() is self._thread or not self._thread.is_alive():
            return self._call_here(function)

        place = callers.caller()
        is_worker = hasattr(self._local, "is_worker")
        own: list[Turn] | None = getattr(self._local, "turn", None)

        async def work() -> object:
            callers.from_other_thread.set(place)
            result = function()
            if not isinstance(result, Awaitable):
                return result
            if own:
                own[0].end()
            try:
                return await result
            finally:
                if own:
                    own[0] = self._turns.join()
                    await own[0].begin()
                elif not is_worker:
                    await self._turns.catch_up()

        result = run_on(self.loop, work())
        # So that what a call made the page do has been heard when the call returns.
        if (heard := self._last_heard) and not is_worker:
            concurrent.futures.wait([heard], SECONDS_FOR_A_HANDLER)
        return result

    def in_worker(self, function: Callable[[], object], *, decides: bool) -> Awaitable[object]:
        """From the loop's thread: start a user's handler, which may then make plain calls."""
        started = (self._deciders if decides else self._listeners).submit(function)
        if not decides:
            self._last_heard = started
        return asyncio.wrap_future(started)

    def in_turn(self, function: Callable[[], object], *, listens: bool) -> Awaitable[object]:
        """Like `in_worker`, for a handler that lets the next one run only while it waits."""
        own = [self._turns.join()]

        def in_thread() -> object:
            self._local.turn = own
            return function()

        async def run() -> object:
            try:
                await own[0].begin()
                return await self.loop.run_in_executor(self._turn_takers, in_thread)
            finally:
                own[0].end()

        running = self.loop.create_task(run())
        if listens:
            self._turns.add_listener(running)
        # A thread cannot be cancelled, and must still give its turn back.
        return asyncio.shield(running)

    def _call_here(self, function: Callable[[], object]) -> object:
        result = function()
        if not asyncio.iscoroutine(result):
            return result
        result.close()
        if self._thread.is_alive():
            raise CDPError("A predicate may read attributes, but not make calls that wait.")
        raise TargetClosedError("The browser was closed.")

    def _mark_worker(self) -> None:
        self._local.is_worker = True
