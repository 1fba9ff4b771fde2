"""`async with page.expect_...() as info`: subscribe, let the block act, then wait."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import Generic, TypeVar

from pytest_cdp.base.callbacks import settled
from pytest_cdp.base.errors import WaitTimeout, anew
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")


class EventInfo(Generic[T]):
    """What `async with page.expect_...() as info` gives. The block's end waits for the event."""

    def __init__(self, wait: Callable[[], Awaitable[T]], is_done: Callable[[], bool]) -> None:
        self._wait = wait
        self._is_done = is_done

    @property
    def value(self) -> Awaitable[T]:
        """What the event is about, such as the popup or the response: `await info.value`."""
        return self._wait()

    def is_done(self) -> bool:
        """Whether the event has come."""
        return self._is_done()


class _Sieve(Generic[T]):
    """Tries events in their order, as they come. A predicate may take its time over each."""

    def __init__(self, matches: Callable[[T], object] | None, wake: Callable[[], None]) -> None:
        self.found: list[T] = []
        self.failure: BaseException | None = None
        self.trying: asyncio.Task[None] | None = None
        self._matches = matches
        self._wake = wake
        self._heard: deque[T] = deque()

    def is_done(self) -> bool:
        return bool(self.found or self.failure)

    def hear(self, payload: T) -> None:
        if self.is_done():
            return
        if self._matches is None:
            self.found.append(payload)
            self._wake()
        else:
            self._heard.append(payload)
            self.trying = self.trying or asyncio.create_task(self._try(self._matches))

    async def _try(self, matches: Callable[[T], object]) -> None:
        try:
            while self._heard and not self.found:
                if await settled(matches(payload := self._heard.popleft())):
                    self.found.append(payload)
        # pytest.fail() raises what is no Exception.
        except BaseException as error:
            self.failure = error
        self.trying = None
        self._wake()


@asynccontextmanager
async def expecting(
    owner: Tab | ContextState,
    event: str,
    what: str,
    matches: Callable[[T], object] | None,
    timeout: float | None,
    prepare: Callable[[T, float], Awaitable[None]] | None = None,
    *,
    of: Handlers | None = None,
) -> AsyncIterator[EventInfo[T]]:
    """The event is the owner's, unless `of` names the handlers of its worker or socket."""
    seconds, handlers = owner.settings.deadline(timeout), of or owner.handlers
    sieve = _Sieve(matches, handlers.changes.notify)
    result: list[T] = []

    def is_over() -> bool:
        # A tab that has crashed can still be closed.
        can_come = event == "close" and isinstance(owner, Tab) and owner.is_crashed
        return sieve.is_done() or bool(handlers.ended and not (sieve.trying or can_come))

    async def arrival() -> None:
        if not await handlers.changes.until(is_over, seconds):
            raise WaitTimeout(f"There was no {what} in {seconds:g} s.")
        if not sieve.is_done() and (ended := handlers.ended):
            raise anew(ended)

    async def wait() -> T:
        if result:
            return result[0]
        # The page that opened a popup may be gone by now, and that is fine.
        if not sieve.is_done():
            tab = owner if isinstance(owner, Tab) and not owner.session.ended else None
            async with step(tab, timeout, f"wait for a {what}") if tab else nullcontext():
                await arrival()
        if sieve.failure:
            raise sieve.failure
        if prepare:
            await prepare(sieve.found[0], seconds)
        result.append(sieve.found[0])
        return result[0]

    handlers.want(event)
    handlers.waits.on(event, sieve.hear)
    try:
        yield EventInfo(wait, sieve.is_done)
        await wait()
    finally:
        handlers.waits.off(event, sieve.hear)
        if sieve.trying:
            sieve.trying.cancel()
