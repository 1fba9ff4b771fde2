"""Refs: a counter over frame, document and backend node id."""

import re
from dataclasses import dataclass
from typing import Any, Protocol

from pytest_cdp.base.errors import NotFoundError, StaleRefError
from pytest_cdp.dom.frame import Document, Frame


def normal_ref(ref: object) -> str:
    """A ref as a node has it, from that, from how it is printed, or from a number."""
    match = re.fullmatch(r"\s*(?:#?ref=)?([0-9]{1,18})\s*", str(ref))
    if not match:
        raise NotFoundError(
            f"{ref!r} is not a ref. Take one from an outline: a node, node.ref, or '#ref=4'."
        )
    return match[1]


@dataclass
class _Earlier:
    """A document that an earlier connection gave refs in."""

    tab: str
    top: str
    """The key of the tab's own document at that time."""
    refs: dict[str, str]
    """By backend id."""


def _key(document: Document) -> str:
    """What names a document to every connection."""
    return f"{document.frame.id} {document.loader_id}"


class RefTable(Protocol):
    """`browser.refs`: what lets a program keep refs valid from one `connect()` to the next."""

    def saved(self) -> dict[str, Any]:
        """The table as JSON data."""

    def restore(self, saved: dict[str, Any]) -> None:
        """Go on from what `saved()` gave. Call it before the first outline."""


class Refs:
    """One table for a browser, so that a ref never names two nodes in its life.

    Backend ids would: they repeat between frames, and after a cross-site navigation.
    """

    def __init__(self) -> None:
        self._last = 0
        self._nodes: dict[str, tuple[Document, int]] = {}
        self._size_at_last_prune = 0
        self._earlier: dict[str, _Earlier] = {}

    def ref_for(self, document: Document, backend_id: int) -> str:
        if (ref := document.refs.get(backend_id)) is None:
            self._prune()
            earlier = self._earlier.get(_key(document)) if self._earlier else None
            if (ref := earlier.refs.get(str(backend_id)) if earlier else None) is None:
                self._last += 1
                ref = str(self._last)
            document.refs[backend_id] = ref
            self._nodes[ref] = (document, backend_id)
        return ref

    def node(self, ref: str, top: Frame) -> tuple[Document, int]:
        """The document and backend id. For text, it is the text node's, not its element's."""
        top.session.ensure_alive()
        if not 0 < int(ref) <= self._last:
            raise NotFoundError(f"No outline of this browser has had #ref={ref}.")
        if ref not in self._nodes:
            self._recall(ref, top)
        document, backend_id = self._nodes.get(ref, (None, 0))
        if not (document and document.alive):
            raise stale(ref)
        if document.frame.top is not top:
            raise _of_another_tab(ref)
        return document, backend_id

    def tab_of(self, ref: str) -> str | None:
        """The id of the tab in which a restored ref was given."""
        return next((e.tab for e in self._earlier.values() if ref in e.refs.values()), None)

    def restore(self, saved: dict[str, Any]) -> None:
        """Go on from what `saved()` gave, before any ref is given here."""
        self._earlier = {key: _Earlier(**each) for key, each in saved["documents"].items()}
        self._last = int(saved["last"])

    def saved(self) -> dict[str, Any]:
        """The table as JSON data, without the documents that are known to have been left."""
        for ref, (document, backend_id) in self._nodes.items():
            # Not `alive`: every document ends with the connection.
            # A key of our script, unlike a backend id, may mean nothing to the next connection.
            if document is document.frame.document and backend_id >= 0:
                top = document.frame.top
                fresh = _Earlier(top.id, _key(top.document), {})
                self._earlier.setdefault(_key(document), fresh).refs[str(backend_id)] = ref
        tops = {document.frame.top for document, _ in self._nodes.values()}
        shown = {top.id: _key(top.document) for top in tops}
        documents = {
            key: vars(each)
            for key, each in self._earlier.items()
            if shown.get(each.tab, each.top) == each.top
        }
        return {"last": self._last, "documents": documents}

    def keep_tabs(self, open_tabs: set[str]) -> None:
        """Forget the restored refs of all other tabs."""
        self._earlier = {key: e for key, e in self._earlier.items() if e.tab in open_tabs}

    def forget(self, top: Frame) -> None:
        """For a tab that has closed, all of which its documents would otherwise keep alive."""
        self._nodes = {r: node for r, node in self._nodes.items() if node[0].frame.top is not top}

    def _recall(self, ref: str, top: Frame) -> None:
        if self.tab_of(ref) not in (None, top.id):
            raise _of_another_tab(ref)
        for frame in top.with_descendants():
            earlier = self._earlier.get(_key(frame.document))
            for backend_id, given in earlier.refs.items() if earlier else ():
                if given == ref:
                    self.ref_for(frame.document, int(backend_id))

    def _prune(self) -> None:
        if len(self._nodes) > 2 * self._size_at_last_prune + 1000:
            self._nodes = {ref: node for ref, node in self._nodes.items() if node[0].alive}
            self._size_at_last_prune = len(self._nodes)


def _of_another_tab(ref: str) -> StaleRefError:
    return StaleRefError(f"#ref={ref} belongs to another tab. Use that tab's page.")


def stale(ref: str, why: str = "its document has been left") -> StaleRefError:
    return StaleRefError(f"#ref={ref} is stale: {why}. Take a new outline.")
