"""How a snapshot differs from its file, for a terminal and for the review page."""

import difflib
import itertools
from typing import NamedTuple, Protocol

from pytest_cdp.base.text import counted, printable
from pytest_cdp.outline.diff import OutlineDiff, shown
from pytest_cdp.outline.node import Node

_CONTEXT_LINES = 3


class Pair(NamedTuple):
    """A row of the review page: a line of the file beside the line that is there now."""

    kind: str
    """`same`, `added`, `removed` or `changed`."""
    depth: int
    old: str
    new: str


class Comparison(Protocol):
    @property
    def summary(self) -> str: ...

    def lines(self, *, colour: bool = False, max_chars: int = 0) -> list[str]: ...

    def pairs(self) -> list[Pair]: ...


class OutlineComparison(OutlineDiff):
    """Node by node, with each change under its ancestors."""

    def pairs(self) -> list[Pair]:
        return [Pair(row.kind, row.depth, _line(row.old), _line(row.new)) for row in self.rows]


class TextComparison:
    """Line by line, with a few lines around each change."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = ([*map(printable, text.split("\n")[:-1])] for text in (old, new))

    @property
    def summary(self) -> str:
        kinds = [pair.kind for pair in self.pairs()]
        counts = {kind: kinds.count(kind) for kind in ("added", "removed", "changed")}
        parts = [f"{counted(count, 'line')} {kind}" for kind, count in counts.items() if count]
        return ", ".join(parts) or "no change"

    def lines(self, *, colour: bool = False, max_chars: int = 0) -> list[str]:
        lines = difflib.unified_diff(self._old, self._new, "stored", "now", lineterm="")
        return shown(list(lines), colour=colour, max_chars=max_chars)

    def pairs(self) -> list[Pair]:
        pairs = []
        groups = difflib.SequenceMatcher(None, self._old, self._new).get_grouped_opcodes
        for tag, i, j, k, m in itertools.chain.from_iterable(groups(_CONTEXT_LINES)):
            for old, new in itertools.zip_longest(self._old[i:j], self._new[k:m]):
                kind = "added" if old is None else "removed" if new is None else "changed"
                pairs.append(Pair("same" if tag == "equal" else kind, 0, old or "", new or ""))
        return pairs


class PictureComparison(NamedTuple):
    """What the run found out about two pictures, so that a review needs no browser."""

    summary: str
    elements: list[str]
    """The outline lines of the elements whose pixels changed."""
    digest: str
    """Equal for the same change in two snapshots."""
    other_machine: str = ""
    """A sentence, if the stored picture was taken with another browser, platform or fonts."""
    difference: str = ""
    """A PNG that marks the changed pixels, in base64."""

    def lines(self, *, colour: bool = False, max_chars: int = 0) -> list[str]:
        named = ["Changed in:", *(f"  {each}" for each in self.elements)] if self.elements else []
        return [printable(line) for line in named]

    def pairs(self) -> list[Pair]:
        return []


def _line(node: Node | None) -> str:
    return node.line() if node else ""
