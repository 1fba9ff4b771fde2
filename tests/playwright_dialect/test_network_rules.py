"""Where Playwright's routes, requests and recordings differ from our own."""

import asyncio
import json

import pytest

from pytest_cdp.harness.site.server import Response, redirect
from pytest_cdp.playwright.async_api import async_playwright, expect
from pytest_cdp.playwright.errors import Error, TimeoutError
from pytest_cdp.playwright.request_context import FormData

FETCH = "url => fetch(url).then(response => response.text())"


async def test_a_route_sees_a_redirect_chain_once(page, web):
    web.pages |= {"/1": redirect("/2"), "/2": redirect("/3"), "/3": ""}
    await page.context.add_cookies([{"name": "a", "value": "1", "url": web.url()}])
    seen = []

    async def handler(route, request):
        seen.append(request)
        with pytest.raises(Error, match="same protocol"):
            await route.continue_(url="file:///")
        await route.continue_(headers={"x-a": "1", "Cookie": "b=2", "Host": "elsewhere"})

    async with await page.route("**/*", handler):
        last = (await page.goto(web.url("/1"))).request
    await page.reload()
    assert seen == [last.redirected_from.redirected_from]
    sent = [(each.headers.get("x-a"), each.headers["cookie"]) for each in web.requests]
    assert sent == [("1", "a=1")] * 3 + [(None, "a=1")]
    with pytest.raises(Error, match="unavailable for redirect"):
        await (await seen[0].response()).text()
    assert last.timing["startTime"] > 1e12


async def test_answers_have_only_the_type_that_is_known(page, web):
    await page.route("**/text", lambda route: route.fulfill(body="plain"))
    await page.route("**/json", lambda route: route.fulfill(json=[1]))
    headers = [(await page.goto(web.url(path))).headers for path in ("/text", "/json")]
    assert [each.get("content-type") for each in headers] == [None, "application/json"]
    with pytest.raises(Error, match="never closed"):
        await page.route("**/{a", lambda route: route.abort())


async def test_a_held_request_is_answered_later_or_freed_with_the_last_route(page, web):
    web.pages |= {"/": "", "/x": Response("real")}
    await page.goto(web.url("/"))
    held = asyncio.Queue()
    await page.route("**/x", held.put_nowait)
    first = asyncio.create_task(page.evaluate(FETCH, "/x"))
    await (await held.get()).fulfill(body="late")
    second = asyncio.create_task(page.evaluate(FETCH, "/x"))
    await held.get()
    await page.unroute("**/x")
    assert [await first, await second] == ["late", "real"]


async def test_a_service_worker_answers_before_a_route(page, web):
    script = """onactivate = event => event.waitUntil(clients.claim());
        onfetch = event => event.respondWith(
            event.request.url.endsWith("/x") ? new Response("worker") : fetch(event.request));"""
    web.pages |= {"/": "", "/sw.js": Response(script, content_type="text/javascript")}
    await page.goto(web.url("/"))
    await page.evaluate("""() => new Promise(done => {
        navigator.serviceWorker.oncontrollerchange = () => done();
        navigator.serviceWorker.register("/sw.js");
    })""")
    await page.route("**/x", lambda route: route.fulfill(body="route"))
    async with page.expect_response("**/x") as info:
        assert await page.evaluate(FETCH, "/x") == "worker"
    assert (await info.value).from_service_worker

    await page.context.route("**/y", lambda route: route.fulfill(body="context"))
    async with page.context.expect_event("request", lambda request: request.service_worker) as info:
        assert await page.evaluate(FETCH, "/y") == "context"
    assert [(await info.value).service_worker] == page.context.service_workers


async def test_requests_from_python_take_milliseconds_and_form_data(page, web):
    web.pages["/never"] = web.slow(None)
    await page.request.post(web.url("/"), form=FormData().append("a", 1).append("a", 2))
    assert web.requests[-1].body == b"a=1&a=2" and page.request is page.context.request
    page.context.set_default_timeout(50)
    with pytest.raises(TimeoutError, match=r"^APIRequestContext.get: Timeout 50ms exceeded"):
        await page.request.get(web.url("/never"))


