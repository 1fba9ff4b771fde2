"""Either kind of file under snapshots/: an outline, or a tool's view."""

from pathlib import Path

from pytest_cdp.harness import views
from pytest_cdp.snapshots import files
from pytest_cdp.snapshots.pending import read_snapshot

SUFFIXES = (files.SUFFIX, views.SUFFIX)


def read_stored(path: Path) -> str | None:
    """The file as we would have written it; None if it is missing or damaged."""
    return read_snapshot(path) if path.name.endswith(files.SUFFIX) else views.read_view(path)
