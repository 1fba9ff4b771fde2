"""Verdicts, the files of a run, and the baseline."""

import json
import shutil

CHECKS = '''
import pathlib
import pytest
from pytest_cdp import Refused
from pytest_cdp.harness.judging import Policy, takes_effect

async def test_pass(cdp_driver):
    """It <i>passes</i> | always."""
    assert await cdp_driver.evaluate("fine") == "fine"

async def test_fail(cdp_driver):
    await cdp_driver.evaluate("refuse")

async def test_false_success(cdp_driver):
    with pytest.raises(Refused):
        await cdp_driver.evaluate("obey")

async def test_false_error(cdp_driver):
    await takes_effect(cdp_driver.evaluate("refuse"), iter([0, 1]).__next__, 1)

async def test_policy(cdp_driver):
    with Policy() as policy, policy.point("taste"):
        assert await cdp_driver.evaluate("tea") == "coffee"

async def test_policy_and_more(cdp_driver):
    with Policy() as policy:
        with policy.point("taste"):
            assert False
        assert False

@pytest.mark.cdp_needs("drag")
async def test_unsupported(cdp_driver):
    raise AssertionError("not reached")

@pytest.mark.cdp_needs("clik")
async def test_error(cdp_driver):
    pass

@pytest.mark.skip
async def test_skipped(cdp_driver):
    pass

def test_no_check():
    pass
'''
VERDICTS = {
    "it.error": "error",
    "it.fail": "fail",
    "it.false_error": "false-error",
    "it.false_success": "false-success",
    "it.pass": "pass",
    "it.policy": "fail",
    "it.policy_and_more": "fail",
    "it.unsupported": "unsupported",
}
# Each check does as the file `plan.json` says.
PLANNED = """
import json, pathlib
import pytest
from pytest_cdp import Driver, Unsupported
from pytest_cdp.harness.judging import FalseSuccess

PLAN = json.loads(pathlib.Path("plan.json").read_text())

@pytest.fixture
def cdp_driver():
    return Driver()

@pytest.mark.parametrize("name", PLAN)
def test_it(cdp_driver, name):
    outcome = PLAN[name].pop(0)
    if outcome != "pass":
        errors = {"fail": AssertionError, "unsupported": Unsupported, "error": KeyError}
        raise errors.get(outcome, FalseSuccess)("so")
"""


def run_planned(project, *options, **plan):
    project.makepyfile(test_plan=PLANNED)
    (project.path / "plan.json").write_text(json.dumps({k: v.split() for k, v in plan.items()}))
    return project.runpytest_subprocess(*options)


