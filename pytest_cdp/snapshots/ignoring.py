"""An outline without the parts of the page that a snapshot is to ignore."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from pytest_cdp.api.locator import searches_for
from pytest_cdp.base.retry import retry
from pytest_cdp.base.text import squash
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.element import Element
from pytest_cdp.outline.node import Node, rebuild
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.tab import Tab


async def without(outline: Outline, tab: Tab, ignored: Sequence[object]) -> Outline:
    """`ignored` has locators, and CSS selectors, which hold in every frame."""
    searches = searches_for(ignored, tab, "ignore")

    async def attempt() -> Outline:
        elements: list[Element] = []
        for given, search in zip(ignored, searches, strict=True):
            is_css = isinstance(given, str)
            elements += await search.in_every_frame() if is_css else (await search.all()).elements
        pruning = _Pruning(outline, tab)
        await asyncio.gather(*map(pruning.leave_out, dict.fromkeys(elements)))
        return Outline(rebuild(outline.roots, pruning.change), outline.max_chars, outline.url)

    token = call_seconds.set(max(tab.settings.timeout, call_seconds.get()))
    try:
        return await retry(attempt, tab.settings.timeout)
    finally:
        call_seconds.reset(token)


class _Pruning:
    """An element's own outline has the same sources as its part of the page's outline."""

    def __init__(self, outline: Outline, tab: Tab) -> None:
        self._tab = tab
        self._tops = {node.source for node in outline.roots}
        self._nodes = {node.source: node for node in outline if node.source is not None}
        self._dropped: set[object] = set()
        self._cuts: dict[object, list[tuple[int, int]]] = defaultdict(list)
        self._hosts: dict[Element, asyncio.Future[Outline]] = {}

    async def leave_out(self, element: Element) -> None:
        part = await take_outline(self._tab, element)
        # A snapshot of just this part asks for it, and would otherwise be empty and always pass.
        if self._tops <= {node.source for node in part}:
            return
        texts = []
        for root in part.roots:
            there = self._nodes.get(root.source)
            if there and (there.role != "text" or there.name == root.name):
                self._dropped.add(root.source)
            elif root.text:
                texts.append(root.text)
        # A view of the outline may have kept only the controls inside.
        self._dropped.update(node.source for node in part if node.ref)
        for number, around in enumerate(await element.script.surroundings() if texts else ()):
            host = Element(element.document, around["host"])
            if host not in self._hosts:
                self._hosts[host] = asyncio.ensure_future(take_outline(self._tab, host))
            whole = await self._hosts[host]
            lines = [self._nodes.get(node.source) for node in (whole.roots if number else whole)]
            before = around["before"]
            for text in texts:
                self._cut(text, before, [node for node in lines if node])
                before += text

    def change(self, _depth: int, node: Node) -> list[Node]:
        if node.source is not None and node.source in self._dropped:
            return []
        if cuts := self._cuts.get(node.source):
            kept = (c for i, c in enumerate(node.name) if not any(a <= i < b for a, b in cuts))
            node.name = squash("".join(kept))
            if node.role == "text" and not node.name:
                return []
        return [node]

    def _cut(self, text: str, before: str, lines: list[Node]) -> None:
        """Inline text has no line of its own. Where it stands twice, what precedes it decides."""

        def backwards(said: str) -> str:
            return "".join(said.split())[::-1]

        def fit(node: Node, start: int) -> tuple[bool, int]:
            ours, theirs = backwards(node.name[:start]), backwards(before)
            common = sum(takewhile(bool, map(str.__eq__, ours, theirs)))
            return common == min(len(ours), len(theirs)), common

        places = [(n, m.span()) for n in lines for m in re.finditer(re.escape(text), n.name)]
        if places:
            node, span = max(places, key=lambda place: fit(place[0], place[1][0]))
            self._cuts[node.source].append(span)
