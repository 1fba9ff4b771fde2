"""A page as each reader has it."""

import difflib
import functools
from unittest import mock

from pytest_cdp import Outline
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.dom import reader
from pytest_cdp.dom.perceive import Perception


async def read_by(page, outline_reader, element=None):
    """With the addresses and the refs. Our script leaves out its corrections."""
    tab = state_of(page)
    uncorrected = functools.partial(reader.read_source, corrected=False)
    with mock.patch.object(reader, "read_source", uncorrected):
        perception = Perception(tab.context.refs, outline_reader)
        return Outline(await perception.nodes(element or tab.main.document), max_chars=0)


async def disagreement(page, element=None):
    """The lines in which the two readers differ; empty if there are none."""
    ours = await read_by(page, "script", element)
    theirs = await read_by(page, "chromium", element)
    lines = (str(each).split("\n") for each in (theirs, ours))
    return "\n".join(difflib.unified_diff(*lines, "chromium", "script", n=1, lineterm=""))
