import re

import pytest
from support.machine import SHORT, free_port

from pytest_cdp import NavigationError, WaitTimeout
from pytest_cdp.harness.site.server import Response, redirect

ATTACHMENT = Response(b"a,b", headers=[("Content-Disposition", "attachment; filename=a.csv")])


async def test_goto_returns_the_last_response_whatever_its_status(cdp_page, web):
    web.pages |= {
        "/old": redirect("/new"),
        "/new": "<title>New</title>",
        "/empty": Response(status=500),
    }
    response = await cdp_page.goto(web.url("/old"))
    assert (response.status, response.ok, response.url) == (200, True, web.url("/new"))
    assert response.request.redirected_from.status == 303
    assert (cdp_page.url, await cdp_page.title()) == (web.url("/new"), "New")
    assert "<title>New</title>" in await cdp_page.content()
    assert (await cdp_page.goto(web.url("/missing"))).status == 404
    assert (await cdp_page.goto(web.url("/empty"))).status == 500


@pytest.mark.cdp(timeout=120)
async def test_goto_answers_for_what_never_loads(show, web):
    """With this timeout, waiting for a load would show as a hang."""
    web.pages |= {"/none": Response(status=204), "/file": ATTACHMENT}
    page = await show("<p>Here")
    assert (await page.goto(web.url("/none"))).status == 204
    assert (await page.goto(web.url("/file"))).status == 200
    assert page.url == web.url()
    assert await page.goto(web.url("/#part")) is None
    assert page.url == web.url("/#part")
    with pytest.raises(NavigationError, match="ERR_CONNECTION_REFUSED"):
        await page.goto(f"http://127.0.0.1:{free_port()}/")
    assert (await page.goto(web.url())).status == 200
    assert await page.goto("about:blank") is None


async def test_a_relative_url_needs_a_base(cdp_browser, cdp_page, web):
    with pytest.raises(NavigationError, match="--base-url"):
        await cdp_page.goto("/login")
    page = await (await cdp_browser.new_context(base_url=web.url("/app/"))).new_page()
    await page.goto("login")
    assert page.url == web.url("/app/login")


async def test_load_states(cdp_page, web):
    web.pages["/"] = (
        "<img src=/image><script>onload = () => fetch('/data').then(() => log(1))</script>"
    )
    web.pages |= {"/image": web.slow(None), "/data": web.slow(0.3)}
    await cdp_page.goto(web.url(), wait_until="domcontentloaded")
    with pytest.raises(WaitTimeout, match=r"(?s)did not reach load.*GET .*/image pending"):
        await cdp_page.wait_for_load_state(timeout=SHORT)
    web.pages["/image"] = ""
    await cdp_page.goto(web.other(), wait_until="networkidle")
    assert await cdp_page.evaluate("seen") == [1]


async def test_a_server_that_never_answers_leaves_the_page_usable(show, web):
    web.pages["/never"] = web.slow(None)
    page = await show("<a href=/never>Go</a>")
    with pytest.raises(WaitTimeout, match="/never had not answered"):
        await page.goto(web.url("/never"), timeout=SHORT)
    with pytest.raises(WaitTimeout, match=r"(?s)began with the action \(click.*/never had not"):
        await page.locator("a").click(timeout=SHORT)
    assert await page.locator("a").inner_text() == "Go"


async def test_goto_follows_a_script_that_redirects_before_the_load(cdp_page, web):
    web.pages["/"] = "<script>location.replace('/next')</script><img src=/never>"
    web.pages |= {"/never": web.slow(None), "/next": "<title>Next</title>"}
    await cdp_page.goto(web.url())
    assert await cdp_page.title() == "Next"


async def test_history(show, web):
    page = await show("<title>A</title>")
    with pytest.raises(NavigationError, match="no page to go forward to"):
        await page.go_forward()
    await page.goto(web.other())
    await page.evaluate("history.pushState(0, '', '/pushed')")
    assert page.url == web.other("/pushed")
    assert await page.go_back() is None
    assert page.url == web.other()
    assert (await page.go_back()).url == page.url == web.url()
    assert (await page.go_forward()).url == page.url == web.other()
    await page.evaluate("log(1)")
    assert (await page.reload()).status == 200
    assert await page.evaluate("seen") == []


STARTERS = {
    "link": ("<a id=t href=/next>Go</a>", lambda target: target.click()),
    "submit": ("<form action=/next><button id=t>Go</button></form>", lambda target: target.click()),
    "script": ("<p id=t onclick='location = `/next`'>Go</p>", lambda target: target.click()),
    "enter": ("<form action=/next><input id=t></form>", lambda target: target.press("Enter")),
    "typed": ("<form action=/next><input id=t></form>", lambda target: target.type("a\n")),
    "select": (
        "<form action=/next><select id=t onchange='form.submit()'><option>a<option>b</select></form>",
        lambda target: target.select_option("b"),
    ),
    "check": (
        "<form action=/next><input id=t type=checkbox onchange='form.submit()'></form>",
        lambda target: target.check(),
    ),
}


