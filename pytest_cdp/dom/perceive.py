"""A page's outline nodes: each frame read and built by itself, and put in its place."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple

from pytest_cdp import ax
from pytest_cdp.base.collector import collector_paused
from pytest_cdp.base.errors import CDPError
from pytest_cdp.dom import reader
from pytest_cdp.dom.chromium_tree import ChromiumTree
from pytest_cdp.dom.element import Element, frame_owner
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.node_ids import backend_id_of, learn_backend_ids, learn_keys
from pytest_cdp.dom.refs import Refs
from pytest_cdp.dom.script import DOCUMENT
from pytest_cdp.outline.node import Node, walk

# Somebody else's frame that hangs must not cost the page its outline.
_SECONDS_FOR_A_FRAME_TO_ANSWER = 2


class Source(NamedTuple):
    """The DOM node behind a node of a page's outline."""

    document: Document
    node_id: int
    """As dom/node_ids.py has it. A reader gives a node the same one in every outline."""

    def ref(self, refs: Refs) -> str:
        """By the backend id if that is known, since it holds from one connection to the next."""
        known = self.document.backend_ids.get(-self.node_id) if self.node_id < 0 else None
        return refs.ref_for(self.document, known or self.node_id)


class Perception:
    """One look at a page, by the reader that the setting `outline_reader` names."""

    def __init__(self, refs: Refs, outline_reader: str) -> None:
        self._refs = refs
        self._outline_reader = outline_reader
        chromium = outline_reader == "chromium"
        self._read = ChromiumTree().read_source if chromium else reader.read_source

    async def nodes(self, top: Document | Element) -> list[Node]:
        """Those of a document or an element, with those of its frames in their places."""
        if isinstance(top, Document):
            top = Element(top, DOCUMENT)
        document = top.document
        owners = await _owners(document)
        with collector_paused():
            read = await self._read(top)
            # Chromium looks these up while we build the tree.
            _, tree = await asyncio.gather(
                learn_backend_ids(document, read.focusable), _built(read, owners)
            )
        await learn_backend_ids(document, (-_id(node) for node in tree.actionable if _id(node) < 0))
        fills = []
        with collector_paused():
            for _, node in walk(tree.roots):
                if node.role == "iframe":
                    fills.append((node, owners.get(_id(node))))
                node.source = (
                    Source(document, node.source) if isinstance(node.source, int) else None
                )
            # In reading order, so that refs count up.
            for node in tree.actionable:
                if isinstance(node.source, Source):
                    node.ref = node.source.ref(self._refs)
        await asyncio.gather(*(self._fill(*each) for each in fills))
        return tree.roots

    async def tree(self, top: Element) -> ax.Tree:
        """Without frames and refs, and with a node id for each node's `source`."""
        with collector_paused():
            return ax.build_tree((await self._read(top)).nodes)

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
                    roots = await Perception(self._refs, self._outline_reader).nodes(frame.document)
            except CDPError:
                frame.top.session.ensure_alive()
            else:
                if not frame.failed:
                    node.children = [child for root in roots for child in root.children]
                    return
        node.states += ("unreadable",)


async def with_backend_id(node: Node) -> Node:
    """Ready a node that is no control for a ref that holds from one connection to the next."""
    if isinstance(node.source, Source):
        await backend_id_of(*node.source)
    return node


async def _built(read: reader.Read, frame_owners: Collection[int]) -> ax.Tree:
    return ax.build_tree(read.nodes, frame_owners)


def _id(node: Node) -> int:
    return node.source if isinstance(node.source, int) else 0


async def _owners(document: Document) -> dict[int, Frame]:
    """The document's frames, by both node ids of the element that shows each."""
    frames = list(document.frame.children)
    found = zip(await asyncio.gather(*map(frame_owner, frames)), frames, strict=True)
    owners = {owner: frame for owner, frame in found if owner is not None}
    await learn_keys(document, owners)
    return owners | {-document.keys[id_]: f for id_, f in owners.items() if id_ in document.keys}
