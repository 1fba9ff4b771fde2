import asyncio
import inspect
import threading
from collections import deque
from contextlib import suppress

import pytest
from support.machine import SHORT

import pytest_cdp
from pytest_cdp import CDPError, NotFoundError, TargetClosedError, expect, sync
from pytest_cdp.api.recordings import Video
from pytest_cdp.harness.site.server import Response
from pytest_cdp.sync.facade import PLAIN_CLASSES, plain, unwrapped
from pytest_cdp.tab.tab import EVENTS


def test_the_same_api_with_no_loop_in_the_tests_thread(cdp_browser_sync, cdp_page_sync, web):
    page = cdp_page_sync
    web.pages["/"] = "<input aria-label=Q><a href=/ target=_blank>Open</a>"
    assert page.goto(web.url()).status == 200
    assert page.type_ref(page.outline().find("textbox"), "a").find("textbox").value == "a"
    expect(page.get_by_label("Q").first).to_have_value("a")
    with page.expect_popup(lambda popup: popup.opener is page) as info:
        page.get_by_role("link").click()
    expect(info.value).to_have_url(web.url())
    assert isinstance(page, sync.Page) and cdp_browser_sync.pages == [page, info.value]
    with pytest.raises(NotFoundError):
        page.locator("b").click(timeout=SHORT)
    with pytest.raises(AttributeError, match="no attribute 'clik'"):
        page.clik()
    with pytest.raises(RuntimeError, match="no running event loop"):
        asyncio.get_running_loop()


def test_handlers_run_on_a_worker_and_may_call_the_page(cdp_page_sync, web):
    page, threads, bodies = cdp_page_sync, [], []
    web.pages["/data"] = Response("real")

    def answer(dialog):
        threads.append(threading.current_thread().name)
        dialog.accept("yes")

    page.route("**/made", lambda route: route.fulfill(body=route.request.method))
    page.on("dialog", answer)
    page.on("response", lambda response: bodies.append(response.text()))
    page.goto(web.url("/made"))
    assert page.evaluate("prompt()") == "yes" and threads[0].startswith("pytest-cdp-handler")
    assert bodies == ["GET"]
    page.remove_listener("dialog", answer)
    assert page.evaluate("prompt()") is None
    page.once("dialog", lambda dialog: pytest.fail("from a handler"))
    with pytest.raises(pytest.fail.Exception, match="from a handler"):
        page.evaluate("alert()")
    with (
        pytest.raises(CDPError, match="A predicate may read"),
        page.expect_response(lambda r: r.text()),
    ):
        page.goto(web.url("/data"))


def test_launch_leaves_no_thread_behind():
    before = set(threading.enumerate())
    with sync.launch(port=0) as browser:
        page = browser.new_page()
        assert page.evaluate("1") == 1
    assert set(threading.enumerate()) <= before and browser.files == []
    with pytest.raises(TargetClosedError):
        page.title()


def test_every_name_of_the_package_is_there_too():
    for name in pytest_cdp.__all__:
        assert not inspect.ismodule(getattr(sync, name)), name
    assert sync.expect is expect and sync.NotFoundError is NotFoundError
    assert sync.Outline is pytest_cdp.Outline and sync.Page is not pytest_cdp.Page


def test_a_failed_requests_body_is_plain_text(cdp_page_sync, web):
    cdp_page_sync.goto(web.url("/missing"))
    assert cdp_page_sync.diagnostics.failed_requests[0].response.text() == "Not found"


def holes(value, path, seen):
    """Where something to await can be reached. It looks at live objects, and knows no types."""
    if inspect.iscoroutinefunction(value) or inspect.isawaitable(value):
        yield path
    elif isinstance(value, list | tuple | deque | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from holes(each, f"{path}[]", seen)
    elif type(value).__module__.startswith("pytest_cdp") and type(value) not in seen:
        seen.add(type(value))
        for name in (each for each in dir(value) if not each.startswith("_")):
            # A few properties raise where they do not apply.
            with suppress(CDPError):
                yield from holes(getattr(value, name), f"{path}.{name}", seen)


@pytest.mark.cdp(isolation="process")
def test_nothing_to_await_can_be_reached_from_a_plain_browser(cdp_browser_sync, web, tmp_path):
    page, given = cdp_browser_sync.new_page(), []
    web.pages["/"] = "<img src=/missing><a href=/ download>Save</a><a href=/ target=_blank>Open</a>"
    for event in EVENTS:
        page.on(event, given.append)
    page.route("**/missing", lambda route: (given.append(route), route.continue_()))
    page.route_web_socket("**/routed", given.append)
    given += [page.add_init_script(""), page.goto(web.url())]
    page.evaluate("alert(); console.log(1)")
    with page.expect_websocket(), page.expect_worker(), page.expect_file_chooser():
        page.evaluate("""() => {
            new WebSocket('/routed'), new WebSocket('/real'), new Worker('data:text/javascript,')
            document.body.insertAdjacentHTML('beforeend', '<input type=file>')
            document.querySelector('input').click()
        }""")
    answer = page.request.get(web.url())
    given += [answer, expect(answer), page.evaluate_handle("1"), page.evaluate_handle("document")]
    given += [page.context.new_cdp_session(page), page.context.record_har(tmp_path / "all.har")]
    # A real video would need an encoder.
    given.append(plain(Video(None), unwrapped(page)[1]))
    with page.expect_download() as download, page.expect_popup() as popup:
        page.act_on(None, given.append)
        for link in page.get_by_role("link").all():
            link.click()
    given += [download, popup, expect(page), expect(link), page.frame_locator("iframe")]
    given += [page.observe("all"), page.window.bounds(), cdp_browser_sync]
    seen = set()
    assert list(holes(given, "given", seen)) == []
    assert set(PLAIN_CLASSES.values()) - seen == set()


async def test_the_search_for_holes_finds_them_in_the_async_api(cdp_page, web):
    await cdp_page.goto(web.url("/missing"))
    found = holes(cdp_page.diagnostics, "diagnostics", set())
    assert "diagnostics.failed_requests[].response.text" in found
