"""Handles, frames as objects, init scripts, exposed functions and tags."""

import asyncio

import pytest
from support.machine import SHORT

from pytest_cdp import EvaluationError, NavigationError, TargetClosedError, WaitTimeout


@pytest.fixture
def framed(web):
    """A page with a frame of its own site, and one of another."""
    web.pages["/inner"] = "<title>Inner</title><p>Text</p>"
    web.pages["/"] = (
        f"<iframe name=near src=/inner></iframe><iframe name=far src={web.other('/inner')}></iframe>"
    )
    return web.url()


async def test_a_handle_lasts_until_it_is_disposed_of_or_its_document_goes(show):
    page = await show("<p>Text</p>")
    cart = await page.evaluate_handle("window.cart = {items: [1], later: new Promise(() => {})}")
    assert await page.evaluate("given => given.all[0] === cart", {"all": [cart]})
    items = await cart.get_property("items")
    assert await items.evaluate("(items, more) => items.push(...more)", range(2, 4)) == 3
    assert await items.json_value() == [1, 2, 3] and items.as_element() is None
    assert str(await cart.get_property("later")) == "Promise"
    assert list(await cart.get_properties()) == ["items", "later"]
    assert await (await page.evaluate_handle("Symbol()")).get_properties() == {}
    paragraph = (await page.evaluate_handle("document.querySelector('p')")).as_element()
    assert await paragraph.inner_text() == "Text"
    await items.dispose()
    with pytest.raises(EvaluationError, match="disposed of"):
        await items.json_value()
    await page.reload()
    with pytest.raises(EvaluationError, match="document has gone"):
        await cart.json_value()


async def test_frames_are_objects_with_worlds_and_events_of_their_own(cdp_page, web, framed):
    page, heard = cdp_page, []
    for event in ("frameattached", "framenavigated", "framedetached"):
        page.on(event, lambda frame, event=event: heard.append((event, frame)))
    await page.goto(framed)
    near, far = page.frame("near"), page.frame(url=web.other("/inner"))
    assert page.frames == [page.main_frame, near, far] and far.parent_frame is page.main_frame
    assert await near.evaluate("name") == "near" and await far.evaluate("name") == "far"
    with pytest.raises(EvaluationError, match="only in the context they were created in"):
        await far.evaluate("each => each", await near.evaluate_handle("({})"))

    # It stays the same object as it changes process, both ways.
    for url in (web.url("/inner"), web.other("/inner")):
        assert (await far.goto(url)).ok and await far.evaluate("location.href") == far.url == url
    await far.set_content("<title>Set</title>")
    assert [await each.title() for each in (near, far)] == ["Inner", "Set"]

    waiting = asyncio.create_task(far.wait_for_url("**/never"))
    async with page.expect_event("framedetached"):
        await (await far.frame_element()).evaluate("element => element.remove()")
    with pytest.raises(NavigationError, match="detached"):
        await waiting
    with pytest.raises(EvaluationError, match="detached"):
        await far.evaluate("1")
    assert far.is_detached() and page.main_frame.child_frames == [near]
    events = [event for event, frame in heard if frame is far]
    assert events == ["frameattached", *["framenavigated"] * 3, "framedetached"]


async def test_a_frame_that_is_removed_as_it_loads_has_not_loaded(show, web):
    web.pages["/never"] = web.slow(None)
    web.pages["/inner"] = "<img src=/never>"
    page = await show("<iframe></iframe>")
    async with page.expect_request("**/never"):
        going = asyncio.create_task(page.frames[1].goto(web.url("/inner")))
    await page.evaluate("document.querySelector('iframe').remove()")
    with pytest.raises(NavigationError, match="detached"):
        await going


async def test_init_scripts_and_bindings_reach_every_frame_and_popup(cdp_page, web, framed):
    page = cdp_page
    await page.context.expose_binding("where", lambda source: source["frame"].url)
    await page.context.add_init_script("window.early = document.scripts.length || where()")
    async with await page.add_init_script("window.own = true"):
        await page.goto(framed)
    for frame in page.frames:
        assert await frame.evaluate("async () => [await early, own]") == [frame.url, True]
    async with page.expect_popup() as info:
        await page.evaluate("void open('/inner', '', 'noopener')")
    assert await (await info.value).evaluate("early") == web.url("/inner")
    await page.reload()
    assert await page.evaluate("window.own") is None
    with pytest.raises(ValueError, match="already registered in the browser context"):
        await page.expose_function("where", print)


