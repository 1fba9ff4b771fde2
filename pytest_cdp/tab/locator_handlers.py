"""Handlers that clear away what a page shows at unforeseen moments, before an action needs it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pytest_cdp.base import clock
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.base.retry import NotYet
from pytest_cdp.tab.steps import apart_from_this_step

if TYPE_CHECKING:
    from pytest_cdp.tab.search import Search
    from pytest_cdp.tab.tab import Tab


@dataclass(eq=False)
class LocatorHandler:
    search: "Search"
    call: Callable[[], object]
    times: int | None
    """How many more times it may run."""
    waits_until_hidden: bool
    is_running: bool = False
    has_yet_to_hide: bool = False


async def clear_the_way(tab: "Tab", deadline: float) -> None:
    """Run each handler whose element is visible. As part of an attempt, it raises `NotYet`."""
    # A handler's own actions come through here too, and must not wait for it.
    if any(each.is_running for each in tab.locator_handlers):
        return
    for handler in list(tab.locator_handlers):
        if not handler.has_yet_to_hide and handler.times != 0 and await _shows(handler):
            await _run(tab, handler, deadline)
        if handler.has_yet_to_hide:
            await _ensure_hidden(handler, deadline)


async def _shows(handler: LocatorHandler) -> bool:
    with suppress(NotYet):
        element = await handler.search.present()
        return element is not None and not await element.why_hidden()
    return False


async def _run(tab: "Tab", handler: LocatorHandler, deadline: float) -> None:
    """A handler that is late goes on by itself, since a plain one cannot be interrupted."""
    ended = asyncio.Event()

    async def run() -> None:
        apart_from_this_step()
        try:
            await tab.handlers.call(lambda _: handler.call(), None)
        finally:
            handler.is_running = False
            ended.set()

    handler.is_running = True
    handler.times = handler.times and handler.times - 1
    tab.handlers.background.start(run())
    try:
        await asyncio.wait_for(ended.wait(), max(deadline - clock.now(), 0))
    except TimeoutError:
        late = f"The handler for {handler.search.description} has not returned"
        raise NotYet(late, WaitTimeout) from None
    tab.handlers.raise_kept()
    tab.session.ensure_alive()
    handler.has_yet_to_hide = handler.waits_until_hidden


async def _ensure_hidden(handler: LocatorHandler, deadline: float) -> None:
    shows = await _shows(handler)
    # The next action starts afresh, and so calls the handler again.
    handler.has_yet_to_hide = shows and clock.now() < deadline
    if shows:
        raise NotYet(
            "The locator handler has finished, waiting for "
            f"{handler.search.description} to be hidden"
        )
