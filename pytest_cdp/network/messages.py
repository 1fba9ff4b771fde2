"""A request, its response, and the messages of a WebSocket."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from pytest_cdp.base.errors import CDPError, CommandError, TooLargeError, WaitTimeout
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.headers import as_entries, from_entries, lower_keys, with_commas
from pytest_cdp.network.owner import Owner
from pytest_cdp.network.payloads import FORM

MOST_BODY_BYTES = 32 * 2**20
MOST_RESPONSE_BYTES = 100 * 2**20

# Chromium's names for the moments of a request, by ours.
_MOMENTS = {
    "domainLookupStart": "dnsStart",
    "domainLookupEnd": "dnsEnd",
    "connectStart": "connectStart",
    "secureConnectionStart": "sslStart",
    "connectEnd": "connectEnd",
    "requestStart": "sendStart",
    "responseStart": "receiveHeadersEnd",
}
PHASES = (*_MOMENTS, "responseEnd")

_MOST_MESSAGES = 1000
# Chromium promises the wire's headers for some answers from its cache, and never sends them.
_SECONDS_FOR_WIRE_HEADERS = 1
_SECURITY_DETAILS = ("issuer", "protocol", "subjectName", "validFrom", "validTo")
_HTTP_VERSIONS = {"h2": "HTTP/2.0", "h3": "HTTP/3.0", "": "HTTP/1.1"}


class SocketMessage(NamedTuple):
    """One message of a WebSocket."""

    direction: str
    """`send` or `receive`."""
    time: float
    """When it was sent or received, in seconds since the epoch."""
    data: str | bytes
    """The text or the bytes, cut at 64 KiB."""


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


class Message:
    """What a request and a response have in common."""

    _exchange: "Exchange"

    @property
    def frame(self) -> Any:
        """The frame that made the request. For a worker's request, it is the main frame."""
        if not (frame := self._exchange.frame):
            raise CDPError("Service Worker requests do not have an associated frame.")
        return frame.public

    async def all_headers(self) -> dict[str, str]:
        """Wait for the headers that were on the wire, cookies included.

        Their names are in lower case, and repeated ones are joined by commas.
        """
        return with_commas(from_entries(await self.headers_array()))

    async def headers_array(self) -> list[dict[str, str]]:
        """Like `all_headers`, as a list of `name` and `value`, with nothing changed or joined."""
        return as_entries(await self._wire_headers())

    async def header_value(self, name: str) -> str | None:
        """One of `all_headers`, by its name in any case."""
        return (await self.all_headers()).get(name.lower())

    async def _wire_headers(self) -> dict[str, str]:
        raise NotImplementedError


