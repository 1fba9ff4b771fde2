import asyncio
import re
import shutil
import socket
import sys

import pytest
from support.machine import SHELL, needs_full, script, unclaimed_port

ISOLATION = """
import pytest

seen = []

@pytest.mark.parametrize("n", range(2))
async def test_fresh(cdp_browser, cdp_page, cdp_site, n):
    await cdp_page.goto(cdp_site.url("/quotes/login"))
    assert cdp_site.record.requests("/quotes/login")[0].cookies == {}
    assert await cdp_page.cookies() and cdp_browser.pid not in seen
    seen.append(cdp_browser.pid)
    with open("ports", "a") as ports:
        print(cdp_browser.port, file=ports)
"""


def ports(project):
    return [int(line) for line in (project.path / "ports").read_text().split()]


def test_each_test_has_a_new_browser_on_the_set_port(project):
    project.makepyfile(ISOLATION)
    port = unclaimed_port()
    result = project.runpytest_subprocess(
        f"--cdp-port={port}", "--cdp-launcher=direct", "-Werror", "--strict-markers"
    )
    result.assert_outcomes(passed=2)
    result.stdout.re_match_lines(
        [rf"cdp: {re.escape(SHELL)} \d+\.[\d.]+, port {port}, launcher direct"]
    )
    assert ports(project) == [port, port]
    assert not (project.path / "cdp-results").exists()


def test_each_worker_has_its_own_port(project):
    project.makepyfile(ISOLATION)
    port = unclaimed_port()
    result = project.runpytest_subprocess(f"--cdp-port={port}", "-n2", "--dist=each", "-k0")
    result.assert_outcomes(passed=2)
    assert result.stdout.str().count(f"port {port} plus the worker's number") == 1
    assert sorted(ports(project)) == [port, port + 1]


def test_the_default_port_is_9333_and_its_being_taken_is_said(project, monkeypatch):
    monkeypatch.delenv("PYTEST_CDP_PORT")
    project.makepyfile(ISOLATION)
    # Another worker's browser may have the real 9333, so the run's idea of it is moved.
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        project.makeconftest(f"""
            from pytest_cdp.launcher import process
            assert process.DEFAULT_PORT == 9333
            process.DEFAULT_PORT = {port}
        """)
        result = project.runpytest_subprocess("-Werror")
    result.assert_outcomes(passed=2)
    result.stdout.fnmatch_lines(
        ["*(taken, so a free one)*", f"cdp: port {port} is taken* (2 tests)"]
    )


