"""From source nodes to outline nodes: what is printed, and how. Pure: no socket, no clock."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from pytest_cdp.base.secrets import MASK
from pytest_cdp.base.text import squash, without_glyphs
from pytest_cdp.outline import roles
from pytest_cdp.outline.node import STATES, Node, walk
from pytest_cdp.outline.runs import Item, Piece, join_runs
from pytest_cdp.outline.source import SourceNode

_LONGEST_MADE_UP_NAME = 120
_NEVER_RENAMED = frozenset({"document", "iframe", "list", "row", "table"})
_ITEMS = frozenset({"article", "listitem", "row"})
_WHOLE_CONTROLS = roles.CONTROLS - {"listbox", "treeitem", "combobox"}
_NAMED_BY_WHAT_FOLLOWS = roles.CELLS | {"row"}
_PRINTED = roles.CONTROLS | roles.STRUCTURE


@dataclass
class Tree:
    """One document, or a part of one. Each node's `source` is its source node's id."""

    roots: list[Node]
    actionable: list[Node]
    """The nodes that are to get a ref, in reading order."""


def build_tree(source_nodes: Iterable[SourceNode], frame_owners: Collection[int] = ()) -> Tree:
    return _Builder(frame_owners).build(source_nodes)


@dataclass(slots=True)
class _Visit:
    """A source node whose children are being visited."""

    node: Node
    traits: Collection[str] = ()
    is_leaf: bool = False
    is_label: bool = False
    in_control: bool = False
    in_menu_list: bool = False
    label_for: str = ""
    items: list[Item] = field(default_factory=list)
    holds_control: bool = False
    contributors: int = 0


def _node_of(source: SourceNode) -> Node:
    """Without its children. Its role is empty if outlines have none for it."""
    _, source_id, role, name, traits, details = source
    if role not in roles.CONTROLS and role != "document":
        if "focusable" in traits and ("field" in traits or "editor" in traits):
            role = "textbox"
        elif role not in roles.ALL:
            role = ""
    node = Node(role, name and squash(without_glyphs(name)), source=source_id)
    if not details:
        return node
    if states := details.get("states"):
        shown = (state for state in STATES if state in states)
        node.states = tuple(s for s in shown if s != "readonly" or role in roles.CONTROLS)
    if role in ("heading", "treeitem"):
        node.level = details.get("level")
    if role == "link":
        node.url = details.get("url")
    if role and role != "document" and (value := details.get("value")) is not None:
        node.value = _value_text(value, "editor" in traits)
    if span := details.get("span"):
        node.span = (span[0], span[1])
    return node


def _value_text(value: object, in_editor: bool) -> str | None:
    # Chromium keeps fractions in single precision, so further digits are noise.
    text = f"{value:.7g}" if isinstance(value, float) else str(value)
    if in_editor:
        text = text.replace("\xa0", " ").strip()
    # A password arrives as a bullet for each character, which still tells its length.
    return (text if text.strip("•") else MASK) if text else None


class _Builder:
    def __init__(self, frame_owners: Collection[int]) -> None:
        self._frame_owners = frame_owners
        self._actionable: set[Node] = set()
        self._box_ids = itertools.count()

    def build(self, source_nodes: Iterable[SourceNode]) -> Tree:
        stack = [_Visit(Node(""))]
        for source in source_nodes:
            while len(stack) > source.depth + 1:
                self._close(stack)
            visit = stack[-1]
            if visit.is_leaf:
                continue
            if source.role == "text":
                naming = bool(visit.label_for) and squash(source.name) in visit.label_for
                visit.items.append(Piece(without_glyphs(source.name), source.id, naming))
                visit.contributors += 1
            else:
                stack.append(self._enter(source, visit))
        while len(stack) > 1:
            self._close(stack)
        roots = join_runs(stack[0].items)
        return Tree(roots, [node for _, node in walk(roots) if node in self._actionable])

    def _enter(self, source: SourceNode, parent: _Visit) -> _Visit:
        node, traits = _node_of(source), source.traits
        if source.id in self._frame_owners and "ignored" not in traits:
            node.role = "iframe"
        label_for = source.details.get("label_for")
        return _Visit(
            node,
            traits,
            (node.role in roles.LEAVES or "field" in traits) and "editor" not in traits,
            label_for is not None,
            parent.in_control or parent.node.role in _WHOLE_CONTROLS,
            parent.in_menu_list or "menu-list" in parent.traits,
            squash(label_for) if label_for else parent.label_for,
        )

    def _close(self, stack: list[_Visit]) -> None:
        visit, parent = stack.pop(), stack[-1]
        if items := self._leave(visit):
            parent.items += items
            parent.contributors += 1
        parent.holds_control |= visit.holds_control

    def _leave(self, visit: _Visit) -> Sequence[Item]:
        node = visit.node
        clickable = self._is_clickable(visit)
        if node.role not in _PRINTED and not (node.name and node.role in roles.NAMED_ONLY):
            if clickable:
                node.role = "clickable"
            elif node.name and "generic" in visit.traits and visit.items:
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
        focusable = "focusable" in visit.traits and node.role not in (
            "document",
            "iframe",
            "option",
        )
        if is_control or clickable or focusable:
            self._actionable.add(node)
            visit.holds_control |= is_control or clickable
        return self._tidy(visit)

    def _is_clickable(self, visit: _Visit) -> bool:
        """Whether a node that is no control by its role acts as one."""
        traits = visit.traits
        if "stands-in" in traits and not visit.in_control:
            return True
        if "inviting" not in traits and "listening" not in traits:
            return False
        # A plain wrapper is ignored as well as what is hidden, but only one has content.
        if "ignored" in traits and not (
            join_runs(visit.items) if "hidden" in traits else visit.items
        ):
            return False
        if visit.in_control or visit.is_label:
            return False
        if not visit.holds_control or visit.node.role in _ITEMS:
            return True
        # With controls inside, a listener is mere delegation, and a lone control is the target.
        return "inviting" in traits and len(join_runs(visit.items)) > 1

    def _unwrap(self, visit: _Visit) -> Sequence[Item]:
        """A wrapper's content takes its place."""
        node = visit.node
        if node.role == "superscript" and visit.items and isinstance(visit.items[0], Piece):
            visit.items[0].raised = True
        if "block" not in visit.traits:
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
        if "editor" in visit.traits and node.role == "textbox":
            # A document in design mode reports no value of its own.
            node.value = node.value or Node("", children=children).text or None
            node.children = _controls_among(children, roles.CONTROLS)
            return [node]
        if node.role in roles.CHECK_BOXES:
            # A box inside it is the same box again, but a link is a control of its own.
            node.children = _controls_among(children, roles.CONTROLS - roles.CHECK_BOXES)
            return [node]
        by_content = "named-by-content" in visit.traits
        if by_content and node.role in _NAMED_BY_WHAT_FOLLOWS:
            node.name = ""
        if node.name or node.value:
            node.children = self._without_repeats(node, by_content)
        elif self._name_from_children(node):
            node.children = []
        elif self._is_written_as_its_child(node):
            children[0].span = node.span
            return children
        worth_a_line = node.name or node.children or node in self._actionable
        return [node] if worth_a_line or node.role in roles.KEPT_WHEN_EMPTY else []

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


def _controls_among(nodes: Sequence[Node], wanted: Collection[str]) -> list[Node]:
    """From any depth, and without their own children."""
    controls = [each for _, each in walk(nodes) if each.role in wanted]
    for control in controls:
        control.children = []
    return controls
