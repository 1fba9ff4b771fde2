"""Scenarios of scripts, navigation, the network, cookies and emulation."""

import asyncio
import re
from datetime import UTC, datetime

from differential.scenario import Scenario, scenario, value_of

from pytest_cdp.harness.site.server import Response

SCENARIOS = []


def evaluated(script):
    async def run(page):
        return repr(await page.evaluate(script))

    SCENARIOS.append(Scenario(f"evaluate {script}", "", run))


for script in (
    *("undefined", "-0", "Infinity", "2n ** 70n", "1e21", "'\\ud83d\\ude00'", "new Date(5)"),
    *(
        "[1, , undefined]",
        "({a: undefined, __proto__: {b: 1}})",
        "let a = 1; a + 1",
        "new Set([1])",
    ),
    *(
        "new Map([['a', 1]])",
        "new URL('http://a.test/b')",
        "new Uint8Array([1, 2])",
        "document.body",
    ),
    *("new DOMRect(1, 2, 3, 4)", "async () => 1", "function () { return 1 }", "Promise.reject(1)"),
    *("(", "() => { throw new Error('no') }", "({toJSON: () => 1, a: 2})", "new (class { a = 1 })"),
):
    evaluated(script)


@scenario(SCENARIOS)
async def arguments(page):
    given = [None, 1.5, float("nan"), "é", (1, 2), {"a": {}}, datetime(2031, 7, 14, tzinfo=UTC)]
    return await page.evaluate("all => all.map(each => [typeof each, JSON.stringify(each)])", given)


@scenario(SCENARIOS)
async def waiting_for_a_function(page):
    await page.evaluate("void setTimeout(() => window.answer = 4, 50)")
    await page.wait_for_function("wanted => window.answer === wanted", arg=4)


@scenario(SCENARIOS)
async def history(page, web):
    await page.goto(web.url("/next"))
    back = await page.go_back()
    here = page.url
    forward = await page.go_forward()
    return back.status, here, forward.url, (await page.reload()).status, await page.title()


@scenario(SCENARIOS)
async def forward_to_nowhere(page):
    return await page.go_forward()


@scenario(SCENARIOS)
async def fragments(page, web):
    answer = await page.goto(web.url("/#part"))
    await page.evaluate("history.pushState(0, '', '/pushed?a')")
    await page.wait_for_url("**/pushed?a")
    return answer, page.url


@scenario(SCENARIOS)
async def going_to_an_error(page, web):
    response = await page.goto(web.url("/missing"))
    return response.status, response.ok, response.status_text, await response.text()


@scenario(SCENARIOS)
async def going_to_no_content(page, web):
    web.pages["/none"] = Response("", status=204)
    return (await page.goto(web.url("/none"))).status


@scenario(SCENARIOS)
async def going_to_data(page):
    return await page.goto("data:text/html,<title>Hi</title>"), await page.title()


@scenario(SCENARIOS)
async def content(page):
    await page.set_content("<!doctype html><title>é</title><p>Text")
    return await page.content(), page.url


@scenario(SCENARIOS)
async def redirects(page, web):
    web.pages["/old"] = Response("", status=302, headers=[("Location", "/next"), ("X-Hop", "1")])
    response = await page.goto(web.url("/old"))
    first = response.request.redirected_from
    hop = await value_of(first.response)
    return response.url, first.url, hop.status, hop.headers["x-hop"], "x-hop" in response.headers


@scenario(SCENARIOS)
async def request_events(page, web):
    heard = []
    for event in ("request", "response", "requestfinished", "requestfailed"):
        page.on(event, lambda each, event=event: heard.append((event, each.url)))
    await page.goto(web.url("/next"), wait_until="networkidle")
    return heard


@scenario(SCENARIOS)
async def posting(page):
    bodies = []
    for body in ("JSON.stringify({a: 'é'})", "new URLSearchParams('a=1&b=x y')"):
        async with page.expect_request("**/next") as info:
            await page.evaluate(f"void fetch('/next', {{method: 'POST', body: {body}}})")
        request = await info.value
        bodies += [request.method, request.resource_type, request.post_data, request.post_data_json]
    return bodies


