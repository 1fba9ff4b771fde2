"""One tab: its sessions, and the parts that follow their events."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pytest_cdp.base import clock
from pytest_cdp.base.errors import (
    BrowserCrashed,
    CDPError,
    CommandError,
    TargetClosedError,
    WaitTimeout,
)
from pytest_cdp.base.events import Changes, Emitter
from pytest_cdp.base.settings import SYSTEM, Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.frame import Frame
from pytest_cdp.input.devices import Devices
from pytest_cdp.input.pace import Pace
from pytest_cdp.network.interception import Interceptor
from pytest_cdp.network.log import NetworkLog
from pytest_cdp.network.messages import MOST_BODY_BYTES, MOST_RESPONSE_BYTES, Request
from pytest_cdp.network.routes import Rule
from pytest_cdp.network.urls import blocked_host, origin_of
from pytest_cdp.tab import emulation
from pytest_cdp.tab.configuration import Configuration, accepted
from pytest_cdp.tab.console import ScriptWatch
from pytest_cdp.tab.context_state import FROM_TABS, ContextState
from pytest_cdp.tab.diagnostics import Diagnostics, ProblemLog
from pytest_cdp.tab.dialogs import Dialogs
from pytest_cdp.tab.downloads import Download
from pytest_cdp.tab.frames import FrameTree
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.journal import Watcher
from pytest_cdp.tab.preloads import TabPreloads
from pytest_cdp.tab.workers import WorkerState

EVENTS = (
    "close", "console", "crash", "dialog", "dialogclosed", "domcontentloaded", "download",
    "filechooser", "frameattached", "framedetached", "framenavigated", "load", "pageerror", "popup",
    "request", "requestfailed", "requestfinished", "response", "websocket", "worker",
)  # fmt: skip

_SECONDS_FOR_OLD_FRAMES = 2

# Children wait at their start, so that they too are set up before their first script or request.
# Shared and service workers belong to no one tab; see workers.py.
_NOT_CHILDREN = ("browser", "page", "service_worker", "shared_worker", "tab")
_AUTO_ATTACH = {
    "autoAttach": True,
    "waitForDebuggerOnStart": True,
    "flatten": True,
    "filter": [*({"type": kind, "exclude": True} for kind in _NOT_CHILDREN), {}],
}
_NETWORK_LIMITS = {
    "maxPostDataSize": MOST_BODY_BYTES,
    "maxResourceBufferSize": MOST_RESPONSE_BYTES,
    "maxTotalBufferSize": 2 * MOST_RESPONSE_BYTES,
}

_INTERCEPT_CHOOSERS = ("Page.setInterceptFileChooserDialog", {"enabled": True})

_TABS: "weakref.WeakSet[Tab]" = weakref.WeakSet()


def tab_showing(top: Frame) -> "Tab | None":
    """The open tab whose top frame this is."""
    return next((tab for tab in _TABS if tab.main is top and not tab.session.ended), None)


class Tab:
    def __init__(
        self, session: Session, target_id: str, context: ContextState, opener: "Tab | None"
    ) -> None:
        self.id = target_id
        self.session = session
        self.context = context
        self.opener = opener
        self.public: Any = None
        """The Page that users hold."""
        self.hidden = False
        """We opened it for a job of our own, and users do not see it."""
        opened = opener.next_popup() if opener else {}
        self.opened_for: str | None = (opened["url"] or "about:blank") if opened else None
        """The URL that a popup was opened for, if that is known."""
        self.number = 0
        """Its place among the browser's tabs, from 1; 0 for one that users do not see."""
        self.watcher: Watcher | None = None
        self.before_next_step: list[Callable[[], Awaitable[object]]] = []
        """What wants to see the page as it is now, but cannot wait for it now."""
        self.gone = asyncio.Event()
        self.viewport = emulation.popup_size(opened.get("windowFeatures", ()), context.settings)
        self.emulated: dict[str, Any] = {}
        """The settings in which it differs from its context, other than the viewport."""
        self.media = SYSTEM
        self.extra_headers: dict[str, str] = {}
        self.journal = context.journal
        self.video: Any = None
        self.workers: list[WorkerState] = []
        self.documents = 0
        """How many it has shown in its top frame."""
        self.is_announced = False
        """Whether its context's `page` event has been emitted."""
        self.rules: list[Rule] = []
        self.locator_handlers: list[Any] = []
        self.downloads: list[Download] = []
        self.events = Emitter()
        """For our own parts: users' events, `commit`, `choosing` and `worker started`."""
        self.changes = Changes(session.ensure_alive)
        self.handlers = Handlers(EVENTS, context.handlers)
        self.problems = ProblemLog()
        self.diagnostics = Diagnostics(self.problems)
        self.dialogs = Dialogs(self)
        self.devices = Devices(session, Pace(context.settings))
        self.preloads = TabPreloads(self, context.preloads)
        self.frames = FrameTree(session, target_id, self._on_frame)
        self.network = NetworkLog(self)
        self._interceptor = Interceptor(self, self.handlers.background, self.handlers.call)
        self._sessions: dict[Session, tuple[str, Configuration]] = {}
        self._popups: list[JSON] = []
        self.handlers.on_interest = self._on_interest
        session.on("Page.windowOpen", self._popups.append)
        session.on("ended", self._on_ended)
        _TABS.add(self)

    @property
    def settings(self) -> Settings:
        return self.context.settings

    @property
    def as_playwright(self) -> bool:
        return self.context.targets.as_playwright

    @property
    def main(self) -> Frame:
        return self.frames.main

    @property
    def closed(self) -> bool:
        return self.gone.is_set()

    @property
    def has_viewport(self) -> bool:
        return not self.emulated.get("no_viewport", self.settings.no_viewport)

    @property
    def is_crashed(self) -> bool:
        """Its process has died, while the tab is still open in a browser that goes on."""
        crashed = isinstance(self.session.ended, BrowserCrashed)
        return crashed and not (self.closed or self.context.browser.ended)

    async def start(self) -> None:
        await self._attach(self.session, "page")
        # A tab that was there before us has its out-of-process frames already.
        if self.context.borrowed:
            await self.handlers.background.drain(_SECONDS_FOR_OLD_FRAMES)

    async def close(self, reason: str | None = None) -> None:
        if reason:
            self.session.end(TargetClosedError(reason))
        await self.remove()
        self.handlers.raise_kept()

    async def remove(self) -> None:
        """Also a crashed or a hung one, which is why this asks the browser and not the tab."""
        seconds = self.settings.launch_timeout
        deadline = clock.now() + seconds
        # Chromium forgets a close that meets a navigation, so it is asked again.
        while not self.closed:
            if clock.now() > deadline:
                raise WaitTimeout(f"The tab did not close in {seconds:g} s.")
            with suppress(CommandError, TimeoutError):
                await self.context.browser.send("Target.closeTarget", {"targetId": self.id})
                await asyncio.wait_for(self.gone.wait(), 1)

    def mark_closed(self) -> None:
        if not self.closed:
            self.gone.set()
            self.emit("close", self.public)

    def next_popup(self) -> JSON:
        """Chromium tells an opener of a popup's URL and features, before the popup appears."""
        return self._popups.pop(0) if self._popups else {}

    def all_rules(self) -> list[Rule]:
        return self.context.rules + self.rules

    async def bring_to_front(self) -> None:
        await self.session.send("Page.bringToFront")

    async def collect_garbage(self) -> None:
        await self.session.send("HeapProfiler.collectGarbage")

    def ask_to_close(self) -> None:
        """The page may object, in a dialog, so there is no answer to wait for."""
        self.session.post("Page.close")

    def is_heard(self, event: str) -> bool:
        """Whether the test listens to the event, or waits for it, here or on the context."""
        return self.handlers.is_heard(event) or self.context.is_heard(FROM_TABS.get(event, ""))

    def emit(self, event: str, payload: Any, *, on_context: bool = True) -> None:
        self.problems.record(event, payload)
        failed = isinstance(payload, Request) and event == "requestfailed"
        if failed and (host := blocked_host(payload.url, self.settings.allow_host)):
            self.context.blocked_hosts.add(host)
        self.events.emit(event, payload)
        self.handlers.emit(event, payload)
        if on_context and event in FROM_TABS and not self.hidden:
            self.context.handlers.emit(FROM_TABS[event], payload)
        self.changes.notify()

    async def reconfigure(self) -> None:
        """Bring every session up to date with the settings and the routes."""
        sent = [
            (session, answer)
            for session, (kind, configuration) in self._sessions.items()
            for answer in configuration.update(self._configuration(kind))
        ]
        # The answers would come only after the handler that may be calling us has decided.
        for session, answer in [] if self._interceptor.holds_a_document else sent:
            try:
                await accepted(answer)
            except TargetClosedError:
                if session is self.session:
                    raise

    def _configuration(self, kind: str) -> list[emulation.Command]:
        commands = [] if kind == "worker" else self._interceptor.commands()
        if not self.context.borrowed:
            settings = self._own_settings()
            if kind == "worker":
                commands += emulation.worker_commands(settings)
            else:
                commands += self._frame_commands(settings)
            if kind == "page":
                commands += emulation.tab_commands(settings)
        return commands

    def _own_settings(self) -> Settings:
        own = {name.lower() for name in self.extra_headers}
        shared = (self.settings.extra_http_headers or {}).items()
        headers = {name: value for name, value in shared if name.lower() not in own}
        return replace(
            self.settings,
            viewport=self.viewport,
            extra_http_headers=headers | self.extra_headers,
            # We read and write storage in a hidden tab, and IndexedDB answers through events.
            java_script_enabled=self.hidden or self.settings.java_script_enabled,
            **self.emulated,
        )

    def _frame_commands(self, settings: Settings) -> list[emulation.Command]:
        commands = [
            *emulation.network_commands(settings),
            *emulation.frame_commands(settings, self.media, client_hints=self.as_playwright),
            # A native file chooser would wait for a person.
            _INTERCEPT_CHOOSERS,
        ]
        if self.context.was_located and not settings.geolocation:
            commands.append(("Emulation.setGeolocationOverride", {}))
        if settings.service_workers == "block":
            blocker = "Playwright" if self.as_playwright else "pytest-cdp"
            commands.append(emulation.without_service_workers(blocker))
        return commands

    def _on_interest(self, event: str) -> None:
        if event == "filechooser" and self.context.borrowed:
            self.session.post(*_INTERCEPT_CHOOSERS)

    async def _attach(self, session: Session, kind: str) -> None:
        """All is sent before anything is awaited: a waiting target may answer only once it runs."""
        configuration = Configuration(session)
        self._sessions[session] = kind, configuration
        session.on("ended", lambda _: self._sessions.pop(session))
        session.on("Target.attachedToTarget", lambda event: self._on_child(session, event))
        session.on("Inspector.targetCrashed", lambda _: self._on_crash(session, kind))
        self.network.watch(session)
        sent = []
        if kind != "worker":
            self.frames.watch(session)
            self._interceptor.watch(session)
            ScriptWatch(self, session, self.emit)
            session.on("Page.fileChooserOpened", lambda e: self._on_chooser(session, e))
            sent.append(session.send("Page.enable"))
            tree = session.send("Page.getFrameTree")
            tree.add_done_callback(lambda done: self._on_tree(session, done))
            sent += [tree, session.send("Page.setLifecycleEventsEnabled", {"enabled": True})]
        sent.append(session.send("Runtime.enable"))
        if kind != "worker":
            self.preloads.watch(session)
        # Few tests look into an out-of-process frame, and a borrowed tab is soon given back.
        if kind == "page" and not self.context.borrowed:
            self.frames.preload_worlds(session)
        sent += [
            session.send("Log.enable"),
            session.send("Network.enable", _NETWORK_LIMITS),
            *configuration.update(self._configuration(kind)),
            session.send("Target.setAutoAttach", _AUTO_ATTACH),
            session.send("Runtime.runIfWaitingForDebugger"),
        ]
        for answer in sent:
            await accepted(answer)

    def _on_crash(self, session: Session, kind: str) -> None:
        what = {"page": "tab", "iframe": "frame"}.get(kind, kind)
        crash = BrowserCrashed(f"The {what}'s process crashed or was killed.")
        if kind == "iframe":
            # All input goes through the tab's session, and only Chromium knows which frame got it.
            self.session.suspect("Input", crash)
        session.end(crash)

    def _on_ended(self, reason: CDPError) -> None:
        self.changes.notify()
        if isinstance(reason, BrowserCrashed):
            self.emit("crash", self.public)
        self.handlers.end(reason)

    def _on_tree(self, session: Session, done: asyncio.Future[JSON]) -> None:
        if not done.cancelled() and not done.exception():
            self.frames.read_tree(session, done.result()["frameTree"])

    def _on_child(self, parent: Session, event: JSON) -> None:
        child = parent.child(event["sessionId"])
        if (kind := event["targetInfo"]["type"]) in ("iframe", "worker"):
            self.frames.move(event["targetInfo"]["targetId"], child)
            self.handlers.background.start(self._attach(child, kind))
            if kind == "worker":
                self._add_worker(child, event["targetInfo"]["url"])
        else:
            # A worklet waits for us like any child, but answers few other commands.
            child.post("Runtime.runIfWaitingForDebugger")

    def _on_chooser(self, session: Session, event: JSON) -> None:
        if self.is_heard("filechooser") and "backendNodeId" in event:
            self.events.emit("choosing", (session, event))

    def _add_worker(self, session: Session, url: str) -> None:
        def emit(event: str, payload: Any) -> None:
            if event == "console":
                worker.handlers.emit(event, payload)
            self.emit(event, payload)

        worker = WorkerState(
            session, url, self.handlers, self.workers, self.context.targets.version
        )
        ScriptWatch(self, session, emit, worker)
        self.events.emit("worker started", worker)
        self.emit("worker", worker.public)

    def _on_frame(self, event: str, frame: Frame) -> None:
        if event != "progress":
            kept = (frame.document.loader_id, frame.pending_loader) if event == "commit" else ()
            self.network.abandon(lambda e: e.frame_id == frame.id and e.loader_id not in kept)
        if event == "commit":
            if frame is self.main:
                self.documents += 1
                # Chromium tells of their end only some time after the navigation.
                for worker in list(self.workers):
                    worker.end(TargetClosedError("The worker's page has navigated."))
            has_state = (frame is self.main or self.as_playwright) and not frame.failed
            if has_state and (origin := origin_of(frame.url)):
                self.context.origins[origin] = None
            self.events.emit("commit", frame)
        self.changes.notify()
