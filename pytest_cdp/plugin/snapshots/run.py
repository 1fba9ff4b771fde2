"""Snapshots across a run: which files are unused, and which changes wait for review."""

import os
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import file_name_for
from pytest_cdp.base.text import counted, printable
from pytest_cdp.plugin.options import is_worker, run_settings
from pytest_cdp.snapshots import files

if TYPE_CHECKING:
    from pytest_cdp.outline.masks import Mask
    from pytest_cdp.snapshots.pending import Pending


@dataclass
class Usage:
    """What one test did with `ax_snapshot`."""

    masks: tuple["Mask", ...]
    files: set[Path] = field(default_factory=set)
    mismatches: list[Callable[[], dict[str, Any]]] = field(default_factory=list)
    """Each gives a pending change, with a picture of the page as it is when asked."""
    explanation: list[str] = field(default_factory=list)
    """The whole of what an `assert` last said about a mismatch."""


USAGE = pytest.StashKey[Usage]()
VIEWS = pytest.StashKey[list[Path]]()
"""On a check: the tool views that it used."""


def name_in_module(node: pytest.Item | pytest.Collector) -> str:
    classes = [each.name for each in node.listchain()[:-1] if isinstance(each, pytest.Class)]
    return ".".join((*classes, node.name))


class SnapshotRun:
    """A file is unused only on proof: its test passed without it, or is known not to exist."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._home = config.rootpath / files.FOLDER
        self._has_files = self._home.is_dir() and config.rootpath != files.BUNDLED
        # By a module's snapshot folder: its tests, and its classes that were not collected.
        self._tests: dict[Path, set[str]] = {}
        self._uncollected: dict[Path, set[str]] = {}
        self._passed: dict[tuple[Path, str], set[Path]] = {}
        self._unused: set[str] = set()
        self._pending: dict[str, list[dict[str, Any]]] = {}
        self._lines: list[str] = []
        self._started = time.time()

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if (
            self._has_files
            and report.passed
            and isinstance(collector, pytest.Module | pytest.Class)
        ):
            folder = files.module_folder(self._config.rootpath, collector.path)
            tests = self._tests.setdefault(folder, set())
            uncollected = self._uncollected.setdefault(folder, set())
            uncollected.discard(collector.nodeid)
            for node in report.result:
                if isinstance(node, pytest.Item):
                    tests.add(file_name_for(name_in_module(node)))
                else:
                    uncollected.add(node.nodeid)
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        """pytest cuts what an assert says after a few lines, and with it the change."""
        __tracebackhide__ = True
        try:
            return (yield)
        except AssertionError as error:
            usage = item.stash.get(USAGE, None)
            lines = str(error).split("\n")
            comparison = next((i for i, line in enumerate(lines) if "[+ received]" in line), None)
            if usage and usage.explanation and comparison is not None:
                error.args = ("\n".join(lines[:comparison] + usage.explanation),)
            raise

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        usage = item.stash.get(USAGE, None)
        if usage and (report.failed or report.when == "call"):
            # In the report, which reaches xdist's controller even from another machine.
            pending = [illustrated() for illustrated in usage.mismatches] if report.failed else []
            report.__dict__["cdp_pending"] = pending
            usage.mismatches.clear()
        if self._has_files:
            folder = files.module_folder(self._config.rootpath, item.path)
            test = (folder, file_name_for(name_in_module(item)))
            if not report.passed or hasattr(report, "wasxfail"):
                self._passed.pop(test, None)
            elif report.when == "call":
                self._passed[test] = usage.files if usage else set()
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "cdp_pending"):
            # A rerun starts the test's list anew; its teardown adds to it.
            earlier = self._pending.get(report.nodeid, []) if report.when == "teardown" else []
            self._pending[report.nodeid] = earlier + report.cdp_pending

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        from pytest_cdp.plugin.xdist.places import inside

        # A worker may have its own copy of the project, with files that ours has not.
        for name in getattr(node, "workeroutput", {}).get("cdp_unused", ()):
            path = inside(self._config.rootpath, name)
            is_ours = path and path.is_relative_to(self._home) and name.endswith(files.SUFFIX)
            if path and is_ours and path.exists():
                self._unused.add(name)

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        config: Any = self._config
        if self._has_files and not config.getoption("disable_unused_snapshots", True):
            self._unused.update(
                os.path.relpath(path, config.rootpath) for path in self._find_unused()
            )
        if is_worker(config):
            config.workeroutput["cdp_unused"] = sorted(self._unused)
            return
        if self._pending:
            self._write_pending()
        if self._unused:
            self._report_unused(green=exitstatus == pytest.ExitCode.OK)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("outline snapshots", "-")
        for line in self._lines:
            terminalreporter.write_line(printable(line))

    def _find_unused(self) -> list[Path]:
        option = self._config.option
        narrowed = any("::" in argument for argument in self._config.args) or any(
            getattr(option, name, None) for name in ("keyword", "markexpr", "deselect", "lf")
        )

        def is_unused(file: Path) -> bool:
            folder, test = file.parent, files.owner_of(file)
            if (folder, test) in self._passed:
                return file not in self._passed[folder, test]
            if narrowed or not self._tests:
                return False
            if folder in self._tests:
                return test not in self._tests[folder] and not self._uncollected[folder]
            return self._module_is_gone(folder)

        # Not rglob, which fails when another run removes a folder.
        found = (Path(folder, name) for folder, _, names in os.walk(self._home) for name in names)
        return [file for file in found if file.name.endswith(files.SUFFIX) and is_unused(file)]

    def _module_is_gone(self, folder: Path) -> bool:
        """Only within the folders that this run was asked to collect."""
        relative, start = folder.relative_to(self._home), self._config.invocation_params.dir
        module = self._config.rootpath / relative
        covered = any(
            module.is_relative_to(os.path.abspath(start / each)) for each in self._config.args
        )
        exists = module.is_file() or Path(f"{module}.py").exists()
        return covered and not exists and relative.parts[:1] not in ((), (files.OUTSIDE,))

    def _report_unused(self, green: bool) -> None:
        option = self._config.option
        count = counted(len(self._unused), "unused snapshot")
        if option.update_snapshots and green and not option.no_cleanup:
            for name in self._unused:
                _remove_with_empty_folders(self._config.rootpath / name, self._home)
            self._lines.append(f"{count} deleted:")
        else:
            self._lines.append(f"{count}; a passing run with --snapshot-update deletes them:")
        self._lines += [f"  {name}" for name in sorted(self._unused)]

    def _write_pending(self) -> None:
        from pytest_cdp.snapshots.pending import Pending, pending_files
        from pytest_cdp.snapshots.review_page import PAGE, review_command, write_review_page

        output = run_settings(self._config).output
        made = [Pending(**each) for listed in self._pending.values() for each in listed]
        changes = sorted({each.snapshot: each for each in made}.values(), key=lambda c: c.snapshot)
        command = review_command(output, self._config.rootpath)
        try:
            for change in changes:
                change.write(output)
            for file in sorted(set(pending_files(output)) - {c.file(output) for c in changes}):
                if theirs := self._from_overlapping_run(file):
                    changes.append(theirs)
                else:
                    file.unlink(missing_ok=True)
            write_review_page(output, changes, command)
        except OSError as error:
            self._lines.append(f"Cannot write the pending changes: {error}. Change --cdp-output.")
            return
        if changes:
            self._lines.append(f"{counted(len(changes), 'change')} to review: {command}")
            self._lines.append(f"Side by side, with pictures: {(output / PAGE).as_uri()}")

    def _from_overlapping_run(self, file: Path) -> "Pending | None":
        """What a run left while this one went on is as new as ours, unless we ran its test too."""
        from pytest_cdp.snapshots.pending import Pending

        with suppress(FileNotFoundError, FileFormatError):
            if self._started < file.stat().st_mtime <= time.time():
                change = Pending.read(file)
                return None if change.test in self._pending else change
        return None


def _remove_with_empty_folders(file: Path, home: Path) -> None:
    file.unlink(missing_ok=True)
    # The first folder that is not empty, or that another run has removed, ends it.
    with suppress(OSError):
        for folder in file.parents:
            if folder == home:
                return
            folder.rmdir()
