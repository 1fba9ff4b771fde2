"""A team's own server: it opens its browser by a call, takes CSS selectors, and says `ok`."""

from contextlib import AsyncExitStack

from mcp.server.mcpserver import MCPServer

import pytest_cdp

server = MCPServer("shop-browser", version="2.1.0")
browsers = AsyncExitStack()
pages = []


async def reply(action):
    try:
        return {"ok": True, "data": await action}
    except pytest_cdp.CDPError as error:
        return {"ok": False, "error": {"code": type(error).__name__, "message": str(error)}}


@server.tool()
async def browser_open(binary: str) -> dict:
    launching = pytest_cdp.launch(chromium=binary, port=0, allow_host=["127.0.0.1", "localhost"])
    pages.append(await (await browsers.enter_async_context(launching)).new_page())
    return {"ok": True}


@server.tool()
async def browser_close() -> dict:
    return await reply(browsers.aclose())


@server.tool()
async def goto(url: str) -> dict:
    return await reply(pages[0].goto(url)) | {"data": None}


@server.tool()
async def click(selector: str) -> dict:
    return await reply(pages[0].locator(selector).click(timeout=1.5))


@server.tool()
async def run_script(code: str) -> dict:
    return await reply(pages[0].evaluate(code))


server.run()
