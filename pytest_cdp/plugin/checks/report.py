"""What a run with checks leaves: the summary, the matrix and the logs."""

import os
import shutil
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base.files import append_text, composed, file_name_for, write_atomically
from pytest_cdp.base.text import indent, printable
from pytest_cdp.harness.results.comparison import compare, totals
from pytest_cdp.harness.results.matrix import Matrix
from pytest_cdp.harness.results.summary import FILE, Summary, ToolFacts
from pytest_cdp.harness.results.verdicts import Result, combined
from pytest_cdp.plugin.options import run_settings

_LOG = "run.log"
_STDERR = "tool-stderr"


class ToolReport:
    """`order` is the tools as they were named, since under xdist reports come in any order."""

    def __init__(self, config: pytest.Config, baseline: Summary | None, order: list[str]) -> None:
        self._config = config
        self._settings = run_settings(config)
        self._baseline = baseline
        self._order = order
        self._checks: dict[str, dict[str, Any]] = {}
        self._facts: dict[str, ToolFacts] = {}
        self._lines: list[str] = []
        self._unwritable: OSError | None = None
        shutil.rmtree(self._settings.output / _STDERR, ignore_errors=True)
        self._append(self._settings.output / _LOG, "", anew=True)

    def add(self, test: str, check: dict[str, Any]) -> None:
        """The logs grow as the run goes, so that one that is killed leaves them."""
        self._checks[test] = check
        if news := check["facts"]:
            facts = ToolFacts(**news)
            if facts.version or facts.profile not in self._facts:
                self._facts[facts.profile] = facts
        result, output = Result(**check["result"]), self._settings.output
        heading = printable(f"{result.id} [{result.profile}]")
        body = [*check.pop("steps"), *filter(None, [result.detail])]
        entry = [f"{heading}: {result.verdict} in {result.duration:.2f} s", *map(indent, body)]
        self._append(output / _LOG, "\n".join(entry) + "\n")
        if stderr := check.pop("stderr").rstrip():
            path = output / _STDERR / f"{file_name_for(result.profile)}.log"
            self._append(path, f"{heading}\n{indent(stderr)}\n")

    @cached_property
    def summary(self) -> Summary:
        def place(profile: str) -> tuple[int, str]:
            return (*self._order, profile).index(profile), profile

        attempts: dict[tuple[str, tuple[int, str]], list[Result]] = {}
        homes = {(c["result"]["id"], c["module"]) for c in self._checks.values()}
        namesakes = Counter(name for name, _ in homes)
        for check in sorted(self._checks.values(), key=lambda check: check["attempt"]):
            result = Result(**check["result"])
            if namesakes[result.id] > 1:  # Files of one name, in different folders.
                folder = composed(str(Path(check["module"]).parent))
                result = replace(result, id=f"{folder}/{result.id}")
            attempts.setdefault((result.id, place(result.profile)), []).append(result)
        tools = [self._facts[profile] for profile in sorted(self._facts, key=place)]
        return Summary([combined(attempts[key]) for key in sorted(attempts)], tools)

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(self.summary)

    def finish(self, session: pytest.Session) -> None:
        output, markdown = self._settings.output, self.matrix.markdown()
        for browser in sorted({facts.browser for facts in self.summary.tools} - {""}):
            self._lines.append(f"Tools were attached to {browser}")
        for facts in self.summary.tools:
            self._lines += [f"Drift in the profile {facts.profile}: {it}" for it in facts.drift]
        regressed = self._baseline and self._compare(self._baseline)
        if untested := all(check.outcome == "unsupported" for check in self.summary.checks):
            self._lines.append(
                "Every selected check was unsupported, so nothing was checked. Choose other "
                "checks, or give the tool more operations; -rs lists those that are missing."
            )
        if regressed or untested:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
        try:
            self.summary.write(output / FILE)
            write_atomically(output / "matrix.md", markdown)
            self._lines.append(f"Summary: {output / FILE}")
        except OSError as error:
            self._unwritable = error
        if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            self._append(Path(step_summary), f"\n## Browser tool checks\n\n{markdown}")
        if self._unwritable:
            self._lines.append(f"Cannot write the results: {self._unwritable}. See --cdp-output.")
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def show(self, terminal: pytest.TerminalReporter) -> None:
        terminal.section("checks by tools", "-")
        whole = bool(self._settings.tool) or self._config.get_verbosity() > 0
        for line in (*self.matrix.lines(passes=whole), *self._lines):
            terminal.write_line(printable(line))

    def _compare(self, baseline: Summary) -> bool:
        """Whether anything got worse. No single test shows it for a flaky check that now fails."""
        compared = compare(baseline, self.summary, whole=False)
        for changes in compared:
            brief = replace(changes, schemas=[], cost=[])
            self._lines += ["", *brief.lines()]
        known = ", ".join(facts.profile for facts in baseline.tools)
        self._lines += [
            f"The baseline has no results of {facts.profile}, only of {known}."
            for facts in self.summary.tools
            if not baseline.counterpart(facts.tool, facts.profile)
        ]
        self._lines.append(f"Against the baseline: {totals(compared)}")
        return any(changes.regressions for changes in compared)

    def _append(self, path: Path, text: str, anew: bool = False) -> None:
        try:
            (write_atomically if anew else append_text)(path, text)
        except OSError as error:
            self._unwritable = error
