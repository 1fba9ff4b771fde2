"""Source nodes from Chromium's own accessibility tree."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_cdp.outline import roles
from pytest_cdp.outline.dom_facts import DomFacts
from pytest_cdp.outline.node import STATES
from pytest_cdp.outline.source import SourceNode

Raw = Mapping[str, Any]

_ROLES = {
    "Audio": "audio",
    "Canvas": "img",
    "ColorWell": "textbox",
    "Date": "textbox",
    "DateTime": "textbox",
    "DisclosureTriangle": "button",
    "DisclosureTriangleGrouped": "button",
    "Iframe": "iframe",
    "IframePresentational": "iframe",
    "InputTime": "textbox",
    "MathMLMath": "math",
    "PopUpButton": "button",
    "RootWebArea": "document",
    "SvgRoot": "img",
    "ToggleButton": "button",
    "Video": "video",
    "doc-backlink": "link",
    "doc-biblioref": "link",
    "doc-glossref": "link",
    "doc-noteref": "link",
    "graphics-document": "img",
    "graphics-symbol": "img",
    "image": "img",
    **{role: role for role in roles.ALL},
}
_UNSET = (None, False, "false", "mixed")
_REASONS_OF_HIDING = frozenset({
    "activeFullscreenElement", "activeModalDialog", "ariaHiddenElement", "ariaHiddenSubtree",
    "inertElement", "inertSubtree", "notRendered", "notVisible",
})  # fmt: skip


def source_nodes(
    raw_nodes: Sequence[Raw], facts: DomFacts, within: int | None = None
) -> Iterator[SourceNode]:
    """Those of a document, or of the part of it under the DOM node `within`."""
    return _Walk(raw_nodes, facts).nodes(within)


def source_node(raw: Raw, depth: int = 0) -> SourceNode:
    """What one of Chromium's nodes says by itself."""
    kind, source = _role(raw), raw.get("backendDOMNodeId", 0)
    if kind in ("StaticText", "LineBreak"):
        return SourceNode(depth, source, "text", _name(raw) if kind == "StaticText" else " ")
    found = {each["name"]: each["value"].get("value") for each in raw.get("properties", ())}
    reasons = {each["name"] for each in raw.get("ignoredReasons", ())}
    traits = {
        "aria-hidden": "ariaHiddenElement" in reasons,
        "collapsed": found.get("expanded") is False,
        "editor": found.get("editable") == "richtext",
        "field": found.get("editable") == "plaintext",
        "focusable": found.get("focusable"),
        "generic": kind == "generic",
        "hidden": reasons & _REASONS_OF_HIDING,
        "ignored": raw.get("ignored"),
        "menu-list": kind == "MenuListPopup",
        "named-by-content": _named_by_content(raw),
    }
    states = [state for state in STATES if found.get(state) not in _UNSET]
    if "mixed" in (found.get("checked"), found.get("pressed")):
        states.append("mixed")
    role = _ROLES.get(kind, "")
    value = found.get("valuetext") or raw.get("value", {}).get("value")
    details = {
        "states": states,
        "value": None if (role, value) == ("button", "No file chosen") else value,
        "level": found.get("level"),
        "url": found.get("url"),
    }
    return SourceNode(
        depth,
        source,
        role,
        _name(raw),
        {trait for trait, holds in traits.items() if holds},
        {key: detail for key, detail in details.items() if detail is not None},
    )


def _role(raw: Raw) -> str:
    role: str = raw["role"].get("value", "none") if "role" in raw else "none"
    return "none" if raw.get("ignored") else role


def _name(raw: Raw) -> str:
    return "" if raw.get("ignored") else str(raw.get("name", {}).get("value", ""))


def _named_by_content(raw: Raw) -> bool:
    for source in raw.get("name", {}).get("sources", ()):
        if "value" in source and not source.get("superseded"):
            return bool(source["type"] == "contents")
    return False


