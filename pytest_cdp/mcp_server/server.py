"""The tools behind the official SDK, on stdin and stdout."""

import asyncio
import json
import os
import signal
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.replies import encoded
from pytest_cdp.mcp_server.toolbox import INSTRUCTIONS, TOOLS, answer
from pytest_cdp.mcp_server.workspace import Workspace


class Calls:
    """One at a time, in the order of their arrival."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[JSON]] = set()

    async def call(self, _context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        # In a task of its own, a cancelled call can still clean up: the SDK's cancel scope would
        # cancel each of those awaits too.
        task = asyncio.create_task(self._in_turn(call.name, call.arguments or {}))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        try:
            reply = await asyncio.shield(task)
        finally:
            task.cancel()
        text = encoded(reply)
        return types.CallToolResult(
            content=[types.TextContent(text=text)],
            structured_content=json.loads(text),
            is_error=not reply["ok"],
        )

    async def _in_turn(self, name: str, arguments: JSON) -> JSON:
        async with self._turn:
            return await answer(self._workspace, name, arguments)

    async def end(self) -> None:
        for task in self._tasks:
            task.cancel()
        async with self._turn:
            await self._workspace.close()


async def _list_tools(_context: Any, _page: Any) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema)
            for tool in TOOLS.values()
        ]
    )


async def serve(workspace: Workspace) -> None:
    """Until stdin ends or a signal comes. The browser ends with it."""
    calls = Calls(workspace)
    server = Server(
        "pytest-cdp",
        version=version("pytest-cdp"),
        instructions=INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=calls.call,
    )
    signals: asyncio.Queue[int] = asyncio.Queue()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, signals.put_nowait, number)

    async def end_on_signal() -> None:
        number = await signals.get()
        try:
            await calls.end()
        finally:
            # The SDK reads stdin in a thread that cannot be stopped, and an exit would wait for it.
            os._exit(128 + number)

    ending = asyncio.create_task(end_on_signal())
    try:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
    finally:
        await calls.end()
        ending.cancel()
