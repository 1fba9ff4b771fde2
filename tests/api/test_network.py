import base64
import json
import re
import threading

import pytest
from support.machine import SHORT
from support.web import Web
from websockets.sync.server import serve

from pytest_cdp import NavigationError, WaitTimeout
from pytest_cdp.harness.site.server import Response

FETCH = "([url, options]) => fetch(url, options).then(r => r.text(), () => 'failed')"
SOCKET = """url => new Promise((done) => {
    const socket = new WebSocket(url), got = [];
    socket.onopen = () => { socket.send('ping'); socket.send(new Uint8Array([1, 2])) };
    socket.onmessage = (event) => got.push(event.data) == 2 && done(got[0]);
    socket.onerror = () => done('failed');
})"""


@pytest.fixture
def echo():
    """The port of a WebSocket server."""

    def answer(socket):
        for message in (socket.recv(), socket.recv()):
            socket.send(message)

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1]


async def test_the_log_finds_api_calls_and_playlists(show, web):
    web.pages["/api/items"] = Response('{"n": 1}', content_type="application/json")
    web.pages["/v/master.m3u8"] = Response("#EXTM3U", content_type="application/vnd.apple.mpegurl")
    web.pages["/worker.js"] = Response(
        "fetch('/v/master.m3u8?t=1').then(r => r.text()).then(postMessage)",
        content_type="text/javascript",
    )
    page = await show("<p>")
    async with page.expect_response("**/api/*") as info:
        await page.evaluate(FETCH, ["/api/items", {"method": "POST", "body": '{"é": 2}'}])
    assert await (await info.value).json() == {"n": 1}
    await page.evaluate("new Promise(r => new Worker('/worker.js').onmessage = () => r())")
    (call,) = page.requests(method="post", resource_type=["fetch", "xhr"], status=200)
    assert call.post_data_json == {"é": 2}
    await page.wait_for_load_state("networkidle")
    (playlist,) = page.requests(re.compile(r"\.m3u8"))
    assert page.requests(content_type="mpegurl") == [playlist]
    with pytest.raises(WaitTimeout, match=r"no response that matches '\*\*/other'"):
        async with page.expect_response("**/other", timeout=SHORT):
            pass


async def test_routes_block_change_and_fulfil(show, web):
    web.pages["/echo"] = lambda r: Response(f"{r.method} {r.headers.get('x-a')} {r.body.decode()}")
    page = await show("<p>")
    await page.route("**/ad", lambda route: route.abort())
    await page.route("**/made", lambda route: route.fulfill(json={"é": 1}))
    await page.route("**/made", lambda route: route.fulfill(body="once"), times=1)
    await page.route(
        "/echo", lambda route: route.continue_(method="PUT", headers={"X-A": "b"}, post_data="c")
    )
    assert await page.evaluate(FETCH, ["/ad"]) == "failed"
    assert await page.evaluate(FETCH, ["/made"]) == "once"
    preflighted = [web.other("/made"), {"method": "PUT", "headers": {"x-b": "1"}}]
    assert json.loads(await page.evaluate(FETCH, preflighted)) == {"é": 1}
    assert await page.evaluate(FETCH, ["/echo"]) == "PUT b c"
    await page.unroute("/echo")
    assert await page.evaluate(FETCH, ["/echo"]) == "GET None "
    assert web.paths() == ["/", "/echo", "/echo"]


async def test_a_contexts_route_reaches_frames_and_popups(cdp_page, web):
    web.pages["/"] = (
        f"<iframe src={web.other('/frame')}></iframe><a href=/made target=_blank>Open</a>"
    )
    web.pages["/frame"] = "<iframe src=/made></iframe>"
    await cdp_page.context.route("**/made", lambda route: route.fulfill(body="<h1>Made</h1>"))
    await cdp_page.goto(web.url())
    async with cdp_page.expect_popup() as info:
        await cdp_page.locator("a").click()
    assert "Made" in await cdp_page.outline() and "Made" in await (await info.value).outline()
    assert "/made" not in web.paths()


async def test_a_failing_route_handler_fails_the_step(cdp_page, web):
    await cdp_page.route("**/*", lambda route: route.abort("nonsense"))
    with pytest.raises(ValueError, match="no error code"):
        await cdp_page.goto(web.url())