FETCH = """fetch('/api').then(
    async r => [r.status, r.statusText, r.headers.get('content-type'), await r.text()], () => 'failed')"""


def routed(name, handler):
    async def run(page, web):
        web.pages["/api"] = lambda got: Response(f"{got.method} {got.headers.get('x-mine')}")
        await page.route("**/api", handler)
        return await page.evaluate(FETCH)

    SCENARIOS.append(Scenario(name, "", run))


routed("fulfill with json", lambda route: route.fulfill(json={"a": "é"}))
routed("fulfill with text", lambda route: route.fulfill(body="Text"))
routed("fulfill with a type", lambda route: route.fulfill(body=b"1", content_type="text/csv"))
routed("fulfill with 404", lambda route: route.fulfill(status=404, content_type="a/b"))
routed("fulfill with 419", lambda route: route.fulfill(status=419, content_type="a/b"))
routed("abort", lambda route: route.abort())
routed("continue changed", lambda route: route.continue_(method="PUT", headers={"x-mine": "1"}))


@scenario(SCENARIOS)
async def the_order_of_routes(page):
    await page.context.route("**/api", lambda route: route.fulfill(json="context"))
    await page.route("**/api", lambda route: route.fulfill(json="first"), times=1)
    await page.route(re.compile("api$"), lambda route: route.fulfill(json="last"), times=1)
    return [(await page.evaluate(FETCH))[-1] for _ in range(3)]


@scenario(SCENARIOS)
async def a_route_and_a_redirect(page, web):
    web.pages["/old"] = Response("", status=302, headers=[("Location", "/next")])
    heard = []
    await page.route("**/*", lambda route: heard.append(route.request.url) or route.continue_())
    await page.goto(web.url("/old"))
    return heard


@scenario(SCENARIOS)
async def a_route_across_origins(page, web):
    await page.route("**/api", lambda route: route.fulfill(json=1))
    asking = "url => fetch(url, {headers: {'x-mine': '1'}}).then(r => r.json(), () => 'failed')"
    return await page.evaluate(asking, web.other("/api"))


@scenario(SCENARIOS)
async def globs(page, web):
    paths = ("/dash", "/dash/", "/dash?a=1", "/a/b.js", "/é x", "/a[1]", "/A", "/")
    tried = ("**/dash", "**/dash*", "**/dash/", "**/dash?a=1", "**/*.{js,css}", "**/a/**", "*")
    whole = ("", "/é x", "/a[1]", "/*", "/**/b.js", "/a", "/x/../dash")
    matched = {}
    for glob in (*tried, *map(web.url, whole), web.url("/dash").replace("http", "HTTP")):
        await page.route(glob, lambda route: route.fulfill(status=201))
        asking = "paths => Promise.all(paths.map(path => fetch(path).then(r => r.status == 201)))"
        matched[glob] = await page.evaluate(asking, list(paths))
        await page.unroute(glob)
    return matched


@scenario(SCENARIOS)
async def cookies(page, web):
    await page.context.add_cookies(
        [{"name": "a", "value": "1", "url": web.url(), "httpOnly": True}]
    )
    await page.evaluate("document.cookie = 'b=2; SameSite=Strict; path=/deep'")
    listed = sorted(await page.context.cookies(), key=lambda each: each["name"])
    here = await page.context.cookies(web.url())
    await page.context.clear_cookies(name="a")
    return listed, len(here), [each["name"] for each in await page.context.cookies()]


@scenario(SCENARIOS)
async def the_path_of_a_cookie(page, web):
    await page.context.add_cookies([{"name": "a", "value": "1", "url": web.url("/app/page")}])
    return (await page.context.cookies())[0]["path"]


@scenario(SCENARIOS, extra_http_headers={"X-Mine": "1"}, user_agent="Agent/1", locale="de-DE")
async def headers(page, web):
    sent = web.requests[-1].headers
    return sent["x-mine"], sent["user-agent"], sent["accept-language"][:5]


