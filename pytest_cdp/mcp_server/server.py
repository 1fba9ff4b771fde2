"""The tools behind the official SDK, on stdin and stdout."""

import asyncio
import base64
import json
import os
import signal
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.errors import UnknownTool
from pytest_cdp.mcp_server.replies import encoded
from pytest_cdp.mcp_server.tool import ServerTool
from pytest_cdp.mcp_server.toolbox import INSTRUCTIONS, TOOLS, answer, tool_named
from pytest_cdp.mcp_server.workspace import Workspace


class Calls:
    """One at a time, in the order of their arrival."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[JSON]] = set()

    async def call(self, _context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            tool = tool_named(call.name)
        except UnknownTool as error:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool. {error}") from None
        # In a task of its own, a cancelled call can still clean up: the SDK's cancel scope would
        # cancel each of those awaits too.
        task = asyncio.create_task(self._in_turn(tool, call.arguments or {}))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        try:
            reply = await asyncio.shield(task)
        finally:
            task.cancel()
        text = encoded(reply)
        return types.CallToolResult(
            content=[types.TextContent(text=text), *_images(reply.get("data", {}))],
            structured_content=json.loads(text),
            is_error=not reply["ok"],
        )

    async def _in_turn(self, tool: ServerTool, arguments: JSON) -> JSON:
        async with self._turn:
            return await answer(self._workspace, tool, arguments)

    async def end(self) -> None:
        for task in self._tasks:
            task.cancel()
        async with self._turn:
            await self._workspace.close()


def _images(data: JSON) -> list[types.ImageContent]:
    """`image` is the type of a file that is to go with the reply."""
    if "image" not in data:
        return []
    picture = base64.b64encode(Path(data["file"]).read_bytes()).decode()
    return [types.ImageContent(data=picture, mime_type=data["image"])]


async def _list_tools(_context: Any, _page: Any) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=tool.schema,
                annotations=types.ToolAnnotations(
                    read_only_hint=tool.read_only, destructive_hint=not tool.read_only
                ),
            )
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
