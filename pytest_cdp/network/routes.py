"""Intercepting requests: users' routes, allowed hosts, and authentication."""

import base64
import functools
import json as json_module
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.base.errors import CDPError, CommandError, TargetClosedError
from pytest_cdp.base.events import Background
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.messages import Request, lower_keys
from pytest_cdp.network.urls import UrlMatch, blocked_host, origin_of, url_matches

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

    def __init__(self, session: Session, event: JSON) -> None:
        self.request = Request(event["request"], event["resourceType"])
        self._session = session
        self._id = event["requestId"]
        self._decided = False

    async def abort(self, error_code: str = "failed") -> None:
        """Make the request fail. `error_code` may name a cause, such as `timedout`."""
        if error_code not in _REASONS:
            raise ValueError(f"{error_code!r} is no error code. There are: {', '.join(_REASONS)}.")
        await self._decide("Fetch.failRequest", {"errorReason": _REASONS[error_code]})

    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: Any = None,
    ) -> None:
        """Send the request on, with the changes that are given. `headers` replaces all of them."""
        changes = {
            "url": url,
            "method": method,
            "headers": None if headers is None else _header_entries(headers),
            "postData": None if post_data is None else _encoded(post_data),
        }
        given = {key: value for key, value in changes.items() if value is not None}
        await self._decide("Fetch.continueRequest", given)

    async def fulfill(
        self,
        *,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
        body: str | bytes = b"",
        json: Any = None,
        path: StrPath | None = None,
        content_type: str | None = None,
    ) -> None:
        """Answer in the server's place, with `body`, `json` or the file at `path`.

        The content type is guessed if none is given. CORS headers are added for a request from
        another origin.
        """
        sent, guess = lower_keys(headers or {}), "text/html" if isinstance(body, str) else None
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
        answer = {"responseCode": status, "responseHeaders": _header_entries(sent)}
        await self._decide("Fetch.fulfillRequest", answer | {"body": _encoded(body)})

    async def _decide(self, method: str, params: JSON) -> None:
        if self._decided:
            raise CDPError(f"The route of {self.request.url} has been decided already.")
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


RouteHandler = Handler[Route]


@dataclass
class Rule:
    url: UrlMatch
    handler: RouteHandler
    times: int | None = None


def without_rules(rules: list[Rule], url: UrlMatch, handler: RouteHandler | None) -> list[Rule]:
    return [rule for rule in rules if rule.url != url or handler not in (None, rule.handler)]


def interception_commands(settings: Settings, routed: bool) -> list[tuple[str, JSON]]:
    needed = routed or settings.allow_host or settings.http_credentials or settings.proxy
    return [
        ("Fetch.enable", {"handleAuthRequests": True}) if needed else ("Fetch.disable", {}),
        # What a cache or a service worker answers never comes past a route.
        ("Network.setCacheDisabled", {"cacheDisabled": routed}),
        ("Network.setBypassServiceWorker", {"bypass": routed}),
    ]


class Interceptor:
    """One tab's interception. It slows every request, so it is on only while needed."""

    def __init__(
        self,
        settings: Settings,
        rules: Callable[[], list[Rule]],
        background: Background,
        call_handler: Callable[[RouteHandler, Route], Awaitable[bool]],
    ) -> None:
        self._settings = settings
        self._rules = rules
        self._background = background
        self._call_handler = call_handler
        self._challenged: set[tuple[str, str]] = set()

    def watch(self, session: Session) -> None:
        session.on("Fetch.requestPaused", lambda e: self._background.start(self._route(session, e)))
        session.on("Fetch.authRequired", functools.partial(self._on_challenge, session))

    def commands(self) -> list[tuple[str, JSON]]:
        """What puts a session in the state that is needed now."""
        return interception_commands(self._settings, bool(self._rules()))

    async def _route(self, session: Session, event: JSON) -> None:
        route = Route(session, event)
        decided = await self._call_handler(self._decide, route)
        if not decided:
            with suppress(CDPError):
                await route.abort()

    def _decide(self, route: Route) -> object:
        request = route.request
        for rule in reversed(self._rules()):
            if rule.times != 0 and url_matches(rule.url, request.url, self._settings.base_url):
                if (
                    request.method == "OPTIONS"
                    and "access-control-request-method" in request.headers
                ):
                    return _allow_preflight(route)
                rule.times = rule.times and rule.times - 1
                return rule.handler(route)
        if blocked_host(request.url, self._settings.allow_host):
            return route.abort("blockedbyclient")
        return route.continue_()

    def _on_challenge(self, session: Session, event: JSON) -> None:
        source, proxy = event["authChallenge"].get("source", "Server"), self._settings.proxy or {}
        given, credentials = self._settings.http_credentials, None
        if source == "Proxy" and "username" in proxy:
            credentials = proxy["username"], proxy.get("password", "")
        elif source != "Proxy" and given:
            asking = origin_of(event["authChallenge"]["origin"])
            if given.origin is None or origin_of(given.origin) == asking:
                credentials = given.username, given.password
        answer = {"response": "CancelAuth"}
        # A second challenge means that the first answer was wrong.
        if credentials and (event["requestId"], source) not in self._challenged:
            self._challenged.add((event["requestId"], source))
            username, password = credentials
            answer = {"response": "ProvideCredentials", "username": username, "password": password}
        session.post(
            "Fetch.continueWithAuth",
            {"requestId": event["requestId"], "authChallengeResponse": answer},
        )


async def _allow_preflight(route: Route) -> None:
    asked = route.request.headers
    allowed = {
        "access-control-allow-methods": asked["access-control-request-method"],
        "access-control-allow-headers": asked.get("access-control-request-headers", ""),
    }
    await route.fulfill(status=204, headers=allowed)


def _header_entries(headers: Mapping[str, str]) -> list[JSON]:
    return [
        {"name": name, "value": line}
        for name, value in headers.items()
        for line in str(value).split("\n")
    ]


def _encoded(body: Any) -> str:
    text = body if isinstance(body, str | bytes) else json_module.dumps(body)
    return base64.b64encode(text.encode() if isinstance(text, str) else text).decode()
