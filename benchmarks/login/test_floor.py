"""The login test by a bare client: real input, but no waiting for elements, checks or records.

Chromium has our flags, and the next test's tab is opened while this test runs.
"""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from pytest_cdp.base.precedence import resolve
from pytest_cdp.cdp.connection import Connection
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.tab.blank_tabs import open_blank_tab

SETTINGS = resolve(keywords={"port": 0})
EACH = pytest.mark.parametrize("number", range(int(os.environ["BENCH_TESTS"])))
SECONDS = 30


def start():
    process = ChromiumProcess(SETTINGS)
    process.start()
    return process


def ahead(make):
    """Yields a function that gives what `make` has made meanwhile."""
    with ThreadPoolExecutor(1) as helper:
        making = [helper.submit(make)]

        def take():
            made = making.pop().result()
            making.append(helper.submit(make))
            return made

        yield take


@pytest.fixture(scope="session")
def next_process():
    def make():
        process = start()
        return process, asyncio.run(open_blank_tab(process.websocket_url, SECONDS, None))

    yield from ahead(make)


@pytest.fixture(scope="session")
def next_context():
    url = start().websocket_url
    yield from ahead(lambda: (url, asyncio.run(open_blank_tab(url, SECONDS, SETTINGS))))


async def log_in(browser_url, blank, site):
    connection = await Connection.open(browser_url, SECONDS)
    tab = await connection.root.attach(blank.id)
    loads = asyncio.Queue()
    tab.on("Page.loadEventFired", loads.put_nowait)

    async def evaluate(expression):
        answer = await tab.send(
            "Runtime.evaluate", {"expression": expression, "returnByValue": True}
        )
        return answer["result"].get("value")

    async def arrive_at(path):
        await loads.get()
        # The blank page's own load event can come late.
        while await evaluate("location.pathname + document.readyState") != f"{path}complete":
            await loads.get()

    await tab.send("Page.enable")
    await tab.send("Page.navigate", {"url": f"{site}/login"})
    await arrive_at("/login")
    for field, text in (("name", "ada"), ("password", "correct horse")):
        await evaluate(f"document.getElementById('{field}').focus()")
        await tab.send("Input.insertText", {"text": text})
    box = await evaluate("document.querySelector('button').getBoundingClientRect().toJSON()")
    click = {"x": box["x"] + 5, "y": box["y"] + 5, "button": "left", "clickCount": 1}
    for kind in ("mousePressed", "mouseReleased"):
        tab.post("Input.dispatchMouseEvent", click | {"type": kind})
    await arrive_at("/account")
    assert "Welcome" in await evaluate("document.body.innerText")
    if blank.context_id:
        context = {"browserContextId": blank.context_id}
        await connection.root.send("Target.disposeBrowserContext", context)
    await connection.close()


@EACH
def test_process(next_process, base_url, number):
    process, blank = next_process()
    asyncio.run(asyncio.wait_for(log_in(process.websocket_url, blank, base_url), SECONDS))
    process.stop()


@EACH
def test_context(next_context, base_url, number):
    asyncio.run(asyncio.wait_for(log_in(*next_context(), base_url), SECONDS))
