"""Every transport, and what a profile can say of tools that are not like ours."""

from pathlib import Path

import pytest
from support.machine import processes

ROOT = Path(__file__).parents[2]
FETCHER = Path(__file__).parent / "servers" / "fetcher.py"

GOES = """
async def test_goes(cdp_driver, cdp_site):
    await cdp_driver.navigate(cdp_site.url("/login"))
    assert cdp_site.record.statuses("/login") == [200]
"""
NAVIGATE = 'operations.navigate = { tool = "go", arguments = { url = "{url}" } }'


@pytest.mark.slow
def test_each_revision_and_http(project, faulty, summary):
    project.makepyfile(test_it=GOES)
    server = f'command = ["{{python}}", "{FETCHER}"]\n{NAVIGATE}\n'
    project.makefile(
        ".toml",
        newest=server + 'args = ["newest-only"]',
        http=server + 'args = ["{server_port}"]\nurl = "http://127.0.0.1:{server_port}/mcp"',
    )
    older = [faulty(f"of-{each}", each) for each in ("2024-11-05", "2025-03-26", "2025-06-18")]

    result = project.runpytest_subprocess("--cdp-tool=newest.toml", "--cdp-tool=http.toml", *older)

    result.assert_outcomes(passed=5)
    assert [tool["version"] for tool in summary()["tools"]][:2] == ["4.2", "4.2"]


@pytest.mark.slow
def test_a_command_line_keeps_its_daemon_for_one_check(project, outcomes):
    project.makepyfile(
        tool=f"""
        import os, pathlib, subprocess, sys, time, urllib.request

        verb, text = sys.argv[1:]
        pid = pathlib.Path("pid")
        if verb == "go":
            daemon = subprocess.Popen(["sleep", "600"], start_new_session=True)
            pid.write_text(str(daemon.pid))
            with open("{project.path}/pids", "a") as pids:
                print(daemon.pid, file=pids)
            urllib.request.build_opener(urllib.request.ProxyHandler(dict())).open(text)
        elif text == "refuse":
            sys.exit("No such thing")
        elif text == "hang":
            time.sleep(600)
        else:
            os.kill(int(pid.read_text()), 0)
            print(text)
        """,
        test_it="""
        import pytest
        from pytest_cdp import Refused

        async def test_words_stay_words(cdp_driver, cdp_site):
            await cdp_driver.navigate(cdp_site.url("/"))
            assert await cdp_driver.evaluate("é $(id) `id`; 'a b'") == "é $(id) `id`; 'a b'"
            with pytest.raises(Refused, match="No such thing"):
                await cdp_driver.evaluate("refuse")

        async def test_hangs(cdp_driver):
            await cdp_driver.evaluate("hang")
        """,
    )
    project.makefile(
        ".toml",
        cli="""
        command = ["{python}", "-S", "tool.py"]
        operations.navigate = { run = ["go", "{url}"] }
        operations.evaluate = { run = ["say", "{function}"], timeout = 2 }
        """,
    )
    project.runpytest_subprocess("--cdp-tool=cli.toml")
    assert outcomes() == {"it.words_stay_words": "pass", "it.hangs": "fail"}
    daemons = set(map(int, (project.path / "pids").read_text().split()))
    assert daemons and not daemons & {pid for pid, _, _ in processes()}


def test_resources_tags_limits_and_refusals_by_json_rpc(project, faulty, outcomes):
    faulty()
    (project.path / "page").write_text('a "Home" #ref=1')
    project.makefile(
        ".toml",
        odd="""
        extends = "faulty.toml"
        page.roles = { a = "link" }
        failure.rpc_refusals = "^-32602: no such script"
        [operations]
        back = { tool = "run", arguments = { script = "refuse" }, optional = true }
        console = { resource = "console://logs" }
        press = { tool = "poke", arguments = { ref = "{key}" }, limits = { chords = false } }
        upload = { tool = "poke", arguments = { ref = "{ref}" }, limits = { files = 1 } }
        """,
    )
    project.makepyfile(
        test_it="""
        import pytest
        from pytest_cdp import Refused, Unsupported

        async def test_it(cdp_driver, tmp_path):
            assert await cdp_driver.console() == "[log] Hello"
            assert await cdp_driver.locate("link", "Home") == "1"
            await cdp_driver.back()
            with pytest.raises(Refused):
                await cdp_driver.evaluate("rpc error")
            await cdp_driver.press(None, "+")
            with pytest.raises(Unsupported, match="no chords"):
                await cdp_driver.press(None, "Control+a")
            await cdp_driver.upload("1", [tmp_path / "a"])
            with pytest.raises(Unsupported, match="at most 1 file"):
                await cdp_driver.upload("1", [tmp_path / "a", tmp_path / "b"])
        """
    )
    project.runpytest_subprocess("--cdp-tool=odd.toml").assert_outcomes(passed=1)


@pytest.mark.slow
def test_a_tool_that_acts_by_coordinates(project):
    project.makefile(
        ".toml",
        points="""
        extends = "pytest-cdp-mcp"
        targets = "point"
        operations.click = { tool = "browser_click", arguments = { x = "{x}", y = "{y}" } }
        """,
    )
    project.makepyfile(
        test_it="""
        from pytest_cdp.harness.judging import takes_effect

        async def test_it(cdp_driver, cdp_site):
            html = "<button id=keep>Keep</button><button id=send style='margin: 9em'>Send</button>"
            await cdp_driver.navigate(cdp_site.add_page("/two", html))
            send = await cdp_driver.locate("button", "Send")
            await takes_effect(cdp_driver.click(send), cdp_site.record.clicks, ["send"])
        """
    )
    project.runpytest_subprocess("--cdp-tool=points.toml").assert_outcomes(passed=1)


@pytest.mark.slow
def test_the_way_from_a_bug_to_a_check_in_the_docs(project, summary):
    blocks = (ROOT / "docs/own-checks.md").read_text("utf-8").split("```python\n")[1:]
    check, driver = (block.partition("```")[0] for block in blocks[:2])
    project.makepyfile(test_orders=check, hasty=driver)

    project.runpytest_subprocess("--cdp-tool=pytest-cdp", "--cdp-tool=hasty.py")

    verdicts = {check["profile"]: check["outcome"] for check in summary()["checks"]}
    assert verdicts == {"pytest-cdp": "pass", "hasty": "false-success"}
    assert summary()["tools"][1]["version"] == "0.3"


@pytest.mark.parametrize("path", ["orders", "/a?b", "//host", "/events"])
def test_a_page_needs_a_plain_path(cdp_site, path):
    with pytest.raises(ValueError, match="Give a path such as /orders"):
        cdp_site.add_page(path, "<p>Hi")


def test_a_tool_in_cdp_settings_is_refused(project):
    project.makepyfile("""
        import pytest

        @pytest.fixture
        def cdp_settings():
            return {"tool": ["playwright-mcp"]}

        async def test_it(cdp_driver):
            pass
    """)
    result = project.runpytest_subprocess()
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*--cdp-tool*"])
