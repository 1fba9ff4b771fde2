"""Routes, which pages and contexts both have."""

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.network.routes import Route, Rule, without_rules
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab


class Routing:
    """The methods that `Page` and `BrowserContext` have for taking over requests.

    A context's routes hold for each of its tabs, and for a popup from its first request on.
    """

    _state: Tab | ContextState

    async def route(
        self, url: UrlMatch, handler: Handler[Route], *, times: int | None = None
    ) -> None:
        """Have `handler` abort, change or fulfil the requests that match, at most `times` times.

        The newest route that matches gets the request. While there is a route, the cache and
        service workers are bypassed.
        """
        await self._set_rules([*self._state.rules, Rule(url, handler, times)])

    async def unroute(self, url: UrlMatch, handler: Handler[Route] | None = None) -> None:
        """Remove the routes for this URL match, or only the one with this handler."""
        await self._set_rules(without_rules(self._state.rules, url, handler))

    async def _set_rules(self, rules: list[Rule]) -> None:
        owner = self._state
        owner.rules = rules
        if isinstance(owner, Tab):
            async with step(owner):
                await owner.reconfigure()
        else:
            await owner.targets.change_context(owner, {})