def labels_of(raw: Raw) -> list[int]:
    """The backend ids of the elements that name this node."""
    return [
        related["backendDOMNodeId"]
        for each in raw.get("properties", ())
        if each["name"] == "labelledby"
        for related in each["value"].get("relatedNodes", ())
        if "backendDOMNodeId" in related
    ]


class _Walk:
    def __init__(self, raw_nodes: Sequence[Raw], facts: DomFacts) -> None:
        # An InlineTextBox only repeats its parent, and sometimes another node's id.
        nodes = [raw for raw in raw_nodes if _role(raw) != "InlineTextBox"]
        self._root = next((raw for raw in nodes if "parentId" not in raw), None)
        self._unvisited = {raw["nodeId"]: raw for raw in nodes}
        self._in_tree = {raw.get("backendDOMNodeId") for raw in nodes}
        self._labels = {key: _name(raw) for raw in nodes for key in labels_of(raw)}
        self._facts = facts

    def nodes(self, within: int | None) -> Iterator[SourceNode]:
        stack = [iter(self._starts(within))]
        while stack:
            raw = next(stack[-1], None)
            if raw is None:
                stack.pop()
            elif (
                _role(raw) != "ListMarker"
                and raw.get("backendDOMNodeId") not in self._facts.markers
            ):
                node = source_node(raw, len(stack) - 1)
                if node.role == "text":
                    yield node
                else:
                    yield self._with_facts(node, raw)
                    stack.append(self._children(raw))

    def _with_facts(self, node: SourceNode, raw: Raw) -> SourceNode:
        facts, source, details = self._facts, node.id or 0, dict(node.details)
        block_by_role = node.role not in roles.INLINE and _role(raw) != "none"
        more = {
            "block": facts.is_block.get(source, block_by_role),
            "inviting": source in facts.inviting,
            "listening": source in facts.listening,
        }
        if "restored" in raw and all(
            "hidden" in source_node(each).traits for each in raw["restored"]
        ):
            more |= {"hidden": True, "ignored": True}
        if source in facts.required:
            details["states"] = [*details["states"], "required"]
        if source in facts.spans:
            details["span"] = facts.spans[source]
        if source in facts.value_texts and details.get("value", "") != "":
            details["value"] = facts.value_texts[source]
        if source in self._labels:
            details["label_for"] = self._labels[source]
        traits = {*node.traits, *(trait for trait, holds in more.items() if holds)}
        return node._replace(traits=traits, details=details)

    def _starts(self, within: int | None) -> list[Raw]:
        if self._root is None:
            return []
        del self._unvisited[self._root["nodeId"]]
        if within is None:
            return [self._root]
        # `within` itself may be a wrapper that Chromium left out.
        inside, starts, stack = self._facts.subtree(within), [], [self._root]
        while stack:
            raw = stack.pop()
            if raw.get("backendDOMNodeId") in inside:
                starts.append(raw)
            else:
                stack += reversed(self._take_children(raw))
        return starts

    def _take_children(self, raw: Raw) -> list[Raw]:
        """Each node is handed out once, which makes a cycle harmless."""
        taken = (self._unvisited.pop(child, None) for child in raw.get("childIds", ()))
        return [child for child in taken if child is not None]

    def _children(self, raw: Raw) -> Iterator[Raw]:
        children = raw.get("restored") or self._take_children(raw)
        return self._with_owners(children) if self._facts.inviting_ancestor else iter(children)

    def _with_owners(self, children: list[Raw]) -> Iterator[Raw]:
        """Chromium drops a span that has only a hand cursor to show for itself; put it back."""

        def missing_owner(child: Raw) -> int | None:
            owner = self._facts.inviting_ancestor.get(child.get("backendDOMNodeId", 0))
            return None if owner in self._in_tree else owner

        for owner, group in itertools.groupby(children, missing_owner):
            if owner is None:
                yield from group
            else:
                restored = list(group)
                self._in_tree.add(owner)
                yield {
                    "backendDOMNodeId": owner,
                    "role": {"value": "generic"},
                    "restored": restored,
                }
