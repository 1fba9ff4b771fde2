"""Resolving a locator's steps, with one call of our script for each frame on the way."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

from pytest_cdp.base.errors import AmbiguousError, NotFoundError, StaleRefError, TooLargeError
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import printable, quote
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.closed_roots import reveal_closed_roots
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.engines import query_all, test_id_of
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.node_ids import learn_backend_ids, learn_keys
from pytest_cdp.dom.perceive import Perception
from pytest_cdp.dom.reader import MOST_ELEMENTS, with_answers
from pytest_cdp.dom.refs import Refs, stale
from pytest_cdp.dom.script import DOCUMENT, Errand
from pytest_cdp.dom.steps import ByElement, ByEngine, ByRef, InPage, IntoFrame, Step, Unusable
from pytest_cdp.outline import roles
from pytest_cdp.outline.node import Node, walk
from pytest_cdp.outline.outline import listing

# What is a text line or a clickable is decided as the outline is built.
_MADE_BY_THE_OUTLINE = ("clickable", "text")
_MOST_MATCHES_ON_A_HUGE_PAGE = 5000
_FOR_EVERY_ROLE = {
    "printed": sorted(roles.CONTROLS | roles.STRUCTURE),
    "printedIfNamed": sorted(roles.NAMED_ONLY),
    "boxes": sorted(roles.CHECK_BOXES),
    "controls": sorted(roles.CONTROLS),
    "keptWhenEmpty": sorted(roles.KEPT_WHEN_EMPTY),
    "leaves": sorted(roles.LEAVES),
    "mostMatches": _MOST_MATCHES_ON_A_HUGE_PAGE,
    "mostElements": MOST_ELEMENTS,
}


@dataclass(frozen=True)
class Found:
    document: Document
    keys: Sequence[int] = (DOCUMENT,)

    @property
    def elements(self) -> list[Element]:
        return [Element(self.document, key) for key in self.keys]

    async def listed(self, refs: Refs | None = None) -> str:
        document, shown = self.document, self.keys[:10]
        lines = [await Element(document, key).describe() for key in shown]
        if as_playwright.get():
            ids = [await test_id_of(Element(document, key)) for key in shown]
            for index, test_id in enumerate(ids):
                if test_id and ids.count(test_id) == 1:
                    lines[index] += f" aka get_by_test_id({quote(test_id)})"
        if refs:
            await learn_backend_ids(document, shown)
            for index, key in enumerate(shown):
                if backend_id := document.backend_ids.get(key):
                    lines[index] += f" #ref={refs.ref_for(document, backend_id)}"
        return listing(lines, len(self.keys))


async def ambiguity(what: str, found: Found, refs: Refs) -> AmbiguousError:
    listed = await found.listed(refs if terms.get().takes_refs else None)
    verb = "resolved to" if as_playwright.get() else "matches"
    return AmbiguousError(
        f"{what} {verb} {len(found.keys)} elements:\n{listed}\n{terms.get().narrow_down}"
    )


@dataclass(frozen=True)
class Resolver:
    top: Frame
    refs: Refs
    outline_reader: str
    as_playwright: bool = False
    isolating: bool = True
    """Whether a registered engine that asks for our world gets it."""

    async def resolve(self, steps: Sequence[Step], errand: Errand | None = None) -> Found:
        for step in _with_inner(steps):
            if isinstance(step, Unusable):
                raise _never(step.problem)
        if self.as_playwright and _numbers_a_capture(steps):
            raise _never("Can't query n-th element: it could be of the * part or of the last.")
        document, rest = self.top.document, list(steps)
        while True:
            end = next((i for i, s in enumerate(rest) if isinstance(s, IntoFrame)), len(rest))
            found = await self._in_document(document, rest[:end], rest[end:], errand)
            if end == len(rest) or not found.keys:
                return found
            if (frame := await _frame_of(found, rest[end], self.refs)) is None:
                return Found(found.document, [])
            document, rest = frame.document, rest[end + 1 :]

    async def _in_document(
        self,
        document: Document,
        steps: Sequence[Step],
        later: Sequence[Step],
        errand: Errand | None,
    ) -> Found:
        data = []
        if steps and isinstance(steps[0], ByElement):
            element, steps = await steps[0].handle.element(), steps[1:]
            if not steps:
                return Found(element.document, [element.key])
            document, data = element.document, [_given(element) | {"evenRemoved": True}]
        elif steps and isinstance(steps[0], ByRef):
            element, steps = await self._by_ref(steps[0]), steps[1:]
            if not steps:
                return Found(element.document, [element.key])
            if element.document is not document and any(_is(s, "and", "or") for s in steps):
                raise _never("and_() and or_() cannot take a ref that is in a frame.")
            document, data = element.document, [_given(element)]
        if not steps:
            return Found(document)
        data = await self._chain(document, steps, steps, [], data)
        # In a frame, the match has yet to be checked for being in view.
        errand = None if later or document.frame.parent else errand
        return await self._locate(document, data, steps, later, errand)

    async def _chain(
        self,
        document: Document,
        whole: Sequence[Step],
        steps: Sequence[Step],
        to_roots: list[JSON],
        data: list[JSON],
    ) -> list[JSON]:
        """`data`, and after it `steps` as our script takes them.

        They are a part of `whole`, and start from each element that `to_roots` leads to.
        """
        for step in steps:
            so_far = [*to_roots, {"kind": "within", "steps": data}]
            if isinstance(step, ByEngine):
                # Our script cannot call an engine, so it is told what that finds in each scope.
                scopes = (await self._locate(document, so_far, whole, ())).keys
                # Engines of one selector see one world, so that they can hand things to each other.
                engines = (each.engine for each in _with_inner(whole) if isinstance(each, ByEngine))
                isolated = self.isolating and all(engine.isolated for engine in engines)
                found = await query_all(
                    document, step.engine, step.selector, scopes, isolated=isolated
                )
                datum: JSON = {"kind": "engine", "found": found}
            else:
                datum = await self._data(step, document)
            if isinstance(step, InPage):
                inner_roots = to_roots if _is(step, "and", "or") else so_far
                datum["steps"] = await self._chain(document, whole, step.inner, inner_roots, [])
            data = [*data, datum]
        return data

    async def _locate(
        self,
        document: Document,
        data: list[JSON],
        steps: Sequence[Step],
        later: Sequence[Step],
        errand: Errand | None = None,
    ) -> Found:
        unchecked = [
            {"kind": step.kind, "steps": [], **step.arguments}
            for step in _with_inner(later)
            if isinstance(step, InPage)
        ]

        is_final = self.as_playwright or not any(_is(step, "role") for step in _with_inner(steps))

        def locate(known: JSON) -> Awaitable[JSON]:
            known = known | {"asPlaywright": self.as_playwright}
            if errand and is_final:
                return document.script.locate_for(errand, data, known)
            return document.script.locate(data, unchecked, known)

        if is_final:
            return _found(document, await with_answers(document, locate))
        # A role is found in closed shadow roots too. Few pages have any, so we look meanwhile.
        revealed, result = await asyncio.gather(
            reveal_closed_roots(document), with_answers(document, locate)
        )
        return _found(document, await with_answers(document, locate) if revealed else result)

    async def _data(self, step: Step, document: Document) -> JSON:
        if isinstance(step, ByRef):
            element = await self._by_ref(step)
            if element.document is not document:
                raise _never(f"#ref={step.ref} is in another frame than the rest of it.")
            return _given(element)
        if not isinstance(step, InPage):
            raise _never("a frame cannot be in has=, and_() or or_().")
        data = {"kind": step.kind, **step.arguments}
        if step.kind == "role" and not self.as_playwright:
            data |= _FOR_EVERY_ROLE
            if data["role"] in _MADE_BY_THE_OUTLINE:
                data["lines"] = await self._lines(document, data["role"])
        return data

    async def _lines(self, document: Document, role: str) -> list[JSON]:
        nodes = [
            node for node in await self._nodes(Element(document, DOCUMENT)) if node.role == role
        ]
        await learn_keys(document, (_id(node) for node in nodes if _id(node) > 0))
        return [
            {"key": _key(document, node), "name": node.text, "states": node.states}
            for node in nodes
        ]

    async def _nodes(self, top: Element) -> list[Node]:
        tree = await Perception(self.refs, self.outline_reader).tree(top)
        return [node for _, node in walk(tree.roots)]

    async def _by_ref(self, step: ByRef) -> Element:
        document, node_id = self.refs.node(step.ref, self.top)
        try:
            element = await adopt(document, node_id)
        except DocumentGone:
            raise stale(step.ref) from None
        if element is None:
            raise stale(step.ref, "its element has been removed")
        if step.seen:
            await self._refuse_if_recycled(step, element, node_id)
        return element

    async def _refuse_if_recycled(self, step: ByRef, element: Element, node_id: int) -> None:
        document = element.document
        ids = {node_id, -document.keys.get(node_id, element.key)}
        # An element can read otherwise by itself than in its place, so the page has the last word.
        now = None
        for top in (element, Element(document, DOCUMENT)):
            lines = [node for node in await self._nodes(top) if _id(node) in ids]
            if any((node.role, node.name) == step.seen for node in lines):
                return
            now = next(iter(lines), None)
        # One that is in no outline now is hidden or covered, as the action will find and say.
        if now and step.seen:
            raise StaleRefError(
                f"#ref={step.ref} was {Node(*step.seen)} and is now {Node(now.role, now.name)}. "
                "Take a new outline."
            )


def _with_inner(steps: Sequence[Step]) -> list[Step]:
    found = list(steps)
    for step in found:
        found += step.inner if isinstance(step, InPage) else ()
    return found


def _is(step: Step, *kinds: str) -> bool:
    return isinstance(step, InPage) and step.kind in kinds


def _numbers_a_capture(steps: Sequence[Step]) -> bool:
    captures = any(isinstance(step, InPage) and "captures" in step.arguments for step in steps)
    return captures and any(_is(step, "nth") for step in steps)


def _id(node: Node) -> int:
    return node.source if isinstance(node.source, int) else 0


def _key(document: Document, node: Node) -> int | None:
    return document.keys.get(_id(node)) if _id(node) > 0 else -_id(node)


def _given(element: Element) -> JSON:
    return {"kind": "elements", "keys": [element.key]}


def _never(problem: str) -> NotFoundError:
    return NotFoundError(f"This locator can never match: {problem}")


def _found(document: Document, result: JSON) -> Found:
    if "problem" in result:
        raise _never(printable(result["problem"]))
    if elements := result.get("elements"):
        raise TooLargeError(
            f"The page has {elements:,} elements, and past {MOST_ELEMENTS:,} a search by role "
            f"gives at most {_MOST_MATCHES_ON_A_HUGE_PAGE:,}. Give a name, or search in a part."
        )
    return Found(document, result["keys"])


async def _frame_of(found: Found, into: Step, refs: Refs) -> Frame | None:
    """None while the element shows no frame yet."""
    assert isinstance(into, IntoFrame)
    if len(found.keys) > 1:
        raise await ambiguity(into.owner, found, refs)
    element = found.elements[0]
    frame = await element.content_frame()
    if frame is None and not await element.script.is_frame():
        raise NotFoundError(f"{into.owner} is {await element.describe()}, which is no frame.")
    return frame
