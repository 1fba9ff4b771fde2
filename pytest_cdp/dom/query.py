"""The steps that a locator is made of. Each turns the elements found so far into the next."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pytest_cdp.base.errors import AmbiguousError, EvaluationError, NotFoundError, StaleRefError
from pytest_cdp.base.text import TextMatch, text_matches
from pytest_cdp.chromium.connection import JSON
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.frame import Document, Frame
from pytest_cdp.dom.perceive import Perception
from pytest_cdp.dom.refs import Refs
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import listing
from pytest_cdp.outline.raw import properties, read_node
from pytest_cdp.outline.roles import FROM_CHROMIUM

# Outlines print these with Chromium's own role and name, so Chromium can do the search.
_SEARCHED_BY_CHROMIUM = frozenset({"button", "checkbox", "link", "radio", "switch"})
_DOCUMENT = 0
"""The key under which our script knows the document itself."""


@dataclass(frozen=True)
class Found:
    document: Document
    keys: Sequence[int] = (_DOCUMENT,)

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
            keys = await found.document.call("find", self.finder, found.keys, self.arguments)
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
        # Chromium's search waits for a frame to be drawn, so it hangs in what is out of sight.
        if self.role in _SEARCHED_BY_CHROMIUM and await document.call("isDrawn"):
            searches = await asyncio.gather(*map(self._search, found.elements))
            nodes = [node for each in searches for node in each]
        else:
            nodes = (await Perception(refs).tree(document)).by_role
        sources = [node.source for node in nodes if self._matches(node)]
        adopted = await asyncio.gather(
            *(adopt(document, source) for source in sources if isinstance(source, int))
        )
        keys = [element.key for element in adopted if element]
        return Found(document, await document.call("inside", found.keys, keys) if keys else [])

    async def _search(self, scope: Element) -> list[Node]:
        kinds = [kind for kind, role in FROM_CHROMIUM.items() if role == self.role]
        # Each search walks the whole page, so rare kinds are asked for only where they occur.
        kinds = [self.role, *await scope.call("kindsPresent", kinds)]
        async with scope.handle() as handle:
            answers = [
                await scope.document.send(
                    "Accessibility.queryAXTree", {"objectId": handle, "role": kind}
                )
                for kind in kinds
            ]
        return [read_node(raw, properties(raw)) for answer in answers for raw in answer["nodes"]]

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
        element = await refs.element(self.ref, found.document.frame.top)
        if self.seen:
            await self._refuse_if_recycled(element, refs)
        return Found(element.document, [element.key])

    async def _refuse_if_recycled(self, element: Element, refs: Refs) -> None:
        source = refs.backend_id(self.ref)
        answer = await element.document.send(
            "Accessibility.getPartialAXTree", {"backendNodeId": source, "fetchRelatives": False}
        )
        raw = answer["nodes"][0]
        now: Node | None = read_node(raw, properties(raw))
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
        if not await element.call("isFrame"):
            raise NotFoundError(f"{self.owner} is {await element.describe()}, which is no frame.")
        return Found(found.document, [])
