"""The page that shows pending changes: a file with nothing to load, or served with buttons."""

import shlex
from collections.abc import Callable, Sequence

from pytest_cdp.base.html import render
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots.comparison import PictureComparison
from pytest_cdp.snapshots.kinds import PICTURE
from pytest_cdp.snapshots.pending import Pending

PAGE = "snapshot-review.html"

Groups = Sequence[Sequence[Pending]]
Addresses = Callable[[Pending], dict[str, str]]
"""Gives the `src` of each of a change's pictures."""

_MOST_ROWS = 300
# A browser takes seconds to open a file that is much larger.
_MOST_INLINE_CHARACTERS = 30 * 2**20


def pictures_of(pending: Pending) -> dict[str, tuple[str, str]]:
    """By its role, the media type and the base64 of each picture that a change has."""
    change = pending.change
    if isinstance(change, PictureComparison):
        found = {"old": pending.old, "new": pending.new, "difference": change.difference}
        return {role: ("image/png", data) for role, data in found.items() if data}
    return {"page": ("image/jpeg", pending.screenshot)} if pending.screenshot else {}


def as_file(groups: Groups, command: str) -> str:
    room = _MOST_INLINE_CHARACTERS

    def inline(pending: Pending) -> dict[str, str]:
        nonlocal room
        pictures = pictures_of(pending).items()
        room -= sum(len(data) for _, (_, data) in pictures)
        return {role: f"data:{kind};base64,{data}" for role, (kind, data) in pictures if room >= 0}

    return _page(groups, command, inline, served=False)


def as_served(groups: Groups, command: str) -> str:
    def linked(pending: Pending) -> dict[str, str]:
        return {role: f"pictures/{pending.fingerprint}/{role}" for role in pictures_of(pending)}

    return _page(groups, command, linked, served=True)


def _page(groups: Groups, command: str, addresses: Addresses, *, served: bool) -> str:
    sections = [_section(group, command, addresses, served) for group in groups]
    total = sum(map(len, groups))
    return render("review.html", sections=sections, total=total, command=command, served=served)


def _section(
    group: Sequence[Pending], command: str, addresses: Addresses, served: bool
) -> dict[str, object]:
    first = group[0]
    change, is_picture = first.change, first.kind is PICTURE
    rows = change.pairs()
    names = " ".join(shlex.quote(each.snapshot) for each in group)
    return {
        "members": [
            {
                "id": each.fingerprint,
                "test": printable(each.test),
                "snapshot": printable(each.snapshot),
                "links": addresses(each) if served else {},
            }
            for each in group
        ],
        "summary": first.summary,
        "other_machine": first.other_machine,
        "is_picture": is_picture,
        "rows": rows[:_MOST_ROWS],
        "more_rows": max(len(rows) - _MOST_ROWS, 0),
        "elements": change.elements if isinstance(change, PictureComparison) else [],
        "texts": None if is_picture else (first.compared, first.new),
        "sizes": [PICTURE.parse(it).size for it in (first.old, first.new) if it and is_picture],
        "has_pictures": bool(pictures_of(first)),
        "pictures": addresses(first),
        "boxes": [(kind, *(share * 100 for share in box)) for kind, *box in first.boxes],
        "accept": printable(f"{command} --accept {names}"),
    }
