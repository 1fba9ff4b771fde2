"""The changes that wait for review: this run's, and the earlier ones that it did not overtake."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base import clock
from pytest_cdp.base.text import counted
from pytest_cdp.plugin.options import run_settings
from pytest_cdp.plugin.snapshots.unused import is_narrowed

if TYPE_CHECKING:
    from pytest_cdp.snapshots.pending import Pending


class PendingChanges:
    """It learns all from reports, which reach xdist's controller from anywhere."""

    def __init__(self, config: pytest.Config) -> None:
        self.leaves_tests_out = False
        self._config = config
        self._found: dict[str, list[dict[str, Any]]] = {}
        self._reported: set[str] = set()
        self._ran: set[str] = set()
        self._had_browser = False
        self._started = clock.wall()

    def hear(self, report: pytest.TestReport) -> None:
        self._reported.add(report.nodeid)
        self._had_browser |= hasattr(report, "cdp_used")
        if report.when == "setup":
            # A rerun starts the test's list anew. Its subtests and its teardown add to it.
            self._found.pop(report.nodeid, None)
        if report.when == "call" and not report.skipped:
            self._ran.add(report.nodeid)
        if hasattr(report, "cdp_pending"):
            self._found.setdefault(report.nodeid, []).extend(report.cdp_pending)

    def write(self, session: pytest.Session) -> list[str]:
        """Returns the lines for the end of the run."""
        output = run_settings(self._config).output
        if not (self._found or (self._had_browser and (output / "pending").is_dir())):
            return []
        from pytest_cdp.snapshots import review_summary
        from pytest_cdp.snapshots.pending import Pending
        from pytest_cdp.snapshots.review import Review, review_command
        from pytest_cdp.snapshots.review_page import PAGE

        made = [Pending(**each) for listed in self._found.values() for each in listed]
        ours = {each.file(output): each for each in made}
        command = review_command(output, self._config.rootpath)
        try:
            for change in ours.values():
                change.write(output)
            review = Review(output, command, known=ours)
            stopped = bool(session.shouldstop or session.shouldfail) or session.exitstatus > 1
            ran_whole = not (stopped or self.leaves_tests_out or is_narrowed(self._config))
            modules = {test.partition("::")[0] for test in self._reported} if ran_whole else set()
            for file in review.unreadable:
                file.unlink(missing_ok=True)
            for file, change in list(review.changes.items()):
                if file not in ours and self._is_overtaken(file, change, modules):
                    review.forget(file)
            review.write_pages()
        except OSError as error:
            return [f"Cannot write the pending changes: {error}. Change --cdp-output."]
        if not review.changes:
            return []
        earlier, distinct = len(review.changes.keys() - ours.keys()), len(review.groups())
        notes = [f"{distinct} distinct"] * (distinct < len(review.changes))
        notes += [f"{earlier} from other runs"] * bool(earlier)
        said = f" ({', '.join(notes)})" if notes else ""
        return [
            f"{counted(len(review.changes), 'change')} to review{said}: {command}",
            f"With pictures and buttons: {command} --web",
            f"Side by side, with pictures: {(output / PAGE).as_uri()}",
            *review_summary.tell_github(list(ours.values()), command),
        ]

    def _is_overtaken(self, file: Path, change: "Pending", whole_modules: set[str]) -> bool:
        """Its test has run again, or is known to be gone."""
        if change.test in self._ran:
            return True
        # What a run left while this one went on is as new as ours.
        if file.exists() and self._started < file.stat().st_mtime <= clock.wall():
            return False
        if not (self._config.rootpath / change.module).exists():
            return True
        return change.test.partition("::")[0] in whole_modules and change.test not in self._reported
