"""What Chromium itself needs for the login test: no element is found, checked or acted on."""

import os

import pytest

LOG_IN = "form => { form.name.value = 'ada'; form.password.value = 'correct horse'; form.submit() }"


@pytest.mark.parametrize("number", range(int(os.environ["BENCH_TESTS"])))
async def test_login(cdp_page, number):
    await cdp_page.goto("/login")
    await cdp_page.evaluate(f"({LOG_IN})(document.forms[0])")
    await cdp_page.wait_for_url("**/account")
