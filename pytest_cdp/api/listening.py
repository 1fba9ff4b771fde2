"""Events, for everything that has them."""

from typing import Any

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.tab.handlers import Handlers


class Listening:
    """The methods that pages and contexts have for their events."""

    def __init__(self, handlers: Handlers) -> None:
        self._handlers = handlers

    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        The events are `close`, `console`, `crash`, `dialog`, `download`, `pageerror`, `popup`,
        `request`, `requestfailed`, `requestfinished` and `response`.
        """
        self._handlers.add(event, handler)

    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
        self._handlers.add(event, handler, once=True)

    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
        self._handlers.remove(event, handler)
