"""A tab's requests, from all its frames and workers."""

import base64
import functools
from collections.abc import Callable, Sequence

from pytest_cdp.base import clock
from pytest_cdp.base.events import Background, Emitter
from pytest_cdp.base.recent import Recent
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.extra_info import ExtraInfo
from pytest_cdp.network.headers import lower_keys
from pytest_cdp.network.messages import (
    Exchange,
    Request,
    Response,
    SocketMessage,
    size_in_memory,
)
from pytest_cdp.network.owner import Owner
from pytest_cdp.network.urls import UrlMatch, blocked_host, url_matches

STUB_PATH = "/__pytest_cdp_storage__"
"""Our own requests, which are no part of what the page did."""

_MOST_REQUESTS = 5000
_MOST_REMEMBERED_BODIES = 200
_MOST_KEPT_BYTES = 100 * 2**20
_LONGEST_MESSAGE = 2**16
_ENDLESS = ("websocket", "eventsource", "media", "ping", "preflight")


class NetworkLog:
    """Its tab emits `request`, `response`, `requestfinished` and `requestfailed`."""

    def __init__(self, owner: Owner) -> None:
        self.exchanges: Recent[Exchange] = Recent(
            _MOST_REQUESTS, lambda each: size_in_memory(each.request)
        )
        self.last_bodies: Recent[tuple[object, bytes]] = Recent(
            _MOST_REMEMBERED_BODIES, lambda each: len(each[1])
        )
        """Those that `Exchange.remember` was given, each after its exchange."""
        self.last_activity = 0.0
        self.sockets = Emitter()
        """Has `open` for each new WebSocket, with its URL and an emitter of its own events."""
        self._owner = owner
        self._socket_events: dict[str, Emitter] = {}
        self._keeper: Background | None = None
        self._room_for_bodies = _MOST_KEPT_BYTES
        self._open: dict[str, Exchange] = {}
        self._extra: dict[str, ExtraInfo] = {}

    def watch(self, session: Session) -> None:
        handlers: dict[str, Callable[[Session, JSON], None]] = {
            "Network.requestWillBeSent": self._on_request,
            "Network.requestWillBeSentExtraInfo": self._on_request_headers,
            "Network.responseReceivedExtraInfo": self._on_response_headers,
            "Network.responseReceived": self._on_response,
            "Network.dataReceived": self._on_data,
            "Network.loadingFinished": self._on_end,
            "Network.loadingFailed": self._on_end,
            "Network.webSocketCreated": self._on_socket,
            "Network.webSocketWillSendHandshakeRequest": self._on_handshake,
            "Network.webSocketHandshakeResponseReceived": self._on_response,
            "Network.webSocketFrameSent": functools.partial(self._on_message, "send"),
            "Network.webSocketFrameReceived": functools.partial(self._on_message, "receive"),
            "Network.webSocketFrameError": self._on_end,
            "Network.webSocketClosed": self._on_end,
        }
        for event, handler in handlers.items():
            session.on(event, functools.partial(handler, session))
        session.on("ended", lambda _: self.abandon(lambda each: each.session is session))

    def keep_bodies(self, background: Background) -> None:
        """Fetch each body as it ends, since Chromium drops them when the tab leaves the page."""
        self._keeper = background

    async def _keep_body(self, exchange: Exchange) -> None:
        if exchange.request.response and exchange.size <= self._room_for_bodies:
            exchange.kept_body = await exchange.request.response.body()
            self._room_for_bodies -= len(exchange.kept_body)

    def in_flight(self) -> list[Exchange]:
        """Without those that are meant to stay open."""
        return [each for each in self._open.values() if _will_end(each.request)]

    def matching(
        self,
        url: UrlMatch | None,
        method: str | None,
        resource_type: str | Sequence[str] | None,
        status: int | None,
        content_type: str | None,
    ) -> list[Request]:
        kinds = [resource_type] if isinstance(resource_type, str) else resource_type

        def matches(request: Request) -> bool:
            headers = request.response.headers if request.response else {}
            return (
                (url is None or url_matches(url, request.url, self._owner.settings.base_url))
                and (method is None or method.upper() == request.method)
                and (kinds is None or request.resource_type in kinds)
                and status in (None, request.status)
                and (content_type or "").lower() in headers.get("content-type", "").lower()
            )

        return [each.request for each in self.exchanges if matches(each.request)]

    def awaiting_a_route(self, request_id: str | None) -> Exchange | None:
        """The hop that a paused request is, once the log has heard of it."""
        exchange = self._open.get(request_id or "")
        return exchange if exchange and not exchange.was_paused else None

    def latest(self, request_id: str) -> Exchange | None:
        recent = (each for each in reversed(self.exchanges) if each.id == request_id)
        return self._open.get(request_id) or next(recent, None)

    def abandon(self, belongs_to_the_past: Callable[[Exchange], bool]) -> None:
        """Chromium says no more of the requests of a document or a frame that has gone."""
        for exchange in [each for each in self._open.values() if belongs_to_the_past(each)]:
            exchange.was_abandoned = True
            self._close(exchange, None)

    def _emit(self, event: str, exchange: Exchange) -> None:
        request = exchange.request
        if exchange.counts_for_playwright or not self._owner.as_playwright:
            self._owner.emit(event, request.response if event == "response" else request)

    def _on_request(self, session: Session, event: JSON) -> None:
        previous = self._open.get(event["requestId"])
        if previous and "redirectResponse" in event:
            previous.has_extra_info = event.get("redirectHasExtraInfo")
            self._respond(previous, event["redirectResponse"])
            previous.size = previous.size_of_headers
            self._close(previous, event["timestamp"])
            self._emit("requestfinished", previous)
        elif previous:
            return
        exchange = Exchange(
            event["request"], event.get("type", "other"), event, session, self._owner
        )
        request = exchange.request
        if is_logged(request):
            exchange.previous = previous
            if previous:
                request.redirected_from, previous.request.redirected_to = previous.request, request
            request.started = event["wallTime"]
            self._apply_extra_info(exchange)
            self._begin(exchange)

    def _on_socket(self, session: Session, event: JSON) -> None:
        exchange = Exchange(event, "websocket", event, session, self._owner)
        exchange.request.started = clock.wall()
        self._begin(exchange)
        events = self._socket_events[exchange.id] = Emitter()
        self.sockets.emit("open", (exchange.request.url, events))

    def _begin(self, exchange: Exchange) -> None:
        if len(self._open) >= _MOST_REQUESTS:
            self._close(next(iter(self._open.values())), None)
        self._open[exchange.id] = exchange
        self.exchanges.append(exchange)
        self.last_activity = clock.now()
        self._emit("request", exchange)

    def _on_handshake(self, _session: Session, event: JSON) -> None:
        if exchange := self._open.get(event["requestId"]):
            exchange.request.headers = lower_keys(event["request"]["headers"])
            exchange.request.started, exchange.clock_at_start = (
                event["wallTime"],
                event["timestamp"],
            )

    def _on_request_headers(self, _session: Session, event: JSON) -> None:
        self._extra_info(event["requestId"]).requests.append({"headers": event["headers"]})
        self._apply_extra_info(self.latest(event["requestId"]))

    def _on_response_headers(self, _session: Session, event: JSON) -> None:
        kept = {key: event[key] for key in ("headers", "statusCode")}
        self._extra_info(event["requestId"]).responses.append(kept)
        self._apply_extra_info(self.latest(event["requestId"]))

    def _extra_info(self, request_id: str) -> ExtraInfo:
        if request_id not in self._extra and len(self._extra) >= _MOST_REQUESTS:
            del self._extra[next(iter(self._extra))]
        return self._extra.setdefault(request_id, ExtraInfo())

    def _apply_extra_info(self, exchange: Exchange | None) -> None:
        if exchange and (extra := self._extra.get(exchange.id)):
            extra.apply(exchange)
            exchange.ask_for_body()
            self._owner.changes.notify()

    def _on_data(self, _session: Session, event: JSON) -> None:
        if exchange := self._open.get(event["requestId"]):
            exchange.size_of_content += event["dataLength"]

    def _on_response(self, session: Session, event: JSON) -> None:
        if exchange := self._open.get(event["requestId"]):
            exchange.session = session
            exchange.has_extra_info = event.get("hasExtraInfo")
            self._respond(exchange, event["response"])

    def _respond(self, exchange: Exchange, raw: JSON) -> None:
        exchange.request.response = Response(raw, exchange)
        self._apply_extra_info(exchange)
        exchange.size_of_headers = max(int(raw.get("encodedDataLength", 0)), 0)
        exchange.timing, exchange.protocol = raw.get("timing", {}), raw.get("protocol", "")
        self.last_activity = clock.now()
        self._emit("response", exchange)

    def _on_message(self, direction: str, _session: Session, event: JSON) -> None:
        if exchange := self._open.get(event["requestId"]):
            payload, is_text = event["response"]["payloadData"], event["response"]["opcode"] == 1
            data = payload if is_text else base64.b64decode(payload)
            at = exchange.request.started + event["timestamp"] - exchange.clock_at_start
            exchange.request.messages.append(SocketMessage(direction, at, data[:_LONGEST_MESSAGE]))
            name = "framesent" if direction == "send" else "framereceived"
            self._socket_events[exchange.id].emit(name, data)

    def _on_end(self, session: Session, event: JSON) -> None:
        if not (exchange := self._open.get(event["requestId"])):
            return
        request = exchange.request
        exchange.session, exchange.size = session, int(event.get("encodedDataLength", 0))
        failure = event.get("errorText", event.get("errorMessage"))
        if failure == "net::ERR_ABORTED" and self._owner.as_playwright and _is_left(exchange):
            # Chromium tells of this only with our flags, so Playwright's suites do not expect it.
            self.abandon(lambda each: each is exchange)
            return
        # Chromium calls a 204 or a download aborted, although the server answered.
        answered = failure == "net::ERR_ABORTED" and request.response
        if failure is not None and (self._owner.as_playwright or not answered):
            request.failure = failure or event.get("blockedReason", "failed")
            if host := blocked_host(request.url, self._owner.settings.allow_host):
                request.failure = f"blocked: {host} is not allowed (--cdp-allow-host)"
        self._close(exchange, event["timestamp"])
        if self._keeper and not request.failure:
            self._keeper.start(self._keep_body(exchange))
        self._emit("requestfailed" if request.failure else "requestfinished", exchange)

    def _close(self, exchange: Exchange, timestamp: float | None) -> None:
        request = exchange.request
        known = timestamp is not None and exchange.clock_at_start
        spent = (
            (timestamp or 0) - exchange.clock_at_start if known else clock.wall() - request.started
        )
        request.duration = max(spent, 0)
        del self._open[exchange.id]
        exchange.ended.set()
        self._owner.changes.notify()
        if events := self._socket_events.pop(exchange.id, None):
            if request.failure:
                events.emit("socketerror", request.failure)
            events.emit("close", None)
        self.last_activity = clock.now()


def is_logged(request: Request) -> bool:
    # Only full Chromium asks for an icon, and on its own account.
    is_icon = request.resource_type == "other" and request.url.endswith("/favicon.ico")
    return not (is_icon or request.url.startswith("data:") or request.url.endswith(STUB_PATH))


def _will_end(request: Request) -> bool:
    headers = request.response.headers if request.response else {}
    if request.resource_type in _ENDLESS or "event-stream" in headers.get("content-type", ""):
        return False
    # Such a fetch stays open until the page reads its body, which it may never do.
    return not (request.resource_type == "fetch" and "no-store" in headers.get("cache-control", ""))


def _is_left(exchange: Exchange) -> bool:
    """Whether the document that made the request is being replaced."""
    frame = None if exchange.request.is_navigation_request() else exchange.frame
    while frame and not frame.pending_loader:
        frame = frame.parent
    return frame is not None
