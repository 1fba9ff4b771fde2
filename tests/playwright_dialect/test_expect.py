import re

import pytest

from pytest_cdp import sync
from pytest_cdp.playwright import async_api, sync_api
from pytest_cdp.playwright.async_api import Error, Expect, expect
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


async def test_patterns_and_space_are_javascripts(page):
    await page.set_content("<p>é1\n</p><b>a\ufeffb\u200b</b>")
    text = expect(page.locator("p"))
    for pattern in (r"^\W", r"\b1", r"^[^\w]", r"1\s$", r"[$é]\d"):
        await text.to_have_text(re.compile(pattern))
    await text.not_to_have_text(re.compile("1$"))
    await text.to_have_text(re.compile("1$", re.MULTILINE))
    await expect(page.locator("b")).to_have_text(" A  b", ignore_case=True)
    with pytest.raises(Error, match="must be a number"):
        await text.not_to_have_count("1")


async def test_an_assertion_runs_locator_handlers(page):
    await page.set_content(
        "<button onclick='this.remove(); i.readOnly = false'>OK</button><input id=i readonly>"
    )
    field, button = expect(page.locator("input")), page.locator("button")
    await field.not_to_be_editable()
    await page.add_locator_handler(button, lambda: None, times=1)
    with pytest.raises(AssertionError, match=r"Error: The locator handler .* to be hidden"):
        await field.to_be_visible(timeout=300)
    await page.add_locator_handler(button, lambda: button.click())
    await field.to_be_editable()


async def test_an_aria_snapshot_as_data(page):
    await page.set_content("Top<ul><li>One <a href=/x>more</a><li><h2>Two</h2><li>Three</ul>")
    items = [
        {"role": "listitem", "children": ["One", {"role": "link", "name": "more", "url": "/x"}]},
        {"role": "listitem", "children": [{"role": "heading", "name": "Two", "level": 2}]},
        {"role": "listitem", "text": "Three"},
    ]
    assert await page.aria_snapshot_json() == [
        {"role": "text", "text": "Top"},
        {"role": "list", "children": items},
    ]


@pytest.mark.parametrize("name", ["PageAssertions", "LocatorAssertions", "APIResponseAssertions"])
def test_each_of_playwrights_assertions_is_in_both_dialects(name):
    theirs = pytest.importorskip("playwright.async_api")
    wanted = {each for each in dir(getattr(theirs, name)) if each.startswith(("to_", "not_to_"))}
    assert any(each.startswith("not_") for each in wanted)
    for module in (async_api, sync_api, sync):
        assert wanted <= {each for cls in getattr(module, name).__mro__ for each in vars(cls)}


async def test_a_wait_that_runs_out_is_no_assertion_and_names_its_class(page):
    with pytest.raises(Error) as failure:
        await page.locator("p").aria_snapshot(timeout=1)
    assert failure.value.name == "TimeoutError"
