"""Selector engines that users write, and the attributes that count as test ids."""

import asyncio
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from pytest_cdp.base.errors import EvaluationError
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.node_ids import learn_backend_ids, learn_keys
from pytest_cdp.dom.script import ElementGone
from pytest_cdp.dom.world import result_of

_REFERENCE = "weakLocalObjectReference"
_groups = itertools.count()


@dataclass(frozen=True)
class Engine:
    name: str
    source: str
    """An expression that gives an object with `queryAll(root, selector)`."""
    isolated: bool
    """It runs in our world, where the page's scripts cannot disturb it."""


@dataclass
class Registry:
    engines: dict[str, Engine] = field(default_factory=dict)
    test_id_attributes: tuple[str, ...] = ("data-testid",)


registry = Registry()
"""There is one for the process, since it is filled before any browser exists."""


async def test_id_of(element: Element) -> str | None:
    for name in registry.test_id_attributes:
        if found := await element.script.attribute(name):
            return found
    return None


async def query_all(
    document: Document, engine: Engine, selector: str, roots: Sequence[int], *, isolated: bool
) -> dict[int, list[int]]:
    """For each of the roots, the keys of what the engine finds from there."""
    if not roots:
        return {}
    await learn_backend_ids(document, roots)
    group = {"objectGroup": f"pytest-cdp-engine-{next(_groups)}"}
    world = {"executionContextId": await document.world.context_id()} if isolated else {}

    async def handle(key: int) -> dict[str, str]:
        if key not in document.backend_ids:
            raise ElementGone
        asked = {"backendNodeId": document.backend_ids[key]} | group | world
        return {"objectId": (await document.send("DOM.resolveNode", asked))["object"]["objectId"]}

    try:
        handles = await asyncio.gather(*map(handle, roots))
        source = engine.source.rstrip().rstrip(";")
        call = {
            "functionDeclaration": (
                f"function(selector, ...roots) {{ const engine = ({source}\n);"
                "return roots.map((root) => [...engine.queryAll(root, selector)]) }"
            ),
            "arguments": [{"value": selector}, *handles],
            "serializationOptions": {"serialization": "deep"},
        }
        found = result_of(await document.send("Runtime.callFunctionOn", handles[0] | call | group))
    except EvaluationError as error:
        raise EvaluationError(f"The selector engine {engine.name}= failed: {error}") from None
    finally:
        document.session.post("Runtime.releaseObjectGroup", group)
    lists = [each["value"] for each in found["deepSerializedValue"]["value"]]
    values = [each for matches in lists for each in matches]
    if strays := [each["type"] for each in values if each["type"] != "node"]:
        raise EvaluationError(f"The selector engine {engine.name}= gave no element: {strays[0]}.")
    # A node that comes again is only a reference to its first mention.
    first = {each.get(_REFERENCE): each["value"] for each in values if "value" in each}
    backend_ids = [
        [(each.get("value") or first[each[_REFERENCE]])["backendNodeId"] for each in matches]
        for matches in lists
    ]
    await learn_keys(document, set(itertools.chain(*backend_ids)))
    return {
        root: [document.keys[each] for each in matches if each in document.keys]
        for root, matches in zip(roots, backend_ids, strict=True)
    }
