"""A frame, and the document that it shows."""

import asyncio
from collections.abc import Iterator
from typing import Any

from pytest_cdp.base.errors import (
    BrowserCrashed,
    CommandError,
    NavigationError,
    TargetClosedError,
)
from pytest_cdp.base.retry import NotYet
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.script import Script
from pytest_cdp.dom.world import World

_SIGNS_OF_LOSS = (
    "Cannot find context",
    "context was destroyed",
    "Inspected target navigated",
    "Could not find object with given id",
    "No frame for given id",
    "Node with given id does not belong",
    "Frame with the given",
    "Not attached to an active page",
)


class DocumentGone(NotYet):
    def __init__(self, why: str = "The page was navigating away") -> None:
        super().__init__(why, NavigationError)


class Frame:
    def __init__(self, frame_id: str, session: Session, parent: "Frame | None") -> None:
        self.id = frame_id
        self.session = session
        self.parent = parent
        self.children: list[Frame] = []
        self.public: Any = None
        """The Frame that users hold."""
        self.name = ""
        self.detached = False
        self.contexts: dict[tuple[Session, str], int] = parent.contexts if parent else {}
        """Chromium's ids of the pages' own worlds, by session and frame id, for the whole tab."""
        self.url = "about:blank"
        self.failed = False
        """It shows Chromium's error page."""
        self.document = Document(self, "")
        self.navigations = 0
        self.requested_at: float | None = None
        """When the page asked for a navigation that has not started yet."""
        self.pending_loader: str | None = None
        """A navigation that has started, and has neither committed nor been given up."""
        self.pending_url = ""

    @property
    def top(self) -> "Frame":
        return self.parent.top if self.parent else self

    @property
    def context_id(self) -> int | None:
        return self.contexts.get((self.session, self.id))

    def replace_document(self, loader_id: str) -> None:
        self.document.end()
        self.document = Document(self, loader_id)

    def with_descendants(self) -> Iterator["Frame"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()


class Document:
    """Node ids mean something in one document only, so every call checks that it still lives."""

    def __init__(self, frame: Frame, loader_id: str) -> None:
        self.frame = frame
        self.session = frame.session
        self.loader_id = loader_id
        self.alive = True
        self.reached: set[str] = set()
        """The load states that it has come to."""
        self.refs: dict[int, str] = {}
        self.backend_ids: dict[int, int] = {}
        """By our script's key, as far as dom/node_ids.py has had to learn them."""
        self.keys: dict[int, int] = {}
        """The other way round."""
        self.has_shadow_roots = False
        """Set once dom/closed_roots.py sees a sign of one. Until then, the reader seeks none."""
        self.unexplained_nodes = 0
        """How many nodes Chromium counted more than our script, with no closed root to blame."""
        self.caught_up_at = -1
        """The number of the session's last call whose answer came after all events."""
        self._asked: set[asyncio.Future[JSON]] = set()
        self.world = World(self)

    @property
    def script(self) -> Script:
        return Script(self)

    def end(self) -> None:
        self.alive = False
        self.refs.clear()
        self.forget_keys()
        # What waits for this document to be drawn, as a screenshot does, is never answered.
        for asked in self._asked:
            if not asked.done():
                asked.set_exception(TargetClosedError())

    async def send(self, method: str, params: JSON | None = None) -> JSON:
        try:
            if self.alive:
                self._asked.add(asked := self.session.send(method, params))
                asked.add_done_callback(self._asked.discard)
                answer = await asked
                if self.alive:
                    return answer
        except TargetClosedError:
            pass  # An out-of-process frame's session ends with its document.
        except CommandError as error:
            if self.alive and not any(sign in str(error) for sign in _SIGNS_OF_LOSS):
                raise
            self.world.forget()
        self.frame.top.session.ensure_alive()
        if self.frame.detached:
            raise DocumentGone("The frame was detached")
        if isinstance(self.session.ended, BrowserCrashed):
            self.session.ensure_alive()
        # Of a process that dies as it starts, Chromium says only that the session is over.
        if self.session.ended and self is self.frame.document:
            raise DocumentGone("The frame's process crashed or was killed before its page came")
        raise DocumentGone

    def forget_keys(self) -> None:
        self.backend_ids.clear()
        self.keys.clear()

    async def catch_up(self) -> None:
        """Events come before the answer to a later call, so after one we have heard them all."""
        if self.caught_up_at != self.session.calls:
            await self.send("Runtime.evaluate", {"expression": "0"})
