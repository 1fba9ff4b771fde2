"""Pages that change under our hands. Whatever the timing, a call works or raises one of ours."""

import asyncio

from pytest_cdp import NotActionableError


async def test_looking_at_a_page_that_keeps_navigating(cdp_page, web):
    def hop(request):
        number = int(request.query.get("n", 0))
        onward = (web.other if number % 2 else web.url)(f"/?n={number + 1}")
        leave = f"<script>setTimeout(() => location = '{onward}', {number * 7})</script>"
        frame = f"<iframe src='{web.other('/frame')}'></iframe>"
        return f"<title>Hop</title><button>Go</button>{frame}{leave if number < 15 else '<h1>End'}"

    web.pages |= {"/": hop, "/frame": "<a href=/>In</a>"}
    await cdp_page.goto(web.url(), wait_until="commit")
    while "End" not in await cdp_page.outline():
        assert await cdp_page.title() in ("", "Hop")
        assert await cdp_page.get_by_role("button").count() <= 1
        assert await cdp_page.frame_locator("iframe").get_by_role("link").count() <= 1
        await cdp_page.screenshot()


async def test_a_screenshot_of_a_page_that_is_left_before_it_is_drawn(cdp_page, web):
    # Nothing is drawn until the style sheet has come, and Chromium then never answers.
    leave = f"<script>setTimeout(() => location = '{web.other('/next')}', 300)</script>"
    web.pages |= {
        "/": f"{leave}<link rel=stylesheet href=/never><h1>First</h1>",
        "/never": web.slow(None),
        "/next": "<h1>Next</h1>",
    }
    await cdp_page.goto(web.url(), wait_until="commit")
    picture = await cdp_page.screenshot()
    assert cdp_page.url == web.other("/next")
    assert picture.startswith(b"\x89PNG")


async def test_clicks_on_a_button_that_keeps_being_replaced_are_all_counted(show):
    page = await show("""<p id=p></p><script>
        setInterval(() => p.innerHTML = '<button onclick="log(1)">Go</button>', 130)</script>""")
    reported = 0
    for _ in range(25):
        try:
            await page.locator("button").click()
            reported += 1
        except NotActionableError:
            pass
    assert len(await page.evaluate("seen")) == reported > 15


async def test_calls_in_several_tabs_at_once(cdp_browser, web):
    web.pages["/"] = "<input><button onclick='log(previousSibling.value)'>Go</button>"

    async def visit(text):
        page = await cdp_browser.new_page()
        await page.goto(web.url())
        await page.locator("input").type(text)
        await page.get_by_role("button").click()
        return await page.evaluate("seen")

    assert await asyncio.gather(*map(visit, "abc")) == [["a"], ["b"], ["c"]]
