"""The pending changes in an output folder, and deciding on them."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pytest_cdp.base.errors import FileFormatError, NotFoundError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots import review_page, review_summary
from pytest_cdp.snapshots.groups import grouped
from pytest_cdp.snapshots.pending import Pending, pending_files

Decision = Literal["accept", "reject"]


def review_command(output: Path, root: Path) -> str:
    """What starts a review of this output folder, when run in `root`."""
    if output == root / Settings.output:
        return "pytest-cdp review"
    folder = output.relative_to(root) if output.is_relative_to(root) else output
    return f"pytest-cdp review --output {shlex.quote(str(folder))}"


class Review:
    """`known` has files that were only just written, and need not be read again."""

    def __init__(
        self, output: Path, command: str, known: Mapping[Path, Pending] | None = None
    ) -> None:
        self.output = output
        self.command = command
        self.changes: dict[Path, Pending] = {}
        self.unreadable: dict[Path, FileFormatError] = {}
        for path in pending_files(output):
            try:
                self.changes[path] = (known or {}).get(path) or Pending.read(path)
            except FileFormatError as error:
                self.unreadable[path] = error

    def groups(self) -> list[list[Pending]]:
        return grouped(self.changes.values())

    def decide(self, pending: Pending, decision: Decision) -> None:
        """Raises, and leaves all as it is, unless this is still the change that waits."""
        name = printable(pending.snapshot)
        path = next((path for path, each in self.changes.items() if each is pending), None)
        if not (path and path.exists()):
            raise NotFoundError(f"The change to {name} is no longer pending.")
        if Pending.read(path).fingerprint != pending.fingerprint:
            raise FileFormatError(f"A newer run has another change to {name}. Review that one.")
        if decision == "accept":
            pending.accept(_root_of(pending))
        self.forget(path)

    def forget(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        del self.changes[path]

    def write_pages(self) -> None:
        """With no changes, there are none."""
        page, summary = self.output / review_page.PAGE, self.output / review_summary.FILE
        if groups := self.groups():
            write_atomically(page, review_page.as_file(groups, self.command))
            write_atomically(summary, review_summary.markdown(groups, self.command))
        else:
            page.unlink(missing_ok=True)
            summary.unlink(missing_ok=True)


def _root_of(pending: Pending) -> Path:
    """The project that we are in, since the run may have been on another machine."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        # The installed suite's modules are in no project, but its tool views are.
        if (folder / pending.module).is_file() or (folder / pending.snapshot).is_file():
            return folder
    raise NotFoundError(
        f"{printable(pending.module)} is not here. Run the review in the project's folder."
    )
