"""The pending changes in Markdown, for a pull request."""

import os
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.files import append_text
from pytest_cdp.base.markdown import block, code
from pytest_cdp.base.text import counted, shorten
from pytest_cdp.snapshots.groups import grouped
from pytest_cdp.snapshots.pending import Pending

FILE = "snapshot-review.md"

# A comment on GitHub holds 65,536 characters.
_MOST_CHARACTERS = 60_000
_LONGEST_CHANGE = 2_000
_MOST_NAMES = 10


def markdown(groups: Sequence[Sequence[Pending]], command: str) -> str:
    total = sum(map(len, groups))
    parts = [
        f"## {counted(total, 'snapshot')} to review",
        f"{counted(len(groups), 'distinct change')}. Decide with {code(command)} in your checkout, "
        "with this run's output folder. Add `--web` to see the pictures.",
    ]
    room = _MOST_CHARACTERS
    for number, group in enumerate(groups):
        section = _section(group)
        if (room := room - len(section)) < 0:
            parts.append(f"And {counted(len(groups) - number, 'more change')}.")
            break
        parts.append(section)
    return "\n\n".join(parts) + "\n"


def tell_github(changes: Sequence[Pending], command: str) -> list[str]:
    """Add them to the summary of a step of GitHub Actions. Returns a line if that fails."""
    if changes and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        try:
            append_text(Path(path), "\n" + markdown(grouped(changes), command))
        except OSError as error:
            return [f"Cannot write to GITHUB_STEP_SUMMARY: {error}."]
    return []


def _section(group: Sequence[Pending]) -> str:
    first = group[0]
    where = f"In {len(group)} snapshots" if len(group) > 1 else code(shorten(first.test, 200))
    parts = [f"### {where}: {code(first.summary)}"]
    if first.other_machine:
        parts.append(code(first.other_machine))
    if lines := first.change.lines(max_chars=_LONGEST_CHANGE):
        parts.append(block("\n".join(lines), "diff"))
    names = [f"- {code(shorten(each.snapshot, 300))}" for each in group[:_MOST_NAMES]]
    names += [f"- and {len(group) - _MOST_NAMES} more"] * (len(group) > _MOST_NAMES)
    return "\n\n".join([*parts, "\n".join(names)])
