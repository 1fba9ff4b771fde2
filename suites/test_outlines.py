"""How our own page object sees the practice site. A change here is one in perception."""

import pytest

from pytest_cdp import AxSnapshot, Page, Site
from pytest_cdp.harness.site import data

PAGES = {"index": "/", "login": "/login", "quotes": "/quotes/", "books": "/books/"}


@pytest.mark.parametrize("name", PAGES)
async def test_page(cdp_page: Page, cdp_site: Site, ax_snapshot: AxSnapshot, name: str) -> None:
    await cdp_page.goto(cdp_site.url(PAGES[name]))
    assert await cdp_page.outline() == ax_snapshot


async def test_logging_in(cdp_page: Page, cdp_site: Site, ax_snapshot: AxSnapshot) -> None:
    await cdp_page.goto(cdp_site.url("/login"))
    form = await cdp_page.outline()
    await cdp_page.type_ref(form.find("textbox", "Username"), data.USERNAME)
    filled = await cdp_page.type_ref(form.find("textbox", "Password"), data.PASSWORD)
    assert filled == ax_snapshot(name="filled")
    assert await cdp_page.click_ref(form.find("button", "Login")) == ax_snapshot(name="secure")
