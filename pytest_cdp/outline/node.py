"""One line of an outline, and walks over a tree of them. Nothing recurses: pages nest deeply."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from pytest_cdp.base.text import quote

# In the order in which they are printed.
STATES = (
    "checked",
    "mixed",
    "pressed",
    "selected",
    "expanded",
    "required",
    "invalid",
    "readonly",
    "disabled",
    "unreadable",
)


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """One line of an outline. `str()` gives that line."""

    role: str
    """An ARIA role, or one of the outline's own, such as `text` or `clickable`."""
    name: str = ""
    """The accessible name."""
    value: str | None = None
    """A field's value."""
    level: int | None = None
    """The level of a heading or a tree item."""
    states: tuple[str, ...] = ()
    """Those that are set, such as `checked` or `disabled`."""
    url: str | None = None
    """A link's address, in an outline that was taken with `urls=True`."""
    ref: str | None = None
    """What to give `page.ref()`. Only what can be acted on has one."""
    children: list["Node"] = field(default_factory=list)
    """The nodes below it."""
    source: object = None
    """The DOM node that it stands for, in the terms of whoever built the outline."""
    span: tuple[int, int] = (1, 1)
    """The columns and rows that it takes up as a table's cell."""
    boxes: tuple[int, ...] = ()
    """The unprinted wrappers that it shares with siblings, outermost first."""

    def line(self, *, refs: bool = True) -> str:
        """The node as an outline prints it, without its children."""
        parts = [self.role]
        if self.name:
            parts.append(quote(self.name))
        if self.value is not None:
            parts.append(f"value={quote(self.value)}")
        if self.level is not None:
            parts.append(f"level={self.level}")
        parts += self.states
        if self.url is not None:
            parts.append(f"url={quote(self.url)}")
        if refs and self.ref is not None:
            parts.append(f"#ref={self.ref}")
        return " ".join(parts)

    @property
    def text(self) -> str:
        """What a reader takes from this node: its name, or else the text of its children."""
        found, stack = [], [self]
        while stack:
            node = stack.pop()
            if node.name:
                found.append(node.name)
            else:
                stack += reversed(node.children)
        return " ".join(found)

    def __str__(self) -> str:
        return self.line()

    def __repr__(self) -> str:
        return f"<Node {self.line()}>"


def walk(roots: Sequence[Node]) -> Iterator[tuple[int, Node]]:
    """Each node with its depth, in reading order."""
    stack = [(0, node) for node in reversed(roots)]
    while stack:
        depth, node = stack.pop()
        yield depth, node
        if node.children:
            stack += [(depth + 1, child) for child in reversed(node.children)]


def render(roots: Sequence[Node], *, refs: bool = True) -> list[str]:
    return ["  " * depth + node.line(refs=refs) for depth, node in walk(roots)]


def rebuild(roots: Sequence[Node], change: Callable[[int, Node], list[Node]]) -> list[Node]:
    """A new tree. `change` gets each node's depth and a copy, children first, and says what
    takes its place."""
    finished: dict[Node, list[Node]] = {}
    for depth, node in reversed(list(walk(roots))):
        children = [new for child in node.children for new in finished.pop(child)]
        finished[node] = change(depth, _with_children(node, children))
    return [new for root in roots for new in finished[root]]


def _with_children(node: Node, children: list[Node]) -> Node:
    """A copy, in a third of the time that dataclasses.replace takes."""
    return Node(
        node.role, node.name, node.value, node.level, node.states, node.url, node.ref,
        children, node.source, node.span, node.boxes,
    )  # fmt: skip
