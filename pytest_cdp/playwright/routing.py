"""Routes, which pages and contexts both have."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pytest_cdp.api.disposable import Disposable
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.base.files import StrPath
from pytest_cdp.network import routes as ours
from pytest_cdp.network.messages import exchange_of
from pytest_cdp.network.paused import OtherScheme
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.listening import Translating
from pytest_cdp.playwright.request_context import APIRequestContext
from pytest_cdp.playwright.timeouts import NO_LIMIT, Milliseconds, Timeouts
from pytest_cdp.playwright.translation import (
    Translation,
    call_with_what_it_takes,
    translated,
    untranslated,
)


class Route(Translation[ours.Route], of=ours.Route):
    @property
    def request(self) -> Any:
        return translated(self._engine.request)

    async def abort(self, error_code: str | None = None) -> None:
        await self._engine.abort(error_code or "failed")

    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        post_data: object = None,
    ) -> None:
        with _keeping_the_scheme():
            await self._engine.continue_(
                url=url, method=method, headers=headers, post_data=post_data
            )

    async def fallback(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        post_data: object = None,
    ) -> None:
        with _keeping_the_scheme():
            await self._engine.fallback(
                url=url, method=method, headers=headers, post_data=post_data
            )

    async def fetch(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        post_data: object = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
        timeout: Milliseconds | None = None,
    ) -> Any:
        owner = translated(exchange_of(self._engine.request).owner.public)
        timeouts: Timeouts = owner._timeouts  # noqa: SLF001
        response = await self._engine.fetch(
            url=url,
            method=method,
            headers=headers,
            post_data=post_data,
            max_redirects=max_redirects,
            max_retries=max_retries,
            timeout=timeouts.seconds(timeout),
        )
        return translated(response)

    async def fulfill(
        self,
        *,
        status: int | None = None,
        headers: dict[str, str] | None = None,
        body: str | bytes | None = None,
        json: object = None,
        path: StrPath | None = None,
        content_type: str | None = None,
        response: object = None,
    ) -> None:
        if body is not None and json is not None:
            raise Error("Can specify either body or json parameters")
        await self._engine.fulfill(
            **given(status=status, body=body),
            headers=headers,
            json=json,
            path=path,
            content_type=content_type,
            response=untranslated(response),
        )

    def __repr__(self) -> str:
        return f"<Route request={self.request!r}>"


@contextmanager
def _keeping_the_scheme() -> Iterator[None]:
    try:
        yield
    except OtherScheme as error:
        raise Error(f"New URL must have same protocol as overridden URL\n{error}") from None


@dataclass(frozen=True)
class _RouteHandler:
    """Equal to another for the same function, so that `unroute` finds it."""

    function: Callable[..., object]

    def __call__(self, route: ours.Route) -> object:
        return call_with_what_it_takes(self.function, translated(route), translated(route.request))


class Routing(Translation[Any]):
    """What pages and contexts have for taking over requests."""

    _timeouts: Timeouts

    @property
    def request(self) -> APIRequestContext:
        context: Routing = getattr(self, "context", self)
        return context._request

    async def route(self, url: UrlMatch, handler: Callback, *, times: int | None = None) -> Any:
        await self._engine.route(url, _RouteHandler(handler), times=times or None)
        return translated(Disposable(functools.partial(self.unroute, url, handler)))

    async def unroute(self, url: UrlMatch, handler: Callback | None = None) -> None:
        await self._engine.unroute(url, handler and _RouteHandler(handler))

    async def unroute_all(self, *, behavior: str | None = None) -> None:
        await self._engine.unroute_all(behavior=behavior or "default", timeout=NO_LIMIT)

    async def route_from_har(
        self,
        har: StrPath,
        *,
        url: UrlMatch | None = None,
        not_found: str | None = None,
        update: bool | None = None,
        update_content: str | None = None,
        update_mode: str | None = None,
    ) -> None:
        options = given(
            not_found=not_found,
            update=update,
            update_content=update_content,
            update_mode=update_mode,
        )
        await self._engine.route_from_har(har, url=url, **options)

    async def route_web_socket(self, url: UrlMatch, handler: Callback) -> None:
        await self._engine.route_web_socket(url, Translating("websocketroute", handler))

    @functools.cached_property
    def _request(self) -> APIRequestContext:
        return APIRequestContext(self._engine.request, self._timeouts)
