"""What Chromium's accessibility tree leaves out: layout, cursors and listeners."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

# The computed styles to ask DOMSnapshot for.
STYLES = ["display", "cursor"]

_INVITING_CURSORS = frozenset({"pointer", "grab", "move"})


class DomNode(NamedTuple):
    """A node of the flat tree. Only an element has a tag, and only one with a box a style."""

    id: int
    parent: int | None
    tag: str = ""
    style: Sequence[str] = ()
    attributes: Mapping[str, str] = {}
    responds: bool = False
    """A click on it does something."""


def snapshot_nodes(document: Mapping[str, Any], strings: Sequence[str]) -> Iterator[DomNode]:
    """Those of one document of a DOMSnapshot."""
    nodes, layout = document["nodes"], document["layout"]
    styles = dict(zip(layout["nodeIndex"], layout["styles"], strict=True))
    responds = set(nodes.get("isClickable", {}).get("index", ()))
    ids = nodes["backendNodeId"]
    columns = (nodes[name] for name in ("parentIndex", "nodeType", "nodeName", "attributes"))
    for index, (above, kind, name, given) in enumerate(zip(*columns, strict=True)):
        parent = ids[above] if above >= 0 else None
        if kind != 1:
            yield DomNode(ids[index], parent)
            continue
        flat = [strings[each] if each >= 0 else "" for each in given]
        yield DomNode(
            ids[index],
            parent,
            strings[name].lower(),
            [strings[each] for each in styles.get(index, ())],
            dict(zip(flat[::2], flat[1::2], strict=True)) if flat else {},
            index in responds,
        )


@dataclass
class DomFacts:
    """All by backend node id."""

    parent: dict[int, int] = field(default_factory=dict)
    is_block: dict[int, bool] = field(default_factory=dict)
    inviting: set[int] = field(default_factory=set)
    """Elements that invite a click: a hand cursor starts at them, or they can be dragged."""
    listening: set[int] = field(default_factory=set)
    """Elements that handle the pointer or take the focus, maybe only for their descendants."""
    required: set[int] = field(default_factory=set)
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)
    value_texts: dict[int, str] = field(default_factory=dict)
    markers: set[int] = field(default_factory=set)
    """The bullets and numbers of list items."""
    inviting_ancestor: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, nodes: Iterable[DomNode], listeners: Mapping[int, Collection[str]]) -> Self:
        """From nodes, parents first, and what dom/listeners.py says that each listens for."""
        facts = cls()
        cursors: dict[int | None, str] = {}
        for node_id, parent, tag, style, attributes, responds in nodes:
            if parent is not None:
                facts.parent[node_id] = parent
                if parent in facts.inviting:
                    facts.inviting_ancestor[node_id] = parent
                elif parent in facts.inviting_ancestor:
                    facts.inviting_ancestor[node_id] = facts.inviting_ancestor[parent]
            if not tag:
                continue
            inherited = cursors.get(parent, "auto")
            display, cursors[node_id] = style or ("contents", inherited)
            facts.is_block[node_id] = display not in ("inline", "contents", "ruby")
            if tag == "::marker":
                facts.markers.add(node_id)
            if not style or tag in ("html", "body") or tag.startswith("::"):
                continue
            if "required" in attributes and tag in ("input", "select", "textarea"):
                facts.required.add(node_id)
            if "colspan" in attributes or "rowspan" in attributes:
                facts.spans[node_id] = (_span(attributes, "colspan"), _span(attributes, "rowspan"))
            if attributes.get("aria-valuetext"):
                facts.value_texts[node_id] = attributes["aria-valuetext"]
            hand = cursors[node_id] in _INVITING_CURSORS and cursors[node_id] != inherited
            if hand or attributes.get("draggable") == "true":
                facts.inviting.add(node_id)
            if (
                "pointer" in listeners.get(node_id, ())
                or attributes.get("tabindex", "").isdigit()
                or (tag == "label" and responds)
            ):
                facts.listening.add(node_id)
        return facts

    def subtree(self, root: int) -> set[int]:
        inside = {root}
        for node_id, parent in self.parent.items():  # parents come before their children
            if parent in inside:
                inside.add(node_id)
        return inside


def _span(attributes: Mapping[str, str], name: str) -> int:
    given = attributes.get(name, "").strip()
    return min(max(int(given), 1), 1000) if given.isdecimal() and len(given) < 9 else 1
