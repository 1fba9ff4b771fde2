"""The controller's folders, as an xdist worker knows them. It may have no way to reach them."""

import os
import platform
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

import pytest

from pytest_cdp.plugin.options import folder_for, run_settings
from pytest_cdp.snapshots.files import FOLDER

KEY = "cdp_controller"
"""In xdist's `workerinput`."""


class Places(NamedTuple):
    """One process's folders."""

    root: Path
    start: Path
    output: Path

    @classmethod
    def of(cls, config: pytest.Config) -> Self:
        return cls(config.rootpath, config.invocation_params.dir, run_settings(config).output)

    @property
    def snapshot_homes(self) -> dict[str, Path]:
        """The installed suite keeps tool views where it is run from."""
        return {"root": self.root / FOLDER, "start": self.start / FOLDER}

    def name_of(self, snapshot: Path) -> str | None:
        """A name for a snapshot or view that holds on any machine."""
        for key, home in self.snapshot_homes.items():
            if snapshot.is_relative_to(home):
                return f"{key}:{snapshot.relative_to(home).as_posix()}"
        return None

    def snapshot_named(self, name: str) -> Path | None:
        key, _, relative = name.partition(":")
        home = self.snapshot_homes.get(key)
        return inside(home, relative) if home else None


class Controller(NamedTuple):
    """The process that reports the run. Without xdist, that is this one."""

    places: Places
    page: Path | None
    """Its HTML report."""
    is_here: bool
    """Whether a path means the same file there and here."""

    def shares(self, theirs: Path, ours: Path) -> bool:
        return self.is_here and theirs.resolve() == ours.resolve()


_CONTROLLER = pytest.StashKey[Controller]()


def describe(config: pytest.Config, witness: str) -> dict[str, object]:
    """What a worker is told. `witness` is a file that only the controller's machine has."""
    places, page, _ = controller(config)
    return {
        "places": [str(each) for each in places],
        "page": page and str(page),
        "host": platform.node(),
        "witness": witness,
    }


def controller(config: pytest.Config) -> Controller:
    if _CONTROLLER not in config.stash:
        if told := getattr(config, "workerinput", {}).get(KEY):
            places, page = Places(*map(Path, told["places"])), told["page"]
            is_here = told["host"] == platform.node() and os.path.exists(told["witness"])
        else:
            places, page, is_here = Places.of(config), config.getoption("htmlpath", None), True
        page = places.start / os.path.expanduser(page) if page else None
        config.stash[_CONTROLLER] = Controller(places, page, is_here)
    return config.stash[_CONTROLLER]


def whole_folder(output: Path) -> Path:
    """A test's folder, given that or the folder of one of its reruns."""
    return output.parent if re.fullmatch(r"attempt-\d+", output.name) else output


def travels(config: pytest.Config, folder: Path) -> bool:
    """Whether the controller needs a copy of a test's folder."""
    there, here = controller(config), Places.of(config)
    if folder.parent == here.output:
        return not there.shares(there.places.output, here.output)
    # The test chose its own output folder, which the controller knows nothing of.
    return not there.shares(there.places.root, here.root)


def arrived(item: pytest.Item, file: Path) -> Path:
    """Where the controller has a file that is directly in a test's output folder."""
    folder = whole_folder(file.parent)
    if not travels(item.config, folder):
        return file
    return folder_for(item.nodeid, controller(item.config).places.output) / file.relative_to(folder)


def inside(home: Path, name: str) -> Path | None:
    """The path for a name that a worker gave; None if it would lead out of `home`."""
    path = PurePosixPath(name)
    if path.is_absolute() or not path.parts or ".." in path.parts or "\0" in name:
        return None
    return home / path
