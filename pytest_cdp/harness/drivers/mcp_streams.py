"""Starting an MCP server and reaching it: on stdio, or by streamable HTTP."""

import asyncio
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TextIO
from urllib.parse import urlsplit

import httpx2
from mcp import StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from pytest_cdp.harness.drivers.transport import Launch

_SECONDS_BETWEEN_KNOCKS = 0.02


@asynccontextmanager
async def over_stdio(launch: Launch, log: TextIO) -> AsyncIterator[Any]:
    program, *arguments = launch.stage.reaper.watched(launch.command)
    server = StdioServerParameters(
        command=program, args=arguments, env=dict(launch.environment), cwd=launch.stage.folder
    )
    async with stdio_client(server, errlog=log) as streams:
        yield streams


@asynccontextmanager
async def over_http(launch: Launch, log: TextIO, url: str) -> AsyncIterator[Any]:
    with subprocess.Popen(
        launch.stage.reaper.watched(launch.command),
        stdin=subprocess.PIPE,  # Some servers exit when their stdin ends.
        stdout=log,
        stderr=log,
        env=launch.environment,
        cwd=launch.stage.folder,
        start_new_session=True,
    ) as supervisor:
        try:
            await _until_it_listens(supervisor, url)
            # Each call has a deadline of ours, and no proxy comes between us and loopback.
            async with (
                httpx2.AsyncClient(timeout=None, trust_env=False) as http,
                streamable_http_client(url, http_client=http, max_sse_event_size=None) as streams,
            ):
                yield streams
        finally:
            supervisor.terminate()


async def _until_it_listens(supervisor: subprocess.Popen[bytes], url: str) -> None:
    """The deadline is that of the first call, which waits for this."""
    where = urlsplit(url)
    while supervisor.poll() is None:
        with suppress(OSError):
            _, writer = await asyncio.open_connection(where.hostname, where.port)
            writer.close()
            return
        await asyncio.sleep(_SECONDS_BETWEEN_KNOCKS)
    raise ConnectionRefusedError
