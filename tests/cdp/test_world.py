"""How our script gets into a document."""

import pytest

from pytest_cdp.cdp.connection import Connection
from pytest_cdp.dom import world


@pytest.fixture
def sendings(monkeypatch):
    """The methods of the calls that carried the script."""
    methods, write = [], Connection.write

    def noting(self, session_id, method, params):
        if world.source() in params.values():
            methods.append(method)
        return write(self, session_id, method, params)

    monkeypatch.setattr(Connection, "write", noting)
    return methods


async def test_a_tab_is_sent_the_script_once(cdp_browser, web, sendings):
    web.pages["/"] = "<h1>Outer</h1><iframe src=/inner></iframe>"
    web.pages["/inner"] = "<h1>Inner</h1>"
    page = await cdp_browser.new_page()
    for url in (web.url(), web.other(), web.url()):
        await page.goto(url)
        assert await page.get_by_role("heading").inner_text() == "Outer"
        assert await page.frame_locator("iframe").get_by_role("heading").inner_text() == "Inner"
    assert sendings == ["Page.addScriptToEvaluateOnNewDocument"]


async def test_a_page_may_use_our_names(cdp_page, web):
    named = "".join(f"<p id={name}>{name}</p>" for name in ("cdp", "cdpApi", "cdpInstall"))
    web.pages["/"] = f"{named}<iframe src={web.other('/inner')}></iframe>"
    web.pages["/inner"] = named
    await cdp_page.goto(web.url())
    for place in (cdp_page, cdp_page.frame_locator("iframe")):
        assert await place.locator("p").all_inner_texts() == ["cdp", "cdpApi", "cdpInstall"]
    assert await cdp_page.evaluate("cdp.localName") == "p"
