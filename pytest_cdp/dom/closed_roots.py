"""Shadow roots. No script can find a closed one, but ours can read one that it is handed."""

import asyncio

from pytest_cdp.base.errors import CDPError, CommandError
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.node_ids import backend_id_of, learn_keys

# The protocol cannot send an answer that nests much deeper.
_LEVELS_AT_ONCE = 40


async def reveal_closed_roots(document: Document) -> bool:
    """Tell our script of the roots that it does not know yet, and say whether there were any.

    Finding open ones means a look at every element, and closed ones fetching the whole DOM.
    Counting nodes is cheap, so that comes first.
    """
    frames = document.frame.top.with_descendants()
    others = [each.document for each in frames if each.session is document.session]
    documents = [document, *(each for each in others if each is not document)]
    unseen = await _unseen_nodes(documents)
    if unseen in (0, document.unexplained_nodes):
        return False
    if not all(each.has_shadow_roots for each in documents):
        for each in documents:
            each.has_shadow_roots = True
        if not await _unseen_nodes(documents):
            return True
    await _reveal_in(document)
    # What is still unseen may be in the other frames of the process, which Chromium counts too.
    left = await _unseen_nodes(documents)
    for other in documents[1:] if left else ():
        try:
            await _reveal_in(other)
        except CDPError:
            document.session.ensure_alive()
    document.unexplained_nodes = left and await _unseen_nodes(documents)
    return True


async def nodes_in_process(document: Document, query: str = "") -> int:
    """Those of all frames that share its session. With the query `<`, only the elements."""
    document.session.post_once("DOM.enable")
    search = await document.send("DOM.performSearch", {"query": query})
    document.session.post("DOM.discardSearchResults", {"searchId": search["searchId"]})
    return int(search["resultCount"])


async def _unseen_nodes(documents: list[Document]) -> int:
    async def seen_in(other: Document) -> int:
        try:
            return await other.script.node_count()
        except CDPError:
            return 0  # A frame that is leaving must not cost its neighbour the answer.

    # With our script in place the calls go out together, and the page seldom runs between them.
    await documents[0].world.context_id()
    there, *seen = await asyncio.gather(
        nodes_in_process(documents[0]),
        documents[0].script.node_count(),
        *map(seen_in, documents[1:]),
    )
    return there - sum(seen)


async def _reveal_in(document: Document) -> None:
    top = await backend_id_of(document, 0)
    roots: list[int] = []
    pending = [top]
    while pending:
        answers = await asyncio.gather(*(_describe(document, each) for each in pending))
        nodes, pending = [each for answer in answers for each in _under(answer)], []
        for node in nodes:
            if node.get("shadowRootType") == "closed":
                roots.append(node["backendNodeId"])
            if node.get("childNodeCount") and "children" not in node:
                pending.append(node["backendNodeId"])
            else:
                nodes += _under(node)
    await learn_keys(document, roots)


def _under(node: JSON) -> list[JSON]:
    roots = (each for each in node.get("shadowRoots", ()) if each["shadowRootType"] != "user-agent")
    return [*roots, *node.get("children", ())]


async def _describe(document: Document, backend_id: int | None) -> JSON:
    asked = {"backendNodeId": backend_id, "depth": _LEVELS_AT_ONCE, "pierce": True}
    try:
        node: JSON = (await document.send("DOM.describeNode", asked))["node"]
    except CommandError:
        return {}  # It has been removed.
    return node
