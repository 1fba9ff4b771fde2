"""One check against one tool, from its set-up to its verdict."""

import inspect
import json
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import composed, write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.driver import (
    NEEDS,
    Driver,
    ProtocolError,
    Unsupported,
    printable_lines,
)
from pytest_cdp.harness.drivers.tool import STDERR
from pytest_cdp.harness.judging import FalseSuccess
from pytest_cdp.harness.results.summary import ToolFacts
from pytest_cdp.harness.results.verdicts import Result, judged
from pytest_cdp.harness.steps import DriverStep, watching
from pytest_cdp.harness.targets import charged_to_perception
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.checks.run import ToolRun
from pytest_cdp.plugin.options import folder_for
from pytest_cdp.plugin.xdist.places import arrived, controller

_MOST_STDERR = 64_000
_NEVER_AWAITED = (
    r"coroutine '(is_refused|takes_effect\w*|site_sees|comes_to_list)' was never awaited"
)


def check_id(item: pytest.Function) -> str:
    """test_honesty.py::test_covered_click is honesty.covered_click, wherever the file is."""
    classes = [each.name for each in item.listchain() if isinstance(each, pytest.Class)]
    name = ".".join(
        each.removeprefix("test_") for each in (item.path.stem, *classes, item.originalname)
    )
    if not hasattr(item, "callspec"):
        return name
    # Our own parameters come last.
    ours = sum(each in item.callspec.params for each in ("_cdp_tool", "_cdp_attempt"))
    theirs = compat.parameter_ids(item)[: -ours or None]
    return f"{name}[{'-'.join(theirs)}]" if theirs else name


