import asyncio
import inspect
import threading

import pytest
from support.machine import SHORT

from pytest_cdp import CDPError, NotFoundError, TargetClosedError, expect, sync
from pytest_cdp.harness.site.server import Response
from pytest_cdp.sync.facade import PLAIN_CLASSES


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


def test_every_public_member_has_a_plain_twin():
    for original, twin in PLAIN_CLASSES.items():
        waiting = [
            name
            for name, member in inspect.getmembers(original)
            if inspect.iscoroutinefunction(member)
        ]
        for name in (each for each in waiting if not each.startswith("_")):
            assert not inspect.iscoroutinefunction(getattr(twin, name))
            assert inspect.signature(getattr(twin, name)) == inspect.signature(
                getattr(original, name)
            )
