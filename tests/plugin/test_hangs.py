"""Other plugins, and our own browsers, in the way of a test."""

import pytest
from support.machine import unclaimed_port

FROZEN = """
import freezegun, pytest
from pytest_cdp import NotFoundError, WaitTimeout, expect, sync

LATE = "<button onclick=\\"setTimeout(() => document.body.innerHTML = '<h1>Done', 200)\\">Go</button>"

@pytest.fixture
def frozen():
    with freezegun.freeze_time("2001-01-01"):
        yield

@pytest.mark.parametrize("year", [2001, 2101])
async def test_frozen_in_the_test(cdp_page, year):
    await cdp_page.set_content(LATE)
    with freezegun.freeze_time(f"{year}-01-01"):
        assert "Done" in await cdp_page.click_ref((await cdp_page.outline()).find("button"))
        with pytest.raises(WaitTimeout):
            async with cdp_page.expect_popup(timeout=0.2):
                pass
        await cdp_page.add_cookies([{"name": "a", "value": "b", "url": "http://a.test", "expires": 1.5e9}])

async def test_frozen_before_the_browser(frozen, cdp_page, cdp_site):
    await cdp_page.goto(cdp_site.url("/"), wait_until="networkidle")
    with pytest.raises(AssertionError):
        await expect(cdp_page).to_have_title("Never", timeout=0.2)

@freezegun.freeze_time("2001-01-01", real_asyncio=True)
def test_plain():
    with sync.launch() as browser, pytest.raises(NotFoundError):
        browser.new_page().get_by_role("button").click(timeout=0.2)

@pytest.mark.asyncio
async def test_a_loop_without_a_browser_is_left_alone():
    import asyncio
    with freezegun.freeze_time("2001-01-01"):
        assert asyncio.get_running_loop().time() == asyncio.get_running_loop().time()
"""


@pytest.mark.slow
def test_waits_end_under_a_frozen_clock(project):
    project.makeini("[pytest]\nasyncio_default_test_loop_scope = module")
    project.makepyfile(FROZEN)
    project.runpytest_subprocess(timeout=80).assert_outcomes(passed=5)


def test_a_loop_that_cannot_start_is_an_error(project, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:django -p no:playwright")
    project.makepyfile("def test_it(cdp_page_sync): pass")
    result = project.runpytest_subprocess("--disable-socket", timeout=60)
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["LaunchError: The event loop*could not start*enable_socket*"])
    allowed = project.runpytest_subprocess("--allow-hosts=127.0.0.1", timeout=60)
    allowed.assert_outcomes(passed=1)


@pytest.mark.slow
@pytest.mark.parametrize("isolation", ["context", "process"])
def test_a_tests_browser_does_not_keep_launch_off_a_set_port(project, isolation):
    port = unclaimed_port()
    project.makepyfile(f"""
        from pytest_cdp import sync

        def test_during(cdp_browser_sync, cdp_page_sync):
            with sync.launch(port={port}) as other:
                assert other.port != {port} == cdp_browser_sync.port and "taken" in other.notices[0]
            assert cdp_page_sync.evaluate("1") == 1

        def test_between():
            with sync.launch(port={port}) as other:
                assert other.port == {port}

        def test_after(cdp_browser_sync):
            assert cdp_browser_sync.port == {port}
    """)
    result = project.runpytest_subprocess(f"--cdp-isolation={isolation}", f"--cdp-port={port}")
    result.assert_outcomes(passed=3)
