"""Routes, which pages and contexts both have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pytest_cdp.base.callbacks import Callback
from pytest_cdp.network import routes as ours
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.translation import Translation, call_with_what_it_takes, translated


class Route(Translation[ours.Route], of=ours.Route):
    @property
    def request(self) -> Any:
        return translated(self._engine.request)

    async def abort(self, error_code: str | None = None) -> None:
        await self._engine.abort(error_code or "failed")

    async def continue_(self, **changes: Any) -> None:
        await self._engine.continue_(**changes)

    async def fulfill(self, **answer: Any) -> None:
        await self._engine.fulfill(**answer)


@dataclass(frozen=True)
class _RouteHandler:
    """Equal to another for the same function, so that `unroute` finds it."""

    function: Callable[..., object]

    def __call__(self, route: ours.Route) -> object:
        return call_with_what_it_takes(self.function, translated(route), translated(route.request))


class Routing(Translation[Any]):
    """What pages and contexts have for taking over requests."""

    async def route(self, url: UrlMatch, handler: Callback, *, times: int | None = None) -> None:
        await self._engine.route(url, _RouteHandler(handler), times=times)

    async def unroute(self, url: UrlMatch, handler: Callback | None = None) -> None:
        await self._engine.unroute(url, handler and _RouteHandler(handler))
