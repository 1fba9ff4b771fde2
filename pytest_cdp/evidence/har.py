"""The network log as HAR 1.2. WebSocket messages are where Chrome's DevTools put them."""

import asyncio
import base64
import json
from collections.abc import Iterable, Mapping, Set
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.secrets import names_a_token
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.har_replay import REDACTED
from pytest_cdp.network.headers import as_entries
from pytest_cdp.network.messages import Exchange, Request, SocketMessage
from pytest_cdp.tab.journal import Journal

_SECRET_HEADERS = {"authorization", "cookie", "proxy-authorization", "set-cookie"}


async def write_har(
    path: StrPath, exchanges: Iterable[Exchange], journal: Journal, *, content: bool, redact: bool
) -> Path:
    entries = await har_entries(exchanges, journal, content=content, redact=redact)
    return write_atomically(path, har_text(entries), private=True)


async def har_entries(
    exchanges: Iterable[Exchange], journal: Journal | None, *, content: bool, redact: bool
) -> list[JSON]:
    """Without a journal, which knows the secrets, nothing is masked."""
    entries = await asyncio.gather(
        *(_entry(each, journal, content, redact) for each in list(exchanges))
    )
    return journal.secrets.scrub_json(entries, keep_credentials=not redact) if journal else entries


def har_text(entries: list[JSON], **more: object) -> str:
    from importlib.metadata import version  # Slow to import.

    creator = {"name": "pytest-cdp", "version": version("pytest-cdp")}
    log = {"version": "1.2", "creator": creator, **more, "entries": entries}
    return json.dumps({"log": log}, indent=1)


def har_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat("T", "milliseconds")


async def _entry(exchange: Exchange, journal: Journal | None, content: bool, redact: bool) -> JSON:
    request, response = exchange.request, exchange.request.response
    headers = response.headers if response else {}
    shared = {"httpVersion": exchange.protocol.upper() or "HTTP/1.1", "headersSize": -1}
    tokens = set(filter(names_a_token, request.headers | headers))
    hidden = _SECRET_HEADERS | journal.extra_headers | tokens if journal and redact else set()
    url = (
        journal.secrets.scrub(request.url, keep_credentials=not redact) if journal else request.url
    )
    query = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    cookies = [] if redact else request.headers.get("cookie", "").split("; ")
    new_cookies = [] if redact else headers.get("set-cookie", "").split("\n")
    timings = _timings(exchange)
    entry: JSON = {
        "startedDateTime": har_time(request.started),
        "time": sum(timings.values()),
        "request": {
            "method": request.method,
            "url": request.url,
            "cookies": _cookies(cookies),
            "headers": _headers(request.headers, hidden),
            "queryString": [{"name": name, "value": value} for name, value in query],
            "bodySize": exchange.size_sent,
            **shared,
        },
        "response": {
            "status": request.status or 0,
            "statusText": response.status_text if response else "",
            "cookies": _cookies(new_cookies),
            "headers": _headers(headers, hidden),
            "content": {
                "size": exchange.size_of_content,
                "mimeType": headers.get("content-type", "x-unknown"),
            }
            | (await _content(request) if content else {}),
            "redirectURL": headers.get("location", ""),
            "bodySize": _size_received(exchange),
            "_transferSize": exchange.size,
            **shared,
        },
        "cache": {},
        "timings": timings,
        "_resourceType": request.resource_type,
    }
    if exchange.body.exists:
        kind, data = request.headers.get("content-type", ""), exchange.body.data or b""
        entry["request"]["postData"] = {"mimeType": kind, "text": data.decode(errors="replace")}
        if not exchange.body.is_whole:
            entry["request"]["postData"]["comment"] = "Chromium did not tell all of this body."
    if request.failure:
        entry["response"]["_error"] = request.failure
    if request.resource_type == "websocket":
        entry["_webSocketMessages"] = [_message(each) for each in request.messages]
    return entry


def _size_received(exchange: Exchange) -> int:
    """As it was on the wire: compressed, and 0 for what came from a cache."""
    request = exchange.request
    if request.duration is None or request.failure or not request.response:
        return -1
    return max(exchange.size - exchange.size_of_headers, 0)


def _headers(headers: Mapping[str, str], hidden: Set[str]) -> list[JSON]:
    entries = as_entries(headers)
    return [each | {"value": REDACTED} if each["name"] in hidden else each for each in entries]


def _cookies(lines: list[str]) -> list[JSON]:
    pairs = (line.partition(";")[0].partition("=") for line in lines if line)
    return [{"name": name, "value": value} for name, _, value in pairs]


def _timings(exchange: Exchange) -> dict[str, float]:
    """In milliseconds. Whatever came before the request was sent counts as blocked."""
    timing, total = exchange.timing, (exchange.request.duration or 0) * 1000
    offset = (timing.get("requestTime", exchange.clock_at_start) - exchange.clock_at_start) * 1000
    marks = [offset + timing.get(mark, 0) for mark in ("sendStart", "sendEnd", "receiveHeadersEnd")]
    timings, reached = {}, 0.0
    for phase, mark in zip(("blocked", "send", "wait", "receive"), (*marks, total), strict=True):
        timings[phase] = round(max(mark - reached, 0), 3)
        reached = max(mark, reached)
    return timings


async def _content(request: Request) -> JSON:
    if not request.response or request.duration is None or request.resource_type == "websocket":
        return {}
    try:
        body = await request.response.body()
    except CDPError:
        return {"comment": "Chromium no longer had this body."}
    try:
        return {"text": body.decode()}
    except UnicodeDecodeError:
        return {"text": base64.b64encode(body).decode(), "encoding": "base64"}


def _message(message: SocketMessage) -> JSON:
    data = message.data
    opcode, text = (1, data) if isinstance(data, str) else (2, base64.b64encode(data).decode())
    return {"type": message.direction, "time": message.time, "opcode": opcode, "data": text}
