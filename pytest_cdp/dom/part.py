"""What an element's outline is built from, at the cost of that element and not of its page."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.outline.dom_facts import DomNode


class Part(NamedTuple):
    raw_nodes: list[JSON]
    dom_nodes: list[DomNode]
    """The element itself comes first."""
    cursor: str
    """The one that it inherits."""


async def read_part(element: Element) -> Part | None:
    """None where only a look at the whole page is sure to give the same outline."""
    document = element.document
    seen, ids = await element.script.part()
    if seen is None:
        return None
    root = {"backendNodeId": ids[0]}
    described, found = await asyncio.gather(
        document.send("DOM.describeNode", root | {"depth": -1, "pierce": True}),
        document.send("Accessibility.queryAXTree", root),
    )
    pseudos: dict[int, list[JSON]] = {}
    for node in _walk(described["node"]):
        if "frameId" in node or node.get("shadowRootType") == "closed":
            return None
        pseudos[node["backendNodeId"]] = node.get("pseudoElements", [])
    if not found["nodes"] or found["nodes"][0].get("backendDOMNodeId") != ids[0]:
        return None

    def dom_nodes() -> Iterator[DomNode]:
        for node_id, row in zip(ids, seen["rows"], strict=True):
            parent = ids[row["parent"]] if row["parent"] >= 0 else None
            if "tag" not in row:
                yield DomNode(node_id, parent)
                continue
            yield DomNode(
                node_id, parent, row["tag"], row["style"], row["attributes"], row["responds"]
            )
            pending = [(node_id, each) for each in pseudos.get(node_id, ())]
            for owner, pseudo in pending:
                own, tag = pseudo["backendNodeId"], pseudo["nodeName"]
                yield DomNode(own, owner, tag, row["pseudos"].get(tag, ()))
                pending += [(own, each) for each in pseudo.get("pseudoElements", ())]

    above = {"nodeId": "above", "childIds": [found["nodes"][0]["nodeId"]]}
    return Part([above, *found["nodes"]], list(dom_nodes()), seen["cursor"])


def _walk(root: JSON) -> list[JSON]:
    nodes = [root]
    for node in nodes:
        nodes += (*node.get("children", ()), *node.get("shadowRoots", ()))
    return nodes