async def test_what_passes_through_an_exposed_function(cdp_page):
    page = cdp_page

    async def divide(a, b):
        return a / b

    exposed = await page.expose_function("divide", divide)
    await page.expose_function("echo", lambda value: value)
    await page.expose_function("odd", object)
    await page.expose_binding("inner", lambda _, outer: outer.get_property("inner"), handle=True)
    assert await page.evaluate("divide(6, 3)") == 2
    assert await page.evaluate("divide(1, 0).catch(error => error.name)") == "ZeroDivisionError"
    assert "cannot be passed" in await page.evaluate("odd().catch(error => error.message)")
    assert await page.evaluate("inner({inner: window}).then(back => back === window)")
    with pytest.raises(EvaluationError, match="a single argument, 2 received"):
        await page.evaluate("inner(1, 2)")
    await page.evaluate("() => { Array.prototype.toJSON = () => 'spoilt' }")
    assert await page.evaluate("echo(new Map([['a', [1]]]))") == {"a": [1]}
    await exposed.dispose()
    assert await page.evaluate("typeof divide") == "undefined"


async def test_a_late_answer_does_not_reach_the_next_documents_call(show):
    page, answers = await show(""), asyncio.Queue()

    def ask():
        answers.put_nowait(answer := asyncio.Future())
        return answer

    await page.expose_function("ask", ask)
    await page.evaluate("void ask()")
    await page.reload()
    await page.evaluate("void (window.asked = ask())")
    for text in ("old", "new"):
        (await answers.get()).set_result(text)
    assert await page.evaluate("asked") == "new"


async def test_tags_have_loaded_or_raise(show, web, tmp_path):
    page = await show("")
    (script := tmp_path / "helper.js").write_text("window.trace = new Error().stack")
    await page.add_script_tag(path=script)
    assert "helper.js" in await page.evaluate("trace")
    style = await page.add_style_tag(content="body { order: 7 }")
    assert await page.evaluate("getComputedStyle(document.body).order") == "7"
    assert await style.evaluate("each => each.localName") == "style"
    with pytest.raises(EvaluationError, match=f"Failed to load script at {web.url('/none.js')}"):
        await page.add_script_tag(url="/none.js")
    await show("<meta http-equiv=Content-Security-Policy content=\"script-src 'none'\">")
    with pytest.raises(EvaluationError, match="Content Security Policy"):
        await page.add_script_tag(content="window.ran = true")


async def test_expecting_a_navigation_and_giving_a_referer(show, web):
    page = await show("")
    async with page.expect_navigation("**/?second") as info:
        await page.evaluate("history.pushState(0, '', '?first'); location = '?second'")
    assert (await info.value).url == web.url("/?second")
    async with page.expect_navigation() as info:
        await page.evaluate("history.pushState(0, '', '?third')")
    assert await info.value is None
    with pytest.raises(WaitTimeout, match="There was no navigation"):
        async with page.expect_navigation(timeout=SHORT):
            pass
    await page.goto(web.url(), referer=web.other("/from"))
    assert await page.evaluate("document.referrer") == web.other("/from")
    await page.set_extra_http_headers({"Referer": web.other("/else")})
    with pytest.raises(NavigationError, match="already specified as extra HTTP header"):
        await page.goto(web.url(), referer=web.other("/from"))


async def test_polling_at_frames_sees_a_state_that_lasts_one_frame(show):
    page = await show("Text")
    # It is lit only during the callbacks of one frame, which no call from outside can get between.
    flash = """() => {
        window.flashed ??= requestAnimationFrame(() => {
            window.lit = true
            new ResizeObserver(() => { lit = false }).observe(document.body)
        })
        return window.lit
    }"""
    assert await page.wait_for_function(flash, polling="raf", timeout=3)
    with pytest.raises(WaitTimeout, match="did not become true"):
        await page.wait_for_function("log(1)", polling="raf", timeout=SHORT)
    tries = "new Promise(done => requestAnimationFrame(() => done(seen.length)))"
    assert await page.evaluate(tries) == await page.evaluate(tries)
    await page.evaluate("() => { seen = []; requestAnimationFrame = setTimeout = () => {} }")
    assert await page.wait_for_function("seen.push(1) > 2", polling="raf")


async def test_a_fixed_wait_ends_with_its_tab(cdp_page):
    await cdp_page.wait_for_timeout(0.01)
    waiting = asyncio.create_task(cdp_page.wait_for_timeout(200))
    await cdp_page.close()
    with pytest.raises(TargetClosedError):
        await waiting
