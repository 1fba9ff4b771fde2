"""One server for the run. This plugin is registered only if there is a command for one."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.plugin import options
from pytest_cdp.plugin.failures import SERVER_LINES
from pytest_cdp.plugin.server.process import Server, ServerOutput
from pytest_cdp.plugin.xdist.places import controller

_KEY = "cdp_server"
"""In xdist's `workerinput`."""
_RUNS_NO_TEST = ("collectonly", "showfixtures", "show_fixtures_per_test", "setupplan", "cacheshow")


class ServerRun:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._url = ""
        self._output: ServerOutput | None = None
        self._last_words = ""

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """Before xdist starts its workers, and before a conftest.py reads the base URL."""
        config, self._session = self._config, session
        if options.is_worker(config):
            self._url, folder = getattr(config, "workerinput", {}).get(_KEY, ("", ""))
            self._output = (
                ServerOutput(Path(folder)) if self._url and controller(config).is_here else None
            )
        elif not any(config.getoption(name, False) for name in _RUNS_NO_TEST):
            self._start()
        if self._url:
            options.set_base_url(config, self._url)

    def _start(self) -> None:
        config, settings = self._config, options.run_settings(self._config)
        try:
            server = Server(
                settings.server or "",
                settings.base_url or config.getoption("base_url", None),
                options.home_of(config, "server"),
                settings.server_timeout,
            )
        except CDPError as error:
            raise pytest.UsageError(str(error)) from None
        config.add_cleanup(server.stop)
        self._url, self._output = server.url, server.output

    def pytest_report_header(self) -> list[str]:
        return [f"cdp: the server answers at {masked_url(self._url)}"] if self._url else []

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if self._output:
            node.workerinput[_KEY] = self._url, str(self._output.folder)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        __tracebackhide__ = True
        if output := self._output:
            start = output.position

            def since_then() -> list[str]:
                how = output.how_it_ended()
                return output.lines(start) + [f"(The server {how}.)"] * bool(how)

            item.stash[SERVER_LINES] = since_then
        return (yield)

    def pytest_runtest_logfinish(self) -> None:
        """Each further test would only wait for its timeout."""
        if self._output and not self._last_words and (how := self._output.how_it_ended()):
            self._last_words = self._output.explained(f"{how} during the run")
            reason = f"the server of --cdp-server {how}"
            self._session.shouldfail = reason

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._last_words:
            terminalreporter.section("cdp server", "-")
            terminalreporter.write_line(self._last_words, red=True)
