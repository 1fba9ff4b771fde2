"""Waiting for events."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from pytest_cdp.api.emitting import Emitting
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.base.callbacks import Predicate
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.tab import Tab


class Listening(Emitting):
    """The methods that pages, contexts, workers and WebSockets have for their events."""

    def __init__(self, handlers: Handlers, owner: Tab | ContextState) -> None:
        self._handlers = handlers
        self._owner = owner

    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        """Wait for such an event, from the start of the `with` block on."""
        what = f"{event} event"
        return expecting(self._owner, event, what, predicate, timeout, of=self._handlers)

    async def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
        async with self.expect_event(event, predicate, timeout=timeout) as info:
            return await info.value
