"""Telling the user which browser runs, and what they should know about it."""

from collections import Counter
from collections.abc import Generator

import pytest

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.text import counted, printable
from pytest_cdp.plugin.loops import shares_browser, uses_browser
from pytest_cdp.plugin.options import is_worker, run_settings, worker_number

NOTICES = pytest.StashKey[list[str]]()
"""On a test: lines for the end of the run. A warning would fail it under -W error."""


def header(config: pytest.Config) -> str:
    import shlex

    from pytest_cdp.launcher.find import browser_version, find_browser
    from pytest_cdp.launcher.process import port_is_free, wanted_port
    from pytest_cdp.launcher.systemd import choose_launcher

    settings = run_settings(config)
    if settings.endpoint:
        return f"cdp: attaching to {settings.endpoint}"
    try:
        command, launcher = find_browser(settings), choose_launcher(settings.launcher)
        port = wanted_port(settings)
    except LaunchError as error:
        return f"cdp: {error}"
    where = f"port {port}" if port else "any free port"
    if port and is_worker(config):
        where += " plus the worker's number"
    elif settings.port is None and not port_is_free(wanted_port(settings, worker_number(config))):
        where += " (taken, so a free one)"
    shares = settings.isolation == "context" and not settings.user_data_dir
    how = f"launcher {launcher}" + ", a context for each test" * shares
    return f"cdp: {shlex.join(command)} {browser_version(command)}, {where}, {how}"


def _has_browser(item: pytest.Item) -> bool:
    return uses_browser(item) or shares_browser(item)


class Announcer:
    """The header comes after collection, since only a run that uses a browser gets one."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._header_is_due = config.get_verbosity() >= 0 and not config.getoption(
            "no_header", False
        )
        self._notices: Counter[str] = Counter()

    def pytest_report_collectionfinish(self, items: list[pytest.Item]) -> list[str]:
        if is_worker(self._config) or self._config.getoption("collectonly"):
            return []
        return (
            [header(self._config)] if self._header_is_due and any(map(_has_browser, items)) else []
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """xdist's controller collects nothing, and hears of all this through reports."""
        report = yield
        if self._header_is_due and is_worker(self._config) and _has_browser(item):
            self._header_is_due = False
            report.__dict__["cdp_header"] = header(self._config)
        if report.when == "teardown" and item.stash.get(NOTICES, None):
            report.__dict__["cdp_notices"] = item.stash[NOTICES]
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._notices.update(getattr(report, "cdp_notices", ()))
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal and self._header_is_due and hasattr(report, "cdp_header"):
            self._header_is_due = False
            terminal.write_line(report.cdp_header)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for notice, count in self._notices.items():
            terminalreporter.write_line(
                f"cdp: {printable(notice)} ({counted(count, 'test')})", yellow=True
            )
