"""A paused request, and the ways to decide it."""

import base64
import http.client
import json as json_module
import mimetypes
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.base.errors import CDPError, CommandError, TargetClosedError
from pytest_cdp.base.files import StrPath
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.messages import Exchange, Request, lower_keys
from pytest_cdp.network.urls import UrlMatch

_REASONS = {
    reason.lower(): reason
    for reason in (
        "Aborted", "AccessDenied", "AddressUnreachable", "BlockedByClient", "BlockedByResponse",
        "ConnectionAborted", "ConnectionClosed", "ConnectionFailed", "ConnectionRefused",
        "ConnectionReset", "Failed", "InternetDisconnected", "NameNotResolved", "TimedOut",
    )
}  # fmt: skip


class Route:
    """A request that `route()` has paused. It waits until one of the three methods decides it."""

    request: "Request"
    """The request that is waiting."""

    def __init__(self, paused: "PausedRequest") -> None:
        self.request = paused.exchange.request
        self._paused = paused

    async def abort(self, error_code: str = "failed") -> None:
        """Make the request fail. `error_code` may name a cause, such as `timedout`."""
        if error_code not in _REASONS:
            raise ValueError(f"{error_code!r} is no error code. There are: {', '.join(_REASONS)}.")
        await self._paused.decide("Fetch.failRequest", {"errorReason": _REASONS[error_code]})

    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
    ) -> None:
        """Send the request on, with the changes that are given.

        `headers` replaces all of them, and leaves out one whose value is None. Changed headers
        also go with the redirects that follow. `url` must keep the request's scheme.
        """
        if url is not None and urlsplit(url).scheme != (own := urlsplit(self.request.url).scheme):
            raise ValueError(f"A route cannot change a request's scheme, which is {own}: {url!r}.")
        body = None if post_data is None else _as_bytes(post_data)
        await self._paused.send_on(url, method, None if headers is None else _set(headers), body)

    async def fulfill(
        self,
        *,
        status: int = 200,
        headers: Mapping[str, str | None] | None = None,
        body: str | bytes = b"",
        json: Any = None,
        path: StrPath | None = None,
        content_type: str | None = None,
    ) -> None:
        """Answer in the server's place, with `body`, `json` or the file at `path`.

        The content type is guessed if none is given. CORS headers are added for a request from
        another origin.
        """
        sent, guess = _set(headers or {}), "text/html" if isinstance(body, str) else None
        if json is not None:
            body, guess = json_module.dumps(json), "application/json"
        elif path is not None:
            body, guess = Path(path).read_bytes(), mimetypes.guess_type(path)[0]
        if kind := content_type or sent.get("content-type") or guess:
            as_text = isinstance(body, str) and "charset" not in kind
            sent["content-type"] = f"{kind}; charset=utf-8" if as_text else kind
        # A made-up answer to another origin would otherwise be refused by the page.
        if origin := self.request.headers.get("origin"):
            sent.setdefault("access-control-allow-origin", origin)
            sent.setdefault("access-control-allow-credentials", "true")
        answer = {
            "responseCode": status,
            # Chromium refuses a status that it has no phrase for, unless it is given one.
            "responsePhrase": http.client.responses.get(status, "Unknown"),
            "responseHeaders": _header_entries(sent),
            "body": _encoded(_as_bytes(body)),
        }
        await self._paused.decide("Fetch.fulfillRequest", answer)


class PausedRequest:
    """`carried` is how a route changed the headers of an earlier hop; None removes one."""

    def __init__(
        self,
        session: Session,
        event: JSON,
        exchange: Exchange,
        carried: dict[str, str | None],
        on_decided: Callable[["PausedRequest"], None],
    ) -> None:
        self.exchange = exchange
        self.changes = carried
        self.is_document = event["resourceType"] == "Document"
        self._session = session
        self._id = event["requestId"]
        self._on_decided = on_decided
        self._decided = False
        self._own_headers = lower_keys(event["request"]["headers"])
        exchange.was_paused = True
        exchange.body.read(event["request"])
        self._show_headers(_set(self._own_headers | carried))

    async def send_on(
        self,
        url: str | None = None,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        body: bytes | None = None,
    ) -> None:
        own, request = self._own_headers, self.exchange.request
        if headers is not None and not self._decided:
            names = (name for name in own | headers if own.get(name) != headers.get(name))
            self.changes.clear()
            self.changes.update({name: headers.get(name) for name in names})
        changes = {
            "url": url,
            "method": method,
            "headers": _header_entries(_set(own | self.changes)) if self.changes else None,
            "postData": None if body is None else _encoded(body),
        }
        if not self._decided:
            # Now, since events about the request can come before Chromium's answer does.
            request.url, request.method = url or request.url, method or request.method
            self._show_headers(_set(own | self.changes))
            if body is not None:
                self.exchange.body.replace(body)
        given = {key: value for key, value in changes.items() if value is not None}
        await self.decide("Fetch.continueRequest", given)

    async def decide(self, method: str, params: JSON) -> None:
        if self._decided:
            raise CDPError(f"The route of {self.exchange.request.url} has been decided already.")
        self._decided = True
        try:
            await self._session.send(method, {"requestId": self._id} | params)
        except TargetClosedError:
            pass
        except CommandError as error:
            # The page may have given the request up meanwhile.
            if "Invalid InterceptionId" not in str(error):
                self._decided = False
                raise
        self._on_decided(self)

    def _show_headers(self, headers: dict[str, str]) -> None:
        self.exchange.request.headers = self.exchange.asked_headers = headers


RouteHandler = Handler[Route]


@dataclass
class Rule:
    url: UrlMatch
    handler: RouteHandler
    times: int | None = None


def without_rules(rules: list[Rule], url: UrlMatch, handler: RouteHandler | None) -> list[Rule]:
    return [rule for rule in rules if rule.url != url or handler not in (None, rule.handler)]


def _header_entries(headers: Mapping[str, str]) -> list[JSON]:
    return [
        {"name": name, "value": line}
        for name, value in headers.items()
        for line in str(value).split("\n")
    ]


def _set(headers: Mapping[str, str | None]) -> dict[str, str]:
    """Without those whose value is None."""
    lower = {name.lower(): value for name, value in headers.items()}
    return {name: str(value) for name, value in lower.items() if value is not None}


def _as_bytes(body: Any) -> bytes:
    text = body if isinstance(body, str | bytes) else json_module.dumps(body)
    return text.encode() if isinstance(text, str) else text


def _encoded(body: bytes) -> str:
    return base64.b64encode(body).decode()
