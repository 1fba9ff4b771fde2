"""Whether an outline contains a template: the same nodes in the same order, at any depth."""

import functools
from collections.abc import Sequence

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.outline.node import Node, walk
from pytest_cdp.outline.parse import Template, parse
from pytest_cdp.outline.roles import checked_role


def parse_template(text: str) -> list[Node]:
    template = parse(text, "the expected outline", patterns=True)
    if not template:
        raise FileFormatError("The expected outline is empty, so any page would contain it.")
    for _, node in walk(template):
        node.role = checked_role(node.role)
    return template


def why_not_contained(template: Sequence[Node], roots: Sequence[Node]) -> str | None:
    """None if the tree contains the template; else which line has no match."""
    listed = list(walk(roots))
    nodes = [node for _, node in listed]
    # ends[i] is the index just past node i's subtree.
    ends = [len(nodes)] * len(nodes)
    unfinished: list[int] = []
    for index, (depth, _) in enumerate(listed):
        while len(unfinished) > depth:
            ends[unfinished.pop()] = index
        unfinished.append(index)

    @functools.cache
    def matches(wanted: Node, index: int) -> bool:
        return _alike(wanted, nodes[index]) and not unplaced(
            wanted.children, index + 1, ends[index]
        )

    def unplaced(sequence: Sequence[Node], start: int, stop: int) -> Node | None:
        for wanted in sequence:
            # The match that ends first leaves the most room for the rest.
            index, limit, found = start, stop, False
            while index < limit:
                if matches(wanted, index):
                    limit, found = ends[index], True
                index += 1
            if not found:
                return wanted
            start = limit
        return None

    culprit = unplaced(template, 0, len(nodes))
    if culprit is None:
        return None
    for _, wanted in walk([culprit]):
        if not any(_alike(wanted, node) for node in nodes):
            return f"nothing matches: {_written(wanted)}"
    return f"these nodes exist, but not in this order or nesting: {_written(culprit)}"


def _written(node: Node) -> str:
    return node.written if isinstance(node, Template) else node.line()


def _alike(wanted: Node, node: Node) -> bool:
    """Whatever the template leaves unsaid may be anything."""
    patterns = (wanted.patterns if isinstance(wanted, Template) else None) or {}
    return (
        wanted.role == node.role
        and wanted.name in ("", node.name)
        and wanted.value in (None, node.value or "")
        and wanted.level in (None, node.level)
        and wanted.url in (None, node.url)
        and set(wanted.states) <= set(node.states)
        and all(pattern.search(getattr(node, key) or "") for key, pattern in patterns.items())
    )
