"""A request that Chromium has paused, and the commands that decide it."""

import asyncio
import base64
import http.client
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from pytest_cdp.base.errors import CDPError, TargetClosedError
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.headers import as_entries, lower_keys, without_none
from pytest_cdp.network.messages import Exchange, Request

_REASONS = {
    reason.lower(): reason
    for reason in (
        "Aborted", "AccessDenied", "AddressUnreachable", "BlockedByClient", "BlockedByResponse",
        "ConnectionAborted", "ConnectionClosed", "ConnectionFailed", "ConnectionRefused",
        "ConnectionReset", "Failed", "InternetDisconnected", "NameNotResolved", "TimedOut",
    )
}  # fmt: skip


class OtherScheme(ValueError):
    """A route has tried to change the scheme of a request's URL."""


class Amendment(NamedTuple):
    """How a route changes a request. None leaves that part as it is."""

    url: str | None = None
    method: str | None = None
    headers: dict[str, str] | None = None
    body: bytes | None = None


class Turn:
    """One handler's chance to decide a request. `pass_on` offers it to the next handler."""

    def __init__(self, request: Request, pass_on: Callable[[], None]) -> None:
        self.pass_on = pass_on
        self.is_taken = False
        self.handler_returned = False
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once the handler has returned, and has decided or passed the request on."""
        self._request = request

    @contextmanager
    def taken(self) -> Iterator[None]:
        """If the block raises, the handler may try again."""
        if self.is_taken:
            raise CDPError(
                f"Route is already handled! That of {self._request.url} has been decided already."
            )
        self.is_taken = True
        try:
            yield
        except Exception:
            self.is_taken = False
            raise
        self._end_if_over()

    def on_handler_returned(self) -> None:
        self.handler_returned = True
        self._end_if_over()

    def forfeit(self) -> None:
        """Pass the request on, unless the handler has decided it."""
        if not self.is_taken:
            with self.taken():
                self.pass_on()

    def _end_if_over(self) -> None:
        if self.is_taken and self.handler_returned and not self.over.done():
            self.over.set_result(None)


class PausedRequest:
    """`carried` is how a route changed the headers of an earlier hop; None removes one.

    What routes do to the headers of this hop is written back to it, for the next.
    """

    def __init__(
        self,
        session: Session,
        event: JSON,
        exchange: Exchange,
        carried: dict[str, str | None],
        on_decided: Callable[["PausedRequest"], None],
    ) -> None:
        self.exchange = exchange
        self.is_document = event["resourceType"] == "Document"
        self.is_later_hop = "redirectedRequestId" in event
        self._carried = carried
        self._session = session
        self._id = event["requestId"]
        self._on_decided = on_decided
        self._own_headers = lower_keys(event["request"]["headers"])
        self._amended = Amendment()
        exchange.was_paused = exchange.is_held = True
        exchange.body.read(event["request"])
        self._show_headers()
        exchange.owner.changes.notify()

    def amend(self, change: Amendment) -> None:
        """The request shows the change at once, to later routes and in the log."""
        own, request = self._own_headers, self.exchange.request
        scheme = urlsplit(request.url).scheme
        if change.url is not None and urlsplit(change.url).scheme != scheme:
            raise OtherScheme(
                f"A route cannot change a request's scheme, which is {scheme}: {change.url!r}."
            )
        given = {part: value for part, value in change._asdict().items() if value is not None}
        self._amended = self._amended._replace(**given)
        request.url, request.method = change.url or request.url, change.method or request.method
        if (headers := change.headers) is not None:
            names = (name for name in own | headers if own.get(name) != headers.get(name))
            self._carry({name: headers.get(name) for name in names})
        if change.body is not None:
            self.exchange.body.replace(change.body)

    async def send_on(self, change: Amendment) -> None:
        # Events about the request can come before Chromium's answer does, so it is amended first.
        with self._undone_on_error():
            self.amend(change)
            url, method, _, body = self._amended
            changes = {
                "url": url,
                "method": method,
                "headers": as_entries(self.exchange.asked_headers) if self._carried else None,
                "postData": None if body is None else base64.b64encode(body).decode(),
            }
            given = {key: value for key, value in changes.items() if value is not None}
            await self._decide("Fetch.continueRequest", given)

    async def abort(self, error_code: str) -> None:
        if error_code not in _REASONS:
            raise ValueError(f"{error_code!r} is no error code. There are: {', '.join(_REASONS)}.")
        await self._decide("Fetch.failRequest", {"errorReason": _REASONS[error_code]})

    async def answer(
        self, status: int, headers: dict[str, str], body: bytes, for_origin: str | None
    ) -> None:
        # A made-up answer to another origin would otherwise be refused by the page.
        if for_origin:
            headers.setdefault("access-control-allow-origin", for_origin)
            headers.setdefault("access-control-allow-credentials", "true")
        answer = {
            "responseCode": status,
            # Chromium refuses a status that it has no phrase for, unless it is given one.
            "responsePhrase": http.client.responses.get(status, "Unknown"),
            "responseHeaders": as_entries(headers),
            "body": base64.b64encode(body).decode(),
        }
        await self._decide("Fetch.fulfillRequest", answer)
        self.exchange.remember(body)

    async def _decide(self, method: str, params: JSON) -> None:
        if not self.exchange.is_held:
            raise CDPError(f"The route of {self.exchange.request.url} has been decided already.")
        self.exchange.is_held = False
        try:
            await self._session.send(method, {"requestId": self._id} | params)
        except TargetClosedError:
            pass
        except Exception as error:
            # The page may have given the request up meanwhile.
            if "Invalid InterceptionId" not in str(error):
                self.exchange.is_held = True
                raise
        self._on_decided(self)

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        request, body = self.exchange.request, self.exchange.body
        before = request.url, request.method, self._amended
        carried, of_body = dict(self._carried), dict(vars(body))
        try:
            yield
        except Exception:
            request.url, request.method, self._amended = before
            self._carry(carried)
            vars(body).update(of_body)
            raise

    def _carry(self, changes: dict[str, str | None]) -> None:
        self._carried.clear()
        self._carried.update(changes)
        self._show_headers()

    def _show_headers(self) -> None:
        headers = without_none(self._own_headers | self._carried)
        self.exchange.request.headers = self.exchange.asked_headers = headers
