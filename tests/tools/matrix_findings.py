"""What the runs of `make matrix` had to find. It runs this file after them."""

import shutil
from pathlib import Path

import pytest

from pytest_cdp.cli import compare
from pytest_cdp.harness.drivers.registry import PROFILES
from pytest_cdp.harness.results.summary import FILE, Summary

ROOT = Path(__file__).parents[2]
OLDER, CURRENT = (ROOT / "cdp-results/matrix" / run for run in ("older", "current"))

TOOLS = ("playwright-mcp", "chrome-devtools-mcp", "agent-browser", "agent-browser-cli")
KNOWN = {
    "demo.6_session_storage": ("fail", "unsupported", "pass", "pass"),
    "demo.8_verified_actions": ("fail (policy)",) * 4,
    "forms.fill_a_date": ("pass", "pass", "false-success", "false-success"),
    "frames.closed_shadow_root": ("fail", "pass", "pass", "pass"),
    "honesty.covered_button": ("pass", "false-success", "pass", "pass"),
    "honesty.fill_a_heading": ("pass", "pass", "false-success", "false-success"),
    "perception.password_is_masked": ("fail", "pass", "pass", "pass"),
    "refs.stale_after_a_link": ("pass", "pass", "false-success", "false-success"),
}


@pytest.fixture(scope="module")
def checks():
    return [check for run in (OLDER, CURRENT) for check in Summary.read(run / FILE).checks]


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_fault_is_found(checks, name):
    verdicts = {check.profile: check.verdict for check in checks if check.id == name}
    assert tuple(verdicts[tool] for tool in TOOLS) == KNOWN[name]


def test_our_driver_passes_all_and_no_profile_errs(checks):
    assert {check.outcome for check in checks if check.tool == "pytest-cdp"} == {"pass"}
    assert [check for check in checks if check.outcome == "error"] == []


def test_the_upgrade_shows_its_fix_and_its_renamed_argument(capsys):
    compare.main("compare", [str(OLDER), str(CURRENT)])
    said = capsys.readouterr().out
    assert "refs.stale_after_cross_site_navigation: false-success -> pass" in said
    assert "browser_click: argument ref renamed to target" in said


def run_demo(project, tool, program, *options):
    shutil.copy(ROOT / "suites/test_demo.py", project.path)
    command = f"{tool.removesuffix('.toml')}={ROOT / 'tests/tools/node_modules/.bin' / program}"
    project.runpytest_subprocess("--cdp-tool", tool, "--cdp-tool-command", command, *options)


def test_the_old_profile_has_drifted_from_the_new_tool(project, summary):
    run_demo(project, "playwright-mcp-0.0.68", "playwright-mcp", "-k", "paging")
    (check,) = summary()["checks"]
    assert check["drift"] and "browser_click has no argument ref" in check["detail"]


def test_paging_by_click_is_a_race_without_the_wait_that_the_profile_adds(project, outcomes):
    assert "agent_browser_wait_for_load" in (PROFILES / "agent-browser.toml").read_text()
    project.makefile(
        ".toml",
        hasty="""
        extends = "agent-browser"
        operations.click = { tool = "agent_browser_click", arguments = { selector = "{ref}" } }
        """,
    )
    run_demo(project, "hasty.toml", "agent-browser", "-k", "paging", "--cdp-repeat=20")
    assert outcomes()["demo.5_paging"] in ("flaky", "fail")
