"""The server's one browser: opening and losing it, its current tab, and what was last shown."""

from collections.abc import Awaitable, Callable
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
from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.defaults import Defaults
from pytest_cdp.mcp_server.errors import NotOpen
from pytest_cdp.mcp_server.files import Files
from pytest_cdp.mcp_server.limits import Limits
from pytest_cdp.mcp_server.watch import Watch
from pytest_cdp.operations.result import aftermath

_LONGEST_URL = 300


class Workspace:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.limits = limits
        self.defaults = Defaults(settings, limits)
        self.files = Files(settings.output, limits)
        self.base_url = settings.base_url
        self.secrets = Secrets()
        self.watch = Watch()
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
        self._in_own_tabs = existing_tabs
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
                await page.close()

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

    async def find(self, ref: str | None, selector: str | None) -> Locator | None:
        page = await self.page()
        if ref is not None and selector is not None:
            raise ValueError("Give a ref or a selector, not both.")
        if selector is not None:
            return page.locator(selector)
        return None if ref is None else page.ref(ref)

    async def target(self, ref: str | None, selector: str | None) -> Locator:
        if (found := await self.find(ref, selector)) is None:
            raise ValueError("Give a ref from an outline, or a CSS selector.")
        return found

    async def act(
        self,
        target: Locator | None,
        act: Callable[[Locator], Awaitable[object]],
        timeout: float | None,
    ) -> JSON:
        """Act, settle, and tell what the page has become since it was last shown."""
        page = await self.page()
        before = self.watch.shown.get(page) or await page.outline()
        after = await page.act_on(target, act, timeout=self.seconds(timeout))
        if page.is_closed():
            return await self.show() if self.current else self.watch.news(self.context.pages)
        await self.allowed(page.url)
        self.watch.shown[page] = after
        return aftermath(before, after) | self.watch.news(self.context.pages)

    async def show(self) -> JSON:
        """The current tab's whole outline."""
        page = await self.page()
        self.watch.shown[page] = outline = await page.outline()
        return aftermath(None, outline) | self.watch.news(self.context.pages)
