"""Adding and removing listeners, for everything that has events."""

from typing import Any

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.tab.handlers import Handlers


class Emitting:
    """The methods that everything with events has."""

    _handlers: Handlers

    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
        self._handlers_of(event).add(event, handler)

    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
        self._handlers_of(event).add(event, handler, once=True)

    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
        self._handlers_of(event).remove(event, handler)

    def _handlers_of(self, event: str) -> Handlers:
        return self._handlers
