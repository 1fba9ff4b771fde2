"""The page that shows pending changes side by side, with nothing to load."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.html import render
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots.pending import Pending

PAGE = "snapshot-review.html"


def review_command(output: Path, root: Path) -> str:
    """What starts a review of this output folder, when run in `root`."""
    if output == root / Settings.output:
        return "pytest-cdp review"
    folder = output.relative_to(root) if output.is_relative_to(root) else output
    return f"pytest-cdp review --output {shlex.quote(str(folder))}"


def write_review_page(output: Path, changes: Sequence[Pending], command: str) -> None:
    """With no changes, there is no page."""
    if not changes:
        (output / PAGE).unlink(missing_ok=True)
        return
    sections = [_section(pending, command) for pending in changes]
    write_atomically(output / PAGE, render("review.html", sections=sections, command=command))


def _section(pending: Pending, command: str) -> dict[str, object]:
    return {
        "test": printable(pending.test),
        "snapshot": printable(pending.snapshot),
        "summary": pending.summary,
        "lines": pending.change.pairs(),
        "old": pending.compared,
        "new": pending.new,
        "screenshot": pending.screenshot,
        "boxes": [(kind, *(share * 100 for share in box)) for kind, *box in pending.boxes],
        "accept": printable(f"{command} --accept {shlex.quote(pending.snapshot)}"),
    }
