"""The checks of a whole run. Every run has one of these, so it imports the rest when needed."""

from __future__ import annotations

import json
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.plugin.options import is_worker, run_settings

if TYPE_CHECKING:
    from pytest_cdp.harness.drivers.tool import Tool
    from pytest_cdp.harness.results.summary import Summary, ToolFacts
    from pytest_cdp.harness.results.verdicts import Result
    from pytest_cdp.plugin.checks.report import ToolReport


class ToolRun:
    def __init__(self, config: pytest.Config) -> None:
        self.settings = run_settings(config)
        self._config = config
        self._told: dict[str, tuple[str, str, int]] = {}
        self._report: ToolReport | None = None

    @cached_property
    def tools(self) -> dict[str, Tool]:
        from pytest_cdp.harness.drivers.registry import tools_for

        return tools_for(self.settings, self._config.invocation_params.dir, self._config.rootpath)

    @cached_property
    def baseline(self) -> Summary | None:
        if self.settings.baseline is None:
            return None
        from pytest_cdp.harness.results.summary import Summary

        return Summary.read(self._config.invocation_params.dir / self.settings.baseline)

    def verify_settings(self) -> None:
        """Before any test. The baseline may be the very file that this run replaces."""
        _ = self.baseline
        for tool in self.tools.values() if self.settings.tool or self.settings.tool_command else ():
            # A tool that only the ini file names must not stop a run of other tests.
            if self._config.getoption("cdp_tool") and not self._config.getoption("collectonly"):
                tool.verify_installed()

    def known(self, result: Result) -> Result | None:
        """The baseline's result for the same check and tool."""
        if self.baseline and (facts := self.baseline.counterpart(result.tool, result.profile)):
            return self.baseline.results(facts.profile).get(result.id)
        return None

    def news_of(self, facts: ToolFacts) -> dict[str, Any] | None:
        """Schemas are large, so facts go into a report only when there are new ones."""
        gist = (facts.version, facts.chromium, len(facts.schemas))
        if self._told.get(facts.profile) == gist:
            return None
        self._told[facts.profile] = gist
        return asdict(facts)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "cdp_check") and not is_worker(self._config):
            if self._report is None:
                from pytest_cdp.plugin.checks.report import ToolReport

                self._report = ToolReport(self._config, self.baseline, list(self.tools))
            self._report.add(report.nodeid, json.loads(report.__dict__.pop("cdp_check")))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._report:
            self._report.finish(session)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._report:
            self._report.show(terminalreporter)

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_summary(self, prefix: list[str]) -> None:
        if self._report:
            prefix.append(self._report.matrix.html())
