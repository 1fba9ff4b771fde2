"""The list, at the end of a run, of the actions in Playwright's dialect that had no effect."""

from __future__ import annotations

import linecache
import os
from collections.abc import Generator
from typing import TYPE_CHECKING

import pytest

from pytest_cdp.base.text import counted, indent, printable

if TYPE_CHECKING:
    from pytest_cdp.tab.journal import Ineffective

INEFFECTIVE = pytest.StashKey[list["Ineffective"]]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Through the report, so that xdist's controller hears of them."""
    report = yield
    if report.when == "teardown" and (found := item.stash.get(INEFFECTIVE, None)):
        report.__dict__["cdp_ineffective"] = [_described(each, item.config) for each in found]
        found.clear()
    return report


def _described(action: Ineffective, config: pytest.Config) -> tuple[str, str, str]:
    reason = action.reason.partition("\n")[0]
    if action.place is None:
        return "(an unknown line)", "", reason
    file, line = action.place
    near = os.path.relpath(file, config.invocation_params.dir)
    where = f"{file if near.startswith('..') else near}:{line}"
    return where, linecache.getline(file, line).strip(), reason


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    tests: dict[tuple[str, ...], list[str]] = {}
    for reports in terminalreporter.stats.values():
        for report in reports:
            for action in getattr(report, "cdp_ineffective", ()):
                tests.setdefault(tuple(action), []).append(report.nodeid)
    if not tests:
        return
    total = counted(sum(map(len, tests.values())), "action")
    terminalreporter.section(f"cdp: {total} did not take effect", yellow=True)
    for (where, source, reason), names in tests.items():
        again = f", and {len(names) - 1} more" if len(names) > 1 else ""
        terminalreporter.write_line(printable(f"{where}: {source}"), yellow=True)
        for line in (reason, f"in {names[0]}{again}"):
            terminalreporter.write_line(indent(printable(line)))
    terminalreporter.write_line(
        "The tests went on, as they do on Playwright. --cdp-strict-actions makes these failures."
    )
