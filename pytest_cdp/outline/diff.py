"""What changed between two outlines, as a change to a tree. Refs do not count."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from pytest_cdp.base.text import counted
from pytest_cdp.outline.align import common
from pytest_cdp.outline.budget import cut
from pytest_cdp.outline.node import Node, walk

_Pair = tuple[Node | None, Node | None]

_COLOURS = {"+": "\x1b[32m", "-": "\x1b[31m", " ": "\x1b[2m"}
# These have no name, so their first child says which one is meant.
_KNOWN_BY_FIRST_CHILD = ("row", "listitem", "article")


class Row(NamedTuple):
    """A node of the old tree, of the new one, or of both."""

    depth: int
    old: Node | None
    new: Node | None

    @property
    def kind(self) -> str:
        if self.old is None or self.new is None:
            return "removed" if self.old else "added"
        return "same" if self.old.line(refs=False) == self.new.line(refs=False) else "changed"


class OutlineDiff:
    """What changed between two outlines. It is false if nothing did; refs do not count.

    `str()` shows each change under its ancestors.
    """

    added: list[Node]
    """The nodes that only the newer outline has."""
    removed: list[Node]
    """The nodes that only the older outline has."""
    changed: list[tuple[Node, Node]]
    """The old and the new form of each node that changed."""

    def __init__(self, old: Sequence[Node], new: Sequence[Node]) -> None:
        self._shapes = _shapes([*old, *new])
        self.rows = list(self._compare(old, new))
        """The changes, with the unchanged nodes that say where they are."""
        kinds = [(row.kind, row) for row in self.rows]
        self.added = [row.new for kind, row in kinds if kind == "added" and row.new]
        self.removed = [row.old for kind, row in kinds if kind == "removed" and row.old]
        self.changed = [
            (row.old, row.new) for kind, row in kinds if kind == "changed" and row.old and row.new
        ]

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __contains__(self, text: str) -> bool:
        return text in str(self)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return f"<OutlineDiff: {self.summary}>"

    @property
    def summary(self) -> str:
        """The counts in words, such as `1 node added, 2 nodes changed`."""
        counts = {
            "added": len(self.added),
            "removed": len(self.removed),
            "changed": len(self.changed),
        }
        parts = [f"{counted(count, 'node')} {kind}" for kind, count in counts.items() if count]
        return ", ".join(parts) or "no change"

    def lines(self, *, colour: bool = False, max_chars: int = 0) -> list[str]:
        """The lines of `str()`. A changed node has its old line (`-`), then its new one (`+`)."""
        return shown(row_lines(self.rows), colour=colour, max_chars=max_chars)

    def _compare(self, old: Sequence[Node], new: Sequence[Node]) -> Iterator[Row]:
        stack = [Row(0, *pair) for pair in reversed(self._pair(old, new)) if self._differ(pair)]
        while stack:
            yield (row := stack.pop())
            if not self._differ((row.old, row.new)):
                continue
            pairs = self._pair(
                row.old.children if row.old else [], row.new.children if row.new else []
            )
            listed = [pair for pair in pairs if self._differ(pair)]
            unnamed = row.new and row.new.role in _KNOWN_BY_FIRST_CHILD and not row.new.name
            if unnamed and listed and listed[0] is not pairs[0]:
                listed.insert(0, pairs[0])
            stack += [Row(row.depth + 1, *pair) for pair in reversed(listed)]

    def _differ(self, pair: _Pair) -> bool:
        old, new = pair
        return old is None or new is None or self._shapes[old] != self._shapes[new]

    def _pair(self, old: Sequence[Node], new: Sequence[Node]) -> list[_Pair]:
        """Siblings pair up by the strongest likeness first, and what is left by weaker ones."""
        likenesses: list[Callable[[Node], Hashable]] = [
            self._shapes.__getitem__,
            lambda node: (node.role, node.name or (node.children and node.children[0].name) or ""),
            lambda node: node.role,
        ]
        return _pair_by(old, new, likenesses)


def row_lines(rows: Sequence[Row]) -> list[str]:
    lines = []
    for row in rows:
        indent = "  " * row.depth
        if row.kind == "same":
            lines.append(f"  {indent}{row.new}")
            continue
        if row.old:
            lines.append(f"- {indent}{row.old.line(refs=False)}")
        if row.new:
            lines.append(f"+ {indent}{row.new}")
    return lines


def shown(lines: list[str], *, colour: bool, max_chars: int) -> list[str]:
    """The lines of any diff, cut to a size and coloured by their first character."""
    if lines and max_chars:
        lines = cut(lines, max_chars).split("\n")
    return [f"{_COLOURS.get(line[0], '')}{line}\x1b[0m" for line in lines] if colour else lines


def _pair_by(
    old: Sequence[Node], new: Sequence[Node], likenesses: Sequence[Callable[[Node], Hashable]]
) -> list[_Pair]:
    if not (old and new and likenesses):
        return [*((node, None) for node in old), *((None, node) for node in new)]
    likeness, *weaker = likenesses
    pairs: list[_Pair] = []
    left = right = 0
    for a, b in common([likeness(node) for node in old], [likeness(node) for node in new]):
        if a > left or b > right:
            pairs += _pair_by(old[left:a], new[right:b], weaker)
        pairs.append((old[a], new[b]))
        left, right = a + 1, b + 1
    return pairs + _pair_by(old[left:], new[right:], weaker)


def _shapes(roots: Sequence[Node]) -> dict[Node, int]:
    """A number for each node, the same for two only if their whole subtrees read alike."""
    numbers: dict[Hashable, int] = {}
    shapes: dict[Node, int] = {}
    for _, node in reversed(list(walk(roots))):
        shape = (node.line(refs=False), *(shapes[child] for child in node.children))
        shapes[node] = numbers.setdefault(shape, len(numbers))
    return shapes
