"""What one test did with its snapshots, kept until the test's last report."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.snapshots import files

if TYPE_CHECKING:
    from pytest_cdp.snapshots.pending import Pending
    from pytest_cdp.snapshots.store import Sighting, Update

USAGE: pytest.StashKey[Usage] = pytest.StashKey()


class Usage:
    def __init__(self, item: pytest.Item) -> None:
        from pytest_cdp.snapshots.store import Store

        self.outlines = Store("none" if is_installed(item) else update_mode(item.config))
        """The installed suite's outlines are not the user's to rewrite."""
        self.pictures = Store("none" if is_installed(item) else update_mode(item.config))
        self.unnamed_pictures = 0
        self.views = Store(update_mode(item.config))
        self.explanation: list[str] = []
        """The whole of what an `assert` last said about a mismatch."""
        self.illustrate: dict[Path, Callable[[Pending], None]] = {}
        """Each adds what shows the change in the page to a file's pending change."""
        self.put_off: list[str] = []
        """With soft snapshots, what each mismatch would have raised."""
        self.on_not_saved: list[Callable[[], None]] = []
        self.is_saved = False
        self._item = item
        self._reported: set[Path] = set()

    @property
    def used(self) -> dict[Path, Sighting]:
        return self.outlines.used | self.pictures.used | self.views.used

    def save(self) -> None:
        self.outlines.save()
        self.pictures.save()
        self.views.save()
        self.is_saved = True

    def give_up_updates(self) -> int:
        """For a test that did not pass whole. Returns how many files it would have written."""
        for callback in self.on_not_saved:
            callback()
        return sum(seen.state == "written" for seen in self.used.values())

    def take_pending(self) -> list[dict[str, Any]]:
        """The mismatches that no earlier report has had, as data that a report can carry."""
        from pytest_cdp.snapshots.pending import Pending

        # A view that has no file yet is no mismatch.
        own = self.outlines.used | self.pictures.used
        found = [(it, self._item.config.rootpath) for it in own.values()]
        found += [(it, views_root(self._item)) for it in self.views.used.values() if it.old]
        module, changes = relative(self._item.path, self._item.config.rootpath), []
        for seen, root in found:
            differs = seen.state in ("new", "changed") and seen.path not in self._reported
            if differs and can_be_reviewed(seen.path, root):
                self._reported.add(seen.path)
                name = relative(seen.path, root)
                change = Pending(self._item.nodeid, module, name, seen.old, seen.new, seen.compared)
                if illustrate := self.illustrate.pop(seen.path, None):
                    illustrate(change)
                changes.append(asdict(change))
        return changes


def usage_of(item: pytest.Item) -> Usage:
    if USAGE not in item.stash:
        item.stash[USAGE] = Usage(item)
    return item.stash[USAGE]


def update_mode(config: pytest.Config) -> Update:
    """By syrupy's flags, of which older versions have only the first."""
    if config.getoption("update_snapshots", False):
        return "all"
    return "new" if config.getoption("update_new_snapshots_only", False) else "none"


def is_installed(item: pytest.Item) -> bool:
    return item.path.is_relative_to(files.BUNDLED)


def views_root(item: pytest.Item) -> Path:
    """The installed suite keeps tool views in the folder that it is run from."""
    return item.config.invocation_params.dir if is_installed(item) else item.config.rootpath


def next_command(config: pytest.Config) -> str:
    """The last line of a mismatch."""
    from pytest_cdp.plugin.xdist.places import controller
    from pytest_cdp.snapshots.review import review_command

    there = controller(config).places
    command = review_command(there.output, there.root)
    return f"Next: {command}   (or store it unseen: pytest --snapshot-update)"


def can_be_reviewed(path: Path, root: Path) -> bool:
    return path.is_relative_to(root / files.FOLDER) and not path.is_relative_to(files.BUNDLED)


def relative(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()
