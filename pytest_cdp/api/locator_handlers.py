"""What a page has for all of its locators: handlers for overlays, and highlights."""

from pytest_cdp.api.finders import search_of
from pytest_cdp.api.locator import Locator, hide_highlights
from pytest_cdp.base.callbacks import Handler
from pytest_cdp.tab.locator_handlers import LocatorHandler
from pytest_cdp.tab.tab import Tab


class LocatorHandlers:
    _tab: Tab

    async def add_locator_handler(
        self,
        locator: Locator,
        handler: Handler[Locator],
        *,
        no_wait_after: bool = False,
        times: int | None = None,
    ) -> None:
        """Whenever an action, a wait or an assertion finds `locator` visible, call `handler` first.

        The handler gets the locator, and is to make it go away, which is waited for unless
        `no_wait_after` is set. `times` limits how often it is called.
        """
        search = search_of(locator)
        if search.tab is not self._tab:
            raise ValueError(f"{locator!r} belongs to another page.")
        if times is not None and times < 0:
            raise ValueError(f"times is {times}; give 0 or more.")
        added = LocatorHandler(search, lambda: handler(locator), times, not no_wait_after)
        self._tab.locator_handlers.append(added)

    async def remove_locator_handler(self, locator: Locator) -> None:
        """Remove the handlers of this locator, or of one that was written the same way."""
        search, handlers = search_of(locator), self._tab.locator_handlers
        handlers[:] = [
            each
            for each in handlers
            if (each.search.top, each.search.steps) != (search.top, search.steps)
        ]

    async def hide_highlight(self) -> None:
        """Take away all tints of `Locator.highlight`."""
        await hide_highlights(self._tab)
