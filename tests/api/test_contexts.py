"""What a context or one of its tabs can be set to, and what it stores."""

import re

import pytest

from pytest_cdp import SettingError
from pytest_cdp.harness.site.server import Response

MATCHING = "queries => queries.filter(query => matchMedia(query).matches)"


@pytest.mark.cdp(java_script_enabled=False)
async def test_a_page_without_scripts_can_still_be_used(show):
    page = await show("<title>still</title><script>document.title = 'ran'</script><input>")
    await page.get_by_role("textbox").fill("typed")
    assert await page.title() == "still"
    assert await page.get_by_role("textbox").input_value() == "typed"


async def test_a_policy_can_be_bypassed(cdp_browser, web):
    policy = [("Content-Security-Policy", "script-src 'none'")]
    web.pages["/"] = Response("<script>document.title = 'ran'</script>", headers=policy)
    for bypass, title in (False, ""), (True, "ran"):
        page = await (await cdp_browser.new_context(bypass_csp=bypass)).new_page()
        await page.goto(web.url())
        assert await page.title() == title


@pytest.mark.cdp(reduced_motion="reduce", screen="2000x1000")
async def test_media_change_for_one_tab_and_add_up(cdp_page):
    queries = ["print", "(prefers-color-scheme: dark)", "(prefers-reduced-motion)"]
    await cdp_page.emulate_media(media="print")
    await cdp_page.emulate_media(color_scheme="dark")
    assert await cdp_page.evaluate(MATCHING, queries) == queries
    other = await cdp_page.context.new_page()
    assert await other.evaluate(MATCHING, queries) == queries[2:]
    assert await other.evaluate("[screen.width, innerWidth]") == [2000, 1366]
    with pytest.raises(SettingError, match="contrast"):
        await cdp_page.emulate_media(contrast="loud")


async def test_web_storage_and_a_state_that_replaces_it(cdp_browser, show, web):
    page = await show("")
    await page.local_storage.set_item("key", "here")
    await page.session_storage.set_item("tab", "only")
    assert await page.session_storage.items() == [{"name": "tab", "value": "only"}]
    await page.goto(web.other())
    await page.evaluate("document.cookie = 'a=1'")
    state = await page.context.storage_state()
    items = [{"name": "key", "value": "here"}]
    assert state["origins"] == [{"origin": web.url(""), "localStorage": items}]

    other = await (await cdp_browser.new_context()).new_page()
    await other.goto(web.url())
    await other.evaluate("localStorage.old = 1; document.cookie = 'old=1'")
    await other.context.set_storage_state(state)
    await other.reload()
    assert await other.local_storage.items() == items
    assert [each["name"] for each in await other.cookies()] == ["a"]


async def test_a_pdf_has_the_paper_that_was_asked_for(show, tmp_path):
    page = await show("<h1>Bill</h1>")
    printed = await page.pdf(path=tmp_path / "bill.pdf", width="2in", height=384)
    assert (tmp_path / "bill.pdf").read_bytes() == printed
    assert re.search(rb"/MediaBox \[0 0 144 288\]", printed)
    with pytest.raises(ValueError, match="Unknown paper format: B9"):
        await page.pdf(format="B9")
