"""`async with page.expect_...() as info`: subscribe, let the block act, then wait."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from pytest_cdp.base import clock
from pytest_cdp.base.callbacks import settled
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")


class EventInfo(Generic[T]):
    """What `async with page.expect_...() as info` gives. The block's end waits for the event."""

    def __init__(self, wait: Callable[[], Awaitable[T]]) -> None:
        self._wait = wait

    @property
    def value(self) -> Awaitable[T]:
        """The event's popup, download, request or response: `await info.value`."""
        return self._wait()


@asynccontextmanager
async def expecting(
    tab: Tab,
    event: str,
    what: str,
    matches: Callable[[T], object] | None,
    timeout: float | None,
    prepare: Callable[[T, float], Awaitable[None]] | None = None,
) -> AsyncIterator[EventInfo[T]]:
    tab.settings.deadline(timeout)
    found: list[T] = []
    result: list[T] = []

    async def has_arrived() -> bool:
        while heard and not found:
            payload = heard.pop(0)
            if matches is None or await settled(matches(payload)):
                found.append(payload)
        return bool(found)

    async def wait() -> T:
        if result:
            return result[0]
        seconds = tab.settings.deadline(timeout)
        # The page that opened a popup may be gone by now, and that is fine.
        deadline = clock.now() + seconds
        if not await has_arrived():
            async with step(tab, timeout, f"wait for a {what}"):
                while not await has_arrived():
                    left = deadline - clock.now()
                    if left <= 0 or not await tab.changes.until(lambda: heard, left):
                        raise WaitTimeout(f"There was no {what} in {seconds:g} s.")
        if prepare:
            await prepare(found[0], seconds)
        result.append(found[0])
        return found[0]

    with tab.events.collecting(event) as heard:
        yield EventInfo(wait)
        await wait()
