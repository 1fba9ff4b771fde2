"""Waiting for events."""

from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

from pytest_cdp.api.emitting import Emitting
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.callbacks import Predicate
from pytest_cdp.base.errors import CDPError
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.tab import Tab

_SECONDS_TO_PARSE = 0.25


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
        is_of_a_tab = self._owner.as_playwright and event in ("page", "popup")
        prepare = _let_it_parse if is_of_a_tab else None
        return expecting(self._owner, event, what, predicate, timeout, prepare, of=self._handlers)

    async def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
        async with self.expect_event(event, predicate, timeout=timeout) as info:
            return await info.value


async def _let_it_parse(page: Wrapper[Tab], _seconds: float) -> None:
    """Playwright gives a new tab at its commit, but so late that suites count on its body."""
    tab = state_of(page)
    with suppress(CDPError):
        await tab.changes.until(
            lambda: "domcontentloaded" in tab.main.document.reached or tab.dialogs.seen,
            _SECONDS_TO_PARSE,
        )