class Request(Message):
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
    redirected_to: "Request | None"
    """The request that this one's redirect led to."""
    messages: deque[SocketMessage]
    """The newest 1,000 messages, if this is a WebSocket."""
    started: float
    """When it was made, in seconds since the epoch."""
    duration: float | None
    """How many seconds it took, or None while it is in flight."""

    def __init__(self, raw: JSON, resource_type: str, exchange: "Exchange") -> None:
        self.url = raw["url"]
        self.method = raw.get("method", "GET")
        self.headers = lower_keys(raw.get("headers", {}))
        self.resource_type = resource_type.lower()
        self._exchange = exchange
        self._body = exchange.body
        self.response = None
        self.failure = None
        self.redirected_from = self.redirected_to = None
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
        if self.headers.get("content-type", "").lower().startswith(FORM):
            return dict(parse_qsl(text, keep_blank_values=True))
        return json.loads(text)

    @property
    def status(self) -> int | None:
        """The response's status, or None if there is no response."""
        return self.response.status if self.response else None

    @property
    def timing(self) -> dict[str, float]:
        """`startTime` in seconds since the epoch, and the seconds from then to each phase.

        The phases are `domainLookupStart`, `domainLookupEnd`, `connectStart`,
        `secureConnectionStart`, `connectEnd`, `requestStart`, `responseStart` and `responseEnd`.
        One that has not come is -1.
        """
        told, start = self._exchange.timing, self._exchange.clock_at_start
        queued = told.get("requestTime", start) - start
        timing = {"startTime": self.started + queued} | dict.fromkeys(PHASES, -1.0)
        for phase, moment in _MOMENTS.items():
            if told.get(moment, -1) >= 0:
                timing[phase] = told[moment] / 1000
        if self.duration is not None:
            timing["responseEnd"] = max(self.duration - queued, timing["responseStart"], 0)
        return timing

    def is_navigation_request(self) -> bool:
        """Whether it loads the document of a tab or a frame."""
        return self.resource_type == "document"

    async def wait_for_response(self, *, timeout: float | None = None) -> "Response | None":
        """The response once its headers have come, or None if the request has failed."""
        exchange = self._exchange
        await exchange.wait(lambda: self.response or exchange.ended.is_set(), "answered", timeout)
        return self.response

    async def sizes(self) -> dict[str, int]:
        """Wait for the response to end, and give the bytes that went over the wire.

        The keys are `requestHeadersSize`, `requestBodySize`, `responseHeadersSize` and
        `responseBodySize`. The first is worked out as for HTTP/1.1.
        """
        if not (response := await self.wait_for_response()):
            raise CDPError(f"Unable to fetch sizes for failed request {self}.")
        await response.finished()
        exchange, target = self._exchange, urlsplit(self.url)._replace(scheme="", netloc="")
        lines = [f"{each['name']}: {each['value']}" for each in await self.headers_array()]
        head = "\r\n".join([f"{self.method} {target.geturl()} HTTP/1.1", *lines, ""])
        return {
            "requestBodySize": max(exchange.size_sent, 0),
            "requestHeadersSize": len(head.encode()),
            "responseBodySize": max(exchange.size - exchange.size_of_headers, 0),
            "responseHeadersSize": exchange.size_of_headers,
        }

    async def _wire_headers(self) -> dict[str, str]:
        exchange = self._exchange

        def is_settled() -> object:
            return exchange.sent_headers or exchange.is_held or exchange.ended.is_set()

        await exchange.wait(lambda: is_settled() or self.response, "sent", None)
        await exchange.wait_for_wire(lambda: exchange.sent_headers)
        return exchange.sent_headers or self.headers

    def __str__(self) -> str:
        outcome = self.failure or self.status or "pending"
        return printable(f"{self.method} {masked_url(self.url, 200)} {outcome}")

    def __repr__(self) -> str:
        return f"<Request {self}>"


def size_in_memory(request: Request) -> int:
    return len(request.url) + len(request._body.data or b"")  # noqa: SLF001


def exchange_of(request: Request) -> "Exchange":
    return request._exchange  # noqa: SLF001


class Exchange:
    """What the log knows of a request beyond what users see."""

    def __init__(
        self, raw: JSON, resource_type: str, event: JSON, session: Session, owner: Owner
    ) -> None:
        self.owner = owner
        frames = owner.frames
        self.frame = (frames.get(event.get("frameId")) or frames.main) if frames else None
        self.body = SentBody(raw)
        self.request = Request(raw, resource_type, self)
        self.previous: Exchange | None = None
        """The hop that was redirected to this one."""
        self.asked_headers = self.request.headers
        """Those of the page and of a route, before Chromium has added its own."""
        self.has_extra_info: bool | None = None
        """Whether Chromium sends the headers that were on the wire; None until it says."""
        self.sent_headers: dict[str, str] | None = None
        self.received_headers: dict[str, str] | None = None
        """These two are as they were on the wire, with the case of their names."""
        self.was_paused = False
        self.is_held = False
        """It waits for a route's decision."""
        self.was_abandoned = False
        """Its document or its tab went away before it ended."""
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

    @property
    def http_version(self) -> str:
        return _HTTP_VERSIONS.get(self.protocol, self.protocol.upper())

    @property
    def is_preflight(self) -> bool:
        request = self.request
        return request.method == "OPTIONS" and "access-control-request-method" in request.headers

    @property
    def counts_for_playwright(self) -> bool:
        """Playwright has neither sockets nor preflights among a page's requests."""
        return self.request.resource_type != "websocket" and not self.is_preflight

    @property
    def size_sent(self) -> int:
        """The bytes of the request's body, or -1 if that is not known."""
        if self.body.is_whole:
            return len(self.body.data or b"")
        declared = self.request.headers.get("content-length", "")
        return int(declared) if declared.isdecimal() else -1

    async def wait(self, condition: Callable[[], object], what: str, timeout: float | None) -> None:
        seconds = self.owner.settings.deadline(timeout)
        if not await self.owner.changes.until(condition, seconds):
            raise WaitTimeout(f"{self.request} was not {what} in {seconds:g} s.")

    async def wait_for_wire(self, headers: Callable[[], object]) -> None:
        """They have no order against the response, so they can come a moment after it."""
        if self.has_extra_info:
            with suppress(CDPError):
                await self.owner.changes.until(headers, _SECONDS_FOR_WIRE_HEADERS)

    def remember(self, body: bytes) -> None:
        """Playwright still has a body that it has read or made once the tab has left the page."""
        if self.owner.as_playwright:
            self.owner.network.last_bodies.append((self, body))

    @property
    def known_body(self) -> bytes | None:
        remembered = (body for each, body in self.owner.network.last_bodies if each is self)
        return next(remembered, self.kept_body)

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


