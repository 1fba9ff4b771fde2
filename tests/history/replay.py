"""What `make history` runs: each bug's check, on the version that has the bug and on a good one."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from history.bugs import AB, BUGS, CDM, PW

from pytest_cdp.harness.results.summary import FILE, Summary

HERE = Path(__file__).parent
SUITE = HERE.parents[1] / "suites"

# The profile that fits each version: the first whose number is not below it.
PROFILES = {
    PW: {(0, 0, 41): HERE / "playwright-mcp-early.toml", (0, 0, 68): "playwright-mcp-0.0.68"},
    CDM: {(1, 7, 0): HERE / "chrome-devtools-mcp-early.toml"},
    AB: {(0, 27, 2): HERE / "agent-browser-early.toml"},
}


def result_of(project, tool, version, check):
    number = tuple(map(int, version.split(".")))
    profile = next((each for last, each in PROFILES[tool].items() if number <= last), tool)
    package = HERE / "node_modules" / f"{tool}-{version}"
    manifest = json.loads((package / "package.json").read_text())
    assert manifest["version"] == version
    programs = manifest["bin"]
    program = package / (programs if isinstance(programs, str) else next(iter(programs.values())))
    area, name = check.split(".")
    shutil.copy(SUITE / f"test_{area}.py", project.path)

    project.runpytest_subprocess(
        f"test_{area}.py::test_{name}",
        f"--cdp-tool={profile}",
        f"--cdp-tool-command={tool}=node {shlex.quote(str(program))}",
    )

    (result,) = Summary.read(project.path / "cdp-results" / FILE).checks
    return result


def cases(version):
    return [
        pytest.param(bug, id=f"{bug.tool}-{version(bug)}-{bug.check}")
        for bug in BUGS
        if version(bug)
    ]


@pytest.mark.parametrize("bug", cases(lambda bug: bug.faulty))
def test_the_faulty_version_fails(project, bug):
    result = result_of(project, bug.tool, bug.faulty, bug.check)
    assert result.verdict == bug.verdict and bug.reason in result.detail, result


@pytest.mark.parametrize("bug", cases(lambda bug: bug.good))
def test_the_good_version_passes(project, bug):
    result = result_of(project, bug.tool, bug.good, bug.check)
    assert result.verdict == "pass", result
