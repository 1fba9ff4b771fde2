"""A tab's outline, with no typed password in it."""

import re

from pytest_cdp.base.secrets import MASK, is_ordinary
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.perceive import Perception, Source
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.tab import Tab


async def take_outline(tab: Tab, element: Element | None = None, *, urls: bool = True) -> Outline:
    """One attempt at the whole outline of the tab, or of an element."""
    perception = Perception(tab.context.refs, tab.settings.outline_reader)
    roots = await perception.nodes(element or tab.main.document)
    outline = Outline(roots, url=tab.main.url)
    for node in () if urls else outline:
        node.url = None
    # A page may show a password again: in a field that was switched to text, or in a message.
    if secrets := tab.context.journal.secrets:
        words = [each for each, public in secrets.known.items() if is_ordinary(each) and not public]
        for node in outline:
            if node.value and any(word in node.value for word in words) and await _is_secret(node):
                node.value = MASK
            node.name = secrets.scrub(node.name, keep_public=True)
            node.value = node.value and secrets.scrub(node.value, keep_public=True)
            node.url = node.url and secrets.scrub(node.url, keep_public=True)
    return outline


async def _is_secret(field: Node) -> bool:
    """A password such as "test" is masked only in its own field: elsewhere it is just a word."""
    # The page may have replaced the field to show its text, so its name counts too.
    if re.search(r"(?i)pass(word|phrase|code)|\bpin\b", field.name):
        return True
    element = await adopt(*field.source) if isinstance(field.source, Source) else None
    return element is None or await element.script.is_secret()
