"""Events, for everything that has them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

from pytest_cdp.api import expecting as ours
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.playwright.console import WebError, as_error
from pytest_cdp.playwright.errors import TimeoutError
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts
from pytest_cdp.playwright.translation import (
    Translation,
    call_with_what_it_takes,
    raising_as,
    translated,
)

# Our API gives both of these events the same object, and Playwright does not.
_PAYLOADS: dict[str, Callable[[Any], Any]] = {"pageerror": as_error, "weberror": WebError}


def _payload(event: str, value: object) -> Any:
    return _PAYLOADS.get(event, translated)(value)


@dataclass(frozen=True)
class Translating:
    """A user's function, called with the dialect's objects. Equal for the same function."""

    event: str
    function: Callable[..., object]

    def __call__(self, payload: object) -> object:
        return call_with_what_it_takes(self.function, _payload(self.event, payload))


class EventInfo(Translation[ours.EventInfo[Any]]):
    """What `with page.expect_...() as info` gives."""

    def __init__(self, engine: ours.EventInfo[Any], event: str, late: str) -> None:
        super().__init__(engine)
        self._event = event
        self._late = late

    @property
    def value(self) -> Awaitable[Any]:
        return self._value()

    def is_done(self) -> bool:
        return self._engine.is_done()

    async def _value(self) -> Any:
        with _failing_as(self._late):
            return _payload(self._event, await self._engine.value)


Expecting = AbstractAsyncContextManager[EventInfo]


@contextmanager
def _failing_as(late: str) -> Iterator[None]:
    with raising_as(None):
        try:
            yield
        except WaitTimeout as error:
            raise TimeoutError(f"{late}\n{error}") from None


@asynccontextmanager
async def expected(
    manager: AbstractAsyncContextManager[ours.EventInfo[Any]],
    event: str,
    seconds: float,
) -> AsyncIterator[EventInfo]:
    """One of our `expect_*` blocks, with Playwright's errors. The block's own are left alone."""
    late = f'Timeout {seconds * 1000:.10g}ms exceeded while waiting for event "{event}"'
    with raising_as(None):
        info = await manager.__aenter__()
    try:
        yield EventInfo(info, event, late)
    except BaseException as error:
        await manager.__aexit__(type(error), error, error.__traceback__)
        raise
    with _failing_as(late):
        await manager.__aexit__(None, None, None)


class Emitting(Translation[Any]):
    """What everything with events has."""

    def on(self, event: str, f: Callback) -> None:
        self._listen(self._engine.on, event, f)

    def once(self, event: str, f: Callback) -> None:
        self._listen(self._engine.once, event, f)

    def remove_listener(self, event: str, f: Callback) -> None:
        self._engine.remove_listener(event, Translating(event, f))

    def _listen(self, add: Callable[[str, Translating], None], event: str, f: Callback) -> None:
        # A function that is added twice is still called once.
        self._engine.remove_listener(event, Translating(event, f))
        add(event, Translating(event, f))


class Listening(Emitting):
    """What pages, contexts, workers and WebSockets have for their events."""

    _timeouts: Timeouts

    def expect_event(
        self, event: str, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect(event, predicate, timeout)

    async def wait_for_event(
        self, event: str, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Any:
        async with self._expect(event, predicate, timeout) as info:
            return await info.value

    def _expect(
        self, event: str, predicate: Callback | None, timeout: Milliseconds | None
    ) -> Expecting:
        seconds = self._timeouts.seconds(timeout)
        matches = predicate and Translating(event, predicate)
        manager = self._engine.expect_event(event, matches, timeout=seconds)
        return expected(manager, event, seconds)
