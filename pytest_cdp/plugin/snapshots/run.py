"""Snapshots across a run: which files are unused, and which changes wait for review."""

from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base import clock
from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.text import counted, printable
from pytest_cdp.plugin.options import is_worker, run_settings
from pytest_cdp.plugin.snapshots.unused import (
    UnusedOutlines,
    is_narrowed,
    remove_with_empty_folders,
    unused_views,
)
from pytest_cdp.plugin.snapshots.usage import USAGE, relative, update_mode
from pytest_cdp.plugin.xdist.places import Places, inside
from pytest_cdp.snapshots import files

if TYPE_CHECKING:
    from pytest_cdp.snapshots.pending import Pending

_IS_WHOLE = pytest.StashKey[bool]()
"""On a test: nothing in it has failed or been skipped so far."""


class SnapshotRun:
    """What the run's end needs travels in reports, which reach xdist's controller from anywhere."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._home = config.rootpath / files.FOLDER
        self._has_files = self._home.is_dir() and config.rootpath != files.BUNDLED
        self._outlines = UnusedOutlines(config)
        self._unused: set[str] = set()
        # By module, the state of each view that it used.
        self._views: dict[str, dict[Path, str]] = {}
        self._modules_with_skips: set[str] = set()
        self._pending: dict[str, list[dict[str, Any]]] = {}
        self._not_saved: dict[str, int] = {}
        self._lines: list[str] = []
        self._started = clock.wall()

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        holds_tests = isinstance(collector, pytest.Module | pytest.Class)
        if self._has_files and report.passed and holds_tests:
            self._outlines.collected(collector, report.result)
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        """A rerun starts anew."""
        __tracebackhide__ = True
        item.stash[_IS_WHOLE] = True
        if USAGE in item.stash:
            del item.stash[USAGE]
        return (yield)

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
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, None, None]:
        """Only a test that ran whole and passed, teardown included, changes or loses a file."""
        __tracebackhide__ = True
        yield
        if item.stash.get(_IS_WHOLE, False):
            if usage := item.stash.get(USAGE, None):
                usage.save()
            if self._has_files:
                self._outlines.passed(item, set(usage.used) if usage else ())

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Outermost, so that it sees what other plugins have made of the outcome."""
        report = yield
        if not report.passed or hasattr(report, "wasxfail"):
            item.stash[_IS_WHOLE] = False
        if usage := item.stash.get(USAGE, None):
            if report.failed or report.when == "call":
                report.__dict__["cdp_pending"] = usage.take_pending() if report.failed else []
            if report.when == "teardown" and not usage.is_saved:
                report.__dict__["cdp_not_saved"] = usage.give_up_updates()
            elif report.when == "teardown" and (views := usage.views.used):
                name_of = Places.of(self._config).name_of
                report.__dict__["cdp_views"] = [(name_of(p), it.state) for p, it in views.items()]
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        module = report.nodeid.partition("::")[0]
        if report.skipped or hasattr(report, "wasxfail"):
            self._modules_with_skips.add(module)
        if report.when == "setup":
            # A rerun starts the test's list anew. Its subtests and its teardown add to it.
            self._pending.pop(report.nodeid, None)
        if hasattr(report, "cdp_pending"):
            self._pending.setdefault(report.nodeid, []).extend(report.cdp_pending)
        if report.when == "teardown":
            self._not_saved.pop(report.nodeid, None)
        if count := getattr(report, "cdp_not_saved", 0):
            self._not_saved[report.nodeid] = count
        for name, state in getattr(report, "cdp_views", ()):
            if name and (path := Places.of(self._config).snapshot_named(name)):
                self._views.setdefault(module, {})[path] = state

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        # A worker may have its own copy of the project, with files that ours has not.
        for name in getattr(node, "workeroutput", {}).get("cdp_unused", ()):
            path = inside(self._config.rootpath, name)
            is_ours = path and path.is_relative_to(self._home) and name.endswith(files.SUFFIXES)
            if path and is_ours and path.exists():
                self._unused.add(name)

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        config: Any = self._config
        has_syrupy = hasattr(config.option, "update_snapshots")
        if self._has_files and has_syrupy and not config.getoption("disable_unused_snapshots", 0):
            self._unused.update(relative(path, config.rootpath) for path in self._outlines.find())
        if is_worker(config):
            config.workeroutput["cdp_unused"] = sorted(self._unused)
            return
        green = exitstatus == pytest.ExitCode.OK
        deletes = green and update_mode(config) == "all" and not config.getoption("no_cleanup", 0)
        if self._pending:
            self._write_pending()
        if self._not_saved:
            count = counted(sum(self._not_saved.values()), "snapshot")
            self._lines.append(f"{count} not stored, since these tests did not pass in full:")
            self._lines += [f"  {test}" for test in self._not_saved]
        if self._views:
            self._report_views(green, deletes)
        if self._unused:
            self._report_unused(deletes)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("cdp snapshots", "-")
        for line in self._lines:
            terminalreporter.write_line(printable(line))

    def _report_views(self, green: bool, deletes: bool) -> None:
        views = {path: state for used in self._views.values() for path, state in used.items()}
        states = Counter(views.values())
        if new := states["new"]:
            self._lines.append(f"{counted(new, 'new tool view')}; --snapshot-update stores them.")
        if written := states["written"]:
            self._lines.append(f"{counted(written, 'tool view')} stored.")
        if is_narrowed(self._config) or not green:
            return
        whole = self._views.keys() - self._modules_with_skips
        for path in unused_views(views, (path for module in whole for path in self._views[module])):
            if deletes:
                path.unlink(missing_ok=True)
            fate = "Deleted the" if deletes else "--snapshot-update deletes the"
            self._lines.append(
                f"{fate} unused {relative(path, self._config.invocation_params.dir)}"
            )

    def _report_unused(self, deletes: bool) -> None:
        count = counted(len(self._unused), "unused snapshot")
        if deletes:
            for name in self._unused:
                remove_with_empty_folders(self._config.rootpath / name, self._home)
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
            if self._started < file.stat().st_mtime <= clock.wall():
                change = Pending.read(file)
                return None if change.test in self._pending else change
        return None
