"""An event loop in a background thread, and worker threads for handlers."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pytest_cdp.base.errors import CDPError, TargetClosedError
from pytest_cdp.base.threads import run_on

# A listener that takes longer is waiting for something, maybe for the test itself.
_SECONDS_FOR_LISTENERS = 1


class Bridge:
    """The caller's thread never has a running loop, which Django's ORM and others refuse."""

    def __init__(self) -> None:
        self._local = threading.local()
        # One thread, so that listeners hear events in order. Routes and dialogs hold the page
        # up until they return, so they must not queue behind a listener or each other.
        self._listeners = ThreadPoolExecutor(1, "pytest-cdp-listener", self._mark_worker)
        self._deciders = ThreadPoolExecutor(16, "pytest-cdp-handler", self._mark_worker)
        self._last_heard: Future[object] | None = None
        ready = threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(ready)), name="pytest-cdp-loop", daemon=True
        )
        self._thread.start()
        ready.wait()

    async def _serve(self, ready: threading.Event) -> None:
        self.loop = asyncio.get_running_loop()
        self._closing = asyncio.Event()
        ready.set()
        await self._closing.wait()

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        for workers in (self._listeners, self._deciders):
            workers.shutdown(wait=False, cancel_futures=True)

    def call(self, function: Callable[[], object]) -> object:
        """The function's result, awaited if need be, with the function run in the loop's thread."""
        if threading.current_thread() is self._thread or not self._thread.is_alive():
            return self._call_here(function)

        async def work() -> object:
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
