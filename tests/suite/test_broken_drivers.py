"""Each check can fail: it does against a driver that is broken in its way, and says why."""

import ast
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from suite.faults import FAULTS

from pytest_cdp.harness.driver import NEEDS

TESTS = Path(__file__).parents[1]
SUITE = TESTS.parent / "suites"
# Those two compare with stored files; tests/tools/test_views.py makes a view fail.
AREAS = sorted({path.stem[5:] for path in SUITE.glob("test_*.py")} - {"outlines", "views"})
# Several areas share a run, since starting pytest and a browser costs more than most checks.
# The demo checks are the longest, and have a run to themselves.
SHORTER = [area for area in AREAS if area != "demo"]
RUNS = [["demo"], *(SHORTER[start::7] for start in range(7))]
REPORT = r"[\w-]+/[\w-]+#\d+"
ABOUT_EVALUATE = {
    "demo.1_extraction",
    "dialogs.from_a_script",
    "honesty.script_that_throws",
    "perception.script_is_awaited",
}


def checks_in(area):
    tree = ast.parse((SUITE / f"test_{area}.py").read_text("utf-8"))
    tests = [each for each in tree.body if getattr(each, "name", "").startswith("test_")]
    return {f"{area}.{test.name[5:]}": test for test in tests}


@pytest.mark.slow
@pytest.mark.timeout(300)
@pytest.mark.parametrize("areas", RUNS, ids="-".join)
def test_each_check_catches_its_faults(project, monkeypatch, areas):
    monkeypatch.setenv("PYTHONPATH", str(TESTS), prepend=os.pathsep)
    project.makeconftest((TESTS / "suite/faults/conftest_for_runs.py").read_text("utf-8"))
    for area in areas:
        shutil.copy(SUITE / f"test_{area}.py", project.path)
    expected = {
        f"{check}[{name}]": ending
        for name, fault in FAULTS.items()
        for check, ending in fault.caught_by.items()
        if check.partition(".")[0] in areas
    }

    result = project.runpytest_subprocess(
        "--cdp-isolation=context", "--cdp-screenshot=off", "--tb=no", "-o", "verbosity_assertions=2"
    )

    summary = json.loads((project.path / "cdp-results/summary.json").read_text())
    endings = {}
    for check in summary["checks"]:
        reason = expected[check["id"]][1]
        verdict = check["outcome"] + (" (policy)" if check["policy"] else "")
        endings[check["id"]] = (verdict, reason if reason in check["detail"] else check["detail"])
    assert endings == expected
    result.assert_outcomes(failed=len(expected))


def test_every_check_has_a_fault():
    """It also keeps the ids stable: a check that is renamed is missed here."""
    checks = {check for area in AREAS for check in checks_in(area)}
    assert {check for fault in FAULTS.values() for check in fault.caught_by} == checks
    assert len(checks) >= 160


@pytest.mark.parametrize("area", AREAS)
def test_a_check_has_a_claim_and_says_what_it_needs(area):
    source = (SUITE / f"test_{area}.py").read_text("utf-8")
    functions = {f.name: f for f in ast.parse(source).body if isinstance(f, ast.AsyncFunctionDef)}

    def operations(function):
        """Those that it uses of a driver, itself or through the file's helpers."""
        for node in ast.walk(function):
            match node:
                case ast.Attribute(ast.Name("driver" | "cdp_driver"), name) if name in NEEDS:
                    yield name
                case ast.Call(ast.Name(name)) if name in functions:
                    yield from operations(functions[name])

    for check, test in checks_in(area).items():
        claim, _, reports = ast.get_docstring(test).partition("\n\n")
        assert claim and "\n" not in claim, check
        assert re.fullmatch(rf"(Reports:(,?\s{REPORT})+)?", reports), check
        needs = {need.value for need in test.decorator_list[0].args} - {"refs", "own_browser"}
        used = set(operations(test))
        # A demo check evaluates on a live site, and reads books in whichever way the tool has.
        # After a restart, a tool that has tabs is asked for them.
        optional = {"demo": {"evaluate", "snapshot"}, "sessions": {"tabs"}}.get(area, set())
        assert used - optional <= needs <= used, check
        assert ("evaluate" in needs) == (check in ABOUT_EVALUATE), check
    for tool in ("playwright", "devtools", "agent-browser", "pagedriver"):
        assert tool not in re.sub(REPORT, "", source).lower()
