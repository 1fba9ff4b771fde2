"""A tab's tree of frames, and how far each has come in navigating."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from pytest_cdp.base import clock
from pytest_cdp.base.events import Emitter
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom import world
from pytest_cdp.dom.frame import Frame

_LOAD_STATES = {"DOMContentLoaded": "domcontentloaded", "load": "load"}


class Move(NamedTuple):
    """The end of one navigation."""

    frame: Frame
    url: str
    loader_id: str | None = None
    """None if the document stayed."""
    failure: str | None = None
    """Chromium's words, or ours until the request says more, if it did not get there."""


class FrameTree:
    """`emit` hears `commit` for a new document, `detach`, and `progress` for anything else.

    `events` has `move`, and what users can hear of frames, each with the frame.
    """

    def __init__(self, session: Session, main_id: str, emit: Callable[[str, Frame], None]) -> None:
        self.main = Frame(main_id, session, None)
        self.events = Emitter()
        self._frames = {main_id: self.main}
        self._emit = emit
        self._asking_to_leave = False

    def get(self, frame_id: str | None) -> Frame | None:
        return self._frames.get(frame_id or "")

    def with_context(self, session: Session, context_id: int) -> Frame | None:
        """The frame whose own world has this id."""
        for (owner, frame_id), each in self.main.contexts.items():
            if owner is session and each == context_id:
                return self.get(frame_id)
        return None

    def watch(self, session: Session) -> None:
        handlers: dict[str, Callable[[Frame, JSON], None]] = {
            "Page.frameRequestedNavigation": self._on_requested,
            "Page.frameStartedNavigating": self._on_started,
            "Page.navigatedWithinDocument": self._on_same_document,
            "Page.frameStoppedLoading": self._on_stopped,
            "Page.lifecycleEvent": self._on_lifecycle,
            "Page.frameDetached": self._on_detached,
        }
        for event, handler in handlers.items():
            session.on(event, functools.partial(self._dispatch, handler))
        session.on(
            "Page.frameAttached", lambda e: self._add(session, e["frameId"], e["parentFrameId"])
        )
        session.on("Page.frameNavigated", functools.partial(self._on_navigated, session))
        session.on("Page.javascriptDialogOpening", self._on_dialog)
        session.on("Page.javascriptDialogClosed", self._on_dialog_closed)
        session.on("Network.loadingFailed", self._on_request_failed)
        session.on("Runtime.executionContextCreated", functools.partial(self._on_context, session))
        session.on(
            "Runtime.executionContextDestroyed",
            lambda event: self._forget_contexts(session, event["executionContextId"]),
        )
        session.on("Runtime.executionContextsCleared", lambda _: self._forget_contexts(session))
        session.on("ended", lambda _: self._on_session_ended(session))

    def preload_worlds(self, session: Session) -> None:
        def on_context(event: JSON) -> None:
            context = event["context"]
            frame = self.get(context.get("auxData", {}).get("frameId"))
            if context["name"] == world.NAME and frame and frame.document.session is session:
                frame.document.world.announce(context)

        session.on("Runtime.executionContextCreated", on_context)
        world.preload(session)

    def move(self, frame_id: str, session: Session) -> None:
        """The frame has gone to another process. Its parent may say "loaded" before that speaks."""
        if frame := self.get(frame_id):
            frame.session = session
            frame.replace_document("")

    def read_tree(self, session: Session, tree: JSON) -> None:
        """Take in the frames that were there before we listened."""
        raw = tree["frame"]
        frame = self._add(session, raw["id"], raw.get("parentId"))
        if frame and (frame.session is not session or not frame.document.loader_id):
            self._describe(frame, session, raw)
            if frame.document.session is session:
                frame.document.loader_id = raw["loaderId"]
            else:
                frame.replace_document(raw["loaderId"])
        for child in tree.get("childFrames", ()):
            self.read_tree(session, child)

    def _dispatch(self, handler: Callable[[Frame, JSON], None], event: JSON) -> None:
        if frame := self.get(event["frameId"]):
            handler(frame, event)
            self._emit("progress", frame)

    def _add(self, session: Session, frame_id: str, parent_id: str | None) -> Frame | None:
        if frame_id not in self._frames and (parent := self.get(parent_id)):
            self._frames[frame_id] = Frame(frame_id, session, parent)
            parent.children.append(self._frames[frame_id])
            self.events.emit("frameattached", self._frames[frame_id])
        return self.get(frame_id)

    def _describe(self, frame: Frame, session: Session, raw: JSON) -> None:
        frame.session = session
        frame.name = raw.get("name", "")
        frame.failed = "unreachableUrl" in raw
        url = raw.get("unreachableUrl") or raw["url"] + raw.get("urlFragment", "")
        frame.url = url if url not in ("", ":") else "about:blank"

    def _on_navigated(self, session: Session, event: JSON) -> None:
        raw = event["frame"]
        if not (frame := self._add(session, raw["id"], raw.get("parentId"))):
            return
        for child in list(frame.children):
            self._remove(child)
        self._describe(frame, session, raw)
        frame.replace_document(raw["loaderId"])
        restored = event.get("type") == "BackForwardCacheRestore"
        if restored:
            frame.document.reached.update(_LOAD_STATES.values())
        if restored or frame.pending_loader == raw["loaderId"]:
            frame.pending_loader = None
        frame.requested_at = None
        self._emit("commit", frame)
        failure = "it is unreachable" if frame.failed else None
        self.events.emit("move", Move(frame, frame.url, raw["loaderId"], failure))
        self.events.emit("framenavigated", frame)

    def _on_context(self, session: Session, event: JSON) -> None:
        about = event["context"].get("auxData", {})
        if about.get("isDefault"):
            self.main.contexts[session, about["frameId"]] = event["context"]["id"]

    def _forget_contexts(self, session: Session, only: int | None = None) -> None:
        for key, context_id in list(self.main.contexts.items()):
            if key[0] is session and only in (None, context_id):
                del self.main.contexts[key]

    def _on_requested(self, frame: Frame, event: JSON) -> None:
        if event["disposition"] == "currentTab" and event["reason"] != "initialFrameNavigation":
            frame.navigations += 1
            frame.requested_at = clock.now()

    def _on_started(self, frame: Frame, event: JSON) -> None:
        frame.requested_at = None
        # A page can ask for history.back() without saying so first.
        frame.navigations += frame.parent is None
        frame.pending_loader, frame.pending_url = event["loaderId"], event["url"]

    def _on_same_document(self, frame: Frame, event: JSON) -> None:
        frame.url, frame.requested_at = event["url"], None
        if frame.pending_url == frame.url:
            frame.pending_loader = None
        self.events.emit("move", Move(frame, frame.url))
        self.events.emit("framenavigated", frame)

    def _on_stopped(self, frame: Frame, _event: JSON) -> None:
        # A document's own stop can arrive after the next navigation has started.
        if "stopped" in frame.document.reached:
            frame.pending_loader = None
        # After window.stop(), no load event will ever come.
        if "load" not in frame.document.reached:
            frame.document.reached.add("cut short")
        frame.document.reached.update(_LOAD_STATES.values(), ["stopped"])

    def _on_dialog(self, event: JSON) -> None:
        self._asking_to_leave = event["type"] == "beforeunload"

    def _on_dialog_closed(self, event: JSON) -> None:
        if self._asking_to_leave and not event["result"]:
            for frame in self._frames.values():
                frame.pending_loader = frame.requested_at = None
            self._emit("progress", self.main)

    def _on_lifecycle(self, frame: Frame, event: JSON) -> None:
        if frame.document.loader_id not in ("", event["loaderId"]):
            return
        if event["name"] == "networkIdle":
            frame.document.reached.add("was idle")
        elif state := _LOAD_STATES.get(event["name"]):
            frame.document.reached.add(state)
            self.events.emit(state, frame)

    def _on_request_failed(self, event: JSON) -> None:
        """An aborted navigation (a 204, a download) commits nothing, not even an error page."""
        if event["errorText"] == "net::ERR_ABORTED":
            for frame in self._frames.values():
                if frame.pending_loader == event["requestId"]:
                    frame.pending_loader = None
                    move = Move(frame, frame.pending_url, None, event["errorText"])
                    self.events.emit("move", move)
                    self._emit("progress", frame)

    def _on_detached(self, frame: Frame, event: JSON) -> None:
        # On a swap the frame lives on, in another process.
        if event.get("reason") != "swap":
            self._remove(frame)

    def _on_session_ended(self, session: Session) -> None:
        self._forget_contexts(session)
        for frame in self._frames.values():
            if frame.document.session is session:
                frame.document.end()
        self._emit("progress", self.main)

    def _remove(self, frame: Frame) -> None:
        removed = list(frame.with_descendants())
        for each in removed:
            each.detached = True
            each.document.end()
            each.pending_loader = each.requested_at = None
            self._frames.pop(each.id, None)
            self._emit("detach", each)
        if frame.parent:
            frame.parent.children.remove(frame)
        for each in reversed(removed):
            self.events.emit("framedetached", each)
