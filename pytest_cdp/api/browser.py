"""A browser, and the handing out of its tabs and downloads to contexts."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pytest_cdp.api.context import BrowserContext
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import CDPError, SettingError
from pytest_cdp.base.events import Background
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import OPTIONS, Settings
from pytest_cdp.cdp.connection import JSON, Connection, Session
from pytest_cdp.dom.refs import Refs
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.launcher.flags import proxy_rules
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.downloads import Transfer
from pytest_cdp.tab.journal import Journal

logger = logging.getLogger("pytest_cdp")

_SECONDS_TO_LEAVE = 3


class Blank(NamedTuple):
    """A tab that was opened ahead, for the first `new_page()`."""

    id: str
    context_id: str | None


def context_options(own: Settings, of_browser: Settings) -> JSON:
    if rules := proxy_rules(own):
        return {"proxyServer": rules[0], "proxyBypassList": rules[1]}
    return {"proxyServer": "direct://"} if proxy_rules(of_browser) else {}


class Browser:
    """From `launch()`, `connect()` or the `cdp_browser` fixture."""

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        process: ChromiumProcess | None,
        *,
        guest: bool,
    ) -> None:
        """A `guest` works in contexts of its own, in a browser that goes on afterwards."""
        address = urlsplit(process.endpoint if process else settings.endpoint or "")
        secure = address.scheme in ("https", "wss")
        self.endpoint: str = f"{'https' if secure else 'http'}://{address.netloc}"
        self.port: int = address.port or (443 if secure else 80)
        self.pid: int | None = process.pid if process else None
        """None for a browser that we attached to, as is `launcher`."""
        self.launcher: str | None = process.launcher if process else None
        self.version: str = ""
        self._connection = connection
        self._root = connection.root
        self._settings = settings
        self._process = process
        self._guest = guest
        self._left_nothing = False
        self._refs = Refs()
        self._journal = Journal()
        self._recorder = Recorder(settings, self._journal)
        self._background = Background(lambda error: logger.error("Lost a tab", exc_info=error))
        self._contexts: list[BrowserContext] = []
        self._default: BrowserContext | None = None
        self._default_id: str | None = None
        self._blank_id: str | None = None
        self._only_tabs: Collection[str] | None = None
        self._transfers: dict[str, Transfer] = {}
        self._root.on("Target.attachedToTarget", self._on_attached)
        self._root.on("Target.detachedFromTarget", self._on_detached)
        self._root.on("Browser.downloadWillBegin", self._on_download)
        self._root.on("Browser.downloadProgress", self._on_download_progress)
        self._root.on("ended", self._on_ended)

    @property
    def contexts(self) -> list[BrowserContext]:
        """The open ones. `new_page()` uses the first."""
        return [context for context in self._contexts if not context._closed]

    @property
    def pages(self) -> list[Page]:
        return [page for context in self._contexts for page in context.pages]

    @property
    def files(self) -> list[Path]:
        """Observations so far; once it is closed, also its trace, videos, HAR and screenshots."""
        return self._recorder.files

    @property
    def notices(self) -> list[str]:
        """What a user should hear of: a port that was taken, hosts that were blocked."""
        hosts = sorted({host for context in self._contexts for host in context.blocked_hosts})
        started = [self._process.notice] if self._process and self._process.notice else []
        return (
            started
            + self._recorder.problems
            + [f"blocked {host}, which --cdp-allow-host does not list" for host in hosts]
        )

    @property
    def default_context(self) -> BrowserContext:
        """The one of its profile, whose tabs outlast a `connect()` with `existing_tabs`."""
        if self._default is None:
            raise CDPError(
                "The browser's own tabs are not ours. Connect with existing_tabs=True, or "
                "give this test a process with @pytest.mark.cdp(isolation='process')."
            )
        return self._default

    @property
    def refs(self) -> Refs:
        """The table behind `#ref=`, for a program that carries it between connections."""
        return self._refs

    @property
    def secrets(self) -> Secrets:
        """The passwords that were typed, for a program that writes what pages say."""
        return self._journal.secrets

    def is_connected(self) -> bool:
        return not self._root.ended

    async def new_page(self) -> Page:
        """A tab that shares cookies with the others from here; see `new_context()`."""
        return await self._contexts[0].new_page()

    async def new_context(self, **settings: Any) -> BrowserContext:
        """Tabs with cookies and storage of their own. Settings not given are the browser's."""
        for name in settings:
            if name in OPTIONS and OPTIONS[name].scope != "context":
                raise SettingError(f"{name} is a setting of the whole browser, not of a context.")
        own = self._settings.updated(settings)
        options = context_options(own, self._settings) | {"disposeOnDetach": True}
        made = await self._root.send("Target.createBrowserContext", options)
        context = self._add_context(own, made["browserContextId"])
        await context._start()
        return context

    async def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """A DevTools command to the browser."""
        return await self._root.send(method, params, timeout=self._settings.deadline(timeout))

    def __repr__(self) -> str:
        return f"<Browser {self.endpoint}>"

    def _add_context(self, settings: Settings, context_id: str | None) -> BrowserContext:
        borrowed = context_id is None and self._guest
        context = ContextState(
            self._root, self._refs, self._journal, settings, context_id, borrowed
        )
        self._contexts.append(BrowserContext(context, self._recorder))
        return self._contexts[-1]

    async def _start(self, existing_tabs: bool | Collection[str], blank: Blank | None) -> None:
        self._blank_id = blank.id if blank else None
        self._only_tabs = None if isinstance(existing_tabs, bool) else existing_tabs
        version = self._root.send("Browser.getVersion")
        starting = []
        if blank and blank.context_id:
            starting.append(self._add_context(self._settings, blank.context_id)._start())
        # Whoever names tabs wants just those, and a context of our own would only cost time.
        elif self._guest and isinstance(existing_tabs, bool):
            await self.new_context()
        if not self._guest or existing_tabs is not False:
            self._default = self._add_context(self._settings, None)
        if not self._guest:
            starting.append(self._contexts[0]._start())
        # A tab waits for us at its start, or its first dialog could never be answered.
        wait = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
        attaching = self._root.send("Target.setAutoAttach", wait | {"filter": [{"type": "page"}]})
        await asyncio.gather(attaching, *starting)
        await self._background.finish()
        self._only_tabs = None
        self.version = (await version)["product"].rpartition("/")[2]

    async def _leave(self) -> None:
        """Give up what is ours in the browser, and hang up."""
        try:
            await self._recorder.finish()
            with suppress(CDPError):
                for context in self.contexts if self._guest else []:
                    if context_id := context._context.context_id:
                        await self._root.send(
                            "Target.disposeBrowserContext",
                            {"browserContextId": context_id},
                            timeout=_SECONDS_TO_LEAVE,
                        )
                if self._process and self._settings.user_data_dir:
                    await self._root.send("Browser.close", timeout=_SECONDS_TO_LEAVE)
                self._left_nothing = self.is_connected()
        finally:
            await self._hang_up()
        for context in self._contexts:
            await context._finish()

    async def _hang_up(self) -> None:
        await self._connection.close()
        await self._background.cancel()

    def _on_attached(self, event: JSON) -> None:
        info = event["targetInfo"]
        if info["targetId"] == self._blank_id:
            self._blank_id = None
            self._contexts[0]._blank = self._root.child(event["sessionId"]), info
        # A second session to one of our tabs is the user's own, made through send().
        elif not any(info["targetId"] in context._pages for context in self._contexts):
            self._background.start(self._adopt(self._root.child(event["sessionId"]), info))

    async def _adopt(self, session: Session, info: JSON) -> None:
        context = await self._owner(info.get("browserContextId"))
        wanted = self._only_tabs is None or info["targetId"] in self._only_tabs
        if context and wanted and info["type"] == "page" and not info.get("subtype"):
            await context._adopt(session, info)
        else:
            session.post("Runtime.runIfWaitingForDebugger")
            self._root.post("Target.detachFromTarget", {"sessionId": session.id})

    async def _owner(self, context_id: str | None) -> BrowserContext | None:
        """None for a context of another client's."""
        for context in self._contexts:
            if context._context.context_id == context_id:
                return context
        if self._default and self._default_id is None:
            made = (await self._root.send("Target.getBrowserContexts"))["browserContextIds"]
            self._default_id = self._default_id if context_id in made else context_id
        return self._default if context_id == self._default_id else None

    def _on_detached(self, event: JSON) -> None:
        for context in self._contexts:
            context._forget(event.get("targetId", ""), event["sessionId"])

    def _on_download(self, event: JSON) -> None:
        pages = (page for context in self._contexts for page in context._pages.values())
        page = next((each for each in pages if each._tab.frames.get(event["frameId"])), None)
        if page is None or event["guid"] in self._transfers:
            return
        transfer = self._transfers[event["guid"]] = Transfer(event, page._tab.settings)
        # A link with target=_blank opens a tab only to download; the click was in its opener.
        opener = page.opener if page.url == "about:blank" else None
        for each in filter(None, (page, opener)):
            each._tab.downloads.append(transfer.download)
            each._tab.emit("download", transfer.download)

    def _on_download_progress(self, event: JSON) -> None:
        if event["state"] != "inProgress" and (
            transfer := self._transfers.pop(event["guid"], None)
        ):
            completed = event["state"] == "completed"
            cause = f"it was cut off, or {transfer.file.parent} cannot be written (--cdp-output)"
            transfer.finish(None if completed else cause)

    def _on_ended(self, _reason: object) -> None:
        while self._transfers:
            self._transfers.popitem()[1].finish("the browser ended first")
