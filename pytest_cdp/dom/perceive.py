"""Asking Chromium for what an outline is built from, frame by frame."""

import asyncio
import functools
from collections.abc import Iterable
from typing import NamedTuple

from pytest_cdp import ax
from pytest_cdp.base.errors import CDPError
from pytest_cdp.chromium.connection import JSON, Session
from pytest_cdp.dom.element import frame_owner
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.refs import Refs
from pytest_cdp.outline.dom_facts import STYLES, DomFacts
from pytest_cdp.outline.node import Node, walk

# Somebody else's frame that hangs must not cost the page its outline.
_SECONDS_FOR_A_FRAME_TO_ANSWER = 2


class Source(NamedTuple):
    """The DOM node behind a node of a page's outline."""

    document: Document
    backend_id: int


class Perception:
    """One look at a page. A process's DOM is captured once for all the frames in it."""

    def __init__(self, refs: Refs) -> None:
        self._refs = refs
        self._snapshots: dict[Session, JSON] = {}

    async def nodes(self, document: Document, within: int | None = None) -> list[Node]:
        """The document's nodes, with those of its frames in their places."""
        owners = await _owners(document.frame.children)
        roots = (await self.tree(document, within, owners)).roots
        fills = []
        for _, node in walk(roots):
            if node.role == "iframe":
                fills.append(self._fill(node, owners.get(node.source)))
            node.source = Source(document, node.source) if isinstance(node.source, int) else None
        await asyncio.gather(*fills)
        return roots

    async def tree(
        self, document: Document, within: int | None = None, owners: Iterable[object] = ()
    ) -> ax.Tree:
        """One document alone."""
        frame, session = document.frame, document.session
        if session not in self._snapshots:
            self._snapshots[session] = await document.send(
                "DOMSnapshot.captureSnapshot", {"computedStyles": STYLES}
            )
        tree = await document.send("Accessibility.getFullAXTree", {"frameId": frame.id})
        listeners = await _listeners(document, tree["nodes"])
        snapshot = self._snapshots[session]
        strings = snapshot["strings"]
        own = [each for each in snapshot["documents"] if strings[each["frameId"]] == frame.id]
        return ax.build_tree(
            tree["nodes"],
            functools.partial(self._refs.ref_for, document),
            DomFacts.read(own[0], strings, listeners) if own else None,
            frame_owners={owner for owner in owners if isinstance(owner, int)},
            within=within,
        )

    async def _fill(self, node: Node, frame: Frame | None) -> None:
        if frame and not frame.failed:
            try:
                if frame.parent and frame.session is not frame.parent.session:
                    await frame.session.send(
                        "Runtime.evaluate",
                        {"expression": "0"},
                        timeout=_SECONDS_FOR_A_FRAME_TO_ANSWER,
                    )
                try:
                    roots = await self.nodes(frame.document)
                except DocumentGone:
                    roots = await Perception(self._refs).nodes(frame.document)
            except CDPError:
                frame.top.session.ensure_alive()
            else:
                if not frame.failed:
                    node.children = [child for root in roots for child in root.children]
                    return
        node.states += ("unreadable",)


async def _owners(frames: list[Frame]) -> dict[object, Frame]:
    listed = list(frames)
    return dict(zip(await asyncio.gather(*map(frame_owner, listed)), listed, strict=True))


async def _listeners(document: Document, raw_nodes: list[JSON]) -> list[JSON]:
    """Asked through the page's own world. Through an isolated one, Chromium 156 mixes up the
    two worlds' objects, and the renderer crashes some time later."""
    root = next((raw for raw in raw_nodes if "parentId" not in raw), {}).get("backendDOMNodeId")
    if root is None:
        return []
    resolved = await document.send("DOM.resolveNode", {"backendNodeId": root})
    handle = {"objectId": resolved["object"]["objectId"]}
    try:
        everywhere = handle | {"depth": -1, "pierce": True}
        found: list[JSON] = (await document.send("DOMDebugger.getEventListeners", everywhere))[
            "listeners"
        ]
    finally:
        document.session.post("Runtime.releaseObject", handle)
    return found
