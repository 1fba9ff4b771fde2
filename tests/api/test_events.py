"""The events of pages, contexts and workers."""

import pytest

from pytest_cdp import CDPError, EvaluationError, TargetClosedError, WaitTimeout
from pytest_cdp.harness.site.server import Response

NOTE = {"name": "note.txt", "mimeType": "text/plain", "buffer": b"hello"}


def script(source):
    return Response(source, content_type="text/javascript")


async def test_a_context_hears_its_tabs(cdp_browser, web):
    web.pages["/"] = "<script>console.log('hi'); confirm('Sure?'); throw Error('oops')</script>"
    context, heard = await cdp_browser.new_context(), []
    events = ["page", "request", "console", "dialog", "weberror", "pageload", "pageclose", "close"]
    async with context.expect_page() as opened:
        context.once("page", lambda _: heard.append("page"))
        page = await context.new_page()
    assert await opened.value is page
    for event in events[1:]:
        context.on(event, lambda _, event=event: heard.append(event))
    await page.goto(web.url())
    await context.close()
    assert sorted(heard) == sorted(events) and heard[-2:] == ["pageclose", "close"]
    with pytest.raises(ValueError, match=r"'popup' is not an event. There are: close, "):
        context.on("popup", print)


async def test_a_wait_ends_with_its_event_its_time_or_its_tab(cdp_page):
    async def is_second(message):
        return message.text == "2"

    async with cdp_page.expect_event("console", is_second) as logged:
        await cdp_page.evaluate("[1, 2, 3].forEach(n => console.log(n))")
    assert (await logged.value).text == "2"
    with pytest.raises(WaitTimeout, match="no popup event"):
        await cdp_page.wait_for_event("popup", timeout=0.05)
    with pytest.raises(TargetClosedError, match="Enough"):
        async with cdp_page.expect_download():
            await cdp_page.close(reason="Enough.")


async def test_a_page_that_is_asked_to_close_can_object(show):
    page = await show("<button onclick='onbeforeunload = () => true'>Edit</button>")
    await page.get_by_role("button").click()
    async with page.expect_event("dialog") as asked:
        await page.close(run_before_unload=True)
    await (await asked.value).dismiss()
    assert await page.evaluate("1") == 1
    async with page.expect_event("close"):
        await page.close(run_before_unload=True)
    assert [each.accepted for each in page.dialogs] == [False, True]


async def test_messages_and_errors_are_kept_by_document(show):
    await show("<script>console.log('old', {}); throw Error('old')</script>")
    page = await show("<script>console.log('new')</script>")
    old, new = await page.console_messages(filter="all")
    assert await page.console_messages() == [new] and await page.page_errors() == []
    assert [each.message for each in await page.page_errors(filter="all")] == ["Error: old"]
    with pytest.raises(EvaluationError, match="nothing listened"):
        page.console_args(old)
    async with page.expect_console_message() as logged:
        await page.evaluate("console.log({ a: [1] }, document.body)")
    data, body = page.console_args(await logged.value)
    assert await data.json_value() == {"a": [1]} and body.as_element()
    await page.clear_console_messages()
    assert await page.console_messages(filter="all") == []


@pytest.mark.parametrize("where", ["url", "other"])
async def test_a_chooser_of_an_input_that_is_in_no_page(show, web, where):
    web.pages["/frame"] = """<button onclick="
        window.input = Object.assign(document.createElement('input'), { type: 'file' });
        input.multiple = true;
        input.onchange = () => log(input.files[0].name);
        input.click()">Attach</button>"""
    page = await show(f"<iframe src={getattr(web, where)('/frame')}></iframe>")
    async with page.expect_file_chooser() as asked:
        await page.frames[1].get_by_role("button").click()
    chooser = await asked.value
    assert chooser.page is page and chooser.is_multiple()
    await chooser.set_files(NOTE)
    assert await page.frames[1].evaluate("seen") == ["note.txt"]


async def test_a_worker_runs_scripts_until_its_page_leaves(show, web):
    web.pages["/worker.js"] = web.slow(0.1, script("self.answer = 42"))
    page = await show("")
    async with page.expect_worker() as started:
        await page.evaluate("void (window.kept = new Worker('/worker.js'))")
    worker = await started.value
    assert page.workers == [worker] and worker.url == web.url("/worker.js")
    assert await worker.evaluate("n => answer + n", 1) == 43
    scope = await worker.evaluate_handle("self")
    assert await scope.evaluate("scope => scope.answer") == 42
    async with worker.expect_event("close"):
        await page.reload()
    assert page.workers == []
    with pytest.raises(TargetClosedError):
        await worker.evaluate("1")


async def test_service_workers_are_the_contexts_or_blocked(cdp_browser, show, web):
    web.pages["/service.js"] = script("self.answer = 42")
    register = "navigator.serviceWorker.register('/service.js').then(Boolean)"
    page = await show("")
    async with page.context.expect_event("serviceworker") as started:
        assert await page.evaluate(register)
    assert page.context.service_workers == [worker := await started.value]
    assert await worker.evaluate("answer") == 42

    blocked = await (await cdp_browser.new_context(service_workers="block")).new_page()
    await blocked.goto(web.url())
    assert not await blocked.evaluate(register)
    assert "blocked" in (await blocked.console_messages())[0].text


async def test_downloads_can_be_deleted_or_refused(cdp_browser, show, web):
    async def download(page):
        async with page.expect_download() as started:
            await page.get_by_role("link").click()
        return await started.value

    kept = await download(page := await show("<a download=a.txt href='data:,text'>Get</a>"))
    path = await kept.path()
    await kept.delete()
    assert kept.page is page and not path.exists()

    page = await (await cdp_browser.new_context(accept_downloads=False)).new_page()
    await page.goto(web.url())
    with pytest.raises(CDPError, match="accept_downloads=True"):
        await (await download(page)).path()
