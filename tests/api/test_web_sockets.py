"""Watching a page's WebSockets, and standing in for their servers."""

import asyncio

import pytest
import pytest_asyncio
from websockets.asyncio.server import serve

from pytest_cdp import CDPError

# Gives all that the socket got, once it has closed.
TALK = """([url, messages]) => new Promise(done => {
    const socket = new WebSocket(url, "chat"), got = [];
    socket.binaryType = "arraybuffer";
    socket.onopen = () => messages.forEach(m => socket.send(m.map ? new Uint8Array(m) : m));
    socket.onmessage = ({data}) => {
        got.push(typeof data === "string" ? data : [...new Uint8Array(data)]);
        if (data === "bye") socket.close(3000, "done");
    };
    socket.onclose = event => done([...got, event.code, event.reason]);
})"""


@pytest_asyncio.fixture
async def echo():
    async def answer(connection):
        async for message in connection:
            await connection.send(message)

    async with serve(answer, "127.0.0.1", 0, subprotocols=["chat"]) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def test_a_late_subscriber_hears_every_frame(show, echo):
    page, heard, sent = await show(""), [], asyncio.Event()

    async def subscribe(socket):
        await sent.wait()
        socket.on("framereceived", heard.append)

    page.on("websocket", subscribe)
    async with page.expect_websocket() as info:
        await page.evaluate(TALK, [echo, [[0, 255], "x" * 70_000, "bye"]])
    sent.set()
    socket = await info.value
    with pytest.raises(CDPError, match="Socket closed"):
        await socket.wait_for_event("socketerror")
    assert heard == [b"\0\xff", "x" * 70_000, "bye"] and socket.is_closed()


async def test_routes_mock_relay_or_leave_alone(cdp_page, web, echo):
    closed = asyncio.Queue()

    async def mock(socket):
        socket.send(socket.protocols[0])
        socket.on_message(lambda message: socket.close(code=4000, reason=message))

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: server.send("bye" if message == "end" else message[::-1]))

    web.pages["/"] = ""
    await cdp_page.context.route_web_socket("**/mock", lambda socket: socket.close())
    await cdp_page.route_web_socket("**/mock", mock)
    await cdp_page.context.route_web_socket("**/relay", relay)
    await cdp_page.route_web_socket(
        "**/idle", lambda s: s.on_close(lambda *a: closed.put_nowait(a))
    )
    await cdp_page.goto(web.url("/"))

    async def talk(path, *messages):
        return await cdp_page.evaluate(TALK, [echo + path, list(messages)])

    assert await talk("/mock", "why") == ["chat", 4000, "why"]
    assert await talk("/relay", [1, 200], "ab", "end") == [[200, 1], "ba", "bye", 3000, "done"]
    assert await talk("/other", [1, 200], "bye") == [[1, 200], "bye", 3000, "done"]
    await cdp_page.evaluate("new Promise(done => new WebSocket('/idle').onopen = () => done())")
    await cdp_page.reload()
    assert await asyncio.wait_for(closed.get(), 10) == (1001, "")
