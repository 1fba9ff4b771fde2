"""From Chromium's accessibility nodes to outline nodes. Pure: no socket, no clock."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from pytest_cdp.base.text import squash
from pytest_cdp.outline import roles
from pytest_cdp.outline.dom_facts import DomFacts
from pytest_cdp.outline.node import Node, walk
from pytest_cdp.outline.raw import (
    Raw,
    chromium_role,
    labels_of,
    named_by_content,
    properties,
    raw_name,
    read_node,
)
from pytest_cdp.outline.runs import Item, Piece, join_runs

_LONGEST_MADE_UP_NAME = 120
_KEPT_WHEN_EMPTY = roles.CELLS | roles.HEADERS | {"document", "iframe", "meter", "progressbar"}
_NEVER_RENAMED = frozenset({"document", "iframe", "list", "row", "table"})
_ITEMS = frozenset({"article", "listitem", "row"})
_WHOLE_CONTROLS = roles.CONTROLS - {"listbox", "treeitem", "combobox"}
_NAMED_BY_WHAT_FOLLOWS = roles.CELLS | {"row"}


@dataclass
class Tree:
    """One document. Each node's `source` is its backend node id."""

    roots: list[Node]
    by_role: list[Node]
    """Everything that has a role, in reading order, whether it is printed or not."""


def build_tree(
    raw_nodes: Sequence[Raw],
    ref_for: Callable[[int], str] = str,
    facts: DomFacts | None = None,
    *,
    frame_owners: Collection[int] = (),
    within: int | None = None,
) -> Tree:
    """Build a document's tree, or the part of it under the DOM node `within`."""
    return _Builder(raw_nodes, ref_for, facts or DomFacts(), frame_owners).build(within)


@dataclass(slots=True)
class _Visit:
    """A raw node whose children are being visited."""

    raw: Raw
    node: Node
    waiting: Iterator[Raw]
    focusable: bool = False
    in_control: bool = False
    in_menu_list: bool = False
    in_editor: bool = False
    label_for: str = ""
    items: list[Item] = field(default_factory=list)
    holds_control: bool = False
    contributors: int = 0


