"""A tab's outline, with no typed password in it."""

from pytest_cdp.dom.element import Element
from pytest_cdp.dom.perceive import Perception
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.tab import Tab


async def take_outline(tab: Tab, element: Element | None = None) -> Outline:
    """One attempt at the whole outline of the tab, or of an element."""
    perception = Perception(tab.context.refs)
    if element:
        roots = await perception.nodes_of(element)
    else:
        roots = await perception.nodes(tab.main.document)
    outline = Outline(roots, url=tab.main.url)
    # A page may show a password again: in a field that was switched to text, or in a message.
    if secrets := tab.context.journal.secrets:
        for node in outline:
            node.name = secrets.scrub(node.name, keep_public=True)
            node.value = node.value and secrets.scrub(node.value, keep_public=True)
            node.url = node.url and secrets.scrub(node.url, keep_public=True)
    return outline
