"""On xdist's controller: writing the files that workers send, and only in our own folders."""

import os
import tempfile
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pytest

from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.text import printable
from pytest_cdp.plugin.failures import clear_earlier_run
from pytest_cdp.plugin.options import folder_for, run_settings
from pytest_cdp.plugin.snapshots.usage import update_mode
from pytest_cdp.plugin.xdist import places


class Receiver:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._witness: IO[bytes] | None = None
        self._begun: set[str] = set()
        self._problems: list[str] = []
        self._update_is_lost = False

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if self._witness is None:
            # Two machines can have the same name and paths, but not this file.
            self._witness = tempfile.NamedTemporaryFile(prefix="cdp-controller-")  # noqa: SIM115
            self._config.add_cleanup(self._witness.close)
        node.workerinput[places.KEY] = places.describe(self._config, self._witness.name)

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Generator[None, None, None]:
        # Taken out before other plugins see the report, since they keep it to the end.
        self._unpack(report.nodeid, report.__dict__.pop("cdp_parcel", {}))
        return (yield)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for problem in dict.fromkeys(self._problems):
            terminalreporter.write_line(f"cdp: {printable(problem)}", yellow=True)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._update_is_lost:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def _unpack(self, test: str, parcel: dict[str, Any]) -> None:
        if "files" in parcel:
            settings = run_settings(self._config)
            folder = folder_for(test, settings.output)
            if parcel["anew"] and test not in self._begun:
                self._begun.add(test)
                clear_earlier_run(replace(settings, output=folder))
            for name, content, private in parcel["files"]:
                self._write(name, places.inside(folder, name), content, private)
            self._problems += parcel["problems"]
        for name, text in parcel.get("snapshots", {}).items():
            self._store(name, text)

    def _store(self, name: str, text: str) -> None:
        from pytest_cdp.snapshots.kinds import kind_of
        from pytest_cdp.snapshots.store import Store

        kind = kind_of(name)
        path = places.Places.of(self._config).snapshot_named(name) if kind else None
        try:
            old = kind.read(path) if kind and path else None
        except OSError:
            old = None
        is_same = kind and old is not None and kind.matches(old, text)
        # A file that cannot be read is not a missing one, and only a full update replaces it.
        there = "" if old is None and path and os.path.exists(path) else old
        if not is_same and Store(update_mode(self._config)).would_write(there):
            content = kind.content(text) if kind and path else text
            self._update_is_lost |= not self._write(name, path, content)

    def _write(
        self, name: str, path: Path | None, content: str | bytes, private: bool = False
    ) -> bool:
        if path is None:
            self._problems.append(f"a worker's file was refused, as none of ours: {name}")
            return False
        try:
            write_atomically(path, content, private=private)
        except (OSError, ValueError) as error:
            self._problems.append(f"a worker's file could not be written to {path}: {error}")
            return False
        return True