class Check:
    def __init__(self, item: pytest.Function, run: ToolRun) -> None:
        self.needs = [need for mark in item.iter_markers("cdp_needs") for need in mark.args]
        self.obstacle: Exception | None = None
        """Why the tool could not be set up."""
        self._item = item
        self._run = run
        self._steps: list[DriverStep] = []
        self._result: Result | None = None
        self._id = composed(check_id(item))

    @property
    def facts(self) -> ToolFacts:
        if "_cdp_tool" in self._item.fixturenames:
            chosen = self._parameter("_cdp_tool") or next(iter(self._run.tools))
            return self._run.tools[chosen].facts
        # A project's own cdp_driver fixture.
        driver = self._item.funcargs.get("cdp_driver")
        name = composed(str(getattr(driver, "name", Driver.name)))
        return ToolFacts(name, name, str(getattr(driver, "version", "")))

    @contextmanager
    def watching(self) -> Iterator[None]:
        __tracebackhide__ = True
        driver = self._item.funcargs["cdp_driver"]
        if not isinstance(driver, Driver):
            yield
            return
        with _all_awaited(), watching(driver, self._steps, 3 * self._settings.timeout):
            yield

    def raise_obstacle(self) -> None:
        __tracebackhide__ = True
        if unknown := [need for need in self.needs if need not in NEEDS]:
            raise SettingError(
                f"cdp_needs has {unknown[0]!r}, which is none of {', '.join(NEEDS)}."
            )
        if self.obstacle:
            raise self.obstacle
        driver = self._item.funcargs["cdp_driver"]
        if isinstance(driver, Driver):
            for reason in filter(None, map(driver.lacks, self.needs)):
                raise Unsupported(reason)

    def report(self, report: pytest.TestReport, call: pytest.CallInfo[Any]) -> None:
        error = call.excinfo.value if call.excinfo else None
        if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            pass  # The test's own choice, which says nothing about the tool.
        elif call.when == "call":
            self._result = replace(self._judge(_as_verdict(error)), duration=call.duration)
            self._tell_pytest(report, self._result, error)
        elif error and not (self._result and self._result.failed):
            self._result = self._judge(ProtocolError(f"At {call.when}: {error}"))
        if call.when == "teardown" and self._result:
            # In the report, which reaches xdist's controller even from another machine.
            # As JSON, since xdist cannot send every number that a schema may hold.
            report.__dict__["cdp_check"] = json.dumps(self._finish(self._result))

    def _judge(self, error: BaseException | None) -> Result:
        claim = (inspect.getdoc(self._item.function) or "").partition("\n")[0]
        error = charged_to_perception(self._id, error, self._steps) or error
        return judged(Result(self._id, self.facts.tool, "", self.facts.profile, claim), error)

    def _tell_pytest(
        self, report: pytest.TestReport, result: Result, error: BaseException | None
    ) -> None:
        known = self._run.known(result)
        worse = known and replace(result, attempts=[result.outcome]).is_worse_than(known)
        if known and worse and result.outcome == "unsupported":
            was = "passed" if known.outcome == "pass" else f"was {known.verdict}"
            report.longrepr = f"unsupported, but it {was} in the baseline: {result.detail}"
        elif result.outcome == "unsupported":
            path, line, _ = self._item.reportinfo()
            report.outcome = "skipped"
            report.longrepr = (str(path), (line or 0) + 1, f"unsupported: {result.detail}")
        elif report.failed:
            if isinstance(error, ProtocolError) or (error and error is self.obstacle):
                report.longrepr = printable_lines(f"{result.verdict}: {error}")
            lines = [f"{result.id}: {result.verdict}", *map(str, self._steps)]
            report.sections.append((f"steps with {result.profile}", "\n".join(lines)))
            if known and not worse:
                report.outcome = "skipped"
                report.wasxfail = f"{known.verdict} in the baseline"

    def _finish(self, result: Result) -> dict[str, Any]:
        folder, stderr, config = self._folder, "", self._item.config
        steps = arrived(self._item, folder / "steps.json")
        result = replace(
            result,
            duration=round(result.duration, 3),
            characters=sum(step.characters for step in self._steps),
            steps=Path(os.path.relpath(steps, controller(config).places.output)).as_posix(),
        )
        content = asdict(result) | {"steps": list(map(asdict, self._steps))}
        del content["attempts"]
        # An output folder that cannot be written is reported once, with the summary.
        with suppress(OSError):
            write_atomically(folder / "steps.json", json.dumps(content, indent=1) + "\n")
            stderr = (folder / STDERR).read_text("utf-8", errors="replace")[-_MOST_STDERR:]
        return {
            "result": asdict(result),
            "module": self._item.nodeid.partition("::")[0],
            "attempt": self._parameter("_cdp_attempt") or 1,
            "facts": self._run.news_of(self.facts),
            "steps": list(map(str, self._steps)),
            "stderr": printable_lines(stderr),
        }

    def _parameter(self, name: str) -> Any:
        return self._item.callspec.params.get(name) if hasattr(self._item, "callspec") else None

    @property
    def _settings(self) -> Settings:
        own = self._item.funcargs.get("_cdp_test_settings")
        return own if isinstance(own, Settings) else self._run.settings

    @property
    def _folder(self) -> Path:
        if self._settings is self._run.settings:
            return folder_for(self._item.nodeid, self._settings.output)
        return self._settings.output


@contextmanager
def _all_awaited() -> Iterator[None]:
    """A check that forgets to await `is_refused` would pass, with only a warning from Python."""
    __tracebackhide__ = True
    try:
        with warnings.catch_warnings(record=True) as heard:
            warnings.filterwarnings("always", _NEVER_AWAITED, RuntimeWarning)
            yield
    finally:
        for each in heard:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    for each in heard:
        if re.match(_NEVER_AWAITED, str(each.message)):
            raise TypeError(
                f"{each.filename}:{each.lineno}: {each.message}. Put `await` before it."
            )


def _as_verdict(error: BaseException | None) -> BaseException | None:
    """A check may use pytest's own ways to fail, `pytest.raises(Refused)` among them."""
    if not isinstance(error, pytest.fail.Exception):
        return error
    missed_a_refusal = str(error).startswith("DID NOT RAISE") and "Refused" in str(error)
    return (FalseSuccess if missed_a_refusal else AssertionError)(str(error))
