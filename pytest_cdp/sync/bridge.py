"""An event loop in a background thread, and worker threads for handlers."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pytest_cdp.base import callers, clock
from pytest_cdp.base.errors import CDPError, LaunchError, TargetClosedError
from pytest_cdp.base.threads import run_on

# A listener that takes longer is waiting for something, maybe for the test itself.
_SECONDS_FOR_LISTENERS = 1
_SECONDS_TO_START = 30


class Bridge:
    """The caller's thread never has a running loop, which Django's ORM and others refuse."""

    def __init__(self) -> None:
        self._local = threading.local()
        # One thread, so that listeners hear events in order. Routes and dialogs hold the page
        # up until they return, so they must not queue behind a listener or each other.
        self._listeners = ThreadPoolExecutor(1, "pytest-cdp-listener", self._mark_worker)
        self._deciders = ThreadPoolExecutor(16, "pytest-cdp-handler", self._mark_worker)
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
        for workers in (self._listeners, self._deciders):
            workers.shutdown(wait=False, cancel_futures=True)

    def call(self, function: Callable[[], object]) -> object:
        """The function's result, awaited if need be, with the function run in the loop's thread."""
        if threading.current_thread() is self._thread or not self._thread.is_alive():
            return self._call_here(function)

        place = callers.caller()

        async def work() -> object:
            callers.from_other_thread.set(place)
            result = function()
            return await result if isinstance(result, Awaitable) else result

        result = run_on(self.loop, work())
        # So that what a call made the page do has been heard when the call returns.
        if (heard := self._last_heard) and not hasattr(self._local, "is_worker"):
            concurrent.futures.wait([heard], _SECONDS_FOR_LISTENERS)
        return result

    def in_worker(self, function: Callable[[], object], *, decides: bool) -> Awaitable[object]:
        """From the loop's thread: start a user's handler, which may then make plain calls."""
        started = (self._deciders if decides else self._listeners).submit(function)
        if not decides:
            self._last_heard = started
        return asyncio.wrap_future(started)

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
