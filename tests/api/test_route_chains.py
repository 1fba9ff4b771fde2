"""Routes that pass a request on or fetch it, and what requests and responses tell."""

import asyncio
import gzip

import pytest
from support.machine import SHORT

from pytest_cdp import CDPError, CommandError, WaitTimeout
from pytest_cdp.harness.site.server import Response, redirect

FETCH = "url => fetch(url).then(response => response.text())"


async def test_fallback_hands_its_changes_to_older_routes(show, web):
    page, seen = await show(""), []
    web.pages["/real"] = Response("done")

    async def older(route):
        seen.append((route.request.method, route.request.post_data, route.request.headers["x-a"]))
        await route.fallback(url=web.url("/real"))
        with pytest.raises(CDPError, match="decided already"):
            await route.abort()

    await page.context.route("**/moved", older)
    await page.route("**/asked", lambda route: route.abort())
    changes = {"url": web.url("/moved"), "method": "PUT", "headers": {"x-a": "1"}}
    await page.route("**/asked", lambda route: route.fallback(post_data={"n": 1}, **changes))
    assert await page.evaluate(FETCH, "/asked") == "done"
    got = web.requests[-1]
    assert seen == [("PUT", '{"n": 1}', "1")]
    assert (got.method, got.body, got.headers["x-a"]) == ("PUT", b'{"n": 1}', "1")


async def test_a_refused_change_is_forgotten(show, web):
    page = await show("")
    web.pages["/x"] = Response("done")

    async def handler(route):
        with pytest.raises(CommandError):
            await route.continue_(method="PUT", headers={"bad name": "1"}, post_data="lost")
        with pytest.raises(TypeError):
            await route.continue_(method=b"PUT", headers={"x-lost": "1"})
        await route.continue_()

    await page.route("**/x", handler)
    assert await page.evaluate(FETCH, "/x") == "done"
    request, got = page.requests()[-1], web.requests[-1]
    assert (request.method, request.post_data) == (got.method, got.body or None) == ("GET", None)
    assert not {"bad name", "x-lost"} & (request.headers.keys() | got.headers.keys())


async def test_a_fetched_answer_is_changed_and_handed_on(show, web):
    page = await show("<script>document.cookie = 'mine=1'</script>")
    headers = [("Content-Encoding", "gzip"), ("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")]
    web.pages["/x"] = Response(gzip.compress(b'{"n": 1}'), status=201, headers=headers)

    async def handler(route):
        response = await route.fetch()
        await page.clear_cookies()
        await route.fulfill(response=response, json=await response.json() | {"more": "é" * 99})

    await page.route("**/x", handler)
    got = await page.evaluate("fetch('/x').then(async r => [r.status, await r.json()])")
    assert got == [201, {"n": 1, "more": "é" * 99}]
    assert web.requests[-1].headers["cookie"] == "mine=1"
    assert await page.evaluate("document.cookie") == "a=1; b=2"


async def test_unroute_all_waits_for_handlers_or_drops_their_errors(show, web):
    page, held = await show(""), asyncio.Queue()
    web.pages["/x"] = Response("real")
    await page.route("**/x", held.put_nowait)
    fetching = asyncio.create_task(page.evaluate(FETCH, "/x"))
    route = await held.get()
    with pytest.raises(WaitTimeout, match="had not decided"):
        await page.unroute_all(behavior="wait", timeout=SHORT)
    await route.fulfill(body="late")
    assert await fetching == "late"

    async def failing(_route):
        await page.unroute_all(behavior="ignoreErrors")
        raise RuntimeError

    await page.route("**/x", failing)
    assert await page.evaluate(FETCH, "/x") == "real"
    with pytest.raises(ValueError, match="no behavior"):
        await page.unroute_all(behavior="soon")


async def test_what_an_exchange_tells(cdp_page, web):
    repeated = [("X-A", "1"), ("X-A", "2"), ("Set-Cookie", "b=1"), ("Set-Cookie", "c=2")]
    web.pages["/"] = redirect("/end", ("Set-Cookie", "a=1"))
    web.pages["/end"] = Response("12345", headers=repeated)
    response = await cdp_page.goto(web.url("/"))
    request = response.request
    assert request.redirected_from.redirected_to is request and request.is_navigation_request()
    assert request.frame is response.frame is cdp_page.main_frame
    assert await request.all_headers() == {
        k.lower(): v for k, v in web.requests[-1].headers.items()
    }
    assert await response.header_value("x-A") == "1, 2"
    assert await response.header_values("set-cookie") == ["b=1", "c=2"]
    assert {"name": "X-A", "value": "2"} in await response.headers_array()
    assert await response.server_addr() == {"ipAddress": "127.0.0.1", "port": web.port}
    assert await response.security_details() is None and not response.from_service_worker
    assert (await request.sizes())["responseBodySize"] == 5
    timing = request.timing
    assert 0 <= timing["requestStart"] <= timing["responseStart"] <= timing["responseEnd"] < 30
    assert timing["secureConnectionStart"] == -1

    web.pages["/never"] = web.slow(None)
    async with cdp_page.expect_request("**/never") as info:
        await cdp_page.evaluate("void fetch('/never')")
    with pytest.raises(WaitTimeout, match="not answered"):
        await (await info.value).wait_for_response(timeout=SHORT)
