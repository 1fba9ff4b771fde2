"""Tests that keep writing snapshots, evidence and results, for a run that is to be killed."""

import os
from pathlib import Path

import pytest


@pytest.mark.parametrize("n", range(3))
async def test_snapshot(cdp_page, ax_snapshot, n):
    Path("begun").touch()
    await cdp_page.set_content(f"<p>{os.environ['SOAK_WORD']}</p>" * 300)
    assert await cdp_page.outline() == ax_snapshot


async def test_meant_to_fail(cdp_page):
    await cdp_page.observe("before")
    raise AssertionError


async def test_check(cdp_driver, cdp_site):
    await cdp_driver.navigate(cdp_site.url("/login"))
    assert cdp_site.record.requests("/login")
