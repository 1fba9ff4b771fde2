"""Refs: a counter over frame, document and backend node id."""

import re

from pytest_cdp.base.errors import NotFoundError, StaleRefError
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.frame import Document, DocumentGone, Frame


def normal_ref(ref: object) -> str:
    """A ref as a node has it, from that, from how it is printed, or from a number."""
    match = re.fullmatch(r"\s*(?:#?ref=)?([0-9]{1,18})\s*", str(ref))
    if not match:
        raise NotFoundError(
            f"{ref!r} is not a ref. Take one from an outline: a node, node.ref, or '#ref=4'."
        )
    return match[1]


class Refs:
    """One table for a browser, so that a ref never names two nodes in its life.

    Backend ids would: they repeat between frames, and after a cross-site navigation.
    """

    def __init__(self) -> None:
        self._last = 0
        self._nodes: dict[str, tuple[Document, int]] = {}
        self._size_at_last_prune = 0

    def ref_for(self, document: Document, backend_id: int) -> str:
        if (ref := document.refs.get(backend_id)) is None:
            self._prune()
            self._last += 1
            ref = document.refs[backend_id] = str(self._last)
            self._nodes[ref] = (document, backend_id)
        return ref

    async def element(self, ref: str, top: Frame) -> Element:
        top.session.ensure_alive()
        if not 0 < int(ref) <= self._last:
            raise NotFoundError(f"No outline of this browser has had #ref={ref}.")
        document, backend_id = self._nodes.get(ref, (None, 0))
        why = "its document has been left"
        if document and document.alive:
            if document.frame.top is not top:
                raise StaleRefError(f"#ref={ref} belongs to another tab. Use that tab's page.")
            try:
                if element := await adopt(document, backend_id):
                    return element
                why = "its element has been removed"
            except DocumentGone:
                pass
        raise StaleRefError(f"#ref={ref} is stale: {why}. Take a new outline.")

    def backend_id(self, ref: str) -> int:
        """Of a ref that is not stale. For text it is the text node's, not its element's."""
        return self._nodes[ref][1]

    def _prune(self) -> None:
        if len(self._nodes) > 2 * self._size_at_last_prune + 1000:
            self._nodes = {ref: node for ref, node in self._nodes.items() if node[0].alive}
            self._size_at_last_prune = len(self._nodes)
