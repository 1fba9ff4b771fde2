"""The locator that a person would write for an element."""

import re
from collections.abc import Iterator

from pytest_cdp.api.finders import Finders
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, frame_element
from pytest_cdp.dom.engines import test_id_of
from pytest_cdp.dom.frame import Frame
from pytest_cdp.outline.node import Node
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.tab import Tab

_LONGEST_TEXT = 60


async def suggest(tab: Tab, element: Element) -> str:
    """As Python, to follow `page.`."""
    return state_of(await best_locator(tab, element)).description


async def best_locator(tab: Tab, element: Element) -> Locator:
    """Each candidate is tried, so it finds this element alone."""
    scope = await _scope(tab, element.document.frame)
    hints = await element.script.locator_hints()
    hints["testId"] = await test_id_of(element)
    roots = (await take_outline(tab, element)).roots
    numbered = None
    for locator in _candidates(scope, roots[0] if len(roots) == 1 else None, hints):
        found = (await state_of(locator).all()).elements
        if found == [element]:
            return locator
        if element in found and not numbered:
            numbered = locator.nth(found.index(element))
    return numbered or scope.locator(hints["css"])


def _candidates(scope: Finders, node: Node | None, hints: JSON) -> Iterator[Locator]:
    """What a user of the page would go by comes first."""
    has_role = node and node.role != "text"
    if node and has_role and 0 < len(node.name) <= _LONGEST_TEXT:
        for exact in (False, True):
            yield scope.get_by_role(node.role, name=node.name, exact=exact)
    if hints["testId"]:
        yield scope.get_by_test_id(hints["testId"])
    for key, find in (
        ("label", scope.get_by_label),
        ("placeholder", scope.get_by_placeholder),
        ("text", scope.get_by_text),
    ):
        if 0 < len(hints[key] or "") <= _LONGEST_TEXT:
            yield from (find(hints[key], exact=exact) for exact in (False, True))
    if node and has_role and not node.name:
        yield scope.get_by_role(node.role)
    # A path through the DOM breaks sooner than a number among the matches of a name.
    if not re.search(" > |:nth-of-type", hints["css"]):
        yield scope.locator(hints["css"])


async def _scope(tab: Tab, frame: Frame) -> Finders:
    if frame.parent is None:
        return Finders(Search(tab))
    hints = await (await frame_element(frame)).script.locator_hints()
    return (await _scope(tab, frame.parent)).frame_locator(hints["css"])
