"""Chromium's answers to our script's questions about what no script can see.

None of this sends `Accessibility.enable`: with that, Chromium 156 crashes on some pages.
"""

import asyncio
import uuid
from collections.abc import Sequence

from pytest_cdp.base.errors import CommandError
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.node_ids import learn_backend_ids, learn_keys
from pytest_cdp.outline.from_chromium import labels_of, source_node


async def answers_to(document: Document, questions: Sequence[str]) -> JSON:
    """A question is a key and a topic: `node`, `skipped`, `summary`, `text`, `::before` or
    `::after`. `skipped` is as `node`, for an element in content that is skipped off the screen."""
    await learn_backend_ids(document, {int(each.split()[0]) for each in questions})
    skipped = [each for each in questions if each.endswith(" skipped")]
    answers = await _ask(document, [each for each in questions if not each.endswith(" skipped")])
    if skipped:
        token = uuid.uuid4().hex
        try:
            await document.script.unskip(token, [int(each.split()[0]) for each in skipped])
            answers |= await _ask(document, skipped)
        finally:
            await document.script.skip_again(token)
    return answers


async def _ask(document: Document, questions: Sequence[str]) -> JSON:
    asking = _Asking(document)
    answers = await asyncio.gather(*(asking.answer(*each.split()) for each in questions))
    return dict(zip(questions, answers, strict=True))


class _Asking:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._families: dict[int, asyncio.Future[dict[str, JSON]]] = {}

    async def answer(self, key: str, topic: str) -> JSON | None:
        if (backend_id := self._document.backend_ids.get(int(key))) is None:
            return None
        try:
            if topic in ("node", "skipped"):
                return await self._about_node(backend_id)
            if topic == "summary":
                return await self._about_summary(backend_id)
            return await self._about_text(backend_id, topic)
        except CommandError:
            return None  # It has been removed.

    async def _about_node(self, backend_id: int) -> JSON | None:
        for raw in (await self._from_tree(backend_id, relatives=False)).values():
            _, _, role, name, traits, details = source_node(raw)
            await learn_keys(self._document, labels := labels_of(raw))
            return {
                "role": role,
                "name": name,
                "traits": list(traits),
                "details": details,
                "labels": [self._document.keys.get(each) for each in labels],
            }
        return None

    async def _about_summary(self, details: int) -> JSON | None:
        """The one that the browser gives to a details element that has none."""
        nodes = (await self._described(details, depth=3, pierce=True)).get("shadowRoots", [])
        for node in nodes:
            if node["localName"] == "summary":
                await learn_keys(self._document, [node["backendNodeId"]])
                return {"summary": self._document.keys.get(node["backendNodeId"])}
            nodes += node.get("children", ())
        return None

    async def _about_text(self, owner: int, topic: str) -> JSON | None:
        """The text under an element, or under the pseudo-element of it that `topic` names."""
        if topic != "text":
            pseudos = (await self._described(owner)).get("pseudoElements", ())
            parts = {each["nodeName"]: each["backendNodeId"] for each in pseudos}
            if topic not in parts:
                return None
            owner = parts[topic]
        return {"texts": await self._texts_under(owner)}

    async def _texts_under(self, backend_id: int) -> list[str]:
        family = await self._family(backend_id)
        stack = list(family.values())[:1]
        # What an ignored node holds comes only with the nearest ancestor that is not ignored.
        nearest = next((each for each in family.values() if not each.get("ignored")), {})
        family = await self._family(nearest.get("backendDOMNodeId", backend_id))
        texts = []
        while stack:
            node = source_node(raw := stack.pop())
            if node.role == "text":
                texts.append(node.name)
            elif node.id and node.id != backend_id and not raw.get("ignored"):
                texts += await self._texts_under(node.id)
            else:
                stack += [family[id_] for id_ in reversed(raw.get("childIds", ())) if id_ in family]
        return texts

    def _family(self, backend_id: int) -> asyncio.Future[dict[str, JSON]]:
        """A node, its children and its ancestors. Many questions can lead to the same parent."""
        if backend_id not in self._families:
            asked = self._from_tree(backend_id, relatives=True)
            self._families[backend_id] = asyncio.ensure_future(asked)
        return self._families[backend_id]

    async def _from_tree(self, backend_id: int, *, relatives: bool) -> dict[str, JSON]:
        asked = {"backendNodeId": backend_id, "fetchRelatives": relatives}
        answer = await self._document.send("Accessibility.getPartialAXTree", asked)
        return {each["nodeId"]: each for each in answer["nodes"]}

    async def _described(self, backend_id: int, **options: object) -> JSON:
        asked = {"backendNodeId": backend_id} | options
        node: JSON = (await self._document.send("DOM.describeNode", asked))["node"]
        return node
