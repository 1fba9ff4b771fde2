"""What users stored with a release still opens. formats/ has a file of each, as it was written."""

import json
import shutil
import sys
from pathlib import Path

from pytest_cdp.harness.drivers.profile_file import read_profile
from pytest_cdp.harness.drivers.registry import PROFILES
from pytest_cdp.harness.results.summary import Summary

FORMATS = Path(__file__).with_name("formats")

SHOP = """
import os

async def test_cart(cdp_page, ax_snapshot):
    await cdp_page.set_content("<title>Cart</title><button %s>Pay</button>" % os.environ.get("STATE", ""))
    assert await cdp_page.outline() == ax_snapshot

async def test_view(cdp_driver, cdp_site, cdp_tool_views):
    await cdp_driver.navigate(cdp_site.url("/login"))
    await cdp_tool_views.assert_unchanged("login")
    assert list(cdp_tool_views.files.values()) == ["same"]
"""


def test_an_outline_a_view_a_pending_change_and_evidence(project, monkeypatch):
    project.makepyfile(test_shop=SHOP)
    places = {
        "outline-1.ax.txt": "snapshots/test_shop/test_cart.ax.txt",
        "view-1.view.txt": "snapshots/tools/pytest-cdp/test_shop/login.view.txt",
        "change-1.pending.json": "earlier/pending/change.pending.json",
    }
    for name, place in places.items():
        (project.path / place).parent.mkdir(parents=True)
        shutil.copy(FORMATS / name, project.path / place)
    project.runpytest_subprocess().assert_outcomes(passed=2)

    review = [sys.executable, "-m", "pytest_cdp", "review", "--output=earlier", "--accept"]
    assert project.run(*review).ret == 0
    stored = project.path / places["outline-1.ax.txt"]
    assert stored.read_text() == 'document "Cart"\n  button "Pay" disabled\n'

    # Evidence is only ever written, so its readers need every key that it had.
    project.runpytest_subprocess("-k", "cart").assert_outcomes(failed=1)
    (written,) = project.path.glob("cdp-results/*/evidence.json")
    old, new = (json.loads(path.read_text()) for path in (FORMATS / "evidence-1.json", written))
    assert new["format"] == 1 and old.keys() <= new.keys()
    assert all(old[key][0].keys() <= new[key][0].keys() for key in ("steps", "tabs"))


async def test_storage_state(cdp_page):
    path = FORMATS / "storage-state-1.json"
    await cdp_page.load_storage_state(path)
    await cdp_page.route("**/*", lambda route: route.fulfill(body="<link rel=icon href=data:,>"))
    await cdp_page.goto(json.loads(path.read_text())["origins"][0]["origin"])
    seen = await cdp_page.evaluate("[document.cookie, localStorage.theme, sessionStorage.step]")
    assert seen == ["cart=3", "dark", "2"]


def test_summary():
    (check,) = Summary.read(FORMATS / "summary-1.json").checks
    assert (check.id, check.tool, check.outcome) == ("shop.view", "pytest-cdp", "pass")


def test_profile():
    profile = read_profile(FORMATS / "profile-1.toml", PROFILES)
    assert profile.operations["navigate"] and not profile.lacks("click")
