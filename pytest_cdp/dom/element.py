"""One element of one document."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from pytest_cdp.base.errors import CommandError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import Document, Frame
from pytest_cdp.dom.script import Adoption, ElementGone, Script


@dataclass(frozen=True)
class Element:
    """Our script holds the element weakly under `key`, so there is nothing to release."""

    document: Document
    key: int
    even_removed: bool = field(default=False, compare=False)
    """See `Script.even_removed`."""

    @property
    def script(self) -> Script:
        return Script(self.document, self.key, self.even_removed)

    async def describe(self) -> str:
        return printable(await self.script.describe())

    async def why_hidden(self) -> str | None:
        """None if a person could see it, given some scrolling."""
        why = await self.script.why_hidden()
        return printable(why) if why else await self.why_frame_hidden()

    async def why_frame_hidden(self) -> str | None:
        """Playwright's rules do not look beyond the element's own document."""
        frame = self.document.frame
        if frame.parent is None or as_playwright.get():
            return None
        outer = await (await frame_element(frame)).why_hidden()
        return outer and f"in a frame that is {outer}"

    async def page_box(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, from the top left corner of the whole page."""
        x, y, width, height = await self.script.box()
        frame = self.document.frame
        while frame.parent:
            left, top, _, _ = await (await frame_element(frame)).script.box(within_border=True)
            x, y, frame = x + left, y + top, frame.parent
        return x, y, width, height

    async def viewport_box(self) -> tuple[float, float, float, float] | None:
        """Left, top, width and height in the tab's viewport; None if it is not laid out."""
        if self.even_removed and not await self.script.element_key():
            return None
        async with self.handle() as handle:
            try:
                box = await self.document.send("DOM.getBoxModel", {"objectId": handle})
            except CommandError:
                return None
        quad = box["model"]["border"]
        corners = [quad[i : i + 2] for i in range(0, len(quad), 2)]
        # Chromium counts from the outermost frame of the element's own process.
        frame = self.document.frame
        while frame.parent and frame.parent.session is frame.session:
            frame = frame.parent
        while frame.parent:
            corners = await (await frame_element(frame)).script.points_outside(corners)
            frame = frame.parent
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    async def scroll_into_view(self, point: Mapping[str, float] | None = None) -> bool:
        """Scroll only if it, or that point of it, is not in view. False if it is not laid out."""
        part = {"rect": {**point, "width": 0, "height": 0}} if point else {}
        async with self.handle() as handle:
            try:
                await self.document.send("DOM.scrollIntoViewIfNeeded", {"objectId": handle} | part)
            except CommandError:
                return False
        return True

    @asynccontextmanager
    async def handle(self) -> AsyncIterator[str]:
        """The object id that the protocol's own commands take."""
        object_id = await self.script.object_id()
        try:
            yield object_id
        finally:
            self.document.session.post("Runtime.releaseObject", {"objectId": object_id})

    async def dom_node(self) -> JSON:
        async with self.handle() as handle:
            answer = await self.document.send("DOM.describeNode", {"objectId": handle, "depth": 0})
        node: JSON = answer["node"]
        return node

    async def backend_id(self) -> int:
        return int((await self.dom_node())["backendNodeId"])

    async def content_frame(self) -> Frame | None:
        """The frame that it shows. A lazy one is scrolled to, or it would never load."""
        node = await self.dom_node()
        frames = self.document.frame.children
        frame = next((each for each in frames if each.id == node.get("frameId")), None)
        flat = node.get("attributes", [])
        lazy = dict(zip(flat[::2], flat[1::2], strict=True)).get("loading", "").lower() == "lazy"
        if lazy and (frame is None or frame.url in ("", "about:blank")):
            await self.script.reveal("nearest")
        return frame

    async def listens_for_keys(self) -> bool:
        async with self.handle() as handle:
            # Without `pierce`, only the listeners of our own world are told.
            asked = {"objectId": handle, "depth": 1, "pierce": True}
            answer = await self.document.send("DOMDebugger.getEventListeners", asked)
        return any(each["type"].startswith("key") for each in answer["listeners"])


async def adopt(document: Document, node_id: int, how: Adoption = "adopt") -> Element | None:
    """The element that our script's function `how` makes of a DOM node, if there still is one.

    dom/node_ids.py says what a node id is.
    """
    if node_id <= 0:
        key = await Script(document, -node_id).element_key()
        return Element(document, key) if key else None
    context = await document.world.context_id()
    try:
        resolved = await document.send(
            "DOM.resolveNode", {"backendNodeId": node_id, "executionContextId": context}
        )
    except CommandError:
        return None
    handle = {"objectId": resolved["object"].get("objectId")}
    if handle["objectId"] is None:
        return None
    try:
        key = await document.script.adopt(handle["objectId"], how)
    finally:
        document.session.post("Runtime.releaseObject", handle)
    return Element(document, key) if key else None


async def frame_owner(frame: Frame) -> int | None:
    """The backend id of the element that shows the frame."""
    assert frame.parent
    try:
        owner = await frame.parent.document.send("DOM.getFrameOwner", {"frameId": frame.id})
    except (CommandError, NotYet):
        return None
    return int(owner["backendNodeId"])


async def frame_element(frame: Frame) -> Element:
    assert frame.parent
    document, owner = frame.parent.document, await frame_owner(frame)
    if owner is None or (element := await adopt(document, owner)) is None:
        raise ElementGone
    return element


async def focused_element(frame: Frame) -> Element:
    """What would get a key press, through frames and closed shadow roots."""
    element = Element(frame.document, await frame.document.script.focused())
    while True:
        node = await element.dom_node()
        if inner := next((each for each in frame.children if each.id == node.get("frameId")), None):
            return await focused_element(inner)
        closed = [
            root for root in node.get("shadowRoots", ()) if root["shadowRootType"] == "closed"
        ]
        inside = closed and await adopt(frame.document, closed[0]["backendNodeId"], "focused")
        if not inside:
            return element
        element = inside