class _Builder:
    def __init__(
        self,
        raw_nodes: Sequence[Raw],
        ref_for: Callable[[int], str],
        facts: DomFacts,
        frame_owners: Collection[int],
    ) -> None:
        # An InlineTextBox only repeats its parent, and sometimes another node's id.
        nodes = [raw for raw in raw_nodes if chromium_role(raw) != "InlineTextBox"]
        self._root = next((raw for raw in nodes if "parentId" not in raw), None)
        self._unvisited = {raw["nodeId"]: raw for raw in nodes}
        self._in_tree = {raw.get("backendDOMNodeId") for raw in nodes}
        described = (raw for raw in nodes if raw.get("properties"))
        self._labels = {key: squash(raw_name(raw)) for raw in described for key in labels_of(raw)}
        self._ref_for = ref_for
        self._facts = facts
        self._frame_owners = frame_owners
        self._by_role: list[Node] = []
        # Refs are given last, so that they count up in reading order.
        self._actionable: set[Node] = set()
        self._box_ids = itertools.count()

    def build(self, within: int | None) -> Tree:
        top = _Visit({}, Node(""), iter(self._starts(within)))
        stack = [top]
        while stack:
            visit = stack[-1]
            raw = next(visit.waiting, None)
            if raw is None:
                stack.pop()
                if stack:
                    items = self._leave(visit)
                    stack[-1].items += items
                    stack[-1].contributors += bool(items)
                    stack[-1].holds_control |= visit.holds_control
            elif (kind := chromium_role(raw)) in ("StaticText", "LineBreak"):
                text = raw_name(raw) if kind == "StaticText" else " "
                naming = bool(visit.label_for) and squash(text) in visit.label_for
                visit.items.append(Piece(text, raw.get("backendDOMNodeId"), naming))
                visit.contributors += 1
            elif kind != "ListMarker" and raw.get("backendDOMNodeId") not in self._facts.markers:
                stack.append(self._enter(raw, visit))
        roots = join_runs(top.items)
        for _, node in walk(roots):
            if node in self._actionable and isinstance(node.source, int):
                node.ref = self._ref_for(node.source)
            elif node.role == "text":
                self._by_role.append(node)
        return Tree(roots, [node for node in self._by_role if node.role])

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

    def _enter(self, raw: Raw, parent: _Visit) -> _Visit:
        source, found = raw.get("backendDOMNodeId", 0), properties(raw)
        node = read_node(raw, found, required=source in self._facts.required)
        node.span = self._facts.spans.get(source, node.span)
        if node.value is not None:
            node.value = self._facts.value_texts.get(source, node.value)
        if source in self._frame_owners and not raw.get("ignored"):
            node.role = "iframe"
        self._by_role.append(node)
        editor = found.get("editable") == "richtext"
        is_leaf = (node.role in roles.LEAVES or found.get("editable")) and not editor
        return _Visit(
            raw,
            node,
            iter(()) if is_leaf else self._children(raw),
            focusable=bool(found.get("focusable")),
            in_control=parent.in_control or parent.node.role in _WHOLE_CONTROLS,
            in_menu_list=parent.in_menu_list or chromium_role(raw) == "MenuListPopup",
            in_editor=editor,
            label_for=self._labels.get(source) or parent.label_for,
        )

    def _leave(self, visit: _Visit) -> Sequence[Item]:
        node = visit.node
        clickable = self._is_clickable(visit)
        printed = node.role in roles.CONTROLS or node.role in roles.STRUCTURE
        if not printed and not (node.name and node.role in roles.NAMED_ONLY):
            if clickable:
                node.role = "clickable"
            elif node.name and chromium_role(visit.raw) == "generic" and visit.items:
                node.role = "group"
            else:
                return self._unwrap(visit)
        if node.role == "heading":
            # A heading that names its dialog or section is still a heading of the page.
            visit.items = [
                Piece(item.text, item.source) if isinstance(item, Piece) else item
                for item in visit.items
            ]
        node.children = join_runs(visit.items)
        is_control = node.role in roles.CONTROLS and not visit.in_menu_list
        focusable = visit.focusable and node.role not in ("document", "iframe", "option")
        if is_control or clickable or focusable:
            self._actionable.add(node)
            visit.holds_control |= is_control or clickable
        return self._tidy(visit)

    def _is_clickable(self, visit: _Visit) -> bool:
        """Whether a node that is no control by its role acts as one."""
        source = visit.node.source
        if source not in self._facts.inviting and source not in self._facts.listening:
            return False
        # Chromium ignores a plain wrapper as well as what is hidden, but only one has content.
        hidden = visit.raw.get("ignored") and not visit.items
        if visit.in_control or hidden or source in self._labels:
            return False
        if not visit.holds_control or visit.node.role in _ITEMS:
            return True
        # With controls inside, a listener is mere delegation, and a lone control is the target.
        return source in self._facts.inviting and len(join_runs(visit.items)) > 1

    def _unwrap(self, visit: _Visit) -> Sequence[Item]:
        """A wrapper's content takes its place."""
        node = visit.node
        if node.role == "superscript" and visit.items and isinstance(visit.items[0], Piece):
            visit.items[0].raised = True
        by_role = node.role not in roles.INLINE and chromium_role(visit.raw) != "none"
        if not self._facts.is_block.get(visit.raw.get("backendDOMNodeId", 0), by_role):
            return visit.items
        content = join_runs(visit.items)
        if len(content) > 1 and visit.contributors > 1:
            box = next(self._box_ids)
            for child in content:
                child.boxes = (box, *child.boxes)
        # Even an empty block keeps the text before it apart from the text after it.
        return content or [Piece(" ")]

    def _tidy(self, visit: _Visit) -> list[Node]:
        """Say each thing once."""
        node, children = visit.node, visit.node.children
        if visit.in_editor and node.role == "textbox":
            # A document in design mode reports no value of its own.
            node.value = node.value or Node("", children=children).text or None
            inside = (each for _, each in walk(children) if each.role in roles.CONTROLS)
            node.children = list(inside)
            for control in node.children:
                control.children = []
            return [node]
        if node.role in _NAMED_BY_WHAT_FOLLOWS and named_by_content(visit.raw):
            node.name = ""
        if node.name or node.value:
            node.children = self._without_repeats(node, named_by_content(visit.raw))
        elif self._name_from_children(node):
            node.children = []
        elif self._is_written_as_its_child(node):
            children[0].span = node.span
            return children
        worth_a_line = node.name or node.children or node in self._actionable
        return [node] if worth_a_line or node.role in _KEPT_WHEN_EMPTY else []

    def _is_written_as_its_child(self, node: Node) -> bool:
        if len(node.children) != 1 or node.states or node in self._actionable:
            return False
        wraps_article = (node.role, node.children[0].role) == ("listitem", "article")
        return node.role in roles.CELLS or wraps_article

    def _name_from_children(self, node: Node) -> bool:
        """Name a node after its text, if that is all it holds."""
        children = node.children
        if node.role == "clickable":
            name = " ".join(child.name for child in children)
            plain = all(self._is_plain(child) for child in children)
            if plain and (len(children) == 1 or len(name) <= _LONGEST_MADE_UP_NAME):
                node.name = name
        elif [child.role for child in children] == ["text"] and node.role not in _NEVER_RENAMED:
            node.name = children[0].name
        return bool(node.name)

    def _is_plain(self, node: Node) -> bool:
        return node.role in ("text", "img") and not node.children and node not in self._actionable

    def _without_repeats(self, node: Node, from_content: bool) -> list[Node]:
        if node.role == "document":
            return node.children
        # Spaces do not count: Chromium puts its own between the parts of a name.
        name = node.name.replace(" ", "")

        def repeats(child: Node) -> bool:
            said = "".join(child.name.split())
            whole = said == name or child.name == node.value
            return self._is_plain(child) and (whole or (from_content and said in name))

        return [child for child in node.children if not repeats(child)]
