"""Pending changes that are the same change, so that a review shows and decides it once."""

from collections.abc import Hashable, Iterable

from pytest_cdp.snapshots.comparison import PictureComparison
from pytest_cdp.snapshots.pending import Pending


def grouped(changes: Iterable[Pending]) -> list[list[Pending]]:
    """The largest groups first, and otherwise by the snapshots' paths."""
    groups: dict[Hashable, list[Pending]] = {}
    for pending in sorted(changes, key=lambda each: each.snapshot):
        groups.setdefault((pending.kind.suffix, _likeness(pending)), []).append(pending)
    return sorted(groups.values(), key=len, reverse=True)


def _likeness(pending: Pending) -> Hashable:
    """All the lines that change, each with its ancestors. Only a page's title may differ."""
    if pending.old is None:
        return None, pending.new
    if isinstance(change := pending.change, PictureComparison):
        return change.digest
    ancestors: list[str] = []
    found = []
    for kind, depth, old, new in change.pairs():
        del ancestors[depth:]
        if kind != "same":
            found.append((*filter(None, ancestors), kind, old, new))
        line = new or old
        ancestors.append("" if line.partition(" ")[0] == "document" else line)
    return tuple(found)
