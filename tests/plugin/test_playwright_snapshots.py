"""Our snapshots beside a suite's calls to Playwright."""

import pytest
from support.machine import LOOPBACK_ONLY

FLAGS = ("--cdp-playwright", f"--cdp-arg={LOOPBACK_ONLY}", "-Werror")
SUITE = """
import os, pytest, pytest_cdp
from playwright import async_api, sync_api

HTML = f"<main><h1>{os.environ['TITLE']}</h1><p>{os.getpid()}</p></main>"

def test_plain_outline(page, ax_snapshot):
    page.set_content(HTML)
    assert page.locator("main").outline() == ax_snapshot(ignore=page.locator("p"))
    ax_snapshot(page.locator("h1"), name="title")

def test_plain_picture(page):
    page.set_content(HTML)
    sync_api.expect(page).to_have_screenshot(mask=[page.locator("p")], timeout=100)

@pytest.mark.asyncio(loop_scope="session")
async def test_async_outline(page, ax_snapshot):
    await page.set_content("<h1>Same</h1><p>Left out</p>")
    await ax_snapshot(page, ignore=[page.locator("p")])
    await async_api.expect(page.locator("h1")).to_contain_outline('heading "Same"')

@pytest.mark.asyncio(loop_scope="session")
async def test_async_picture(page):
    await page.set_content(HTML)
    main = pytest_cdp.expect(page.locator("main"))
    await main.to_have_screenshot(mask=[page.locator("p")], timeout=0.1)
"""


@pytest.mark.slow
def test_snapshots_take_the_dialects_pages_and_locators(project, monkeypatch):
    project.makepyfile(test_shop=SUITE)
    monkeypatch.setenv("TITLE", "Orders")
    project.runpytest_subprocess(*FLAGS, "--snapshot-update").assert_outcomes(passed=4)
    stored = [each.read_text() for each in project.path.glob("snapshots/**/*.ax.txt")]
    assert len(stored) == 3
    assert all("heading" in each and "Left out" not in each for each in stored)

    monkeypatch.setenv("TITLE", "Basket")
    result = project.runpytest_subprocess(*FLAGS)
    result.assert_outcomes(passed=1, failed=3)
    result.stdout.fnmatch_lines(["*test_plain_outline*.ax.txt differs*"])
    for name in ("test_plain_picture", "test_async_picture"):
        result.stdout.fnmatch_lines([f"*{name}*.png differs*"])
