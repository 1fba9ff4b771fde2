"""An MCP server over stdio: one call at a time, each with a deadline."""

import asyncio
import base64
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TextIO, TypeVar

from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import CONNECTION_CLOSED, ImageContent, TextContent
from pydantic import ValidationError

from pytest_cdp.base.text import indent, printable, quote, shorten
from pytest_cdp.harness.driver import ProtocolError, ToolBroke, printable_lines
from pytest_cdp.harness.drivers.reaper import Reaper
from pytest_cdp.harness.drivers.replies import Answer, as_text
from pytest_cdp.harness.drivers.tool import Stage

T = TypeVar("T")

_MOST_PAGES = 200


class McpClient:
    def __init__(self, stage: Stage, seconds: float) -> None:
        self.version = ""
        self.broken: str | None = None
        """How the tool broke. Nothing more is asked of it after that."""
        self._stage = stage
        self._seconds = seconds
        self._turn = asyncio.Lock()
        self._client: asyncio.Future[Client] = asyncio.Future()
        self._fault: asyncio.Future[str] = asyncio.Future()

    @asynccontextmanager
    async def running(self, server: StdioServerParameters, reaper: Reaper) -> AsyncIterator[None]:
        end = asyncio.Event()
        with self._stage.stderr.open("a", encoding="utf-8") as log:
            holder = asyncio.create_task(self._hold(server, log, end))
            try:
                # A first start, from a cold disk, can take longer than any call.
                start = max(self._seconds, self._stage.settings.launch_timeout)
                await self._ask("initialize", lambda _: asyncio.sleep(0), start)
                yield
            finally:
                end.set()
                if self.broken or not self._client.done():
                    reaper.reap()  # It would not heed the SDK's polite request.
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

    async def call(self, tool: str, arguments: dict[str, Any], seconds: float | None) -> Answer:
        result = await self._ask(tool, lambda client: client.call_tool(tool, arguments), seconds)
        texts = [each.text for each in result.content if isinstance(each, TextContent)]
        if not texts and result.structured_content is not None:
            texts = [as_text(result.structured_content)]
        images = [base64.b64decode(e.data) for e in result.content if isinstance(e, ImageContent)]
        return Answer("\n".join(texts), result.structured_content, bool(result.is_error), images)

    async def _ask(
        self, what: str, request: Callable[[Client], Awaitable[T]], seconds: float | None = None
    ) -> T:
        async def when_connected() -> T:
            return await request(await asyncio.shield(self._client))

        seconds = seconds or self._seconds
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
            raise ProtocolError(f"{what} gave a JSON-RPC error: {printable(str(error))}") from None

    def _broke(self, how: str) -> ToolBroke:
        try:
            stderr = self._stage.stderr.read_text("utf-8", errors="replace")[-1500:].strip()
        except FileNotFoundError:  # Another run of this check has cleared the folder.
            stderr = ""
        self.broken = printable_lines(how + (f" Its stderr:\n{indent(stderr)}" if stderr else ""))
        return ToolBroke(self.broken)

    def _note_fault(self, what: str) -> None:
        if not self._fault.done():
            self._fault.set_result(what)

    async def _on_message(self, message: object) -> None:
        if isinstance(message, Exception):
            line = message.errors()[0]["input"] if isinstance(message, ValidationError) else message
            self._note_fault(f"printed {quote(shorten(str(line), 200))}, which is not MCP")

    async def _hold(self, server: StdioServerParameters, log: TextIO, end: asyncio.Event) -> None:
        """The SDK must be entered and left by one task, which a fixture's two halves are not."""
        try:
            async with Client(
                stdio_client(server, errlog=log),
                mode="legacy",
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
            self._note_fault("exited" if _hung_up(error) else f"broke off ({error!r})")


def _hung_up(error: Exception) -> bool:
    return isinstance(error, ConnectionClosedError) or (
        isinstance(error, MCPError)
        and (error.code, error.message) == (CONNECTION_CLOSED, "Connection closed")
    )


@asynccontextmanager
async def open_client(
    stage: Stage,
    command: Sequence[str],
    environment: Mapping[str, str],
    pid_files: Sequence[str],
    seconds: float,
) -> AsyncIterator[McpClient]:
    mcp = McpClient(stage, seconds)
    reaper = Reaper(stage.folder, pid_files)
    try:
        program, *arguments = reaper.watched(command)
        server = StdioServerParameters(
            command=program, args=arguments, env=dict(environment), cwd=stage.folder
        )
        async with mcp.running(server, reaper):
            yield mcp
    finally:
        reaper.reap()