@pytest.mark.parametrize("starter", STARTERS)
async def test_an_action_waits_for_the_navigation_that_it_starts(show, web, starter):
    html, act = STARTERS[starter]
    web.pages["/next"] = web.slow(0.3, "<script src=/slow.js></script><h1>Next</h1>")
    web.pages["/slow.js"] = web.slow(0.2, Response(b""))
    page = await show(html)
    await act(page.locator("#t"))
    assert page.url.startswith(web.url("/next"))
    assert await page.locator("h1").is_visible()


@pytest.mark.cdp(timeout=120)
@pytest.mark.parametrize("href", ["/none", "/file", "#part", "javascript:void 0", "/intercepted"])
async def test_an_action_does_not_wait_for_a_navigation_that_never_commits(show, web, href):
    web.pages |= {"/none": Response(status=204), "/file": ATTACHMENT}
    page = await show(
        f"<a href='{href}'>Go</a><script>navigation.onnavigate = "
        "(e) => e.destination.url.endsWith('intercepted') && e.intercept()</script>"
    )
    assert "Go" in await page.click_ref((await page.outline()).find("link"))


async def test_route_changes_of_a_single_page_app(show, web):
    page = await show(
        "<button onclick='history.pushState(0, ``, `/a`); "
        "setTimeout(() => history.replaceState(0, ``, `/b/1?x=2`), 200)'>Go</button>"
    )
    await page.locator("button").click()
    assert page.url in (web.url("/a"), web.url("/b/1?x=2"))
    for wanted in ("**/b/*", re.compile(r"x=\d"), "/b/1?x=2", lambda url: "/b/" in url):
        await page.wait_for_url(wanted)
    with pytest.raises(WaitTimeout, match=r"did not match '\*\*/c'.*It is .*/b/1"):
        await page.wait_for_url("**/c", timeout=SHORT)


LATE = {
    "timer": "setTimeout(done, 250)",
    "chained_timers": "setTimeout(() => setTimeout(done, 150), 150)",
    "slow_request": "fetch('/slow').then(done)",
    "debounced_chain_of_requests": "setTimeout(() => fetch('/a').then(() => fetch('/slow')).then(done), 150)",
    "transition": "this.ontransitionend = done; style.transition = '.3s'; style.width = '200px'",
    "late_navigation": "setTimeout(() => location = '/slow', 100)",
    "navigation_then_request": "location = '/app'",
}


@pytest.mark.parametrize("case", LATE)
async def test_ref_verbs_return_the_page_once_it_has_settled(show, web, case):
    done = "<script>const done = () => document.body.append('Arrived')</script>"
    web.pages["/slow"] = web.slow(1.2, "<p>Arrived")
    web.pages["/app"] = done + "<body><script>fetch('/slow').then(done)</script>"
    page = await show(f'{done}<button style="width: 90px" onclick="{LATE[case]}">Go</button>')
    assert "Arrived" in await page.click_ref((await page.outline()).find("button"))


RESTLESS = {
    "polling": "setInterval(() => fetch('/poll?' + Date.now()).then(() => p.append('.')), 30)",
    "long_polling": "(function poll() { fetch('/long').then(poll) })()",
    "event_stream": "new EventSource('/never')",
    "clock": "(function tick() { p.textContent = Date.now(); setTimeout(tick, 10) })()",
    "animation": "p.animate({opacity: [0, 1]}, {duration: 100, iterations: Infinity})",
}


@pytest.mark.cdp(settle_timeout=120)
@pytest.mark.parametrize("case", RESTLESS)
async def test_a_restless_page_does_not_hold_ref_verbs(show, web, case):
    """With this cap, being held would show as a hang."""
    web.pages |= {"/poll": "", "/long": web.slow(0.4), "/never": web.slow(None)}
    page = await show(f'<p id=p></p><button onclick="{RESTLESS[case]}">Go</button>')
    assert "Go" in await page.click_ref((await page.outline()).find("button"))


@pytest.mark.cdp(settle_timeout=SHORT)
async def test_a_request_that_never_ends_holds_them_only_until_the_cap(show, web):
    web.pages["/never"] = web.slow(None)
    page = await show("<button onclick='fetch(`/never`); textContent = `Waiting`'>Go</button>")
    assert "Waiting" in await page.click_ref((await page.outline()).find("button"))


async def test_type_ref_and_hover_ref(show):
    page = await show("""<input aria-label=City value=old onkeyup='clearTimeout(this.t);
        this.t = setTimeout(() => hint.textContent = value + `lin`, 200)'><p id=hint></p>
        <button onmouseenter='hint.textContent = `Tip`'>?</button>""")
    form = await page.outline()
    assert 'text "Berlin"' in await page.type_ref(form.find("textbox"), "Ber")
    after = await page.type_ref(form.find("textbox"), "n", clear=False)
    assert after.find("textbox").value == "Bern"
    assert 'text "Tip"' in await page.hover_ref(form.find("button"))
