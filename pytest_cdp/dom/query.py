"""The steps that a locator is made of. Each turns the elements found so far into the next."""

import asyncio
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pytest_cdp.base.errors import (
    AmbiguousError,
    CommandError,
    EvaluationError,
    NotFoundError,
    StaleRefError,
)
from pytest_cdp.base.text import TextMatch, text_matches
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.frame import Document, DocumentGone, Frame
from pytest_cdp.dom.perceive import Perception
from pytest_cdp.dom.refs import Refs, stale
from pytest_cdp.dom.script import DOCUMENT
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import listing
from pytest_cdp.outline.raw import properties, read_node

# Outlines print these with Chromium's own role and name, so no outline has to be built.
_NAMED_BY_CHROMIUM = frozenset({"button", "checkbox", "link", "radio", "switch"})


@dataclass(frozen=True)
class Found:
    document: Document
    keys: Sequence[int] = (DOCUMENT,)

    @property
    def elements(self) -> list[Element]:
        return [Element(self.document, key) for key in self.keys]


class Step(Protocol):
    async def apply(self, found: Found, refs: Refs) -> Found: ...


async def resolve(steps: Sequence[Step], top: Frame, refs: Refs) -> Found:
    found = Found(top.document)
    for step in steps:
        if found.keys:
            found = await step.apply(found, refs)
    return found


async def ambiguity(what: str, found: Found) -> AmbiguousError:
    lines = [await element.describe() for element in found.elements[:10]]
    return AmbiguousError(
        f"{what} matches {len(found.keys)} elements:\n{listing(lines, len(found.keys))}\n"
        "Narrow it down: exact=True, filter(has_text=...), first, last or nth()."
    )


def script_matcher(wanted: TextMatch, exact: bool = False) -> JSON:
    """A text or a pattern, as our script takes it."""
    if isinstance(wanted, str):
        return {"text": wanted, "exact": exact}
    source = re.sub(r"^\(\?[aimsu]+\)", "", wanted.pattern).replace("(?P<", "(?<")
    source = re.sub(r"\\.", lambda m: {r"\A": "^", r"\Z": "$"}.get(m[0], m[0]), source)
    flags = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
    return {"source": source, "flags": "".join(f for f, bit in flags.items() if wanted.flags & bit)}


@dataclass(frozen=True)
class ByScript:
    """A search that our script makes: `finder` is one of those in find.js."""

    finder: str
    arguments: tuple[object, ...]
    hint: TextMatch | None = None
    """The text to look for near misses of."""

    async def apply(self, found: Found, refs: Refs) -> Found:
        try:
            keys = await found.document.script.find(self.finder, found.keys, self.arguments)
        except EvaluationError as error:
            problem = str(error).split("\n")[0].split("': ")[-1]
            raise NotFoundError(f"This locator can never match: {problem}") from None
        return Found(found.document, keys)


@dataclass(frozen=True)
class ByRole:
    role: str
    name: TextMatch | None
    exact: bool
    level: int | None
    states: dict[str, bool]

    async def apply(self, found: Found, refs: Refs) -> Found:
        document = found.document
        keys = await self._among_candidates(found) if self.role in _NAMED_BY_CHROMIUM else None
        if keys is not None:
            return Found(document, keys)
        nodes = (await Perception(refs).tree(document)).by_role
        sources = [node.source for node in nodes if self._matches(node)]
        adopted = await asyncio.gather(
            *(adopt(document, source) for source in sources if isinstance(source, int))
        )
        keys = [element.key for element in adopted if element]
        return Found(document, await document.script.inside(found.keys, keys) if keys else [])

    async def _among_candidates(self, found: Found) -> list[int] | None:
        """None if there are elements that our script cannot see, as in a closed shadow root."""
        document = found.document
        name = self.name if isinstance(self.name, str) else ""
        letters = re.sub("[^A-Za-z0-9]", "", name).upper()
        frames = document.frame.top.with_descendants()
        others = [each.document for each in frames if each.session is document.session]
        (candidates, ids), elements, counts = await asyncio.gather(
            document.script.role_candidates(found.keys, self.role, letters),
            document.elements_in_process(),
            asyncio.gather(
                *(each.script.element_count() for each in others if each is not document)
            ),
        )
        if candidates is None or candidates["seen"] + sum(counts) != elements:
            return None
        nodes = await asyncio.gather(*(_read_node(document, each) for each in ids))
        matching = (node is not None and self._matches(node) for node in nodes)
        return list(itertools.compress(candidates["keys"], matching))

    def _matches(self, node: Node) -> bool:
        return (
            node.role == self.role
            and (self.name is None or text_matches(self.name, self._name(node), exact=self.exact))
            and self.level in (None, node.level)
            and all((state in node.states) == wanted for state, wanted in self.states.items())
        )

    def _name(self, node: Node) -> str:
        # An outline leaves out these names only because the lines below say the same.
        return node.text if node.role in ("row", "cell", "gridcell", "clickable") else node.name


@dataclass(frozen=True)
class ByRef:
    """`seen` is the role and name that the node had, if those must still hold."""

    ref: str
    seen: tuple[str, str] | None = None

    async def apply(self, found: Found, refs: Refs) -> Found:
        document, source = refs.node(self.ref, found.document.frame.top)
        try:
            element = await adopt(document, source)
        except DocumentGone:
            raise stale(self.ref) from None
        if element is None:
            raise stale(self.ref, "its element has been removed")
        if self.seen:
            await self._refuse_if_recycled(element, source, refs)
        return Found(element.document, [element.key])

    async def _refuse_if_recycled(self, element: Element, source: int, refs: Refs) -> None:
        now = await _read_node(element.document, source)
        if now and (now.role, now.name) != self.seen:
            # The outline may have given it a role or a name that Chromium does not.
            nodes = (await Perception(refs).tree(element.document)).by_role
            now = next((node for node in nodes if node.source == source), None)
        # One that is in no outline now is hidden or covered, as the action will find and say.
        if now and self.seen and (now.role, now.name) != self.seen:
            raise StaleRefError(
                f"#ref={self.ref} was {Node(*self.seen)} and is now {Node(now.role, now.name)}. "
                "Take a new outline."
            )


async def _read_node(document: Document, backend_id: int) -> Node | None:
    """With the role and the name that Chromium gives it."""
    try:
        answer = await document.send(
            "Accessibility.getPartialAXTree", {"backendNodeId": backend_id, "fetchRelatives": False}
        )
    except CommandError:
        return None  # It has been removed.
    return next((read_node(raw, properties(raw)) for raw in answer["nodes"]), None)


@dataclass(frozen=True)
class Nth:
    index: int

    async def apply(self, found: Found, refs: Refs) -> Found:
        inside = -len(found.keys) <= self.index < len(found.keys)
        return Found(found.document, [found.keys[self.index]] if inside else [])


@dataclass(frozen=True)
class IntoFrame:
    owner: str

    async def apply(self, found: Found, refs: Refs) -> Found:
        if len(found.keys) > 1:
            raise await ambiguity(self.owner, found)
        element = found.elements[0]
        if frame := await element.content_frame():
            return Found(frame.document)
        if not await element.script.is_frame():
            raise NotFoundError(f"{self.owner} is {await element.describe()}, which is no frame.")
        return Found(found.document, [])
