import asyncio
import math
import os
import signal
from datetime import UTC, datetime

import pytest
from support.machine import SHORT

from pytest_cdp import BrowserCrashed, EvaluationError, TargetClosedError, WaitTimeout
from pytest_cdp.harness.site.server import Response


async def test_expressions_statements_and_functions(cdp_page):
    for script, value in {
        "1 + 1": 2,
        "2 ** 40": 2**40,
        "0.5 // half": 0.5,
        "undefined": None,
        "const a = 2; a * 2": 4,
        "const a = 3; a * 2;": 6,
        "{a: [1, {b: null}]}": {"a": [1, {"b": None}]},
        "x => x + 1": 42,
        "function (x) { return x - 1 }": 40,
        "async x => (await x) + 2": 43,
        "Promise.resolve('late')": "late",
        "(() => 'called')()": "called",
        "new Map([['k', new Set([1])]])": {"k": [1]},
        "'\\ud800 lone'": "\ud800 lone",
        "document.body": "<body>",
    }.items():
        result = await cdp_page.evaluate(script, 41)
        assert (result, type(result)) == (value, type(value)), script


async def test_values_survive_both_ways(cdp_page):
    when = datetime(2024, 3, 15, 12, 30, 0, 123000, UTC)
    value = {"big": 2**70, "when": when, "inf": -math.inf, "__proto__": ["é\u2028", "\ud800", True]}
    assert await cdp_page.evaluate("v => v", value) == value
    assert await cdp_page.evaluate("v => [typeof v.big, v.when.getTime()]", value) == [
        "bigint",
        1710505800123,
    ]
    assert math.isnan(await cdp_page.evaluate("v => v", math.nan))
    assert math.copysign(1, await cdp_page.evaluate("-0")) == -1
    value["self"] = value
    back = await cdp_page.evaluate("v => v.self === v && v", value)
    assert back["self"] is back
    with pytest.raises(TypeError, match="object cannot be passed"):
        await cdp_page.evaluate("v => v", object())


async def test_errors_have_the_pages_stack(show, web):
    page = await show("<script>function explode() { throw new RangeError('no\\x1b[2J') }</script>")
    with pytest.raises(EvaluationError) as error:
        await page.evaluate("explode()")
    assert str(error.value).startswith(f"RangeError: no\\u001b[2J\n    at explode ({web.url()}")
    for script, message in (("Promise.reject('why')", "why"), ("1 +", "SyntaxError")):
        with pytest.raises(EvaluationError, match=message):
            await page.evaluate(script)
    with pytest.raises(EvaluationError, match="navigated away"):
        await page.evaluate("new Promise(() => location.reload())")


async def test_a_strict_policy_does_not_stop_us(show):
    policy = "default-src 'none'; require-trusted-types-for 'script'"
    page = await show(Response("<input>", headers=[("Content-Security-Policy", policy)]))
    await page.locator("input").fill("x")
    assert await page.evaluate("s => document.querySelector(s).value", "input") == "x"


async def test_the_page_sees_nothing_of_our_script(show):
    page = await show("<button>Go</button>")
    before = await page.evaluate("Object.getOwnPropertyNames(window)")
    await page.click_ref((await page.outline()).find("button"))
    assert await page.evaluate("Object.getOwnPropertyNames(window)") == before


async def test_wait_for_function(show):
    page = await show("<script>setTimeout(() => window.ready = [], 200)</script>")
    assert await page.wait_for_function("name => window[name]", "ready") == []
    with pytest.raises(WaitTimeout, match="did not become true"):
        await page.wait_for_function("NaN", timeout=SHORT)


async def test_a_script_loop_times_out_and_is_stopped(cdp_page):
    with pytest.raises(WaitTimeout, match="kept the page busy"):
        await cdp_page.evaluate("for (;;);", timeout=SHORT)
    with pytest.raises(WaitTimeout, match=r"did not finish in 0\.3 s\.$"):
        await cdp_page.evaluate("new Promise(() => {})", timeout=SHORT)
    assert await cdp_page.evaluate("1") == 1


@pytest.mark.cdp(timeout=120)
@pytest.mark.parametrize("victim", ["renderer", "browser"])
async def test_a_crash_fails_pending_and_later_calls(cdp_browser, show, victim):
    page = await show("<p>")
    pending = [
        asyncio.create_task(call)
        for call in (
            page.evaluate("new Promise(() => {})"),
            page.wait_for_url("**/never"),
            page.locator("a").click(),
        )
    ]
    running = (await cdp_browser.send("SystemInfo.getProcessInfo"))["processInfo"]
    for process in running:
        if process["type"] == victim:
            os.kill(process["id"], signal.SIGKILL)
    for call in (*pending, page.title(), page.outline(), page.goto("about:blank")):
        with pytest.raises(BrowserCrashed):
            await call
    if victim == "renderer":
        await page.close()
        assert await (await cdp_browser.new_page()).evaluate("1") == 1


async def test_closing_a_tab_fails_its_calls(cdp_page):
    pending = asyncio.create_task(cdp_page.evaluate("new Promise(() => {})"))
    await cdp_page.close()
    for call in (pending, cdp_page.title()):
        with pytest.raises(TargetClosedError):
            await call
