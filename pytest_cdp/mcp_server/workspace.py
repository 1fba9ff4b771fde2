"""The server's one browser: opening and losing it, its current tab, and what was last shown."""

from collections.abc import Awaitable
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from pytest_cdp.api.browser import Browser
from pytest_cdp.api.context import BrowserContext
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.opening import open_browser
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import BrowserCrashed
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.defaults import Defaults
from pytest_cdp.mcp_server.errors import NotOpen
from pytest_cdp.mcp_server.files import Files
from pytest_cdp.mcp_server.limits import Limits
from pytest_cdp.network.routes import RouteHandler
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.operations.operator import Operator
from pytest_cdp.operations.watch import Closed, Watch
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download

_LONGEST_URL = 300


class Workspace:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.limits = limits
        self.defaults = Defaults(settings, limits)
        self.files = Files(settings.output, limits)
        self.base_url = settings.base_url
        self.secrets = Secrets()
        self.watch = Watch()
        self.routes: list[tuple[UrlMatch, RouteHandler]] = []
        self._browser: Browser | None = None
        self._in_own_tabs = False
        self._page: Page | None = None
        self._closing = AsyncExitStack()
        self._guards_files = False

    @property
    def is_open(self) -> bool:
        return self._browser is not None and self._browser.is_connected()

    @property
    def has_crashed(self) -> bool:
        return self._browser is not None and not self._browser.is_connected()

    @property
    def state(self) -> JSON:
        page = self.current if self.is_open else None
        return {
            "open": self.is_open,
            "url": page and shorten(self.secrets.scrub(page.url), _LONGEST_URL),
        }

    @property
    def browser(self) -> Browser:
        if self.has_crashed:
            raise BrowserCrashed("The browser crashed, was killed or cut the connection.")
        if self._browser is None:
            raise NotOpen("No browser is open. Call browser_open or browser_navigate.")
        return self._browser

    @property
    def context(self) -> BrowserContext:
        return self.browser.default_context if self._in_own_tabs else self.browser.contexts[0]

    @property
    def current(self) -> Page | None:
        """When its tab has closed, the newest one takes its place."""
        if self._page is None or self._page.is_closed():
            self._page = next(reversed(self.context.pages), None)
        return self._page

    def select(self, page: Page) -> None:
        self._page = page

    async def open(self, settings: Settings, existing_tabs: bool = False) -> None:
        await self.close()
        own = replace(settings, output=self.files.new("browser"))
        opening = open_browser(own, existing_tabs=existing_tabs)
        browser = self._browser = await self._closing.enter_async_context(opening)
        # A password that an earlier browser was given can come back in a saved state.
        for password, public in self.secrets.known.items():
            browser.secrets.add(password, public=public)
        self.secrets, self.watch, self._guards_files = browser.secrets, Watch(), False
        self._in_own_tabs, self.routes = existing_tabs, []
        try:
            await self.tab_to_leave()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> list[Path]:
        """Gives what the browser recorded."""
        browser, self._browser, self._page = self._browser, None, None
        await self._closing.aclose()
        return [self.files.note(path) for path in browser.files] if browser else []

    async def clear_wreck(self) -> None:
        """After a crash has been reported: drop the dead browser, or else its dead tabs."""
        if self.has_crashed:
            await self.close()
        elif self.is_open:
            for page in self.watch.crashed:
                await self.watch.close(page)

    async def tab_to_leave(self) -> Page:
        """A tab to navigate in, whatever it shows. One is opened if need be."""
        if self._browser is None:
            await self.open(self.defaults.settings({}))
        page = self.current or await self.new_tab()
        self.follow_tabs()
        return page

    async def new_tab(self) -> Page:
        self._page = await self.context.new_page()
        self.follow_tabs()
        return self._page

    def follow_tabs(self) -> None:
        for page in self.context.pages:
            self.watch.follow(page)

    async def page(self) -> Page:
        """The current tab, unless it shows what may not be seen."""
        if (page := self.current) is None:
            raise NotOpen("The browser has no tab. Call browser_navigate.")
        self.follow_tabs()
        await self.allowed(page.url)
        return page

    async def allowed(self, url: str) -> str:
        """A page from a file can load other files, so from then on those loads are checked too.

        Not before: interception slows every request, and turns the cache off.
        """
        checked = self.limits.url(url)
        if checked.startswith("file:") and not self._guards_files:
            await self.context.route(
                self.limits.forbids_file, lambda route: route.abort("accessdenied")
            )
            self._guards_files = True
        return checked

    def seconds(self, timeout: float | None) -> float:
        return self.defaults.timeout if timeout is None else timeout

    async def operator(self, timeout: float | None = None, *, force: bool = False) -> Operator:
        return replace(self.operator_of(await self.page(), timeout), force=force)

    def operator_of(self, page: Page, timeout: float | None) -> Operator:
        return Operator(page, self.watch, self.secrets, self.seconds(timeout), timeout)

    async def after(self, operator: Operator, acting: Awaitable[JSON]) -> JSON:
        """An action's result, unless it led where the client may not look, and the news."""
        result = await acting
        if operator.page.is_closed():
            return await self.show() if self.current else self._news()
        await self.allowed(operator.page.url)
        return result | self._news()

    async def show(self, timeout: float | None = None) -> JSON:
        """The current tab's whole outline."""
        return await (await self.operator(timeout)).show() | self._news()

    def _news(self) -> JSON:
        events, tabs = [], self.context.pages
        for event in self.watch.take_news():
            if isinstance(event, Dialog):
                events.append(f"dialog {event}")
            elif isinstance(event, Download):
                name = quote(shorten(event.suggested_filename))
                events.append(f"download {name}: see browser_downloads")
            elif isinstance(event, Closed):
                url = shorten(self.secrets.scrub(event.page.url), _LONGEST_URL)
                events.append(f"tab closed itself: {url}")
            elif event in tabs:
                events.append(f"tab {tabs.index(event)} opened: see browser_tabs")
        return {"events": events} if events else {}


def required(target: Locator | None) -> Locator:
    if target is None:
        raise ValueError("Give a ref from an outline, or a CSS selector.")
    return target
