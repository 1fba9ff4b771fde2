"""Where Playwright's pages, contexts and events differ from our own."""

import asyncio

import pytest

from pytest_cdp.playwright.errors import Error, TargetClosedError, TimeoutError

STATES = """names => Promise.all(
    names.map(name => navigator.permissions.query({ name }).then(status => status.state)))"""


@pytest.fixture
async def page(page, web):
    web.pages["/"] = "<a download=a.txt href='data:,text'>Get</a><input type=file>"
    await page.goto(web.url())
    return page


async def test_a_dialog_waits_for_an_answer_after_its_listener(page):
    opened = asyncio.get_running_loop().create_future()
    page.context.once("dialog", opened.set_result)
    answer = asyncio.create_task(page.evaluate("prompt('Name?', 'default')"))
    dialog = await opened
    assert dialog.page is page
    await dialog.accept()
    assert await answer == ""
    with pytest.raises(Error, match="already handled"):
        await dialog.dismiss()


async def test_a_popup_is_told_of_once_it_has_its_url(page, web):
    web.pages["/slow"], urls = web.slow(0.1), []
    page.context.on("page", lambda new: urls.append(new.url))
    async with page.expect_popup() as popup:
        await page.evaluate("void open('/slow')")
    assert urls == [web.url("/slow")] and await (await popup.value).opener() is page
    async with page.context.expect_event("dialog") as asked:
        opening = asyncio.create_task(page.evaluate("void open('javascript:alert()')"))
    dialog = await asked.value
    assert dialog.page is None
    await dialog.dismiss()
    await opening


async def test_a_wait_for_a_popup_gives_it_a_moment_to_parse(page, web, monkeypatch):
    monkeypatch.setattr("pytest_cdp.api.listening._SECONDS_TO_PARSE", 10)  # For a busy machine.
    web.pages["/late.js"] = web.slow(0.1)
    web.pages["/popup"] = "<script src=late.js></script><script>log('parsed')</script>"
    async with page.expect_popup() as popup:
        await page.evaluate("void open('/popup')")
    assert await (await popup.value).evaluate("seen") == ["parsed"]


async def test_messages_errors_and_choosers_have_playwrights_shapes(page):
    async with page.expect_console_message() as logged, page.expect_event("pageerror") as thrown:
        await page.evaluate(
            "console.log('a', { b: 1 }); setTimeout(() => { throw TypeError('c') })"
        )
    message, error = await logged.value, await thrown.value
    assert [await each.json_value() for each in message.args] == ["a", {"b": 1}]
    assert str(message.args[1]) == "{b: 1}"
    assert (message.text, message.page) == ("a {b: 1}", page)
    assert isinstance(error, Error) and (error.name, error.message) == ("TypeError", "c")
    async with page.expect_file_chooser() as asked:
        await page.click("input")
    await (await asked.value).set_files(__file__)
    assert (await page.input_value("input")).endswith("test_page_rules.py")


async def test_the_texts_and_stacks_of_errors(page, browser):
    page.context.set_default_timeout(20)
    with pytest.raises(TimeoutError, match=r'^Timeout 20ms exceeded .* event "popup"') as late:
        await page.wait_for_event("popup")
    assert __file__ in late.value.stack
    with pytest.raises(Error, match=r"^Browser.new_context: proxy.server: expected string"):
        await browser.new_context(proxy={"server": 1})


async def test_a_grant_denies_everything_else(page):
    names = ["geolocation", "camera", "clipboard-write"]
    await page.context.grant_permissions(["geolocation"])
    await page.context.grant_permissions(["camera"])
    assert await page.evaluate(STATES, names) == ["granted", "granted", "denied"]
    await page.context.clear_permissions()
    assert await page.evaluate(STATES, names) == ["prompt"] * 3


async def test_a_phone_has_client_hints_and_a_screen_that_follows_it(browser, web):
    web.pages["/"] = ""
    screen = {"width": 400, "height": 900}
    page = await browser.new_page(user_agent="Linux; Android 14", is_mobile=True, screen=screen)
    await page.goto(web.url())
    await page.set_viewport_size({"width": 300, "height": 500})
    seen = "[navigator.userAgentData.platform, navigator.userAgentData.mobile, screen.width]"
    assert await page.evaluate(seen) == ["Android", True, 300]
    await page.close()
    assert page.context.is_closed()


async def test_cookies_go_by_the_folder_and_a_dropped_one_is_noted(context, cdp_browser, web):
    cookie = {"name": "a", "value": "1", "url": web.url("/app/page")}
    await context.add_cookies([cookie, cookie | {"name": "insecure", "sameSite": "None"}])
    assert [(each["name"], each["path"]) for each in await context.cookies()] == [("a", "/app")]
    assert any("'insecure'" in notice for notice in cdp_browser.notices)


async def test_what_a_closed_context_leaves(page):
    async with page.expect_download() as started:
        await page.click("a")
    path = await (await started.value).path()
    assert path.read_text() == "text"
    await page.context.close(reason="Enough.")
    assert not path.exists()
    for call in page.title, page.context.cookies:
        with pytest.raises(TargetClosedError, match="Enough"):
            await call()
    await page.close()
