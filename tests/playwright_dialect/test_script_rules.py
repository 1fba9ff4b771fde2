"""Where scripts, navigations and plain handlers follow Playwright's rules and not ours."""

import threading
from urllib.parse import urlparse

import pytest

from pytest_cdp.api.wrapper import state_of
from pytest_cdp.harness.site.server import Response
from pytest_cdp.playwright import sync_api
from pytest_cdp.playwright.async_api import Error, JSHandle, TimeoutError
from pytest_cdp.playwright.translation import translated
from pytest_cdp.sync.facade import plain, unwrapped


async def test_values_statements_and_handles(page):
    values = await page.evaluate("[new Map([[1, 2]]), document.body, new URL('http://a.test/b')]")
    assert values == [{}, "ref: <Node>", urlparse("http://a.test/b")]
    error = await page.evaluate("new TypeError('bad')")
    assert isinstance(error, Error) and (error.name, error.message) == ("TypeError", "bad")
    for _ in range(2):
        await page.evaluate("const step = 1; async function next(n) { return n + step }")
    assert await page.evaluate("next(1)") == 2
    await page.evaluate("void (Map = null)")
    found = await page.wait_for_function("n => ({n})", arg=3)
    assert isinstance(found, JSHandle) and await found.json_value() == {"n": 3}
    await page.expose_binding("same", lambda _, handle: [handle], handle=True)
    assert await page.evaluate("same(window).then(([back]) => back === window)")
    with pytest.raises(Error, match=r'^Function "same" has been already registered$'):
        await page.expose_function("same", print)
    with pytest.raises(Error, match=r"^Page\.wait_for_function: Unknown polling option: often"):
        await page.wait_for_function("1", polling="often")


async def test_navigations_that_go_nowhere(page, web):
    assert await page.go_back() is None
    web.pages["/"] = Response("", status=204)
    with pytest.raises(Error, match=f"net::ERR_ABORTED at {web.url()}"):
        await page.goto(web.url())


async def test_a_timeout_does_not_stop_the_navigation(page, web):
    may_answer = threading.Event()
    web.pages["/"] = lambda _: may_answer.wait(30) and "<title>Late</title>"
    with pytest.raises(TimeoutError, match="Timeout 200ms exceeded"):
        await page.goto(web.url(), timeout=200)
    may_answer.set()
    await page.wait_for_url(web.url(), timeout=10_000)
    assert await page.title() == "Late"


def test_plain_handlers_take_turns(cdp_browser_sync):
    ours, bridge = unwrapped(cdp_browser_sync)
    state_of(ours).targets.as_playwright = True
    page, heard = plain(translated(ours), bridge).new_context().new_page(), []
    assert isinstance(page, sync_api.Page)

    def hear(text):
        # The first is the slowest, so only taking turns keeps the order.
        threading.Event().wait(0.05 if text == "a" else 0)
        heard.append(text)

    page.expose_function("tell", hear)
    page.on("console", lambda message: hear(message.text))
    page.evaluate("() => { tell('a'); tell('b'); tell('c') }")
    assert heard == ["a", "b", "c"]

    # A listener that waits in a call lets the next one run, which here is what it waits for.
    def wait_or_answer(message):
        if message.text == "wait":
            heard.append(page.evaluate("answered"))
        else:
            page.evaluate("answer('answered')")

    page.on("console", wait_or_answer)
    page.evaluate("""() => {
        window.answered = new Promise(resolve => { window.answer = resolve })
        console.log('wait')
        console.log('answer')
    }""")
    assert heard[3:] == ["wait", "answer", "answered"]


@pytest.mark.parametrize("as_playwright", [False, True])
def test_a_plain_locator_handler_may_call_the_page(cdp_browser_sync, as_playwright):
    ours, bridge = unwrapped(cdp_browser_sync)
    state_of(ours).targets.as_playwright = as_playwright
    page = plain(translated(ours) if as_playwright else ours, bridge).new_context().new_page()
    page.set_content("<button onclick='this.remove()'>Close</button><input>")
    page.add_locator_handler(page.get_by_role("button"), lambda button: button.click())
    page.locator("input").click()
    assert page.get_by_role("button").count() == 0
