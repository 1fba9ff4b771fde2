"""A request, its response, and the messages of a WebSocket."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pytest_cdp.base.errors import CDPError, CommandError, WaitTimeout
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON, Session

_MOST_MESSAGES = 1000


class SocketMessage(NamedTuple):
    direction: str
    """`send` or `receive`."""
    time: float
    data: str | bytes


def lower_keys(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}


class Request:
    """Header names are in lower case."""

    def __init__(self, raw: JSON, resource_type: str) -> None:
        self.url: str = raw["url"]
        self.method: str = raw.get("method", "GET")
        self.headers: dict[str, str] = lower_keys(raw.get("headers", {}))
        self.resource_type: str = resource_type.lower()
        parts = [base64.b64decode(part.get("bytes", "")) for part in raw.get("postDataEntries", ())]
        self.post_data_buffer: bytes | None = b"".join(parts) if parts else None
        self.response: Response | None = None
        self.failure: str | None = None
        self.redirected_from: Request | None = None
        self.messages: deque[SocketMessage] = deque(maxlen=_MOST_MESSAGES)
        self.started: float = 0.0
        """In seconds since the epoch."""
        self.duration: float | None = None
        """In seconds; None while it is in flight."""

    @property
    def post_data(self) -> str | None:
        body = self.post_data_buffer
        return None if body is None else body.decode(errors="replace")

    @property
    def post_data_json(self) -> Any:
        return None if self.post_data is None else json.loads(self.post_data)

    @property
    def status(self) -> int | None:
        return self.response.status if self.response else None

    def _size(self) -> int:
        return len(self.url) + len(self.post_data_buffer or b"")

    def __str__(self) -> str:
        outcome = self.failure or self.status or "pending"
        return printable(f"{self.method} {shorten(self.url, 200)} {outcome}")

    def __repr__(self) -> str:
        return f"<Request {self}>"


class Exchange:
    """What the log knows of a request beyond what users see."""

    def __init__(self, request: Request, event: JSON, session: Session) -> None:
        self.request = request
        self.id: str = event["requestId"]
        self.frame_id: str | None = event.get("frameId")
        self.loader_id: str | None = event.get("loaderId")
        self.session = session
        self.clock_at_start: float = event.get("timestamp", 0.0)
        self.timing: JSON = {}
        self.protocol = ""
        self.size = 0
        self.kept_body: bytes | None = None
        self.ended = asyncio.Event()


class Response:
    def __init__(self, raw: JSON, exchange: Exchange, timeout: float) -> None:
        self.request: Request = exchange.request
        self.url: str = raw.get("url", self.request.url)
        self.status: int = raw["status"]
        self.status_text: str = raw.get("statusText", "")
        self.headers: dict[str, str] = lower_keys(raw.get("headers", {}))
        self._exchange = exchange
        self._timeout = timeout

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    async def body(self) -> bytes:
        """Chromium drops a page's bodies when the tab leaves it."""
        exchange = self._exchange
        if exchange.kept_body is not None:
            return exchange.kept_body
        with suppress(TimeoutError):
            await asyncio.wait_for(exchange.ended.wait(), self._timeout)
        exchange.session.ensure_alive()
        if not exchange.ended.is_set():
            raise WaitTimeout(f"The body of {self.url} did not end in {self._timeout:g} s.")
        try:
            answer = await exchange.session.send(
                "Network.getResponseBody", {"requestId": exchange.id}
            )
        except CommandError:
            answer = None
        if answer is None or (300 <= self.status < 400 and "location" in self.headers):
            raise CDPError(
                f"Chromium has no body for {self.request}. It keeps none for a redirect, a "
                "download or a failed request, and none once the tab has left the page."
            )
        body: str = answer["body"]
        return base64.b64decode(body) if answer["base64Encoded"] else body.encode(errors="replace")

    async def text(self) -> str:
        return (await self.body()).decode("utf-8-sig", errors="replace")

    async def json(self) -> Any:
        return json.loads(await self.text())

    def __repr__(self) -> str:
        return f"<Response {self.status} {printable(shorten(self.url, 200))}>"
