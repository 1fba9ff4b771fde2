"""A failed test explains itself: its evidence in the terminal, in reports and in its folder."""

import functools
import html
import re
import shutil
from asyncio import AbstractEventLoop
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import pytest

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.text import indent
from pytest_cdp.base.threads import run_on, running_loop
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.announce import NOTICES
from pytest_cdp.plugin.tracebacks import hide_our_frames

if TYPE_CHECKING:
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.evidence.recorder import Recorder


class Watched(NamedTuple):
    """A test's browser, from its start until the test's last report."""

    recorder: "Recorder"
    loop: AbstractEventLoop
    settings: "Settings"
    reported: set[int]
    """Which of its observations have been put into a report."""


WATCHED = pytest.StashKey[list[Watched]]()
"""On a test: its own browser, and those that it shares with other tests."""
SERVER_LINES = pytest.StashKey[Callable[[], list[str]]]()
"""On a test: gives what the server of --cdp-server has printed since the test began."""


def watch(
    item: pytest.Item, recorder: "Recorder", loop: AbstractEventLoop, settings: "Settings"
) -> None:
    recorder.title = item.nodeid
    recorder.server_lines = lambda: item.stash.get(SERVER_LINES, list)()
    item.stash.setdefault(WATCHED, []).append(Watched(recorder, loop, settings, set()))


def at_work(item: pytest.Item) -> list[Watched]:
    """A browser that outlives tests has nothing to say about one that never used it."""
    return [
        each
        for each in item.stash.get(WATCHED, [])
        if each.recorder.is_used and not (each.recorder.finished or each.loop.is_closed())
    ]


def clear_earlier_run(settings: "Settings") -> None:
    """Only what we write to a test's folder: a user may have put other things there."""
    from pytest_cdp.evidence.recorder import FILE_PATTERNS
    from pytest_cdp.tab.downloads import download_folder

    if not settings.output.is_dir():
        return
    with suppress(OSError):
        for folder in (
            download_folder(settings),
            *settings.output.glob("attempt-*"),
            *settings.output.glob("browser-[0-9]*"),
        ):
            shutil.rmtree(folder, ignore_errors=True)
        for pattern in FILE_PATTERNS:
            for path in settings.output.glob(pattern):
                path.unlink(missing_ok=True)
        settings.output.rmdir()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    yield
    for watched in (each for each in at_work(item) if each.settings.fail_on_page_error):
        allowed = watched.settings.allow_page_error
        thrown = run_on(watched.loop, watched.recorder.page_errors())
        if errors := [e for e in thrown if not any(re.search(each, e) for each in allowed)]:
            pytest.fail(
                "The page threw uncaught errors (--cdp-allow-page-error lets one pass):\n"
                + indent("\n".join(errors[:10])),
                pytrace=False,
            )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    """The teardown's report comes when the browser is gone, so each finalizer is watched."""
    __tracebackhide__ = True
    if item.stash.get(WATCHED, None):
        try:
            finalizers = compat.finalizers(item)
        except CDPError as error:
            # To raise here would keep the teardown from running, and the browser from closing.
            item.stash[NOTICES] = [f"a failing teardown leaves no evidence. {error}"]
        else:
            finalizers[:] = [functools.partial(_finalize, each, item) for each in finalizers]
    yield


def _finalize(finalizer: Callable[[], object], item: pytest.Item) -> None:
    try:
        finalizer()
    except (Exception, pytest.fail.Exception) as error:
        _observe_failure(item, "teardown", error)
        raise


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    watched = item.stash.get(WATCHED, None)
    if call.excinfo and not item.config.getoption("fulltrace", False):
        hide_our_frames(call.excinfo)
    if not watched:
        return (yield)
    from pytest_cdp.plugin import evidence_reports
    from pytest_cdp.plugin.xdist.places import arrived

    if call.when == "teardown":
        files = (path for each in watched for path in each.recorder.files)
        item.user_properties += [("cdp_file", str(arrived(item, path))) for path in files]
        del item.stash[WATCHED]
    report = yield
    if report.failed and call.excinfo and call.when != "teardown":
        _observe_failure(item, call.when, call.excinfo.value)
    for each in watched:
        evidence_reports.attach(item, report, each.recorder, each.reported)
    return report


@pytest.hookimpl(optionalhook=True)
def pytest_html_results_table_row(report: pytest.TestReport, cells: list[str]) -> None:
    """pytest-html writes a test's id as HTML."""
    if getattr(report, "cdp_used", False):
        cells[:] = [cell.replace(report.nodeid, html.escape(report.nodeid)) for cell in cells]


def _observe_failure(item: pytest.Item, phase: str, error: BaseException) -> None:
    for watched in at_work(item):
        # A loop that stands still cannot be run from inside another.
        if watched.loop.is_running() or not running_loop():
            try:
                run_on(watched.loop, observe_failure(watched.recorder, phase, error))
            except pytest.fail.Exception as timeout:
                # pytest-timeout's alarm can ring now, and would end the whole run from this hook.
                watched.recorder.problems.append(f"no evidence could be captured: {timeout}")


async def observe_failure(recorder: "Recorder", phase: str, error: BaseException) -> None:
    try:
        await recorder.observe_failure(f"Failure in {phase}", error)
    except Exception as problem:
        # Whatever goes wrong here, the test's own error is the one to be seen.
        recorder.problems.append(f"no evidence could be captured: {problem!r}")
