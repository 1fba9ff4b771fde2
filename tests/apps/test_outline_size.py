"""Our outline beside Playwright's aria_snapshot(mode="ai"), on the same binary and pages."""

import pytest
from playwright.async_api import async_playwright
from support.machine import SHELL

pytestmark = pytest.mark.slow

ROW = "<tr><td>Order {0}</td><td><a href=/orders/{0}>Item {0}</a></td><td><button>Refund</button></td></tr>"
TABLE = "<table><tr><th>Order</th><th>Item</th><th>Action</th></tr>{}</table>".format(
    "".join(map(ROW.format, range(100)))
)


@pytest.mark.parametrize(
    ("path", "most"),
    [("table", 0.45), ("/", 0.6), ("/login", 0.6), ("/quotes/", 0.6), ("/books/", 0.6)],
)
async def test_size(cdp_page, cdp_site, web, path, most):
    web.pages["/"] = TABLE
    url = web.url() if path == "table" else cdp_site.url(path)
    await cdp_page.goto(url)
    ours = len(str(await cdp_page.outline(max_chars=0)))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=SHELL)
        page = await browser.new_page()
        await page.goto(url)
        theirs = len(await page.aria_snapshot(mode="ai"))
        await browser.close()
    print(f"\n{path}: {ours} / {theirs} = {ours / theirs:.2f}")
    assert ours / theirs <= most
