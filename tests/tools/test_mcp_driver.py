"""MCP servers that work, drift, hang, die and print rubbish."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.machine import processes, wait_until

ROOT = Path(__file__).parents[2]

SCRIPTS = """
import pytest
from pytest_cdp.harness.judging import is_refused

@pytest.mark.parametrize("script", {scripts})
async def test_refusal(cdp_driver, script):
    await is_refused(cdp_driver.evaluate(script))

async def test_afterwards(cdp_driver):
    assert await cdp_driver.evaluate("fine") == "fine"
"""
TWO_NEEDS = """
import pytest

@pytest.mark.cdp_needs("click")
async def test_click(cdp_driver):
    await cdp_driver.click("1")

async def test_undeclared_click(cdp_driver):
    await cdp_driver.click("1")

@pytest.mark.cdp_needs("evaluate")
async def test_script(cdp_driver):
    assert await cdp_driver.evaluate("fine") == "fine"
"""


def survivors(project):
    started = set(map(int, (project.path / "pids").read_text().split()))
    assert started
    return started & {pid for pid, _, _ in processes()}


def test_a_broken_tool_fails_that_check_and_leaves_no_process(project, faulty, summary):
    endings = {
        "hang": ("fail", "did not answer run in 2 s"),
        "die": ("fail", "out of memory"),
        "rubbish": ("fail", "Debugger attached"),
        "shapeless": ("fail", "is not MCP"),
        "rpc error": ("error", "JSON-RPC error: no such script"),
        "bad arguments": ("error", "did not take the call"),
        "refuse": ("pass", ""),
        "obey": ("false-success", "had to refuse"),
    }
    project.makepyfile(test_it=SCRIPTS.format(scripts=list(endings)))

    result = project.runpytest_subprocess(faulty(seconds=2), "-W", "error")

    result.assert_outcomes(failed=7, passed=2)
    for script, (outcome, reason) in endings.items():
        check = summary()["by"][f"it.refusal[{script}]", "faulty"]
        assert check["outcome"] == outcome and reason in check["detail"], check
    assert "\x1b" not in result.stdout.str()
    wait_until(lambda: not survivors(project), 5)
    stderr = (project.path / "cdp-results/tool-stderr/faulty.log").read_text()
    assert "it.refusal[die] [faulty]\n  running die\n  out of memory" in stderr


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda each: each.name)
def test_a_hung_tool_does_not_outlive_pytest(project, faulty, how):
    project.makepyfile(test_it=SCRIPTS.format(scripts=["hang"]))
    command = [sys.executable, "-m", "pytest", faulty(seconds=300)]
    # A job in the background of a shell ignores Ctrl-C, and so would its children.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=project.path, stdout=subprocess.DEVNULL) as run:
        signal.signal(signal.SIGINT, before)
        try:
            wait_until((project.path / "hanging").exists, 60)
            assert survivors(project)
            run.send_signal(how)
            run.wait(20)
        finally:
            run.kill()
    wait_until(lambda: not survivors(project), 5)


@pytest.mark.slow
def test_drift_is_reported_as_drift_and_spares_the_other_checks(project, faulty, summary, outcomes):
    project.makepyfile(test_it=TWO_NEEDS)

    result = project.runpytest_subprocess(faulty(mode="renamed"))

    result.assert_outcomes(failed=2, passed=1)
    assert outcomes() == {"it.click": "error", "it.undeclared_click": "error", "it.script": "pass"}
    (tool,) = summary()["tools"]
    assert list(tool["schemas"]) == ["go", "run", "shape", "poke"], "its list has four pages"
    assert tool["drift"] == [
        "click: poke has no argument ref (it has target)",
        "click: poke needs the argument target",
    ]
    result.stdout.fnmatch_lines(["it.click *error (drift)", "Drift in the profile faulty: click*"])


@pytest.mark.slow
def test_a_tool_that_cannot_work_is_an_error_before_any_check(project, faulty, summary):
    project.makepyfile(test_it=SCRIPTS.format(scripts=["refuse"]))

    result = project.runpytest_subprocess(faulty("a", "no browser"), faulty("b", "stillborn"))

    result.assert_outcomes(failed=4)
    for check in summary()["checks"]:
        reason = {"a": "ECONNREFUSED", "b": "Cannot find module 'left-pad'"}[check["tool"]]
        assert check["outcome"] == "error" and reason in check["detail"]
    wait_until(lambda: not survivors(project), 5)


def test_a_tool_gets_a_scratch_home_and_only_the_variables_named(project, faulty, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "passed")
    monkeypatch.setenv("OTHER_KEY", "kept back")
    project.makepyfile("""
        import json, pathlib

        async def test_it(cdp_driver):
            pathlib.Path("seen").write_text(json.dumps(await cdp_driver.evaluate("environment")))
    """)
    tool = faulty(top='pass_env = ["SHOP_KEY"]\nenv = { CACHE = "{folder}/cache" }')

    project.runpytest_subprocess(tool).assert_outcomes(passed=1)

    seen = json.loads((project.path / "seen").read_text())
    assert seen["SHOP_KEY"] == "passed" and "OTHER_KEY" not in seen
    assert seen["HOME"] == seen["TMPDIR"] == str(Path(seen["CACHE"]).parent)
    assert seen["DO_NOT_TRACK"] == "1"
    assert not Path(seen["HOME"]).exists() and not Path(seen["cwd"]).exists()


@pytest.mark.slow
def test_the_profile_in_the_docs_drives_a_server_that_opens_its_own_browser(project, summary):
    docs = (ROOT / "docs/profiles.md").read_text("utf-8")
    project.makefile(".toml", shop=docs.split("```toml\n")[1].split("```")[0])
    shutil.copy(ROOT / "tests/tools/servers/shop_browser.py", project.path)
    for area in ("demo", "honesty"):
        shutil.copy(ROOT / f"suites/test_{area}.py", project.path)

    chosen = "perception or paging or session_storage or covered"
    result = project.runpytest_subprocess("--cdp-tool=shop.toml", "-k", chosen, "-rs")

    result.assert_outcomes(passed=2, skipped=2)
    assert summary()["by"]["honesty.covered_button", "shop"]["outcome"] == "pass"
    assert summary()["tools"][0]["version"] == "2.1.0"
    result.stdout.fnmatch_lines(["*unsupported: shop has no save_state: it keeps no state*"])


@pytest.mark.slow
def test_a_python_driver_is_found_by_its_entry_point(project, summary):
    info = project.mkdir("shop_driver-3.0.dist-info")
    (info / "METADATA").write_text("Name: shop-driver\nVersion: 3.0\n")
    (info / "entry_points.txt").write_text("[pytest_cdp.drivers]\nshop = shop_driver:open_driver\n")
    project.makepyfile(
        shop_driver="""
        import asyncio
        from contextlib import asynccontextmanager
        import pytest_cdp
        from pytest_cdp.harness.driver import Reply

        class Shop(pytest_cdp.Driver):
            def __init__(self, page):
                self.page = page

            async def navigate(self, url):
                await self.page.goto(url)
                return Reply()

            async def back(self):
                await asyncio.Event().wait()

        @asynccontextmanager
        async def open_driver(stage):
            async with pytest_cdp.connect(stage.endpoint) as browser:
                yield Shop(await browser.new_page())
        """,
        test_it="""
        import pytest

        async def test_goes(cdp_driver, cdp_site):
            await cdp_driver.navigate(cdp_site.url("/login"))
            assert cdp_site.record.statuses("/login") == [200]

        @pytest.mark.cdp(timeout=0.1)
        async def test_hangs(cdp_driver):
            await cdp_driver.back()

        @pytest.mark.cdp_needs("click")
        async def test_lacks(cdp_driver):
            raise AssertionError("not reached")
        """,
    )

    project.runpytest_subprocess("--cdp-tool=shop").assert_outcomes(passed=1, failed=1, skipped=1)

    assert "did not answer back in 0.3 s" in summary()["by"]["it.hangs", "shop"]["detail"]
    (tool,) = summary()["tools"]
    assert tool["version"] == "3.0" and tool["chromium"].count(".") == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cdp-tool=playwrite-mcp"], "*Did you mean playwright-mcp?"),
        (
            ["--cdp-tool=agent-browser", "--cdp-tool-command=agent-browser=/no/such/program"],
            "*not installed*`npm install agent-browser@0.41.2`*--cdp-tool-command*",
        ),
        (["--cdp-tool=agent-browser", "--cdp-tool-command=oops"], "*expected NAME=COMMAND."),
        (["--cdp-tool-command=agent-browzer=x"], "*no tool's profile. Did you mean agent-browser?"),
        (["--cdp-baseline=absent.json"], "*Cannot read *absent.json*No such file*"),
    ],
)
def test_a_bad_option_ends_the_run_at_once(project, options, message):
    project.makepyfile(test_it=TWO_NEEDS)
    result = project.runpytest_subprocess(*options)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([message])
