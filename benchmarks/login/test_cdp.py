import os

import pytest

from pytest_cdp import expect


@pytest.mark.parametrize("number", range(int(os.environ["BENCH_TESTS"])))
async def test_login(cdp_page, number):
    await cdp_page.goto("/login")
    await cdp_page.get_by_label("Username").fill("ada")
    await cdp_page.get_by_label("Password").fill("correct horse")
    await cdp_page.get_by_role("button", name="Login").click()
    await expect(cdp_page.get_by_role("alert")).to_contain_text("Welcome")
