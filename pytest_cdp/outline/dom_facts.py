"""What the accessibility tree leaves out and an outline needs: layout, cursors and listeners."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

# The computed styles to ask DOMSnapshot for.
STYLES = ["display", "cursor"]

_POINTER_EVENTS = frozenset({
    "auxclick", "click", "contextmenu", "dblclick", "dragover", "dragstart", "drop", "mousedown",
    "mouseenter", "mouseover", "mouseup", "pointerdown", "pointerenter", "pointerover", "pointerup",
})  # fmt: skip
_INVITING_CURSORS = frozenset({"pointer", "grab", "move"})
# A framework's root listens for every event that there is, on behalf of its descendants.
_MOST_EVENTS_OF_A_WIDGET = 24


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
    def read(
        cls,
        document: Mapping[str, Any],
        strings: Sequence[str],
        listeners: Iterable[Mapping[str, Any]],
    ) -> Self:
        """From one document of a DOMSnapshot, and DOMDebugger's event listeners."""
        events: defaultdict[int, set[str]] = defaultdict(set)
        for listener in listeners:
            events[listener.get("backendNodeId", 0)].add(listener["type"])
        nodes, layout = document["nodes"], document["layout"]
        styles = dict(zip(layout["nodeIndex"], layout["styles"], strict=True))
        responds = set(nodes.get("isClickable", {}).get("index", ()))
        ids, facts = nodes["backendNodeId"], cls()
        cursors: dict[int, str] = {}
        for index, node_id in enumerate(ids):
            above = nodes["parentIndex"][index]
            if above >= 0:
                parent = facts.parent[node_id] = ids[above]
                if parent in facts.inviting:
                    facts.inviting_ancestor[node_id] = parent
                elif parent in facts.inviting_ancestor:
                    facts.inviting_ancestor[node_id] = facts.inviting_ancestor[parent]
            if nodes["nodeType"][index] != 1:
                continue
            inherited = cursors.get(above, "auto")
            style = [strings[each] for each in styles.get(index, ())]
            display, cursors[index] = style or ("contents", inherited)
            facts.is_block[node_id] = display not in ("inline", "contents", "ruby")
            tag = strings[nodes["nodeName"][index]].lower()
            if tag == "::marker":
                facts.markers.add(node_id)
            if not style or tag in ("html", "body") or tag.startswith("::"):
                continue
            flat = [strings[each] if each >= 0 else "" for each in nodes["attributes"][index]]
            attributes = dict(zip(flat[::2], flat[1::2], strict=True))
            if "required" in attributes and tag in ("input", "select", "textarea"):
                facts.required.add(node_id)
            if "colspan" in attributes or "rowspan" in attributes:
                facts.spans[node_id] = (_span(attributes, "colspan"), _span(attributes, "rowspan"))
            if attributes.get("aria-valuetext"):
                facts.value_texts[node_id] = attributes["aria-valuetext"]
            hand = cursors[index] in _INVITING_CURSORS and cursors[index] != inherited
            if hand or attributes.get("draggable") == "true":
                facts.inviting.add(node_id)
            heard = events.get(node_id, set())
            if (
                (heard & _POINTER_EVENTS and len(heard) <= _MOST_EVENTS_OF_A_WIDGET)
                or attributes.get("tabindex", "").isdigit()
                or (tag == "label" and index in responds)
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
