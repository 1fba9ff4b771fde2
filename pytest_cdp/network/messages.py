"""A request, its response, and the messages of a WebSocket."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pytest_cdp.base.errors import CDPError, CommandError, WaitTimeout
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON, Session

_MOST_MESSAGES = 1000


class SocketMessage(NamedTuple):
    """One message of a WebSocket."""

    direction: str
    """`send` or `receive`."""
    time: float
    """When it was sent or received, in seconds since the epoch."""
    data: str | bytes
    """The text or the bytes, cut at 64 KiB."""


def lower_keys(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}


class Request:
    """A request that a page made. Each hop of a redirect is a request of its own."""

    url: str
    """The address, without its fragment."""
    method: str
    """Such as `GET` or `POST`."""
    headers: dict[str, str]
    """The headers, with their names in lower case."""
    resource_type: str
    """What it is for, such as `document`, `script`, `image`, `fetch`, `xhr` or `websocket`."""
    post_data_buffer: bytes | None
    """The body that was sent, or None if there was none."""
    response: "Response | None"
    """None until the response's headers have come."""
    failure: str | None
    """Why no answer came, such as `net::ERR_CONNECTION_REFUSED`; otherwise None."""
    redirected_from: "Request | None"
    """The request whose redirect led to this one."""
    messages: deque[SocketMessage]
    """The newest 1,000 messages, if this is a WebSocket."""
    started: float
    """When it was made, in seconds since the epoch."""
    duration: float | None
    """How many seconds it took, or None while it is in flight."""

    def __init__(self, raw: JSON, resource_type: str) -> None:
        self.url = raw["url"]
        self.method = raw.get("method", "GET")
        self.headers = lower_keys(raw.get("headers", {}))
        self.resource_type = resource_type.lower()
        parts = [base64.b64decode(part.get("bytes", "")) for part in raw.get("postDataEntries", ())]
        self.post_data_buffer = b"".join(parts) if parts else None
        self.response = None
        self.failure = None
        self.redirected_from = None
        self.messages = deque(maxlen=_MOST_MESSAGES)
        self.started = 0.0
        self.duration = None

    @property
    def post_data(self) -> str | None:
        """The body as text."""
        body = self.post_data_buffer
        return None if body is None else body.decode(errors="replace")

    @property
    def post_data_json(self) -> Any:
        """The body, parsed as JSON."""
        return None if self.post_data is None else json.loads(self.post_data)

    @property
    def status(self) -> int | None:
        """The response's status, or None if there is no response."""
        return self.response.status if self.response else None

    def __str__(self) -> str:
        outcome = self.failure or self.status or "pending"
        return printable(f"{self.method} {masked_url(self.url, 200)} {outcome}")

    def __repr__(self) -> str:
        return f"<Request {self}>"


def size_in_memory(request: Request) -> int:
    return len(request.url) + len(request.post_data_buffer or b"")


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
    """The answer to a request."""

    request: "Request"
    """The request that it answers."""
    url: str
    """The address that answered."""
    status: int
    """The HTTP status, such as 200."""
    status_text: str
    """The reason phrase, such as `OK`. HTTP/2 has none."""
    headers: dict[str, str]
    """The headers, with their names in lower case. Repeated ones are joined by line breaks."""

    def __init__(self, raw: JSON, exchange: Exchange, timeout: float) -> None:
        self.request = exchange.request
        self.url = raw.get("url", self.request.url)
        self.status = raw["status"]
        self.status_text = raw.get("statusText", "")
        self.headers = lower_keys(raw.get("headers", {}))
        self._exchange = exchange
        self._timeout = timeout

    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
        return 200 <= self.status < 300

    async def body(self) -> bytes:
        """Wait for the body to end, and return it.

        Chromium drops a page's bodies when the tab leaves that page, so read them before.
        """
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
        """The body, decoded as UTF-8."""
        return (await self.body()).decode("utf-8-sig", errors="replace")

    async def json(self) -> Any:
        """The body, parsed as JSON."""
        return json.loads(await self.text())

    def __repr__(self) -> str:
        return f"<Response {self.status} {printable(masked_url(self.url, 200))}>"
