"""Users' handlers. They may be plain or async, and what they raise reaches the test."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable, Callable
from typing import Any

from pytest_cdp.base.callbacks import Handler, settled
from pytest_cdp.base.errors import CDPError, TargetClosedError
from pytest_cdp.base.events import Background, Changes, Emitter


class Handlers:
    """Those of one tab, context, worker or socket, and the `expect_*` blocks that wait on it.

    What a handler raises is kept for the next step. A tab's steps also raise what the handlers
    of its context, the `outer` ones, have kept.
    """

    def __init__(self, events: tuple[str, ...], outer: "Handlers | None" = None) -> None:
        self._errors: list[BaseException] = []
        self._outer = outer
        self.background = Background(self._keep)
        self.waits = Emitter()
        self.changes = Changes(lambda: None)
        self.ended: CDPError | None = None
        """Why no more events will come."""
        self.on_interest: Callable[[str], object] = lambda _event: None
        """Told of each event that somebody starts to listen to, for those that cost something."""
        self._listed: dict[str, list[tuple[Handler[Any], bool]]] = {event: [] for event in events}

    @property
    def has_work(self) -> bool:
        return bool(self._errors) or self.background.is_busy

    @property
    def has_error(self) -> bool:
        return bool(self._errors or (self._outer and self._outer.has_error))

    def for_part(self, events: tuple[str, ...]) -> "Handlers":
        """For a worker or a socket. Their tasks and errors count as those of their owner."""
        part = Handlers(events)
        part._errors, part.background = self._errors, self.background
        return part

    def is_heard(self, event: str) -> bool:
        return bool(self._listed.get(event)) or self.waits.has(event)

    def want(self, event: str) -> None:
        self._of(event)
        self.on_interest(event)

    def end(self, reason: CDPError) -> None:
        self.ended = reason
        self.changes.notify()

    def add(self, event: str, handler: Handler[Any], *, once: bool = False) -> None:
        self.want(event)
        self._of(event).append((handler, once))

    def remove(self, event: str, handler: Handler[Any]) -> None:
        self._of(event)[:] = [each for each in self._of(event) if each[0] != handler]

    def take(self, event: str) -> list[Handler[Any]]:
        """The handlers for one occurrence of the event."""
        listed = self._of(event)
        handlers = [handler for handler, _ in listed]
        listed[:] = [(handler, once) for handler, once in listed if not once]
        return handlers

    def emit(self, event: str, payload: object) -> None:
        """Plain handlers run now, so that they see events in order."""
        self.waits.emit(event, payload)
        for handler in self.take(event):
            try:
                result = handler(payload)
            except BaseException as error:
                self._keep(error)
            else:
                if inspect.isawaitable(result):
                    self.background.start(self._finish(result))

    async def call(self, handler: Handler[Any], payload: object) -> bool:
        """Run one handler to its end; False if it raised."""

        async def run() -> None:
            await settled(handler(payload))

        return await self._finish(run())

    def raise_kept(self) -> None:
        if self._errors:
            raise self._errors.pop()
        if self._outer:
            self._outer.raise_kept()

    async def _finish(self, work: Awaitable[object]) -> bool:
        try:
            await work
        except TargetClosedError:
            return False
        # pytest.fail() raises what is no Exception.
        except BaseException as error:
            self._keep(error)
            return False
        return True

    def _keep(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt | SystemExit | GeneratorExit | CancelledError):
            raise error
        if not self._errors:
            error.add_note("This was raised in a handler given to on() or route().")
            self._errors.append(error)

    def _of(self, event: str) -> list[tuple[Handler[Any], bool]]:
        if event not in self._listed:
            raise ValueError(f"{event!r} is not an event. There are: {', '.join(self._listed)}.")
        return self._listed[event]
