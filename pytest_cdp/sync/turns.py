"""Plain handlers that take turns, as they would if they all ran on the test's own thread.

Playwright's handlers start in the order of their events, and one runs only while the others wait
in a call. Ours each have a thread, and get the same order from this. All of it is used on the
loop's thread.
"""

import asyncio

# A handler that takes longer is waiting for something, maybe for the test itself.
SECONDS_FOR_A_HANDLER = 1


class Turn:
    """It has its place in the line from when it is made."""

    def __init__(self, before: "Turn | None") -> None:
        self._before = before
        self._ended = asyncio.Event()

    async def begin(self) -> None:
        if self._before:
            await self._before._ended.wait()  # noqa: SLF001
            self._before = None
        asyncio.get_running_loop().call_later(SECONDS_FOR_A_HANDLER, self.end)

    def end(self) -> None:
        self._ended.set()

    @property
    def is_over(self) -> bool:
        return self._ended.is_set()


class Turns:
    def __init__(self) -> None:
        self._last: Turn | None = None
        self._listeners: set[asyncio.Future[object]] = set()

    def join(self) -> Turn:
        self._last = Turn(self._last)
        return self._last

    def add_listener(self, running: asyncio.Future[object]) -> None:
        """For a while, the test's calls wait for its end, and not only for the end of its turn."""
        self._listeners.add(running)
        running.add_done_callback(self._listeners.discard)
        running.get_loop().call_later(SECONDS_FOR_A_HANDLER, self._listeners.discard, running)

    async def catch_up(self) -> None:
        """So that what a call made the page do has been heard when the call returns."""
        if self._listeners:
            await asyncio.wait(self._listeners, timeout=SECONDS_FOR_A_HANDLER)
        if self._last and not self._last.is_over:
            turn = self.join()
            try:
                await turn.begin()
            finally:
                turn.end()
