"""Listening for events, and waiting for the state that they change."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pytest_cdp.base.errors import CDPError

Listener = Callable[[Any], object]


class Emitter:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)

    def on(self, event: str, listener: Listener) -> None:
        self._listeners[event].append(listener)

    def off(self, event: str, listener: Listener) -> None:
        with suppress(ValueError):
            self._listeners[event].remove(listener)

    def has(self, event: str) -> bool:
        return bool(self._listeners.get(event))

    def clear(self) -> None:
        self._listeners.clear()

    def emit(self, event: str, payload: Any) -> None:
        for listener in tuple(self._listeners.get(event, ())):
            listener(payload)

    @contextmanager
    def collecting(self, event: str) -> Iterator[list[Any]]:
        """The payloads of `event` while the block runs: subscribe first, then act."""
        payloads: list[Any] = []
        self.on(event, payloads.append)
        try:
            yield payloads
        finally:
            self.off(event, payloads.append)


class Changes:
    """Wakes those who wait for a condition on state that events keep up to date."""

    def __init__(self, ensure_alive: Callable[[], None]) -> None:
        self._ensure_alive = ensure_alive
        self._changed = asyncio.Event()

    def notify(self, _event: object = None) -> None:
        self._changed.set()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Whether the condition came true in time. Raises once the page can no longer change."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._ensure_alive()
                    self._changed.clear()
                    await self._changed.wait()
        return bool(condition())


class Background:
    """Tasks that events start. None outlives its owner, and none fails unheard."""

    def __init__(self, report: Callable[[BaseException], object]) -> None:
        self._report = report
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A CDPError here means that the tab, frame or request went away meanwhile.
        if error and not isinstance(error, CDPError):
            self._report(error)

    async def finish(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def drain(self, seconds: float) -> None:
        """Wait at most this long until no task is left, also of those that start meanwhile."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._tasks:
                    await asyncio.wait(self._tasks)

    async def cancel(self) -> None:
        tasks = self._tasks - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
