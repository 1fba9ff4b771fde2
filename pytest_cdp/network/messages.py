"""A request, its response, and the messages of a WebSocket."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pytest_cdp.base.errors import CDPError, CommandError, TooLargeError, WaitTimeout
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON, Session

MOST_BODY_BYTES = 32 * 2**20
MOST_RESPONSE_BYTES = 100 * 2**20

_MOST_MESSAGES = 1000
_FORM = "application/x-www-form-urlencoded"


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


class SentBody:
    def __init__(self, raw: JSON) -> None:
        self.exists = False
        self.data: bytes | None = None
        """As much of it as Chromium has told."""
        self.is_whole = True
        self.read(raw)

    def read(self, raw: JSON) -> None:
        """From one of the protocol's requests. The Fetch and Network domains can differ in it."""
        entries = raw.get("postDataEntries", ())
        parts = [base64.b64decode(entry["bytes"]) for entry in entries if "bytes" in entry]
        self.exists = self.exists or bool(entries or raw.get("hasPostData"))
        if parts and len(parts) == len(entries):
            self.replace(b"".join(parts))
        elif self.exists and self.data is None:
            self.data, self.is_whole = b"".join(parts) if parts else None, False

    def take(self, answer: asyncio.Future[JSON]) -> None:
        """From `Network.getRequestPostData`, which can read a Blob."""
        if not answer.cancelled() and not answer.exception() and self.data is None:
            text, is_encoded = answer.result()["postData"], answer.result().get("base64Encoded")
            self.data = (
                base64.b64decode(text) if is_encoded else text.encode(errors="replace")
            ) or None

    def replace(self, data: bytes) -> None:
        self.exists, self.data, self.is_whole = True, data, True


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

    def __init__(self, raw: JSON, resource_type: str, body: SentBody) -> None:
        self.url = raw["url"]
        self.method = raw.get("method", "GET")
        self.headers = lower_keys(raw.get("headers", {}))
        self.resource_type = resource_type.lower()
        self._body = body
        self.response = None
        self.failure = None
        self.redirected_from = None
        self.messages = deque(maxlen=_MOST_MESSAGES)
        self.started = 0.0
        self.duration = None

    @property
    def post_data_buffer(self) -> bytes | None:
        """The body that was sent, or None if there was none.

        Chromium leaves the content of uploaded files out of it, and tells a Blob only a moment
        after sending it. If it has told nothing of a body, as of one past 32 MiB, this raises
        `TooLargeError`.
        """
        if self._body.exists and self._body.data is None:
            raise TooLargeError(
                f"{self} had a body, but Chromium has not told it. It tells a Blob only after "
                f"sending it, and never a file, a stream or over {MOST_BODY_BYTES // 2**20} MiB. "
                "Read it on the server."
            )
        return self._body.data

    @property
    def post_data(self) -> str | None:
        """The body as text."""
        body = self.post_data_buffer
        return None if body is None else body.decode(errors="replace")

    @property
    def post_data_json(self) -> Any:
        """The body, parsed as JSON. A form's body gives a dict of its fields."""
        if (text := self.post_data) is None:
            return None
        if self.headers.get("content-type", "").lower().startswith(_FORM):
            return dict(parse_qsl(text, keep_blank_values=True))
        return json.loads(text)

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
    return len(request.url) + len(request._body.data or b"")  # noqa: SLF001


class Exchange:
    """What the log knows of a request beyond what users see."""

    def __init__(self, raw: JSON, resource_type: str, event: JSON, session: Session) -> None:
        self.body = SentBody(raw)
        self.request = Request(raw, resource_type, self.body)
        self.previous: Exchange | None = None
        """The hop that was redirected to this one."""
        self.asked_headers = self.request.headers
        """Those of the page and of a route, before Chromium has added its own."""
        self.has_extra_info: bool | None = None
        """Whether Chromium sends the headers that were on the wire; None until it says."""
        self.was_paused = False
        self.id: str = event["requestId"]
        self.frame_id: str | None = event.get("frameId")
        self.loader_id: str | None = event.get("loaderId")
        self.session = session
        self.clock_at_start: float = event.get("timestamp", 0.0)
        self.timing: JSON = {}
        self.protocol = ""
        self.size = 0
        """The bytes that came over the wire, with the headers."""
        self.size_of_headers = 0
        self.size_of_content = 0
        """The bytes of the body, after it was decompressed."""
        self.kept_body: bytes | None = None
        self.ended = asyncio.Event()
        self._asked_for_body = False

    def ask_for_body(self) -> None:
        """Chromium leaves a body with a Blob in it out of its events, and tells it on request.

        It would tell one of any size, so we ask only once the sent headers have shown the size.
        """
        size = self.request.headers.get("content-length", "")
        untold = self.body.exists and self.body.data is None and not self._asked_for_body
        if untold and size.isdecimal() and int(size) <= MOST_BODY_BYTES:
            self._asked_for_body = True
            with suppress(CDPError):
                asked = self.session.send("Network.getRequestPostData", {"requestId": self.id})
                asked.add_done_callback(self.body.take)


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
        # Chromium goes on naming the page's URL when a route has changed it.
        self.url = self.request.url if exchange.was_paused else raw.get("url", self.request.url)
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
        if answer is None and exchange.size_of_content > MOST_RESPONSE_BYTES // 2:
            raise TooLargeError(
                f"The body of {self.request} has {exchange.size_of_content:,} bytes, which is "
                "more than Chromium keeps. Have the page download it."
            )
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
