"""A page as each reader has it."""

import difflib
import functools
from collections import defaultdict
from unittest import mock

from pytest_cdp import Outline
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.dom import reader
from pytest_cdp.dom.element import adopt
from pytest_cdp.dom.perceive import Perception, Source

SEARCHED_STATES = ("checked", "disabled", "expanded", "pressed", "selected")


async def read_by(page, outline_reader, element=None):
    """With the addresses and the refs. Our script leaves out its corrections."""
    tab = state_of(page)
    uncorrected = functools.partial(reader.read_source, corrected=False)
    with mock.patch.object(reader, "read_source", uncorrected):
        perception = Perception(tab.context.refs, outline_reader)
        return Outline(await perception.nodes(element or tab.main.document), max_chars=0)


async def disagreement(page, element=None):
    """The lines in which the two readers differ; empty if there are none."""

    async def of_a_still_page():
        before, ours, after = [
            str(await read_by(page, each, element)) for each in ("chromium", "script", "chromium")
        ]
        if before != after:
            raise NotYet("The page kept changing")
        lines = (after.split("\n"), ours.split("\n"))
        return "\n".join(difflib.unified_diff(*lines, "chromium", "script", n=1, lineterm=""))

    return await retry(of_a_still_page, 30)


async def unfound(page, most=None):
    """The lines of the outline, outside frames, whose element `get_by_role` does not find.

    Of each role, `most` lines are tried, spread over the page.
    """

    async def of_a_still_page():
        outline = await page.outline()
        missed = await _unfound(page, outline, most)
        if missed and outline != await page.outline():
            raise NotYet("The page kept changing")
        return missed

    return await retry(of_a_still_page, 30)


async def _unfound(page, outline, most):
    document = state_of(page).main.document
    by_role = defaultdict(list)
    for node in outline:
        if isinstance(node.source, Source) and node.source.document is document:
            by_role[node.role].append(node)
    missed = []
    for role, nodes in by_role.items():
        # The search for these builds an outline each time.
        limit = most and (2 if role in ("text", "clickable") else most)
        for node in nodes[:: -(-len(nodes) // limit) if limit else 1]:
            name = node.text if role in ("row", "cell") else node.name
            states = {s: True for s in node.states if s in SEARCHED_STATES}
            locator = page.get_by_role(
                role, name=name or None, exact=True, level=node.level, **states
            )
            element = await adopt(*node.source)
            if element and element.key not in (await state_of(locator).all()).keys:
                missed.append(str(node))
    return missed