async def test_a_recording_keeps_cookies(browser, web, tmp_path):
    web.pages["/"] = Response("", headers=[("Set-Cookie", "session=abcdef123456")])
    context = await browser.new_context(record_har_path=tmp_path / "a.har")
    await (await context.new_page()).goto(web.url("/"))
    await context.close()
    log = json.loads((tmp_path / "a.har").read_text())["log"]
    (entry,), (tab,) = log["entries"], log["pages"]
    assert entry["response"]["cookies"] == [{"name": "session", "value": "abcdef123456"}]
    assert {"name": "Set-Cookie", "value": "session=abcdef123456"} in entry["response"]["headers"]
    assert (entry["pageref"], entry["serverIPAddress"]) == (tab["id"], "127.0.0.1")
    assert 0 < tab["pageTimings"]["onContentLoad"] <= tab["pageTimings"]["onLoad"]


async def test_tracing_records_a_har_for_a_while(page, web, tmp_path):
    web.pages |= {"/a": "", "/b": ""}
    tracing = page.context.tracing
    async with await tracing.start_har(tmp_path / "a.har", url_filter="**/a"):
        with pytest.raises(Error, match="started already"):
            await tracing.start_har(tmp_path / "b.har")
        await page.goto(web.url("/a"))
        await page.goto(web.url("/b"))
    (entry,) = json.loads((tmp_path / "a.har").read_text())["log"]["entries"]
    assert entry["request"]["url"] == web.url("/a")
    with pytest.raises(Error, match="No HAR recording"):
        await tracing.stop_har()


@pytest.mark.asyncio
async def test_playwright_sends_requests_until_it_stops(web):
    async with async_playwright() as playwright:
        request = await playwright.request.new_context(base_url=web.url())
        missing = await request.get("/missing")
        await expect(missing).not_to_be_ok()
        with pytest.raises(AssertionError, match="← 404 Not Found"):
            await expect(missing).to_be_ok()
    with pytest.raises(Error, match="disposed"):
        await request.get("/missing")


async def test_what_a_handler_raises_fails_the_next_call(page, web):
    web.pages["/"] = ""

    async def handler(route):
        await route.continue_()
        raise LookupError("late")

    await page.route("**/*", handler, times=1)
    assert (await page.goto(web.url("/"))).ok
    with pytest.raises(LookupError, match="late"):
        await page.title()


async def test_neither_a_preflight_nor_leaving_the_page_is_an_event(page, web):
    web.pages |= {"/": "", "/never": web.slow(None)}
    await page.goto(web.url("/"))
    methods, failed = [], []
    page.on("request", lambda request: methods.append(request.method))
    await page.evaluate("url => fetch(url, {method: 'PUT'}).catch(() => {})", web.other("/"))
    assert web.requests[-1].method == "OPTIONS" and methods == ["PUT"]
    assert [each.method for each in await page.requests()] == ["GET", "PUT"]

    page.on("requestfailed", lambda request: failed.append(request.url))
    async with page.expect_request("**/never"):
        await page.evaluate("void fetch('/never')")
    await page.reload()
    assert web.url("/never") not in failed


async def test_a_body_that_was_read_or_made_outlives_its_page(page, web):
    web.pages["/"] = Response("real")
    await page.route("**/made", lambda route: route.fulfill(body="made"))
    made = await page.goto(web.url("/made"))
    real = await page.goto(web.url("/"))
    await real.body()
    await page.goto(web.other("/"))
    assert [await made.text(), await real.text()] == ["made", "real"]


async def test_python_still_reaches_the_server_of_an_offline_page(page, web):
    await page.context.set_offline(True)
    response = await page.request.post(web.url("/?old"), params="a&b=1", form={"on": True})
    assert (response.url, web.requests[-1].body) == (web.url("/?a&b=1"), b"on=True")