class Response(Message):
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
    from_service_worker: bool
    """Whether a service worker gave it."""

    def __init__(self, raw: JSON, exchange: Exchange) -> None:
        self.request = exchange.request
        # Chromium goes on naming the page's URL when a route has changed it.
        self.url = self.request.url if exchange.was_paused else raw.get("url", self.request.url)
        self.status = raw["status"]
        self.status_text = raw.get("statusText", "")
        self.headers = lower_keys(raw.get("headers", {}))
        self._exchange = exchange
        self.from_service_worker = raw.get("fromServiceWorker", False)
        self._headers_as_told: dict[str, str] = raw.get("headers", {})
        self._address = raw.get("remoteIPAddress"), raw.get("remotePort")
        tls = raw.get("securityDetails", {})
        self._security = {key: tls[key] for key in _SECURITY_DETAILS if key in tls}

    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
        return 200 <= self.status < 300

    async def header_values(self, name: str) -> list[str]:
        """Each value of a header that may be repeated, such as `set-cookie`."""
        entries = await self.headers_array()
        return [each["value"] for each in entries if each["name"].lower() == name.lower()]

    async def http_version(self) -> str:
        """Such as `HTTP/1.1`."""
        return self._exchange.http_version

    async def server_addr(self) -> dict[str, Any] | None:
        """The `ipAddress` and `port` that answered, or None if no server did."""
        address, port = self._address
        return {"ipAddress": address, "port": port} if address else None

    async def security_details(self) -> dict[str, Any] | None:
        """The `protocol`, `issuer`, `subjectName`, `validFrom` and `validTo`; None without TLS."""
        return dict(self._security) or None

    async def finished(self, *, timeout: float | None = None) -> None:
        """Wait until the body has ended. `request.failure` tells whether it was cut off."""
        exchange = self._exchange
        await exchange.wait(exchange.ended.is_set, "finished", timeout)
        if exchange.was_abandoned:
            exchange.owner.session.ensure_alive()

    async def body(self) -> bytes:
        """Wait for the body to end, and return it.

        Chromium drops a page's bodies when the tab leaves that page, so read them before.
        """
        exchange = self._exchange
        if (known := exchange.known_body) is not None:
            return known
        seconds = exchange.owner.settings.timeout
        with suppress(TimeoutError):
            await asyncio.wait_for(exchange.ended.wait(), seconds)
        exchange.session.ensure_alive()
        if not exchange.ended.is_set():
            raise WaitTimeout(f"The body of {self.url} did not end in {seconds:g} s.")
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
        data = base64.b64decode(body) if answer["base64Encoded"] else body.encode(errors="replace")
        exchange.remember(data)
        return data

    async def text(self) -> str:
        """The body, decoded as UTF-8."""
        return (await self.body()).decode("utf-8-sig", errors="replace")

    async def json(self) -> Any:
        """The body, parsed as JSON."""
        return json.loads(await self.text())

    async def _wire_headers(self) -> dict[str, str]:
        exchange = self._exchange
        await exchange.wait_for_wire(lambda: exchange.received_headers is not None)
        return exchange.received_headers or self._headers_as_told

    def __repr__(self) -> str:
        return f"<Response {self.status} {printable(masked_url(self.url, 200))}>"
