"""An MCP server over stdio or HTTP: one call at a time, each with a deadline."""

import asyncio
import base64
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, Self, TextIO, TypeVar

import httpx2
from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import (
    CONNECTION_CLOSED,
    BlobResourceContents,
    ImageContent,
    TextContent,
    TextResourceContents,
)
from pydantic import ValidationError

from pytest_cdp.base.text import printable, quote, shorten
from pytest_cdp.harness.driver import ProtocolError, ToolBroke
from pytest_cdp.harness.drivers.mcp_streams import over_http, over_stdio
from pytest_cdp.harness.drivers.replies import Answer, as_text
from pytest_cdp.harness.drivers.transport import Launch, Request

T = TypeVar("T")

MODES = ("legacy", "auto")
"""The handshake comes first. An older server may not survive the newer way, but one that speaks
only a revision with no handshake answers it with an error."""

_MOST_PAGES = 200


class _RpcError(ProtocolError):
    def __init__(self, what: str, error: MCPError) -> None:
        super().__init__(f"{what} gave a JSON-RPC error: {printable(str(error))}")
        self.answer = Answer(error.message, is_error=True, rpc_code=error.code)


class McpClient:
    """`modes` are the SDK's ways to connect that are worth trying. Those that fail are removed."""

    def __init__(self, launch: Launch, url: str | None, modes: list[str]) -> None:
        self.version = ""
        self.broken: str | None = None
        """How the tool broke. Nothing more is asked of it after that."""
        self._launch = launch
        self._url = url
        self._modes = modes
        self._turn = asyncio.Lock()
        self._client: asyncio.Future[Client] = asyncio.Future()
        self._fault: asyncio.Future[str] = asyncio.Future()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        end, stage = asyncio.Event(), self._launch.stage
        with stage.stderr.open("a", encoding="utf-8") as log:
            holder = asyncio.create_task(self._hold(log, end))
            try:
                # A first start, from a cold disk, can take longer than any call.
                start = max(self._launch.seconds, stage.settings.launch_timeout)
                await self._ask("initialize", lambda _: asyncio.sleep(0), start)
                yield self
            finally:
                end.set()
                if self.broken or not self._client.done():
                    stage.reaper.reap()  # It would not heed the SDK's polite request.
                    if not self._client.done():
                        holder.cancel()
                await asyncio.gather(holder, return_exceptions=True)

    async def schemas(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        cursor = None
        for _ in range(_MOST_PAGES):
            page = await self._ask("tools/list", lambda c: c.list_tools(cursor=cursor))
            found |= {tool.name: tool.input_schema for tool in page.tools}
            if not (cursor := page.next_cursor):
                return found
        raise self._broke(f"The tool's list does not end after {_MOST_PAGES} pages.")

    async def send(self, request: Request) -> Answer:
        try:
            if request.resource:
                return await self._read(request.resource, request.seconds)
            return await self._call(request.tool or "", dict(request.arguments), request.seconds)
        except _RpcError as error:
            return error.answer

    async def _read(self, uri: str, seconds: float | None) -> Answer:
        parts = (await self._ask(uri, lambda client: client.read_resource(uri), seconds)).contents
        texts = [each.text for each in parts if isinstance(each, TextResourceContents)]
        blobs = [base64.b64decode(e.blob) for e in parts if isinstance(e, BlobResourceContents)]
        return Answer("\n".join(texts), images=blobs)

    async def _call(self, tool: str, arguments: dict[str, Any], seconds: float | None) -> Answer:
        result = await self._ask(tool, lambda client: client.call_tool(tool, arguments), seconds)
        texts = [each.text for each in result.content if isinstance(each, TextContent)]
        if not texts and result.structured_content is not None:
            texts = [as_text(result.structured_content)]
        images = [each for each in result.content if isinstance(each, ImageContent)]
        return Answer(
            "\n".join(texts),
            result.structured_content,
            bool(result.is_error),
            [base64.b64decode(each.data) for each in images],
            image_types=[each.mime_type for each in images],
        )

    async def _ask(
        self, what: str, request: Callable[[Client], Awaitable[T]], seconds: float | None = None
    ) -> T:
        async def when_connected() -> T:
            return await request(await asyncio.shield(self._client))

        seconds = seconds or self._launch.seconds
        async with self._turn:
            if self.broken:
                raise ToolBroke(self.broken)
            asking = asyncio.ensure_future(when_connected())
            either: list[asyncio.Future[Any]] = [asking, self._fault]
            try:
                await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            finally:
                asking.cancel()
                await asyncio.gather(asking, return_exceptions=True)
        if self._fault.done():
            raise self._broke(f"The tool {self._fault.result()}, at {what}.")
        if asking.cancelled():
            raise self._broke(f"The tool did not answer {what} in {seconds:g} s.")
        try:
            return asking.result()
        except ValidationError as error:
            raise self._broke(f"The tool's answer to {what} is not MCP: {error}") from None
        except MCPError as error:
            if _hung_up(error):
                raise self._broke(f"The tool exited, at {what}.") from None
            raise _RpcError(what, error) from None

    def _broke(self, how: str) -> ToolBroke:
        error = self._launch.broke(how)
        self.broken = str(error)
        return error

    def _note_fault(self, what: str) -> None:
        if not self._fault.done():
            self._fault.set_result(what)

    async def _on_message(self, message: object) -> None:
        if isinstance(message, Exception):
            line = message.errors()[0]["input"] if isinstance(message, ValidationError) else message
            self._note_fault(f"printed {quote(shorten(str(line), 200))}, which is not MCP")

    async def _hold(self, log: TextIO, end: asyncio.Event) -> None:
        """The SDK must be entered and left by one task, which a fixture's two halves are not."""
        launch, url = self._launch, self._url
        try:
            async with Client(
                over_http(launch, log, url) if url else over_stdio(launch, log),
                mode=self._modes[0],
                message_handler=self._on_message,
                validate_tool_results=False,
                cache=None,
            ) as client:
                self.version = client.server_info.version if client.server_info else ""
                self._client.set_result(client)
                await end.wait()
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            if _hung_up(error):
                self._note_fault("exited")
            elif isinstance(error, MCPError) and not self._client.done() and self._modes[1:]:
                del self._modes[0]
                await self._hold(log, end)
            else:
                self._note_fault(f"broke off ({error!r})")


def _hung_up(error: Exception) -> bool:
    return isinstance(
        error,
        ConnectionClosedError | ConnectionError | httpx2.NetworkError | httpx2.RemoteProtocolError,
    ) or (
        isinstance(error, MCPError)
        and (error.code, error.message) == (CONNECTION_CLOSED, "Connection closed")
    )
