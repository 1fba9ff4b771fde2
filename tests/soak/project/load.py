"""Many ordinary tests. After each, its process notes what it holds."""

import gc
import json
import os
import threading
from pathlib import Path

import pytest
from playwright import sync_api
from shop import ERRANDS, PASSWORD

from pytest_cdp import Browser, Page, expect
from pytest_cdp.api.wrapper import state_of

ROUNDS = pytest.mark.parametrize("n", range(int(os.environ["SOAK_ROUNDS"])))

# By a marker, so that the dialect's browser, which lives through the run, leaves it to the others.
pytestmark = pytest.mark.cdp(port=int(os.environ["SOAK_PORT"]))


@pytest.fixture(scope="module")
def notes():
    with open(f"notes-{os.getpid()}", "a", buffering=1) as file:
        yield file


@pytest.fixture(autouse=True)
def note(notes, cdp_browser):
    gc.collect()
    objects = [each for each in gc.get_objects() if isinstance(each, Browser | Page)]
    shared = sum(isinstance(it, Browser) and state_of(it).targets.as_playwright for it in objects)
    held = {
        "port": cdp_browser.port,
        "descriptors": len(os.listdir("/dev/fd")),
        "threads": threading.active_count(),
        "objects": len(objects) - shared,
        "browsers of the dialect": shared,
        "megabytes": int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6,
    }
    print(json.dumps(held), file=notes)


@pytest.mark.parametrize("errand", ERRANDS)
@ROUNDS
async def test_errand(cdp_page, cdp_site, errand, n):
    await errand(cdp_page, cdp_site)


@ROUNDS
async def test_snapshot(cdp_page, cdp_site, n):
    await cdp_page.goto(cdp_site.url("/login"))
    await expect(cdp_page).to_contain_outline('textbox "Username"\nbutton "Login"')


@ROUNDS
def test_plain(cdp_page_sync, cdp_site, n):
    cdp_page_sync.goto(cdp_site.url("/login"))
    cdp_page_sync.get_by_label("Password").fill(PASSWORD)
    expect(cdp_page_sync.get_by_label("Password")).to_have_value(PASSWORD)


@ROUNDS
async def test_picture(cdp_page, n):
    await cdp_page.goto("/till.html")
    await expect(cdp_page.get_by_role("main")).to_have_screenshot()


@ROUNDS
def test_dialect(page, n):
    page.goto("/till.html")
    page.fill("input", "3")
    page.get_by_role("button", name="Pay").click()
    sync_api.expect(page.get_by_role("status")).to_have_text("Paid 3")
    assert page.query_selector("output").inner_text() == "Paid 3"


@ROUNDS
async def test_meant_to_fail(cdp_page, cdp_site, n):
    await cdp_page.goto(cdp_site.url("/login"))
    await cdp_page.get_by_role("button", name="Missing").click(timeout=0.1)
