"""A browser context, as tests see it."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

from pytest_cdp.api.clock import Clock
from pytest_cdp.api.devtools import ContextTools
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.api.listening import Listening
from pytest_cdp.api.page import Page, when_ready
from pytest_cdp.api.routing import Routing
from pytest_cdp.api.scripting import Scripting
from pytest_cdp.api.worker import Worker, publish_workers
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base.callbacks import Predicate
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.diagnostics import ConsoleMessage
from pytest_cdp.tab.storage import cookies as jar
from pytest_cdp.tab.storage import state as storage
from pytest_cdp.tab.storage.cookies import Cookie
from pytest_cdp.tab.storage.state_file import write_state


class BrowserContext(ContextTools, Listening, Routing, Scripting, Wrapper[ContextState]):
    """A set of tabs with cookies and storage of their own, as a profile has.

    It comes from `browser.new_context()` or `page.context`.
    """

    _state: ContextState
    clock: Clock
    """Sets the date that its pages see, and runs their timers."""

    def __init__(self, state: ContextState) -> None:
        Listening.__init__(self, state.handlers, state)
        Wrapper.__init__(self, state)
        self._storage_to_load = state.settings.storage_state
        self.clock = Clock(state)
        publish_workers(state)

    @property
    def pages(self) -> list[Page]:
        """The open tabs, oldest first."""
        return [tab.public for tab in self._state.targets.tabs_of(self._state) if tab.is_announced]

    @property
    def service_workers(self) -> list[Worker]:
        """The service workers that its pages have registered."""
        return [worker.public for worker in self._state.service_workers]

    @property
    def blocked_hosts(self) -> list[str]:
        """The hosts that pages asked for, and that the `allow_host` setting kept them from."""
        return sorted(self._state.blocked_hosts)

    async def new_page(self, *, background: bool = False) -> Page:
        """Open a blank tab. The first one loads the `storage_state` setting, if that is set.

        One in the `background` does not become the active tab of its window.
        """
        page: Page = (await self._state.targets.open_tab(self._state, background=background)).public
        path, self._storage_to_load = self._storage_to_load, None
        if path:
            await page.load_storage_state(path)
        return page

    def expect_page(
        self, predicate: Predicate[Page] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Page]]:
        """Wait for a tab that the `with` block opens. It comes with its first document ready."""
        return expecting(self._state, "page", "new page", predicate, timeout, when_ready)

    def expect_console_message(
        self, predicate: Predicate[ConsoleMessage] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[ConsoleMessage]]:
        """Wait for a message that any of its tabs logs in the `with` block."""
        return expecting(self._state, "console", "console message", predicate, timeout)

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
        cookies = await jar.read(self._state)
        listed = [urls] if isinstance(urls, str) else urls
        return [c for c in cookies if not listed or any(jar.is_sent_to(c, url) for url in listed)]

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Set cookies. Each needs `name`, `value`, and `url` or `domain`.

        It may also have `path`, `expires`, `httpOnly`, `secure` and `sameSite`. One that Chromium
        does not keep raises `FileFormatError`.
        """
        where = "given to add_cookies"
        await jar.write(self._state, jar.checked(cookies, where), where)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """Remove the cookies that match all that is given; with nothing given, all of them."""
        await jar.clear(self._state, {"name": name, "domain": domain, "path": path})

    async def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool = False, timeout: float | None = None
    ) -> JSON:
        """Every cookie, and the `localStorage` of every origin that a tab has shown.

        It is also saved if `path` is given. With `indexed_db`, it has IndexedDB too.
        """
        seconds = self._state.settings.deadline(timeout)
        saved = await storage.capture_context(self._state, seconds, indexed_db=indexed_db)
        if path is not None:
            write_state(path, saved)
        return saved

    async def set_storage_state(
        self, storage_state: StrPath | Mapping[str, Any], *, timeout: float | None = None
    ) -> None:
        """Replace the cookies, `localStorage` and IndexedDB with those of a saved state."""
        seconds = self._state.settings.deadline(timeout)
        await storage.replace_in_context(self._state, storage_state, seconds)

    async def set_http_credentials(self, http_credentials: Mapping[str, str] | None) -> None:
        """Answer HTTP authentication with this `username` and `password`, or with none."""
        await self._change({"http_credentials": http_credentials})

    async def set_offline(self, offline: bool) -> None:
        """Make every request fail, as with no network, or end that."""
        await self._change({"offline": offline})

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """Send these headers with every request, in place of the earlier extra ones."""
        await self._change({"extra_http_headers": headers})

    async def set_geolocation(self, geolocation: Mapping[str, float] | None) -> None:
        """Set `latitude`, `longitude` and optionally `accuracy`, in metres.

        A page needs the `geolocation` permission to ask for them. None makes them unavailable.
        """
        await self._change({"geolocation": geolocation})

    async def grant_permissions(
        self, permissions: Sequence[str], *, origin: str | None = None
    ) -> None:
        """Grant permissions to one origin or to all, by their names in the Permissions API."""
        names = [permissions] if isinstance(permissions, str) else permissions
        await self._state.grant_permissions(names, origin)

    async def clear_permissions(self) -> None:
        """Take back all permissions that were granted."""
        await self._state.clear_permissions()

    def is_closed(self) -> bool:
        """Whether it has been closed, by itself or with its browser."""
        return self._state.closed or bool(self._state.handlers.ended)

    async def close(self, *, reason: str | None = None) -> None:
        """Close its tabs, and drop what they stored. Calls that this ends name the `reason`."""
        await self._state.targets.close_context(self._state, reason)

    async def _change(self, settings: JSON) -> None:
        await self._state.targets.change_context(self._state, settings)
