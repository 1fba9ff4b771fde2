"""A browser context."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

from pytest_cdp.api import context as ours
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.base.errors import BrowserCrashed, TargetClosedError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.text import TextMatch
from pytest_cdp.playwright.context_options import checked_headers, checked_place
from pytest_cdp.playwright.devtools import ContextTools
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.listening import Expecting, Listening
from pytest_cdp.playwright.routing import Routing
from pytest_cdp.playwright.scripting import Scripting
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts
from pytest_cdp.playwright.translation import translated
from pytest_cdp.tab.storage.cookies import Cookie


class BrowserContext(ContextTools, Listening, Routing, Scripting, of=ours.BrowserContext):
    _engine: ours.BrowserContext
    _owned = False
    """It was made by `browser.new_page()`, for that one page."""
    _after_close: Callable[[], Awaitable[object]] | None = None

    def __init__(self, engine: ours.BrowserContext) -> None:
        super().__init__(engine)
        self._timeouts = Timeouts()
        self._strict_selectors = False

    async def new_page(self, *, background: bool | None = None) -> Any:
        if self._owned:
            raise Error("Please use browser.new_context()")
        return translated(await self._engine.new_page(background=bool(background)))

    def expect_console_message(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("console", predicate, timeout)

    def expect_page(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("page", predicate, timeout)

    @property
    def clock(self) -> Any:
        return translated(self._engine.clock)

    @property
    def pages(self) -> Any:
        return translated(self._engine.pages)

    @property
    def service_workers(self) -> Any:
        return translated(self._engine.service_workers)

    @property
    def background_pages(self) -> list[Any]:
        """Chromium has had none since it dropped version 2 of the extension manifest."""
        return []

    def set_default_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.default = timeout

    def set_default_navigation_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.for_navigation = timeout

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        return await self._engine.cookies(urls)

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        await self._engine.add_cookies([_placed(cookie) for cookie in cookies])

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        await self._engine.clear_cookies(name=name, domain=domain, path=path)

    async def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool | None = None
    ) -> dict[str, Any]:
        return await self._engine.storage_state(path=path, indexed_db=bool(indexed_db))

    async def set_storage_state(self, storage_state: StrPath | Mapping[str, Any]) -> None:
        if isinstance(storage_state, Mapping):
            cookies = [_placed(cookie) for cookie in storage_state.get("cookies") or ()]
            storage_state = {"cookies": cookies, "origins": storage_state.get("origins") or []}
        await self._engine.set_storage_state(storage_state)

    async def grant_permissions(
        self, permissions: Sequence[str], *, origin: str | None = None
    ) -> None:
        await self._engine.grant_permissions(permissions, origin=origin)

    async def clear_permissions(self) -> None:
        await self._engine.clear_permissions()

    async def set_geolocation(self, geolocation: Mapping[str, float] | None = None) -> None:
        await self._engine.set_geolocation(geolocation and checked_place(geolocation))

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        await self._engine.set_extra_http_headers(checked_headers(headers))

    async def set_http_credentials(self, http_credentials: Mapping[str, str] | None = None) -> None:
        await self._engine.set_http_credentials(http_credentials)

    async def set_offline(self, offline: bool) -> None:
        await self._engine.set_offline(offline)

    def is_closed(self) -> bool:
        return self._engine.is_closed()

    async def close(self, *, reason: str | None = None) -> None:
        try:
            # To close what has gone with its browser is no error.
            with suppress(TargetClosedError, BrowserCrashed):
                await self._engine.close(reason=reason)
        finally:
            if self._after_close:
                await self._after_close()

    def __repr__(self) -> str:
        return f"<BrowserContext browser={self.browser}>"

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_failure: object) -> None:
        await self.close()


def _placed(cookie: Mapping[str, Any]) -> Mapping[str, Any]:
    """Playwright gives a cookie with a `url` that URL's folder as its path."""
    url, name = cookie.get("url"), cookie.get("name")
    if not url:
        if not (cookie.get("domain") and cookie.get("path")):
            raise Error("Cookie should have a url or a domain/path pair")
        return cookie
    if other := next((key for key in ("domain", "path") if cookie.get(key)), None):
        raise Error(f"Cookie should have either url or {other}")
    if url == "about:blank" or url.startswith("data:"):
        kind = "Blank" if url == "about:blank" else "Data URL"
        raise Error(f'{kind} page can not have cookie "{name}"')
    parts = urlsplit(url)
    folder = parts.path.rpartition("/")[0] or "/"
    return {**cookie, "path": folder, "secure": parts.scheme == "https"}