def test_verdicts_and_files_of_two_tools_under_xdist(project, faulty, summary, monkeypatch):
    project.makepyfile(test_it=CHECKS)
    project.makefile(
        ".toml", older='extends = "zed.toml"\n[operations]\nevaluate.unsupported = "no"'
    )
    step_summary, output = project.path / "step.md", project.path / "cdp-results"
    step_summary.write_text("Earlier step\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(step_summary))

    result = project.runpytest_subprocess(
        faulty("zed"), "--cdp-tool=older.toml", "-n", "2", "--html=report.html"
    )

    result.assert_outcomes(passed=2, failed=8, skipped=9)
    data = summary()
    assert data["format"] == 1
    assert {c["id"]: c["outcome"] for c in data["checks"] if c["profile"] == "zed"} == VERDICTS
    assert [(t["tool"], t["profile"]) for t in data["tools"]] == [("zed", "zed"), ("zed", "older")]
    assert data["by"]["it.policy", "zed"]["policy"] == ["taste"]
    assert data["by"]["it.policy_and_more", "zed"]["policy"] == []
    assert "'clik'" in data["by"]["it.error", "zed"]["detail"]

    passed = data["by"]["it.pass", "zed"]
    assert passed["characters"] == len('"fine"') and passed["duration"] > 0
    (step,) = json.loads((output / passed["steps"]).read_text())["steps"]
    assert (step["operation"], step["result"]) == ("evaluate", "fine")
    assert step["calls"] == [{"tool": "run", "arguments": {"script": "fine"}, "reply": '"fine"'}]
    log = (output / "run.log").read_text()
    assert "it.fail [zed]: fail" in log and "evaluate('refuse')" in log and "\x07" not in log

    result.stdout.re_match_lines([r"it\.pass +pass +unsupported$", r"it\.policy +fail \(policy\)"])
    markdown = (output / "matrix.md").read_text()
    assert r"| Check | Claim | zed 1.2\<b\>\| | older 1.2\<b\>\| |" in markdown
    assert r"| it.pass | It \<i\>passes\</i\> \| always. | pass | unsupported |" in markdown
    assert step_summary.read_text() == f"Earlier step\n\n## Browser tool checks\n\n{markdown}"
    table = (project.path / "report.html").read_text().split('<table id="cdp-matrix">')[1]
    table = table.partition("</table>")[0]
    assert table.count(">false-success<") == 1 and "&lt;img src=x&gt;" in table
    assert not any(tag in table for tag in ("<img", "<b>", "<i>"))


def test_repeats_tell_flaky_from_failing(project, summary, outcomes):
    plan = {"steady": "pass pass pass", "flaky": "pass fail pass", "bad": "fail error fail"}
    run_planned(project, "--cdp-repeat=3", **plan).assert_outcomes(passed=5, failed=4)
    assert outcomes() == {
        "plan.it[steady]": "pass",
        "plan.it[flaky]": "flaky",
        "plan.it[bad]": "error",
    }
    flaky = summary()["by"]["plan.it[flaky]", "driver"]
    assert flaky["attempts"] == ["pass", "fail", "pass"] and "Passed 2 of 3" in flaky["detail"]


def test_with_a_baseline_only_what_got_worse_is_red(project, outcomes):
    before = {"known": "fail", "fixed": "fail", "broken": "pass", "dropped": "pass", "lost": "fail"}
    run_planned(project, **before).assert_outcomes(passed=2, failed=3)
    shutil.copy(project.path / "cdp-results/summary.json", project.path / "known.json")

    better = run_planned(project, "--cdp-baseline=known.json", known="fail", fixed="pass")
    assert better.ret == 0
    better.assert_outcomes(passed=1, xfailed=1)
    better.stdout.fnmatch_lines(
        ["*Fixes (1)", "*[[]fixed]: fail -> pass", "*0 regressions, 1 fix."]
    )
    assert outcomes()["plan.it[known]"] == "fail", "the summary keeps the true verdict"

    now = {"known": "fail", "broken": "fail", "dropped": "unsupported", "lost": "error"}
    worse = run_planned(project, "--cdp-baseline=known.json", **now, added="fail")
    worse.assert_outcomes(failed=4, xfailed=1)
    worse.stdout.fnmatch_lines(
        ["*Regressions (3)", "*pass -> fail. so", "*pass -> unsupported. so", "*fail -> error*"]
    )


def test_a_known_failure_that_got_worse_is_red(project):
    run_planned(project, it="fail")
    shutil.copy(project.path / "cdp-results/summary.json", project.path / "known.json")
    worse = run_planned(project, "--cdp-baseline=known.json", it="false-success")
    worse.assert_outcomes(failed=1)
    worse.stdout.fnmatch_lines(["*fail -> false-success*"])


def test_a_check_that_forgets_to_await_its_judging_does_not_pass(project, faulty, summary):
    project.makepyfile("""
        from pytest_cdp.harness.judging import is_refused

        async def test_it(cdp_driver):
            is_refused(cdp_driver.evaluate("obey"))
    """)
    project.runpytest_subprocess(faulty()).assert_outcomes(failed=1)
    (check,) = summary()["checks"]
    assert check["outcome"] == "error" and "Put `await` before it" in check["detail"]


def test_a_run_that_checked_nothing_is_red(project):
    result = run_planned(project, a="unsupported", b="unsupported")
    assert result.ret == 1
    result.stdout.fnmatch_lines(["Every selected check was unsupported*"])
    assert run_planned(project, a="unsupported", b="pass").ret == 0


def test_files_of_one_name_keep_their_checks_apart(project, outcomes):
    body = (
        "import pytest\n@pytest.fixture\ndef cdp_driver(): pass\ndef test_x(cdp_driver): assert {}"
    )
    project.makepyfile(**{"a/test_it": body.format(1), "b/test_it": body.format(0)})
    project.runpytest_subprocess("--import-mode=importlib").assert_outcomes(passed=1, failed=1)
    assert outcomes() == {"a/it.x": "pass", "b/it.x": "fail"}


def test_a_run_with_no_checks_writes_nothing_and_loads_no_harness(project):
    project.makepyfile("""
        import sys

        def test_it():
            assert not [m for m in sys.modules if m.startswith(("pytest_cdp.harness", "mcp"))]
    """)
    result = project.runpytest_subprocess()
    result.assert_outcomes(passed=1)
    assert not (project.path / "cdp-results").exists() and "checks by" not in result.stdout.str()


def test_results_that_cannot_be_written_fail_the_run(project):
    (project.path / "taken").write_text("a file")
    result = run_planned(project, "--cdp-output=taken", good="pass")
    assert result.ret != 0
    result.stdout.fnmatch_lines(["Cannot write the results*--cdp-output*"])
