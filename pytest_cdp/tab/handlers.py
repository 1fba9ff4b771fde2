"""Users' handlers. They may be plain or async, and what they raise reaches the test."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable
from typing import Any

from pytest_cdp.base.callbacks import Handler, settled
from pytest_cdp.base.errors import TargetClosedError
from pytest_cdp.base.events import Background


class Handlers:
    def __init__(self, events: tuple[str, ...]) -> None:
        self._errors: list[BaseException] = []
        self.background = Background(self._keep)
        self._listed: dict[str, list[tuple[Handler[Any], bool]]] = {event: [] for event in events}

    def add(self, event: str, handler: Handler[Any], *, once: bool = False) -> None:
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
