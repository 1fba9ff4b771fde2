import re

import pytest

from pytest_cdp.playwright.async_api import Expect, expect
from pytest_cdp.playwright.soft import soft_scope


async def test_texts_and_urls_are_read_as_playwright_does(page, web):
    html = "<p style='text-transform: uppercase'>one\n two<b hidden>!</b><style>a {}</style></p>"
    web.pages["/"] = html
    await page.goto(web.url())
    text = expect(page.locator("p"))
    await text.to_have_text("one two!")
    await text.to_have_text("ONE TWO", use_inner_text=True)
    await text.not_to_have_text(re.compile("one two"))
    await text.not_to_contain_text(re.compile("ONE", re.IGNORECASE), ignore_case=False)
    await expect(page).to_have_url(page.url)
    await expect(page).not_to_have_url("**")


async def test_every_failure_is_an_assertion_error_in_playwrights_words(page):
    await page.set_content("<h1>A</h1><p>x</p><p>y</p><input type=password value=hunter22>")
    quick = Expect()
    quick.set_options(timeout=1)
    for failing, pattern in [
        (
            quick(page.locator("h1")).not_to_have_text("A"),
            r"^Locator expected not to have text 'A'\nActual value: A\n.*"
            r'Expect "not_to_have_text" with timeout 1ms.*Aria snapshot:\n- heading "A"',
        ),
        (quick(page, "Mine").to_have_title("B"), r"^Mine\nExpected value: 'B'\nActual value: \n"),
        (quick(page.locator("i")).to_be_visible(), r"Error: element\(s\) not found"),
        (quick(page.locator("p")).to_be_visible(), "Error: strict mode violation"),
        (quick(page.locator("h1")).not_to_be_checked(), "Error: Not a checkbox"),
        (quick(page.locator("input")).to_have_value("hunter2"), "^Locator expected to have Value"),
    ]:
        with pytest.raises(AssertionError, match=f"(?s){pattern}") as failure:
            await failing
        assert "hunter2" not in str(failure.value)


async def test_soft_failures_are_kept_for_the_end(page):
    with soft_scope() as errors:
        await expect.soft(page).to_have_title("Other", timeout=1)
        await expect.soft(page).to_have_title("")
        await expect.soft(page).not_to_have_title("", timeout=1)
    assert [str(each).split("\n")[0] for each in errors] == [
        "Page title expected to be 'Other'",
        "Page title expected not to be ''",
    ]
    with pytest.raises(RuntimeError, match="only in the body of a test"):
        await expect.soft(page).to_have_title("Other", timeout=1)


async def test_the_clock_counts_milliseconds_and_a_picture_takes_locators(page):
    await page.clock.install(time=0)
    await page.clock.pause_at(5)
    await page.clock.run_for(250)
    assert await page.evaluate("Date.now()") == 5250
    await page.set_content("<p style='width: 10.2px; height: 10px'></p>")
    plain, masked = [
        await page.locator("p").screenshot(mask=m) for m in (None, [page.locator("p")])
    ]
    assert plain != masked
    assert int.from_bytes(plain[16:20]) == 11
