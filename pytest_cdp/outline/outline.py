"""A page as a tree of roles and names."""

import difflib
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Self
from urllib.parse import urlsplit

from pytest_cdp.base.errors import AmbiguousError, NotFoundError
from pytest_cdp.base.text import TextMatch, describe_match, indent, shorten, text_matches
from pytest_cdp.outline import budget
from pytest_cdp.outline.diff import OutlineDiff
from pytest_cdp.outline.masks import Mask, stored_nodes
from pytest_cdp.outline.node import Node, rebuild, render, walk
from pytest_cdp.outline.parse import parse
from pytest_cdp.outline.records import Record, find_records
from pytest_cdp.outline.roles import checked_role

DEFAULT_BUDGET = 20_000

_SMALL_BUDGET = 1_200
_SAY_WHERE_CONTROLS_ARE = ("iframe", "dialog", "alertdialog", "group")


class Outline:
    """A page, or a part of one, as a tree of roles and names.

    `str()` gives its text, `for node in outline` visits each node in reading order, and `text in
    outline` searches it. Two outlines are equal if they differ in nothing but refs.
    """

    roots: list[Node]
    """The top nodes. For a whole page, that is one `document`."""
    max_chars: int
    """Where `str()` is cut; 0 for nowhere. The outline holds the whole tree regardless."""
    url: str
    """The page's address when the outline was taken."""

    def __init__(
        self, roots: Sequence[Node], max_chars: int = DEFAULT_BUDGET, url: str = ""
    ) -> None:
        if max_chars < 0:
            raise ValueError(
                f"max_chars is {max_chars}; give a positive number, or 0 for no limit."
            )
        self.roots = list(roots)
        self.max_chars = max_chars
        self.url = url

    @classmethod
    def parse(cls, text: str, origin: str = "the outline") -> Self:
        """Read an outline's text. `origin` names it in errors."""
        return cls(parse(text, origin), max_chars=0)

    @functools.cached_property
    def _lines(self) -> list[str]:
        return render(self.roots)

    def __str__(self) -> str:
        return budget.cut(self._lines, self.max_chars)

    def __repr__(self) -> str:
        return self.brief()

    def __iter__(self) -> Iterator[Node]:
        return (node for _, node in walk(self.roots))

    def __contains__(self, text: str) -> bool:
        """Searches the uncut text, and names and values as they are before escaping."""
        return text in "\n".join(self._lines) or any(
            text in node.name or text in (node.value or "") for node in self
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Outline):
            return NotImplemented
        return render(self.roots, refs=False) == render(other.roots, refs=False)

    __hash__ = None  # type: ignore[assignment]

    def brief(self) -> str:
        """The start of the outline, small enough for an error message."""
        return budget.cut([shorten(line, 200) for line in self._lines], _SMALL_BUDGET)

    def find_all(self, role: str, name: TextMatch | None = None) -> list[Node]:
        """The nodes of a role, with exactly this name or one that the pattern is found in."""
        role = checked_role(role)
        return [
            node
            for node in self
            if node.role == role and (name is None or text_matches(name, node.name, exact=True))
        ]

    def find(self, role: str, name: TextMatch | None = None) -> Node:
        """The one node that `find_all` gives. Raises `NotFoundError` or `AmbiguousError`."""
        found = self.find_all(role, name)
        wanted = role if name is None else f"{role} {describe_match(name)}"
        if not found:
            raise NotFoundError(f"The outline has no {wanted}.{self.instead(role, name)}")
        if len(found) > 1:
            raise AmbiguousError(
                f"{len(found)} nodes match {wanted}:\n{listing([str(node) for node in found])}\n"
                "Give a name, or choose one of find_all()."
            )
        return found[0]

    def showing(self, text: TextMatch, *, exact: bool = False) -> Node | None:
        """The innermost node that shows the text. One that says nothing else is preferred."""
        if isinstance(text, str) and not text.strip():
            raise ValueError("The text to find is empty, and would match anything.")
        found = [
            node
            for node in self
            if node.role != "document"
            and any(text_matches(text, said, exact=exact) for said in (node.name, node.value or ""))
            and not any(text_matches(text, child.name, exact=exact) for child in node.children)
        ]
        whole = [node for node in found if text_matches(text, node.name, exact=True)]
        return next(iter(whole or found), None)

    def instead(self, role: str | None, name: TextMatch | None, title: str = "Outline") -> str:
        """The end of a message about a miss: the nearest nodes, and how the outline starts."""
        wanted = (name if isinstance(name, str) else name.pattern if name else "").lower()[:80]

        def nearness(node: Node) -> float:
            said = node.name.lower()[:80]
            likeness = 0.0
            if wanted and said:
                matcher = difflib.SequenceMatcher(None, said, wanted)
                likeness = matcher.ratio() if matcher.quick_ratio() > 0.5 else 0.0
                likeness = max(likeness, 0.8 * (wanted in said))
            return likeness + 0.55 * (node.role == role)

        scored = [(nearness(node), node) for node in self if node.role != "document"]
        nearest = sorted((pair for pair in scored if pair[0] > 0.5), key=lambda pair: -pair[0])
        near = f"\nNearest:\n{listing([str(node) for _, node in nearest[:5]])}" if nearest else ""
        return f"{near}\n{title}:\n{indent(self.brief())}"

    def view(
        self,
        *,
        max_chars: int | None = None,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = True,
    ) -> "Outline":
        """A copy with only the controls, only `depth` levels below the top, or no URLs."""
        if depth is not None and depth < 0:
            raise ValueError(f"depth is {depth}; give 0 or more, or None for all levels.")

        def controls_only(_level: int, node: Node) -> list[Node]:
            placing = node.role in _SAY_WHERE_CONTROLS_ARE and node.children
            kept = node.ref or node.role in ("document", "option") or placing
            return [node] if kept or "unreadable" in node.states else node.children

        def trimmed(level: int, node: Node) -> list[Node]:
            node.url = node.url if urls else None
            return [node] if depth is None or level <= depth else []

        roots = rebuild(self.roots, controls_only) if interactive else self.roots
        if depth is not None or not urls:
            roots = rebuild(roots, trimmed)
        return Outline(roots, self.max_chars if max_chars is None else max_chars, self.url)

    def chunks(self, max_chars: int = DEFAULT_BUDGET) -> list[str]:
        """The whole text in pieces of at most `max_chars`, each opening with its ancestors."""
        return budget.split(self.roots, max_chars) if max_chars else ["\n".join(self._lines)]

    def diff(self, older: "Outline") -> OutlineDiff:
        """What changed since `older`."""
        return OutlineDiff(older.roots, self.roots)

    def records(self) -> list[Record]:
        """The rows of the largest table, list or card grid; empty if nothing repeats."""
        return find_records(self.roots)

    def stored(self, mask: Mask | Iterable[Mask] = ()) -> "Outline":
        """The form that a snapshot holds: uncut, with no refs or ports, and masked."""
        host = urlsplit(self.url).hostname or ""
        return Outline(stored_nodes(self.roots, mask, host), 0, self.url)


def listing(lines: Sequence[str], total: int | None = None, most: int = 10) -> str:
    """The first of some matches, one a line, and a count of the rest."""
    shown = [shorten(line, 200) for line in lines[:most]]
    left = (len(lines) if total is None else total) - len(shown)
    return indent("\n".join([*shown, f"... {left} more"] if left else shown))
