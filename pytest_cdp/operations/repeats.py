"""The same change to many nodes, as after a tick on "select all", told once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pytest_cdp.outline.diff import Row, row_lines

_FEWEST = 8
_EXAMPLES = 2


def summed_up(rows: Sequence[Row]) -> list[str]:
    """A diff's lines. Of many changes that are alike, the first few stay and the rest is counted.

    Nothing that is left out has a ref that the caller lacks.
    """
    gists = _gists(rows)
    totals, seen = Counter(gists), Counter[str | None]()
    kept = []
    for gist in gists:
        seen[gist] += 1
        kept.append(gist is None or totals[gist] < _FEWEST or seen[gist] <= _EXAMPLES)
    if all(kept):
        return row_lines(rows)
    counts = [
        f"… and {total - _EXAMPLES} more times: {gist}"
        for gist, total in totals.items()
        if gist and total >= _FEWEST
    ]
    return row_lines(_with_their_places(rows, kept)) + counts


def _gists(rows: Sequence[Row]) -> list[str | None]:
    """What each change has in common with its likes, or None if it must be shown."""
    gists: list[str | None] = []
    above: dict[int, Row] = {}
    for row in rows:
        above[row.depth] = row
        parent = above.get(row.depth - 1)
        # The cells of a new table are its content, however alike they are.
        gists.append(None if parent and parent.kind == "added" else _gist(row))
    return gists


def _gist(row: Row) -> str | None:
    old, new = row.old, row.new
    if old and new:
        if row.kind == "same" or old.ref != new.ref:
            return None
        if old.name == new.name:
            old, new = replace(old, name=""), replace(new, name="")
        return f"{old.line(refs=False)} -> {new.line(refs=False)}"
    if old:
        return f"{old.role} removed"
    return f"{new} added" if new and not (new.ref or new.children) else None


def _with_their_places(rows: Sequence[Row], kept: Sequence[bool]) -> list[Row]:
    """The changes that are kept, and the rows that say where those are."""
    wanted: set[int] = set()
    path: list[int] = []
    for index, row in enumerate(rows):
        path[row.depth :] = [index]
        if kept[index] and row.kind != "same":
            # A nameless row is known by its first child, which follows it unchanged.
            firsts = (each + 1 for each in path[:-1] if rows[each + 1].kind == "same")
            wanted.update(path, (each for each in firsts if _is_a_leaf(rows, each)))
    return [rows[index] for index in sorted(wanted)]


def _is_a_leaf(rows: Sequence[Row], index: int) -> bool:
    return index + 1 == len(rows) or rows[index + 1].depth <= rows[index].depth