@pytest.mark.parametrize("keep", [False, True])
async def test_har(cdp_browser, web, echo, tmp_path, keep):
    web.pages["/"] = Response("<p>é", headers=[("Set-Cookie", "id=c00kie")])
    web.pages["/bin"] = Response(b"\xff\x00", content_type="image/png")
    page = await (await cdp_browser.new_context(keep_credentials=keep)).new_page()
    await page.goto(web.url("/?a=1"))
    options = {"method": "POST", "body": "x=1", "headers": {"Authorization": "Bearer t0ken"}}
    await page.evaluate(FETCH, ["/bin", options])
    assert await page.evaluate(SOCKET, f"ws://127.0.0.1:{echo}/") == "ping"
    await page.wait_for_load_state("networkidle")
    text = (await page.save_har(tmp_path / "a.har")).read_text()
    assert ("c00kie" in text, "t0ken" in text) == (keep, keep)
    log = json.loads(text)["log"]
    document, post, socket = log["entries"]
    assert log["version"] == "1.2"
    assert document["request"]["queryString"] == [{"name": "a", "value": "1"}]
    assert document["response"]["content"]["text"] == "<p>é"
    assert document["time"] == pytest.approx(sum(document["timings"].values()))
    assert post["request"]["postData"]["text"] == "x=1"
    assert post["request"]["cookies"] == [{"name": "id", "value": "c00kie"}] * keep
    assert base64.b64decode(post["response"]["content"]["text"]) == b"\xff\x00"
    assert [(each["type"], each["data"]) for each in socket["_webSocketMessages"]] == [
        ("send", "ping"),
        ("send", "AQI="),
        ("receive", "ping"),
        ("receive", "AQI="),
    ]


def guarded(header, challenge, status):
    def page(request):
        if request.headers.get(header) == "Basic " + base64.b64encode(b"ann:p:w").decode():
            return "<title>In</title>"
        return Response("No", status=status, headers=[(challenge, 'Basic realm="r"')])

    return page


@pytest.mark.parametrize(
    ("credentials", "status"), [("ann:p:w", 200), ("ann:no", 401), (None, 401)]
)
async def test_basic_authentication(cdp_browser, web, credentials, status):
    web.pages["/"] = guarded("authorization", "WWW-Authenticate", 401)
    page = await (await cdp_browser.new_context(http_credentials=credentials)).new_page()
    assert (await page.goto(web.url())).status == status


@pytest.mark.cdp(extra_http_headers={"X-Run": "7"})
async def test_extra_headers_and_offline(show, web):
    page = await show("<p>")
    await page.context.set_offline(True)
    assert await page.evaluate("navigator.onLine") is False
    with pytest.raises(NavigationError, match="ERR_INTERNET_DISCONNECTED"):
        await page.goto(web.url("/away"))
    await page.context.set_offline(False)
    await page.context.set_extra_http_headers({"X-Run": "8"})
    await page.goto(web.url())
    assert [r.headers["x-run"] for r in web.requests if r.path == "/"] == ["7", "8"]


@pytest.mark.parametrize("level", ["browser", "context"])
async def test_a_proxy_with_a_password(cdp_settings, web, level):
    from pytest_cdp import launch

    web.pages["/"] = guarded("proxy-authorization", "Proxy-Authenticate", 407)
    proxy = {"proxy": f"http://ann:p%3Aw@127.0.0.1:{web.port}"}
    async with launch(port=0, **cdp_settings, **(proxy if level == "browser" else {})) as browser:
        owner = browser if level == "browser" else await browser.new_context(**proxy)
        page = await owner.new_page()
        await page.goto("http://shop.localhost/")
        assert await page.title() == "In"
    assert web.requests[-1].target == "http://shop.localhost/"


@pytest.mark.cdp(allow_host="127.0.0.1")
@pytest.mark.parametrize("level", ["browser", "context"])
async def test_other_hosts_are_blocked_and_reported(cdp_browser, web, echo, level):
    owner = cdp_browser if level == "browser" else await cdp_browser.new_context()
    page = await owner.new_page()
    web.pages["/"] = f"<img src={web.other('/pixel')}><iframe src={web.other('/frame')}></iframe>"
    web.pages["/sw.js"] = Response(
        f"oninstall = e => e.waitUntil(fetch('{web.other('/from-worker')}').catch(() => 0))",
        content_type="text/javascript",
    )
    await page.goto(web.url())
    await page.evaluate("navigator.serviceWorker.register('/sw.js'); navigator.serviceWorker.ready")
    assert await page.evaluate(SOCKET, f"ws://localhost:{echo}/") == "failed"
    assert await page.evaluate(SOCKET, f"ws://127.0.0.1:{echo}/") == "ping"
    with pytest.raises(NavigationError, match=r"localhost is not allowed \(--cdp-allow-host\)"):
        await page.goto(web.other())
    assert set(web.paths()) == {"/", "/sw.js"}
    assert page.context.blocked_hosts == ["localhost"]
    failed = {request.resource_type for request in page.diagnostics.failed_requests}
    assert failed == {"image", "document", "websocket"}


async def test_an_allowed_port_allows_no_other(cdp_browser, web):
    web.pages["/"] = "<p>"
    other = Web()
    try:
        context = await cdp_browser.new_context(allow_host=f"127.0.0.1:{web.port}")
        page = await context.new_page()
        await page.goto(web.url())
        assert await page.evaluate(FETCH, [other.url(), {"mode": "no-cors"}]) == "failed"
        assert other.requests == []
    finally:
        other.stop()
