"""The two numbers that a DOM node can have, and from each to the other.

Our script knows a node by a key, and the protocol by a backend id. Learning one from the other
costs more than reading the node, so it is done only where it is needed: for a ref, which must
outlive our script's connection, and for a question to Chromium. A *node id* is either: a backend
id, or the negative of a key. 0 is the document.
"""

import asyncio
import itertools
from collections.abc import Iterable, Iterator, Sequence

from pytest_cdp.base.errors import CommandError
from pytest_cdp.dom.frame import Document

# The answers about this many nodes take a few megabytes.
_BATCH = 2000
_groups = itertools.count()


async def learn_backend_ids(document: Document, keys: Iterable[int]) -> None:
    """Put those that are missing into `document.backend_ids`, unless their nodes are gone."""
    for batch in _batches([key for key in keys if key not in document.backend_ids]):
        _note(document, batch, await document.script.backend_ids(batch))


async def backend_id_of(document: Document, node_id: int) -> int | None:
    if node_id > 0:
        return node_id
    await learn_backend_ids(document, [-node_id])
    return document.backend_ids.get(-node_id)


async def learn_keys(document: Document, backend_ids: Iterable[int]) -> None:
    """Hand these nodes to our script, and put the keys of the elements into `document.keys`."""
    for batch in _batches([each for each in backend_ids if each not in document.keys]):
        _note(document, await _adopt_all(document, batch), batch)


async def _adopt_all(document: Document, backend_ids: Sequence[int]) -> list[int | None]:
    context = await document.world.context_id()
    group = {"objectGroup": f"pytest-cdp-nodes-{next(_groups)}"}

    async def handle(backend_id: int) -> str | None:
        asked = {"backendNodeId": backend_id, "executionContextId": context} | group
        try:
            found: str | None = (await document.send("DOM.resolveNode", asked))["object"].get(
                "objectId"
            )
        except CommandError:
            return None  # It has been removed.
        return found

    try:
        handles = await asyncio.gather(*map(handle, backend_ids))
        keys = iter(await document.script.adopt_all([each for each in handles if each]))
    finally:
        document.session.post("Runtime.releaseObjectGroup", group)
    return [next(keys) if each else None for each in handles]


def _note(
    document: Document, keys: Sequence[int | None], backend_ids: Sequence[int | None]
) -> None:
    for key, backend_id in zip(keys, backend_ids, strict=True):
        if key is not None and backend_id is not None:
            document.backend_ids[key] = backend_id
            document.keys[backend_id] = key


def _batches(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH))