LOOPS = """
import asyncio, pytest, pytest_asyncio

@pytest.fixture
async def opened(cdp_page):
    await cdp_page.set_content("<title>Hi</title>")
    yield cdp_page
    assert await cdp_page.title() == "Hi"

async def test_unmarked(opened):
    assert await opened.title() == "Hi"

class TestMarked:
    @pytest.mark.parametrize("_", [
        pytest.param(0, marks=pytest.mark.asyncio(loop_scope=scope), id=scope)
        for scope in ("function", "class", "module", "package", "session")
    ])
    async def test_scope(self, opened, _):
        assert await opened.title() == "Hi"

@pytest_asyncio.fixture(loop_scope="module")
async def elsewhere(cdp_page):
    await cdp_page.title()

async def test_other_loop(elsewhere):
    pass

def test_plain(cdp_page):
    pass
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "ini",
    [
        "",
        "asyncio_mode = auto\nasyncio_default_fixture_loop_scope = session",
        "asyncio_default_test_loop_scope = session\nasyncio_default_fixture_loop_scope = function",
    ],
    ids=["none", "auto", "session"],
)
def test_any_mode_and_loop_scope(project, ini):
    project.makeini(f"[pytest]\n{ini}")
    project.makepyfile(LOOPS)
    result = project.runpytest_subprocess("-Werror")
    result.assert_outcomes(passed=6, errors=2)
    result.stdout.fnmatch_lines(
        ["*belongs to another event loop*", "cdp_page is async*cdp_page_sync*"]
    )


def test_a_run_without_our_fixtures_is_as_before(project):
    browser = script(project.path / "browser", "touch started")
    project.makepyfile("""
        import sys

        def test_plain():
            ours = [name for name in sys.modules if name.startswith("pytest_cdp.")]
            assert not [name for name in ours if name.split(".")[1] in ("api", "cdp", "launcher", "outline", "harness")]
            assert not {"websockets", "mcp", "av"} & sys.modules.keys()

        async def test_unmarked():
            pass
    """)
    result = project.runpytest_subprocess("-Werror", f"--cdp-chromium={browser}")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*async def functions are not natively supported*"])
    assert "cdp:" not in result.stdout.str()
    assert not {"started", "cdp-results", "snapshots"} & {
        path.name for path in project.path.iterdir()
    }


def test_the_order_of_settings(project, monkeypatch, web):
    web.pages["/x"] = "<p>"
    (project.path / "tox.ini").unlink()
    project.makepyprojecttoml("""
        [tool.pytest]
        cdp_viewport = "100x100"
        cdp_user_agent = "ini"
        cdp_timezone_id = "Asia/Tokyo"
        cdp_locale = "fr-FR"
        cdp_device_scale_factor = 2
        cdp_arg = ["--mute-audio"]
    """)
    monkeypatch.setenv("PYTEST_CDP_VIEWPORT", "300x300")
    monkeypatch.setenv("PYTEST_CDP_USER_AGENT", "variable")
    monkeypatch.setenv("PYTEST_CDP_TIMEZONE_ID", "Europe/Rome")
    project.makepyfile("""
        import pytest

        pytestmark = pytest.mark.cdp(viewport="450x450")

        @pytest.fixture
        def cdp_settings():
            return dict(viewport="200x200", user_agent="fixture", timezone_id="UTC", locale="de-DE")

        @pytest.mark.cdp(viewport=(500, 500))
        async def test_it(cdp_page):
            await cdp_page.goto("/x")
            assert await cdp_page.evaluate('''[innerWidth, navigator.userAgent,
                Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.language, devicePixelRatio]
            ''') == [500, "flag", "Europe/Rome", "de-DE", 2]

        @pytest.mark.cdp(vewport="1x1")
        async def test_misspelt(cdp_page):
            pass
    """)
    result = project.runpytest_subprocess(
        "--cdp-viewport=400x400", "--cdp-user-agent=flag", "--base-url", web.url()
    )
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(
        ["*@pytest.mark.cdp(vewport=...) is not a setting. Did you mean viewport?"]
    )


@pytest.mark.parametrize(
    ("arguments", "variable", "name"),
    [
        (["--cdp-port=x"], "", "--cdp-port"),
        (["-ocdp_pace=slow"], "", "the ini key cdp_pace"),
        ([], "30000", "PYTEST_CDP_TIMEOUT"),
    ],
)
def test_a_bad_setting_is_a_usage_error(project, monkeypatch, arguments, variable, name):
    monkeypatch.setenv("PYTEST_CDP_TIMEOUT", variable)
    result = project.runpytest_subprocess(*arguments)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([f"ERROR: Bad value * for {name}: *"])


def test_a_crash_costs_one_test_and_a_missing_browser_is_said_plainly(project):
    project.makepyfile("""
        import os, pytest

        async def test_crash(cdp_browser, cdp_page):
            os.kill(cdp_browser.pid, 9)
            await cdp_page.evaluate("new Promise(() => {})")

        @pytest.mark.cdp(chromium="/no/such")
        async def test_missing(cdp_page):
            pass

        async def test_next(cdp_page):
            assert await cdp_page.evaluate("1") == 1
    """)
    result = project.runpytest_subprocess("-Werror")
    result.assert_outcomes(passed=1, failed=1, errors=1)
    result.stdout.fnmatch_lines(
        [
            "LaunchError: The browser '/no/such' was not found. Run `pytest-cdp install`*",
            "E*BrowserCrashed*",
        ]
    )


async def test_attaching_to_a_running_browser(project, cdp_browser, cdp_page):
    project.makepyfile("""
        async def test_it(cdp_browser, cdp_page):
            assert cdp_browser.pid is None and cdp_browser.pages == [cdp_page]
    """)
    result = await asyncio.to_thread(
        project.runpytest_subprocess, "--cdp-endpoint", cdp_browser.endpoint
    )
    result.assert_outcomes(passed=1)
    assert cdp_browser.pages == [cdp_page] and await cdp_page.evaluate("1") == 1


@pytest.mark.slow
@needs_full
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_headed_with_a_step_banner_and_a_person(project):
    project.makepyfile("""
        import pytest
        from pytest_cdp import WaitTimeout

        @pytest.mark.cdp(pace="human", pace_range="0.01-0.02")
        async def test_banner(cdp_page):
            await cdp_page.set_content(
                "<button onclick='window.shown = document.documentElement.lastChild.offsetWidth'>Go</button>"
            )
            assert "Headless" not in await cdp_page.evaluate("navigator.userAgent")
            before = await cdp_page.outline()
            await cdp_page.get_by_text("Go").click()
            assert 50 < await cdp_page.evaluate("shown") < 600
            assert "pytest-cdp" not in await cdp_page.content()
            await cdp_page._tab.main.document.script.show_step("Go")
            assert await cdp_page.outline() == before and await cdp_page.get_by_text("Go").count() == 1

        async def test_person(cdp_page):
            await cdp_page.set_content("<p>Verify you are human")
            with pytest.raises(WaitTimeout, match="Nobody passed"):
                await cdp_page.human_check(wait=0.2)
            await cdp_page.evaluate("void setTimeout(() => document.body.innerHTML = 'In', 300)")
            assert await cdp_page.human_check(wait=30) is None
    """)
    result = project.run("xvfb-run", "-a", sys.executable, "-m", "pytest", "--cdp-headed")
    result.assert_outcomes(passed=2)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("pyproject.toml", "tool.pytest.ini_options"),
        ("pyproject.toml", "tool.pytest"),
        ("pytest.toml", "pytest"),
    ],
)
def test_toml_values_keep_their_types(project, name, table):
    if "ini_options" not in table and pytest.version_tuple < (9,):
        pytest.skip("pytest reads this table from version 9 on")
    (project.path / "tox.ini").unlink()
    (project.path / name).write_text(
        f'[{table}]\ncdp_timeout = 7\ncdp_offline = true\ncdp_arg = ["--a b"]\ncdp_mask = ["date"]'
    )
    project.makepyfile("""
        def test_it(_cdp_test_settings):
            it = _cdp_test_settings
            assert (it.timeout, it.offline, it.arg, it.mask) == (7, True, ("--a b",), ("time",))
    """)
    project.runpytest("-Werror", "-o", "cdp_mask=time").assert_outcomes(passed=1)
