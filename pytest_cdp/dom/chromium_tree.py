"""Reading a whole document from Chromium's accessibility tree, for `outline_reader = chromium`."""

import asyncio

from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.closed_roots import nodes_in_process
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.listeners import listeners_under
from pytest_cdp.dom.reader import Read, refuse_if_huge
from pytest_cdp.outline.dom_facts import STYLES, DomFacts, DomNode, snapshot_nodes
from pytest_cdp.outline.from_chromium import source_nodes


class ChromiumTree:
    """One look at a page. A process's DOM is captured once for all the frames in it."""

    def __init__(self) -> None:
        self._snapshots: dict[Session, JSON] = {}

    async def read_source(self, top: Element) -> Read:
        """The source nodes of an element or a document. Their ids are backend ids."""
        document = top.document
        if document.session not in self._snapshots:
            refuse_if_huge(await nodes_in_process(document, "<"))
        within = await top.backend_id() if top.key else None
        # Chromium works on the second while we read the first.
        nodes, tree = await asyncio.gather(
            self._dom_nodes(document),
            document.send("Accessibility.getFullAXTree", {"frameId": document.frame.id}),
        )
        facts = DomFacts.read(nodes, await listeners_under(document))
        return Read(source_nodes(tree["nodes"], facts, within))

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
