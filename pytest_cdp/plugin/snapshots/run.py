"""Snapshots across a run: which files are unused, and which changes wait for review."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base.text import counted, printable
from pytest_cdp.plugin.options import is_worker
from pytest_cdp.plugin.snapshots.pending_changes import PendingChanges
from pytest_cdp.plugin.snapshots.unused import (
    UnusedSnapshots,
    is_narrowed,
    remove_with_empty_folders,
    unused_views,
)
from pytest_cdp.plugin.snapshots.usage import USAGE, relative, update_mode
from pytest_cdp.plugin.xdist.places import Places, inside
from pytest_cdp.snapshots import files

_IS_WHOLE = pytest.StashKey[bool]()
"""On a test: nothing in it has failed or been skipped so far."""


class SnapshotRun:
    """What the run's end needs travels in reports, which reach xdist's controller from anywhere."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._home = config.rootpath / files.FOLDER
        self._has_files = self._home.is_dir() and config.rootpath != files.BUNDLED
        self._proof = UnusedSnapshots(config)
        self._unused: set[str] = set()
        # By module, the state of each view that it used.
        self._views: dict[str, dict[Path, str]] = {}
        self._modules_with_skips: set[str] = set()
        self._pending = PendingChanges(config)
        self._not_saved: dict[str, int] = {}
        self._pictures_stored = 0
        self._lines: list[str] = []

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        holds_tests = isinstance(collector, pytest.Module | pytest.Class)
        if self._has_files and report.passed and holds_tests:
            self._proof.collected(collector, report.result)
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
        __tracebackhide__ = True
        try:
            with _raising_what_was_put_off(item):
                return (yield)
        except AssertionError as error:
            # pytest cuts what an assert says after a few lines, and with it the change.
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
        with _raising_what_was_put_off(item):
            yield
        if item.stash.get(_IS_WHOLE, False):
            if usage := item.stash.get(USAGE, None):
                usage.save()
            if self._has_files:
                self._proof.passed(item, set(usage.used) if usage else ())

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
            if report.failed and usage.pictures.used:
                from pytest_cdp.plugin.evidence_reports import attach_pictures

                attach_pictures(item, report, report.cdp_pending)
            if report.when == "teardown" and not usage.is_saved:
                report.__dict__["cdp_not_saved"] = usage.give_up_updates()
            elif report.when == "teardown":
                pictures, views = usage.pictures.used.values(), usage.views.used
                report.__dict__["cdp_pictures"] = sum(it.state == "written" for it in pictures)
                name_of = Places.of(self._config).name_of
                report.__dict__["cdp_views"] = [(name_of(p), it.state) for p, it in views.items()]
        return report

    def pytest_deselected(self) -> None:
        self._pending.leaves_tests_out = True

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        module = report.nodeid.partition("::")[0]
        if report.skipped or hasattr(report, "wasxfail"):
            self._modules_with_skips.add(module)
        self._pending.hear(report)
        if report.when == "teardown":
            self._not_saved.pop(report.nodeid, None)
        if count := getattr(report, "cdp_not_saved", 0):
            self._not_saved[report.nodeid] = count
        self._pictures_stored += getattr(report, "cdp_pictures", 0)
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

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        config: Any = self._config
        has_syrupy = hasattr(config.option, "update_snapshots")
        if self._has_files and has_syrupy and not config.getoption("disable_unused_snapshots", 0):
            self._unused.update(relative(path, config.rootpath) for path in self._proof.find())
        if is_worker(config):
            config.workeroutput["cdp_unused"] = sorted(self._unused)
            return
        green = exitstatus == pytest.ExitCode.OK
        deletes = green and update_mode(config) == "all" and not config.getoption("no_cleanup", 0)
        self._lines += self._pending.write(session)
        if self._pictures_stored:
            self._lines.append(f"{counted(self._pictures_stored, 'picture')} stored.")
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


@contextmanager
def _raising_what_was_put_off(item: pytest.Item) -> Iterator[None]:
    """With soft snapshots, the mismatches fail the test once its body or its teardown has ended."""
    __tracebackhide__ = True

    def take() -> list[str]:
        if not (usage := item.stash.get(USAGE, None)):
            return []
        mismatches, usage.put_off = usage.put_off, []
        return mismatches

    try:
        yield
    except pytest.skip.Exception:
        if not (mismatches := take()):
            raise
    except (Exception, pytest.fail.Exception):
        if mismatches := take():
            item.add_report_section("call", "snapshot mismatches", "\n\n".join(mismatches))
        raise
    else:
        mismatches = take()
    if mismatches:
        headline = f"{counted(len(mismatches), 'snapshot')} did not match."
        raise pytest.fail.Exception("\n\n".join([headline, *mismatches]), pytrace=False) from None
