"""Calls of our script that read roles and names."""

import functools
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pytest_cdp.base.errors import CDPError, TooLargeError
from pytest_cdp.base.terms import terms
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.answers import answers_to
from pytest_cdp.dom.closed_roots import reveal_closed_roots
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.listeners import listeners_under
from pytest_cdp.dom.node_ids import backend_id_of, learn_backend_ids, learn_keys
from pytest_cdp.outline.source import SourceNode

# The outline of more takes hundreds of megabytes, and is of no use to anyone who reads it.
MOST_ELEMENTS = 100_000
# A page that keeps making new custom elements would keep raising new questions.
_MOST_ROUNDS = 4
# For more nodes than this, it is cheaper to learn the ids of all controls than to ask for each.
_FEW_LISTENERS = 200


def refuse_if_huge(elements: int, what: str = "page") -> None:
    if elements > MOST_ELEMENTS:
        raise TooLargeError(
            f"The {what} has {elements:,} elements, and is read as a whole only up to "
            f"{MOST_ELEMENTS:,}. Find a part by CSS or by text, and take "
            f"{terms.get().outline_a_part}."
        )


class Read(NamedTuple):
    nodes: Iterator[SourceNode]
    focusable: Sequence[int] = ()
    """The keys of most of the nodes that will get a ref."""


async def read_source(top: Element, *, corrected: bool = True) -> Read:
    """The source nodes of an element or a document. Their ids are negative keys.

    Without `corrected`, they keep to Chromium's tree also where that misleads.
    """
    extent = await top.script.extent()
    refuse_if_huge(extent["elements"], "element" if top.key else "page")
    if await reveal_closed_roots(top.document):
        extent = await top.script.extent()
        refuse_if_huge(extent["elements"], "element" if top.key else "page")
    listeners = await _listeners_by_key(Element(top.document, extent["around"]))
    read = functools.partial(top.script.source_nodes, corrected=corrected)
    result = await with_answers(top.document, read, listeners)
    return Read(_parsed(result["batches"]), result["focusable"])


async def with_answers(
    document: Document, call: Callable[[JSON], Awaitable[JSON]], listeners: JSON | None = None
) -> Any:
    """The result of a call that ends in `withReading`, repeated until it has no more questions."""
    known: JSON = {
        "answers": {},
        "listeners": listeners,
        "hasShadowRoots": document.has_shadow_roots,
    }
    for _ in range(_MOST_ROUNDS - 1):
        reply = await call(known)
        questions = reply["questions"]
        if not questions:
            return reply["result"]
        del reply
        if "0 listeners" in questions:
            questions.remove("0 listeners")
            known["listeners"] = await _listeners_by_key(Element(document, 0))
        known["answers"] |= await answers_to(document, questions)
    return (await call(known))["result"]


def _parsed(batches: list[str]) -> Iterator[SourceNode]:
    batches.reverse()
    while batches:
        for row in json.loads(batches.pop()):
            if len(row) > 4:
                row[4] = _traits(row[4])
            yield SourceNode(*row)


@functools.cache
def _traits(words: str) -> frozenset[str]:
    return frozenset(words.split())


async def _listeners_by_key(top: Element) -> JSON:
    document = top.document
    found = await listeners_under(document, -top.key)
    # A node that is first handed over in another frame's world would be of that frame's classes.
    for frame in document.frame.children if found else ():
        if frame.session is document.session:
            try:
                for foreign in await listeners_under(frame.document):
                    found.pop(foreign, None)
            except CDPError:
                document.session.ensure_alive()
    await backend_id_of(document, 0)
    if len(found.keys() - document.keys.keys()) > _FEW_LISTENERS:
        await learn_backend_ids(document, await top.script.controls())
    await learn_keys(document, found)
    return {
        str(document.keys[node]): kinds for node, kinds in found.items() if node in document.keys
    }