@scenario(SCENARIOS, http_credentials={"username": "ann", "password": "pä:ss"})
async def authentication(page, web):
    challenge = Response("", status=401, headers=[("WWW-Authenticate", "Basic")])
    web.pages["/in"] = lambda got: got.headers.get("authorization") or challenge
    await page.goto(web.url("/in"))
    return await page.locator("body").inner_text()


@scenario(SCENARIOS)
async def offline(page):
    await page.context.set_offline(True)
    return await page.evaluate("navigator.onLine"), await page.evaluate(FETCH)


@scenario(SCENARIOS)
async def unanswered_dialogs(page):
    return await page.evaluate("[alert(1), confirm(2), prompt(3, 'a')]")


@scenario(SCENARIOS)
async def an_accepted_prompt(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return await page.evaluate("prompt('Name?', 'Ann')")


async def first_event(page, event, script):
    heard = asyncio.get_running_loop().create_future()
    page.once(event, lambda given: heard.set_result(given))
    await page.evaluate(script)
    return await asyncio.wait_for(heard, 10)


@scenario(SCENARIOS)
async def the_console(page):
    message = await first_event(page, "console", "console.warn('a', 1, null, [1, 2], {b: 'c'})")
    return message.type, message.text


@scenario(SCENARIOS)
async def a_page_error(page):
    throwing = "void setTimeout(() => { throw new TypeError('no') })"
    return (await first_event(page, "pageerror", throwing)).message


@scenario(SCENARIOS)
async def a_popup(page):
    async with page.expect_popup() as info:
        await page.evaluate("void open('/next', '', 'width=400,height=300')")
    popup = await info.value
    await popup.wait_for_load_state()
    seen = await popup.evaluate("[document.title, innerWidth, innerHeight, Boolean(opener)]")
    await popup.close()
    return seen, popup.is_closed(), len(page.context.pages)


@scenario(SCENARIOS, "<a href=/next download='é:report.html'>Get</a>")
async def a_download(page):
    async with page.expect_download() as info:
        await page.locator("a").click()
    download = await info.value
    return download.suggested_filename, download.url, (await download.path()).read_bytes()


LOOKS = """[innerWidth, innerHeight, screen.width, screen.height, screen.orientation.type, devicePixelRatio,
    navigator.maxTouchPoints, navigator.languages[0], navigator.webdriver, document.hasFocus(), new Date(0).getHours(),
    ...['hover: hover', 'pointer: coarse', 'prefers-color-scheme: dark', 'prefers-reduced-motion', 'forced-colors']
        .map(query => matchMedia(`(${query})`).matches)]"""
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

for name, settings in {
    "a desktop": {},
    "a phone": PHONE | {"device_scale_factor": 3},
    "a dark page in Tokyo": {
        "color_scheme": "dark",
        "timezone_id": "Asia/Tokyo",
        "locale": "ja-JP",
    },
}.items():
    SCENARIOS.append(Scenario(name, "", lambda page: page.evaluate(LOOKS), settings))


@scenario(SCENARIOS, "<p style='height: 5000px'></p>")
async def scrollbars(page):
    return await page.evaluate("innerWidth - document.documentElement.clientWidth")


@scenario(
    SCENARIOS,
    geolocation={"latitude": 60.4, "longitude": 5.3, "accuracy": 20},
    permissions=["geolocation"],
)
async def geolocation(page):
    return await page.evaluate("""new Promise(resolve => navigator.geolocation.getCurrentPosition(
        ({coords}) => resolve([coords.latitude, coords.longitude, coords.accuracy])))""")


@scenario(SCENARIOS, "<p style='height: 2000px; margin: 0'></p>", device_scale_factor=2)
async def screenshots(page):
    pictures = [await page.screenshot(full_page=whole) for whole in (False, True)]
    return [(picture[:4], int.from_bytes(picture[20:24])) for picture in pictures]
