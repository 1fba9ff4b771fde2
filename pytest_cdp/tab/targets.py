"""A browser's contexts and tabs: opening them, taking charge of new ones, and closing them.

"Target" is the protocol's word for anything that a client can attach to.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

from pytest_cdp.base.errors import CDPError, TargetClosedError, WaitTimeout
from pytest_cdp.base.events import Background, Changes, Emitter
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Connection, Session
from pytest_cdp.dom.refs import Refs
from pytest_cdp.launcher.find import require_supported
from pytest_cdp.tab import workers
from pytest_cdp.tab.blank_tabs import BlankTab, BlankTabs, context_options
from pytest_cdp.tab.console import ScriptWatch
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.downloads import Transfer
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.journal import Journal
from pytest_cdp.tab.saving import save_local_storage
from pytest_cdp.tab.tab import Tab
from pytest_cdp.tab.worker_traffic import WorkerTraffic

logger = logging.getLogger("pytest_cdp")

_KINDS = ("page", *workers.KINDS)
_SECONDS_TO_LEAVE = 3
# Of a tab that a click with Ctrl opens, Chromium does not say where it will go, or whether.
_SECONDS_TO_GO_SOMEWHERE = 1


class Targets:
    """`events` has `context` and `tab` for each new one, before anything happens in it.

    A `guest` works in contexts of its own, in a browser that goes on afterwards. `follow` is
    awaited for each tab that users can see, while that tab is set up.
    """

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        journal: Journal,
        follow: Callable[[Tab], Awaitable[None]],
        *,
        guest: bool,
        as_playwright: bool,
    ) -> None:
        self.root = connection.root
        self.settings = settings
        self.journal = journal
        self.as_playwright = as_playwright
        """Whether the browser is driven in Playwright's dialect, whose rules then hold."""
        self.refs = Refs()
        self.events = Emitter()
        self.version = ""
        self.user_agent = ""
        """The browser's own, whatever its pages are told to send."""
        self.port = 0
        """The DevTools port that users are told of."""
        self.notices: dict[str, None] = {}
        """What a user should hear of, each thing once."""
        self.contexts: list[ContextState] = []
        self.default: ContextState | None = None
        """The context of the browser's profile, if its tabs are ours to use."""
        self.left_nothing = False
        """Whether `leave()` took all that was ours out of a browser that still answered."""
        self._connection = connection
        self._follow = follow
        self._guest = guest
        self._changes = Changes(self.root.ensure_alive)
        self._background = Background(lambda error: logger.error("Lost a tab", exc_info=error))
        # By target id: the open tabs, and how setting each one up went.
        self._tabs: dict[str, Tab] = {}
        self._started: dict[str, CDPError | None] = {}
        self._closed_with_work: list[Handlers] = []
        """Of closed tabs whose handlers are still running, or raised what nobody has seen."""
        self._copying: dict[Tab, list[Tab]] = {}
        self._opening: dict[asyncio.Future[JSON], bool] = {}
        """Our calls that make a tab, and for each whether that is to be hidden."""
        self._closed_ids: set[str | None] = set()
        self._default_id: str | None = None
        self._blanks = BlankTabs(self.root, self._background)
        self._only_tabs: Collection[str] | None = None
        self._transfers: dict[str, Transfer] = {}
        self.root.on("Target.attachedToTarget", self._on_attached)
        self.root.on("Target.detachedFromTarget", self._on_detached)
        self.root.on("Browser.downloadWillBegin", self._on_download)
        self.root.on("Browser.downloadProgress", self._on_download_progress)
        self.root.on("ended", self._on_ended)

    # The browser

    async def start(self, existing_tabs: bool | Collection[str], blank: BlankTab | None) -> None:
        self._blanks.expected = blank
        self._only_tabs = None if isinstance(existing_tabs, bool) else existing_tabs
        version = self.root.send("Browser.getVersion")
        starting = []
        if blank and blank.context_id:
            starting.append(self._add_context(self.settings, blank.context_id).start())
        # Whoever names tabs wants just those, and a context of our own would only cost time.
        elif self._guest and isinstance(existing_tabs, bool):
            await self.new_context(self.settings)
        if not self._guest or existing_tabs is not False:
            self.default = self._add_context(self.settings, None)
        if not self._guest:
            starting.append(self.contexts[0].start())
        # A tab waits for us at its start, or its first dialog could never be answered.
        wait = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
        kinds = [{"type": kind} for kind in _KINDS]
        attaching = self.root.send("Target.setAutoAttach", wait | {"filter": kinds})
        await asyncio.gather(attaching, *starting)
        await self._background.finish()
        self._only_tabs = None
        told = await version
        self.version, self.user_agent = told["product"].rpartition("/")[2], told["userAgent"]
        require_supported(self.version, "The browser")

    async def leave(self, *, close_browser: bool) -> None:
        """Give up what is ours in the browser. Closing it makes it save its profile."""
        for context in list(self.contexts):
            with suppress(CDPError):
                await context.finish_work()
        with suppress(CDPError):
            for context in list(self.contexts) if self._guest else []:
                if context.id and not context.closed:
                    await self.root.send(
                        "Target.disposeBrowserContext",
                        {"browserContextId": context.id},
                        timeout=_SECONDS_TO_LEAVE,
                    )
            if close_browser:
                await save_local_storage(self.root, list(self._tabs.values()))
                await self.root.send("Browser.close", timeout=_SECONDS_TO_LEAVE)
            self.left_nothing = not self.root.ended

    async def hang_up(self) -> None:
        await self._connection.close()
        await self._background.cancel()

    async def end_handlers(self) -> None:
        """End the tasks of all tabs, and raise what a handler raised unseen."""
        for tab in list(self._tabs.values()):
            self._forget(tab)
        for context in list(self.contexts):
            context.mark_closed(TargetClosedError("The browser was closed."))
        remaining = [*self._closed_with_work, *(context.handlers for context in self.contexts)]
        for handlers in remaining:
            await handlers.background.cancel()
        for handlers in remaining:
            handlers.raise_kept()

    # Contexts

    async def new_context(self, settings: Settings) -> ContextState:
        options = self._options_for(settings)
        if not (context_id := await self._blanks.take_context(options)):
            made = await self.root.send("Target.createBrowserContext", options)
            context_id = made["browserContextId"]
        context = self._add_context(settings, context_id)
        await context.start()
        return context

    def prepare_context(self, settings: Settings) -> None:
        """Get the next `new_context` ready, with its first tab. Only the proxy has to agree."""
        # In somebody else's browser, it could be a window that takes the focus.
        if not self._guest:
            self._blanks.open_with_context(self._options_for(settings))

    def _options_for(self, settings: Settings) -> JSON:
        return context_options(settings, self.settings) | {"disposeOnDetach": True}

    async def change_context(self, context: ContextState, settings: JSON) -> None:
        """Apply these settings, and the context's routes, to its open tabs."""
        if settings and context.borrowed:
            raise CDPError("These tabs are not ours to change. Use browser.new_page().")
        context.adopt(context.settings.updated(settings))
        await asyncio.gather(
            *(tab.reconfigure() for tab in self.tabs_of(context)),
            *(worker.reconfigure(context.settings) for worker in context.workers),
        )
        if "offline" in settings:
            # Chromium answers before its network service has taken the change, and a request can
            # still get ahead of it. A question that only that service can answer waits for it.
            await context.send("Storage.getCookies")

    async def close_context(self, context: ContextState, reason: str | None = None) -> None:
        context.close_reason = context.close_reason or reason
        try:
            await context.finish_work()
        finally:
            await self._dispose(context)
        context.handlers.raise_kept()

    async def _dispose(self, context: ContextState) -> None:
        tabs = [tab for tab in self._tabs.values() if tab.context is context]
        reason = TargetClosedError(context.close_reason or "The context was closed.")
        for tab in tabs if context.close_reason else ():
            tab.session.end(reason)
        # In our own API, the profile's context can be used again after its tabs were closed.
        was_open, context.closed = not context.closed, bool(context.id) or self.as_playwright
        try:
            if context.id and was_open:
                await context.send("Target.disposeBrowserContext")
            for tab in tabs:
                await tab.close()
        finally:
            if context.closed:
                context.mark_closed(reason)
                self._forget_context(context)

    def _forget_context(self, context: ContextState) -> None:
        """One browser can live through thousands. The first, and one with notices, are kept."""
        self._blanks.forget(context.id)
        if context in self.contexts[1:] and context.id and not context.blocked_hosts:
            self.contexts.remove(context)
            self._closed_ids.add(context.id)
            self._note_work(context.handlers)

    def _add_context(self, settings: Settings, context_id: str | None) -> ContextState:
        borrowed = context_id is None and self._guest
        self.contexts.append(context := ContextState(self, settings, context_id, borrowed=borrowed))
        self.events.emit("context", context)
        return context

    async def _context_with(self, context_id: str | None) -> ContextState | None:
        """None for a context of another client's."""
        for context in self.contexts:
            if context.id == context_id:
                return context
        if self.default and self._default_id is None and context_id not in self._closed_ids:
            made = (await self.root.send("Target.getBrowserContexts"))["browserContextIds"]
            self._default_id = self._default_id if context_id in made else context_id
        return self.default if context_id == self._default_id else None

    # Tabs

    def tabs_of(self, context: ContextState) -> list[Tab]:
        """The open ones that users can see, oldest first."""
        return [
            tab
            for tab in self._tabs.values()
            if tab.context is context and tab.id in self._started and not (tab.hidden or tab.closed)
        ]

    async def open_tab(
        self, context: ContextState, *, hidden: bool = False, background: bool = False
    ) -> Tab:
        if context.closed:
            raise TargetClosedError("The context was closed.")
        if not hidden and (blank := await self._blanks.take(context.id)):
            session, info = blank
            await self._set_up(context, session, info)
            return await self._when_started(info["targetId"])
        where = {"url": "about:blank"} | ({"background": True} if background else {})
        making = asyncio.ensure_future(context.send("Target.createTarget", where))
        self._opening[making] = hidden
        try:
            return await self._when_started((await making)["targetId"])
        finally:
            del self._opening[making]

    @asynccontextmanager
    async def hidden_tab(
        self, context: ContextState, original: Tab | None = None
    ) -> AsyncIterator[Tab]:
        """A tab that users do not see, with a copy of `original`'s sessionStorage if it may."""
        copy = original and await self._copy_of(original)
        tab = copy or await self.open_tab(context, hidden=True)
        try:
            yield tab
        finally:
            await tab.close()

    async def _copy_of(self, original: Tab) -> Tab | None:
        copies = self._copying[original] = []
        try:
            if await original.main.document.script.open_copy():
                await self._changes.until(lambda: copies, self.settings.launch_timeout)
        finally:
            del self._copying[original]
        return await self._when_started(copies[0].id) if copies else None

    async def _is_opened_by_us(self, target_id: str, *, hidden: bool) -> bool:
        """A tab appears before Chromium answers the call that made it."""
        calls = [making for making, hides in self._opening.items() if hides == hidden]
        made = await asyncio.gather(*map(asyncio.shield, calls), return_exceptions=True)
        return {"targetId": target_id} in made

    async def _when_started(self, target_id: str) -> Tab:
        seconds = self.settings.launch_timeout
        if not await self._changes.until(lambda: target_id in self._started, seconds):
            why = self.root.why_silent()
            raise WaitTimeout(f"The new tab was not ready in {seconds:g} s. {why}".strip())
        if error := self._started[target_id]:
            raise error
        if target_id not in self._tabs:
            raise TargetClosedError("The new tab was closed at once.")
        return self._tabs[target_id]

    def _on_attached(self, event: JSON) -> None:
        info = event["targetInfo"]
        # A second session to one of our tabs, or one to the browser or a frame, is the user's own.
        is_the_users = info["targetId"] in self._tabs or info["type"] not in _KINDS
        if not is_the_users and not self._blanks.hold(event):
            self._background.start(self._adopt(self.root.child(event["sessionId"]), info))

    async def _adopt(self, session: Session, info: JSON) -> None:
        context = await self._context_with(info.get("browserContextId"))
        wanted = self._only_tabs is None or info["targetId"] in self._only_tabs
        if self._only_tabs and wanted:
            # A tab that is asked for by its id may be in another client's context, as a test's is.
            context = context or self.default
        if context and wanted and info["type"] == "page" and not info.get("subtype"):
            hidden = await self._is_opened_by_us(info["targetId"], hidden=True)
            await self._set_up(context, session, info, hidden=hidden)
        elif context and not context.borrowed and info["type"] in workers.KINDS:
            traffic = None
            if info["type"] == "service_worker":
                state = _add_service_worker(context, session, info["url"])
                traffic = WorkerTraffic(context, state) if self.as_playwright else None
            context.workers.add(worker := workers.ContextWorker(session, context.settings, traffic))
            session.on("ended", lambda _: context.workers.discard(worker))
        else:
            session.post("Runtime.runIfWaitingForDebugger")
            self.root.post("Target.detachFromTarget", {"sessionId": session.id})

    async def _set_up(
        self, context: ContextState, session: Session, info: JSON, *, hidden: bool = False
    ) -> None:
        """Take charge of a tab that has just appeared, and is waiting for us."""
        opener = self._tabs.get(info.get("openerId", ""))
        tab = self._tabs[info["targetId"]] = Tab(session, info["targetId"], context, opener)
        if opener in self._copying:
            self._copying[opener].append(tab)
        tab.hidden = hidden or opener in self._copying
        # A tab that is there when we come, or that was opened ahead, goes nowhere by itself.
        is_new = bool(self.version and (opener or not info["url"]))
        self.events.emit("tab", tab)
        self._changes.notify()
        try:
            await asyncio.gather(tab.start(), *([] if tab.hidden else [self._follow(tab)]))
            if is_new and await self._is_opened_by_us(tab.id, hidden=False):
                is_new, tab.opened_for = False, "about:blank"
            self._started[tab.id] = None
        except CDPError as error:
            self._started[tab.id] = error
        self._changes.notify()
        if not tab.hidden:
            if self.as_playwright and is_new:
                await self._first_commit(tab)
            tab.is_announced = True
            context.handlers.emit("page", tab.public)
            if opener:
                opener.emit("popup", tab.public)

    async def _first_commit(self, popup: Tab) -> None:
        """Playwright tells of a popup only once that has the URL for which it was opened."""
        main, url = popup.main, popup.opened_for

        def has_arrived() -> object:
            return main.url != "about:blank" or popup.downloads or popup.dialogs.seen

        with suppress(CDPError):
            if url is None:
                await popup.changes.until(has_arrived, _SECONDS_TO_GO_SOMEWHERE)
            if main.pending_loader or (url and not url.startswith(("about:", "javascript:"))):
                await popup.changes.until(has_arrived, self.settings.launch_timeout)

    def _on_detached(self, event: JSON) -> None:
        tab = self._tabs.get(event.get("targetId", ""))
        if tab and tab.session.id == event["sessionId"]:
            self._forget(tab)
            self.refs.forget(tab.main)

    def _forget(self, tab: Tab) -> None:
        """A test may open and close tabs without end, and each holds logs of many megabytes."""
        tab.mark_closed()
        del self._tabs[tab.id]
        self._note_work(tab.handlers)

    def _note_work(self, of_closed: Handlers) -> None:
        listed = (*self._closed_with_work, of_closed)
        self._closed_with_work = [handlers for handlers in listed if handlers.has_work]

    # Downloads, which Chromium reports to the browser's session and not to a tab's

    def _on_download(self, event: JSON) -> None:
        tab = next(
            (each for each in self._tabs.values() if each.frames.get(event["frameId"])), None
        )
        if tab is None or event["guid"] in self._transfers:
            return
        transfer = self._transfers[event["guid"]] = Transfer(event, tab.context)
        tab.context.transfers.append(transfer)
        # A link with target=_blank opens a tab only to download; the click was in its opener.
        opener = tab.opener if tab.main.url == "about:blank" else None
        transfer.download.page = (opener or tab).public
        for each in filter(None, (tab, opener)):
            each.downloads.append(transfer.download)
            each.emit("download", transfer.download, on_context=each is tab)

    def _on_download_progress(self, event: JSON) -> None:
        if event["state"] != "inProgress" and (
            transfer := self._transfers.pop(event["guid"], None)
        ):
            transfer.finish(None if event["state"] == "completed" else transfer.why_stopped())

    def _on_ended(self, reason: CDPError) -> None:
        self._changes.notify()
        for context in self.contexts:
            context.handlers.end(reason)
        while self._transfers:
            self._transfers.popitem()[1].finish("the browser ended first")


def _add_service_worker(context: ContextState, session: Session, url: str) -> workers.WorkerState:
    def emit(event: str, payload: object) -> None:
        if event == "console":
            worker.handlers.emit(event, payload)

    worker = workers.WorkerState(
        session, url, context.handlers, context.service_workers, context.targets.version
    )
    worker.handlers.on_interest = lambda _event: session.post_once("Runtime.enable")
    ScriptWatch(context, session, emit, worker)
    context.events.emit("worker started", worker)
    context.handlers.emit("serviceworker", worker.public)
    return worker
