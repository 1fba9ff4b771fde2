"""Routes and the log, held against what the server got."""

import asyncio
import gzip
import json
from contextlib import suppress

import pytest
from support.machine import SHORT

from pytest_cdp import TooLargeError, WaitTimeout, expect
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.harness.site.server import Response, redirect


async def test_a_handler_may_change_routes_and_settings_while_it_holds_a_page(cdp_page, web):
    async def handler(route):
        await cdp_page.unroute("**/first")
        await cdp_page.context.set_extra_http_headers({"X-Late": "1"})
        await cdp_page.route("**/second", once)
        await route.fulfill(body="<title>First</title>")

    async def once(route):
        await cdp_page.unroute("**/second")
        await route.fulfill(status=419, body="<title>Second</title>")

    web.pages["/second"] = "<title>Real</title>"
    await cdp_page.route("**/first", handler)
    titles = []
    for path in ("/first", "/second", "/second"):
        status = (await cdp_page.goto(web.url(path), timeout=5)).status
        titles.append((status, await cdp_page.title()))
    assert titles == [(200, "First"), (419, "Second"), (200, "Real")]
    assert web.requests[-1].headers["x-late"] == "1"


async def test_a_routes_request_is_the_logs_and_says_what_was_sent(show, web):
    page, routed = await show(""), []
    web.pages["/real"] = Response("done")

    async def change(route):
        routed.append((route.request, route.request.resource_type))
        with pytest.raises(ValueError, match="cannot change a request's scheme"):
            await route.continue_(url="file:///")
        headers = route.request.headers | {"x-gone": None, "X-New": "1"}
        await route.continue_(url=web.url("/real"), method="PUT", headers=headers, post_data="new")

    await page.route("**/asked", change)
    async with page.expect_response("**/real") as info:
        await page.evaluate(
            "fetch('/asked', {method: 'POST', body: 'old', headers: {'x-gone': 1}})"
        )
    ((request, kind),), got = routed, web.requests[-1]
    assert (
        kind == "fetch" and request is page.requests()[-1] and request.response is await info.value
    )
    assert (request.url, request.method, request.post_data) == (web.url("/real"), "PUT", "new")
    assert (got.method, got.body, got.headers["x-new"]) == ("PUT", b"new", request.headers["x-new"])
    assert "x-gone" not in got.headers and "x-gone" not in request.headers


@pytest.mark.parametrize(("given", "sent"), [(None, "a=1"), ("", ""), ("b=2", "b=2")])
async def test_chromium_puts_a_missing_cookie_back_and_the_request_says_so(show, web, given, sent):
    page = await show("<script>document.cookie = 'a=1'</script>")
    await page.route("**/x", lambda route: route.continue_(headers={"cookie": given}))
    await page.evaluate("fetch('/x').then(response => response.text())")
    await page.cookies()  # This answer comes after the events of the browser's own process.
    assert web.requests[-1].headers.get("cookie", "") == sent
    assert page.requests()[-1].headers.get("cookie", "") == sent


async def test_changed_headers_follow_redirects_but_credentials_stay_home(cdp_page, web):
    web.pages |= {"/1": redirect("/2"), "/2": redirect(web.other("/3")), "/3": ""}
    added = {"x-mine": "1", "authorization": "Bearer t"}
    await cdp_page.route(
        "**/1", lambda route: route.continue_(headers=route.request.headers | added)
    )
    await cdp_page.goto(web.url("/1"))
    sent = [
        (each.headers.get("x-mine"), each.headers.get("authorization")) for each in web.requests
    ]
    assert sent == [("1", "Bearer t"), ("1", "Bearer t"), ("1", None)]


@pytest.mark.parametrize("routed", [False, True], ids=["all on the wire", "one hop made up"])
async def test_each_hop_has_its_own_headers(show, web, routed):
    page = await show("")
    web.pages |= {f"/{n}": redirect(f"/{n + 1}", ("Set-Cookie", f"c{n}=1")) for n in range(3)}
    expected = [
        (None, "c0=1"),
        ("c0=1", "c1=1"),
        ("c0=1; c1=1", "c2=1"),
        ("c0=1; c1=1; c2=1", None),
    ]
    if routed:
        await page.route(
            "**/1", lambda route: route.fulfill(status=302, headers={"location": "/2"})
        )
        expected = [(None, "c0=1"), ("c0=1", None), ("c0=1", "c2=1"), ("c0=1; c2=1", None)]
    for _ in range(10):
        await page.clear_cookies()
        await page.evaluate("fetch('/0').then(response => response.text())")
        await page.cookies()  # This answer comes after the events of the browser's own process.
        hops = page.requests(resource_type="fetch")[-4:]
        assert [
            (r.headers.get("cookie"), r.response.headers.get("set-cookie")) for r in hops
        ] == expected


async def test_bodies_and_their_sizes(show, web, tmp_path):
    page, packed = await show(""), gzip.compress(b"y" * 12_000_000)
    web.pages["/"] = Response(
        packed, headers=[("Content-Encoding", "gzip")], content_type="text/plain"
    )
    post = (
        "body => fetch('/', {method: 'POST', body: eval(body)}).then(r => r.text()).then(() => 0)"
    )
    for body in ("'x'.repeat(2e6)", "new URLSearchParams('a=é&b=')", "new Blob(['blob'])"):
        await page.evaluate(post, body)
    large, form, blob = page.requests(method="POST")
    assert large.post_data == "x" * 2_000_000 and form.post_data_json == {"a": "é", "b": ""}
    assert len(await large.response.body()) == 12_000_000

    async def blob_as_told():
        with suppress(TooLargeError):
            return blob.post_data
        raise NotYet("the Blob is untold")

    assert await retry(blob_as_told, 10) == "blob"
    har = json.loads((await page.save_har(tmp_path / "a.har", content=False)).read_text())
    posted = har["log"]["entries"][1:]
    assert [each["request"]["bodySize"] for each in posted] == [2_000_000, 11, 4]
    sizes = {(each["response"]["bodySize"], each["response"]["content"]["size"]) for each in posted}
    assert sizes == {(len(packed), 12_000_000)}


async def test_a_body_that_chromium_does_not_tell_is_not_called_absent(show, tmp_path):
    page = await show("<input type=file id=f>")
    (tmp_path / "a.txt").write_text("12345")
    await page.locator("input").set_input_files(tmp_path / "a.txt")
    await page.evaluate("fetch('/', {method: 'POST', body: f.files[0]}).then(r => r.text())")
    with pytest.raises(TooLargeError, match="had a body"):
        _ = page.requests(method="POST")[0].post_data
    har = json.loads((await page.save_har(tmp_path / "a.har")).read_text())
    assert har["log"]["entries"][-1]["request"]["bodySize"] == 5


async def test_async_predicates_are_awaited(show, web):
    page = await show("")

    async def is_second(given):
        await asyncio.sleep(0)
        return getattr(given, "url", given).endswith("/second")

    await page.route(is_second, lambda route: route.fulfill(status=201))
    async with page.expect_response(is_second) as info:
        await page.evaluate("fetch('/first').then(() => fetch('/second'))")
    assert (
        [each.status for each in page.requests()[1:]]
        == [404, (await info.value).status]
        == [404, 201]
    )
    with pytest.raises(WaitTimeout):
        await page.wait_for_url(is_second, timeout=SHORT)
    await expect(page).not_to_have_url(is_second)
    await asyncio.gather(page.wait_for_url(is_second), page.goto(web.url("/second")))
    with pytest.raises(TypeError, match="cannot be async"):
        page.requests(is_second)
