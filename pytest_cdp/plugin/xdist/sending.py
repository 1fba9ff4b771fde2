"""On an xdist worker: the files that the controller cannot reach go to it in reports."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.plugin.failures import WATCHED
from pytest_cdp.plugin.options import folder_for
from pytest_cdp.plugin.snapshots.usage import USAGE, update_mode
from pytest_cdp.plugin.xdist.places import Places, controller, travels, whole_folder

# A report is one message, which both ends hold whole.
MOST_BYTES = 256 * 2**20


class Sender:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._here = Places.of(config)
        self._item: pytest.Item | None = None
        self._folder: Path | None = None
        self._had_browser = False
        self._sent: set[tuple[Path, int, int]] = set()

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if item is not self._item:
            self._item, self._folder, self._had_browser, self._sent = item, None, False, set()
        watched = item.stash.get(WATCHED, None)
        fixtures = getattr(item, "funcargs", None) or {}
        if settings := (watched[0].settings if watched else fixtures.get("_cdp_test_settings")):
            self._folder = whole_folder(settings.output)
        self._had_browser |= watched is not None
        return (yield)

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Generator[None, None, None]:
        """A failure's files go at once, since a rerun or a crash may leave out its teardown."""
        if self._item and (report.when == "teardown" or not report.passed):
            if hasattr(report, "cdp_check") and not self._folder:
                self._folder = folder_for(report.nodeid, self._here.output)
            parcel = self._from_folder() | self._snapshots(self._item)
            if parcel:
                report.__dict__["cdp_parcel"] = parcel
        try:
            return (yield)
        finally:
            report.__dict__.pop("cdp_parcel", None)

    def _from_folder(self) -> dict[str, Any]:
        if not self._folder or not travels(self._config, self._folder):
            return {}
        files, problems, room = [], [], MOST_BYTES
        for path, status in sorted(_files_in(self._folder), key=lambda each: each[1].st_size):
            if (state := (path, status.st_size, status.st_mtime_ns)) in self._sent:
                continue
            self._sent.add(state)
            if status.st_size > room:
                problems.append(f"{path} stays on its worker: it is too large to send")
                continue
            try:
                content = path.read_bytes()
            except OSError as error:
                problems.append(f"{path} stays on its worker: {error.strerror}")
                continue
            room -= len(content)
            private = not status.st_mode & 0o077
            files.append((path.relative_to(self._folder).as_posix(), content, private))
        return {"files": files, "problems": problems, "anew": self._had_browser}

    def _snapshots(self, item: pytest.Item) -> dict[str, Any]:
        """Also those that needed no update here, since the controller's copy may be older."""
        usage, there = item.stash.get(USAGE, None), controller(self._config)
        if not (usage and usage.is_saved) or update_mode(self._config) == "none":
            return {}
        found = {}
        for path, seen in usage.used.items():
            name = self._here.name_of(path)
            theirs = there.places.snapshot_named(name) if name else None
            if theirs and not there.shares(theirs, path) and (text := seen.kind.read(path)):
                found[name] = text
        return {"snapshots": found} if found else {}


def _files_in(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Not links, and not downloads that are still on their way."""
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            try:
                if path.suffix != ".crdownload" and path.is_file() and not path.is_symlink():
                    yield path, path.stat()
            except FileNotFoundError:
                continue
