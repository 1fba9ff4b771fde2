"""A set of tabs with cookies and storage of their own, as a profile has."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import (
    BrowserCrashed,
    CDPError,
    CommandError,
    SettingError,
    TargetClosedError,
    WaitTimeout,
)
from pytest_cdp.base.events import Changes
from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.network.routes import RouteHandler, Rule, without_rules
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.tab.storage import cookies as jar
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.downloads import download_folder
from pytest_cdp.tab.storage.cookies import Cookie
from pytest_cdp.tab.tab import Tab


class BrowserContext:
    def __init__(self, context: ContextState, recorder: Recorder) -> None:
        self._recorder = recorder
        self._context = context
        self._changes = Changes(context.browser.ensure_alive)
        self._closed = False
        # Every tab that we have had, by target id, and how setting it up went.
        self._pages: dict[str, Page] = {}
        self._started: dict[str, CDPError | None] = {}
        self._blank: tuple[Session, JSON] | None = None
        self._hidden: set[str] = set()
        self._copying: dict[Tab, list[Tab]] = {}
        self._popup_urls: dict[str, list[str]] = {}
        self._state_to_load = context.settings.storage_state
        context.browser.on("ended", self._changes.notify)

    @property
    def pages(self) -> list[Page]:
        """The open tabs, oldest first."""
        return [
            page
            for key, page in self._pages.items()
            if key in self._started and key not in self._hidden and not page.is_closed()
        ]

    @property
    def blocked_hosts(self) -> list[str]:
        """The hosts that pages asked for and the `allow_host` setting kept them from."""
        return sorted(self._context.blocked_hosts)

    async def new_page(self) -> Page:
        """The first one loads the `storage_state` setting, if there is one."""
        page = await self._open_page()
        path, self._state_to_load = self._state_to_load, None
        if path:
            await page.load_storage_state(path)
        return page

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
        cookies = await jar.read(self._context)
        listed = [urls] if isinstance(urls, str) else urls
        return [c for c in cookies if not listed or any(jar.is_sent_to(c, url) for url in listed)]

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Each has `name`, `value`, and `url` or `domain`."""
        where = "given to add_cookies"
        await jar.write(self._context, jar.checked(cookies, where), where)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        await jar.clear(self._context, {"name": name, "domain": domain, "path": path})

    async def route(
        self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None
    ) -> None:
        """As `page.route`, for every tab, popups from their first request on."""
        self._context.rules.append(Rule(url, handler, times))
        await self._change({})

    async def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None:
        self._context.rules = without_rules(self._context.rules, url, handler)
        await self._change({})

    async def set_offline(self, offline: bool) -> None:
        await self._change({"offline": offline})

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        await self._change({"extra_http_headers": headers})

    async def set_geolocation(self, geolocation: Mapping[str, float]) -> None:
        await self._change({"geolocation": geolocation})

    async def grant_permissions(
        self, permissions: Sequence[str], *, origin: str | None = None
    ) -> None:
        """By the names of the Permissions API, as `geolocation` or `clipboard-read`."""
        for name in [permissions] if isinstance(permissions, str) else permissions:
            grant: JSON = {"permission": {"name": name}, "setting": "granted"}
            try:
                await self._context.send(
                    "Browser.setPermission", grant | ({"origin": origin} if origin else {})
                )
            except CommandError as error:
                raise SettingError(f"Bad value {name!r} for permissions: {error}") from None

    async def clear_permissions(self) -> None:
        await self._context.send("Browser.resetPermissions")

    async def close(self) -> None:
        """Close its tabs and drop what it stored."""
        if self._context.context_id and not self._closed:
            self._closed = True
            await self._context.send("Target.disposeBrowserContext")
        for page in list(self._pages.values()):
            await page.close()

    async def _start(self) -> None:
        settings = self._context.settings
        downloads = {
            "behavior": "allowAndName",
            "downloadPath": str(download_folder(settings)),
            "eventsEnabled": True,
        }
        await self._context.send("Browser.setDownloadBehavior", downloads)
        await self.grant_permissions(settings.permissions)

    async def _change(self, values: JSON) -> None:
        if values and self._context.borrowed:
            raise CDPError("These tabs are not ours to change. Use browser.new_page().")
        self._context.settings = self._context.settings.updated(values)
        await asyncio.gather(*(page._tab.reconfigure() for page in self.pages))

    async def _open_page(self) -> Page:
        if self._closed:
            raise TargetClosedError("The context was closed.")
        blank, self._blank = self._blank, None
        if blank and await _is_well(blank[0]):
            await self._adopt(*blank)
            return await self._when_started(blank[1]["targetId"])
        made = await self._context.send("Target.createTarget", {"url": "about:blank"})
        return await self._when_started(made["targetId"])

    async def _when_started(self, target_id: str) -> Page:
        seconds = self._context.settings.launch_timeout
        if not await self._changes.until(lambda: target_id in self._started, seconds):
            why = self._context.browser.why_silent()
            raise WaitTimeout(f"The new tab was not ready in {seconds:g} s. {why}".strip())
        if error := self._started[target_id]:
            raise error
        return self._pages[target_id]

    @asynccontextmanager
    async def _hidden_tab(self, original: Tab) -> AsyncIterator[Tab]:
        """A tab that users do not see, with a copy of `original`'s sessionStorage if it may."""
        copies = self._copying[original] = []
        try:
            opened = await original.main.document.invoke("openCopy", [], userGesture=True)
            if opened.get("value"):
                await self._changes.until(lambda: copies, original.settings.launch_timeout)
        finally:
            del self._copying[original]
        page = await (self._when_started(copies[0].id) if copies else self._open_page())
        self._hidden.add(page._tab.id)
        try:
            yield page._tab
        finally:
            await page.close()

    async def _adopt(self, session: Session, info: JSON) -> None:
        """Take charge of a tab that has just appeared, and is waiting for us."""
        opener = self._pages.get(info.get("openerId", ""))
        tab = Tab(session, info["targetId"], self._context)
        page = self._pages[tab.id] = Page(tab, self, opener)
        if opener and (urls := self._popup_urls[opener._tab.id]):
            tab.opened_for = urls.pop(0) or "about:blank"
        if opener and opener._tab in self._copying:
            self._copying[opener._tab].append(tab)
            self._hidden.add(tab.id)
        self._popup_urls[tab.id] = []
        session.on("Page.windowOpen", lambda event: self._popup_urls[tab.id].append(event["url"]))

        def on_ended(reason: CDPError) -> None:
            if isinstance(reason, BrowserCrashed):
                tab.emit("crash", page)

        session.on("ended", on_ended)
        self._changes.notify()
        try:
            starting = [
                tab.start(),
                *([] if tab.id in self._hidden else [self._recorder.follow(tab)]),
            ]
            await asyncio.gather(*starting)
            self._started[tab.id] = None
        except CDPError as error:
            self._started[tab.id] = error
        self._changes.notify()
        if opener and tab.id not in self._hidden:
            opener._tab.emit("popup", page)

    def _forget(self, target_id: str, session_id: str) -> None:
        page = self._pages.get(target_id)
        if page and page._tab.session.id == session_id and not page.is_closed():
            page._tab.gone.set()
            page._tab.emit("close", page)

    async def _finish(self) -> None:
        """End the tasks of all tabs, and raise what a handler raised unseen."""
        for target_id, page in self._pages.items():
            self._forget(target_id, page._tab.session.id)
            await page._tab.handlers.background.cancel()
        for page in self._pages.values():
            page._tab.handlers.raise_kept()


async def _is_well(session: Session) -> bool:
    """A tab whose process has died says so at once, and would then answer nothing."""
    with suppress(CDPError), session.collecting("Inspector.targetCrashed") as crashes:
        await session.send("Inspector.enable")
        return not crashes
    return False
