"""Asking Chromium for what an outline is built from, frame by frame."""

import asyncio
import functools
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from pytest_cdp import ax
from pytest_cdp.base.collector import collector_paused
from pytest_cdp.base.errors import CDPError, TooLargeError
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.element import Element, frame_owner
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.part import read_part
from pytest_cdp.dom.refs import Refs
from pytest_cdp.outline.dom_facts import STYLES, DomFacts, DomNode, snapshot_nodes
from pytest_cdp.outline.node import Node, walk

# The accessibility tree of more takes Chromium tens of seconds, and over 100 MB to send.
MOST_ELEMENTS = 100_000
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
        return await self._placed(await self.tree(document, within, owners), document, owners)

    async def nodes_of(self, element: Element) -> list[Node]:
        """The part of those that an element holds."""
        document = element.document
        if (part := await read_part(element)) is None:
            return await self.nodes(document, await element.backend_id())
        root = part.dom_nodes[0].id
        facts = DomFacts.read(part.dom_nodes, await _listeners(document, root), part.cursor)
        tree = ax.build_tree(part.raw_nodes, self._ref_in(document), facts, within=root)
        return await self._placed(tree, document, {})

    async def tree(
        self, document: Document, within: int | None = None, owners: Iterable[object] = ()
    ) -> ax.Tree:
        """One document alone."""
        with collector_paused():
            return await self._tree(document, within, owners)

    async def _tree(
        self, document: Document, within: int | None, owners: Iterable[object]
    ) -> ax.Tree:
        frame, session = document.frame, document.session
        if session not in self._snapshots:
            _refuse_if_huge(await document.elements_in_process())
        # Chromium works on the second while we read the first.
        nodes, tree = await asyncio.gather(
            self._dom_nodes(document),
            document.send("Accessibility.getFullAXTree", {"frameId": frame.id}),
        )
        top: JSON = next((raw for raw in tree["nodes"] if "parentId" not in raw), {})
        listeners = await _listeners(document, top.get("backendDOMNodeId"))
        return ax.build_tree(
            tree["nodes"],
            self._ref_in(document),
            DomFacts.read(nodes, listeners),
            frame_owners={owner for owner in owners if isinstance(owner, int)},
            within=within,
        )

    async def _dom_nodes(self, document: Document) -> list[DomNode]:
        if document.session not in self._snapshots:
            self._snapshots[document.session] = await document.send(
                "DOMSnapshot.captureSnapshot", {"computedStyles": STYLES}
            )
        snapshot = self._snapshots[document.session]
        strings = snapshot["strings"]
        for each in snapshot["documents"]:
            if strings[each["frameId"]] == document.frame.id:
                return list(snapshot_nodes(each, strings))
        return []

    def _ref_in(self, document: Document) -> Callable[[int], str]:
        return functools.partial(self._refs.ref_for, document)

    async def _placed(
        self, tree: ax.Tree, document: Document, owners: Mapping[object, Frame]
    ) -> list[Node]:
        fills = []
        for _, node in walk(tree.roots):
            if node.role == "iframe":
                fills.append(self._fill(node, owners.get(node.source)))
            node.source = Source(document, node.source) if isinstance(node.source, int) else None
        await asyncio.gather(*fills)
        return tree.roots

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


def _refuse_if_huge(elements: int) -> None:
    if elements > MOST_ELEMENTS:
        raise TooLargeError(
            f"The page has {elements:,} elements, and is read as a whole only up to "
            f"{MOST_ELEMENTS:,}. Find a part by CSS or by text, and take locator.outline()."
        )


async def _owners(frames: list[Frame]) -> dict[object, Frame]:
    listed = list(frames)
    return dict(zip(await asyncio.gather(*map(frame_owner, listed)), listed, strict=True))


async def _listeners(document: Document, root: int | None) -> list[JSON]:
    """Asked through the page's own world. Through an isolated one, Chromium 156 mixes up the
    two worlds' objects, and the renderer crashes some time later."""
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
