"""Pausing a tab's requests for users' routes, for allowed hosts, and for authentication."""

import functools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, Protocol

from pytest_cdp.base.callbacks import Handler, settled
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.events import Background
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.authentication import credentials_for
from pytest_cdp.network.log import NetworkLog, is_logged
from pytest_cdp.network.messages import Exchange
from pytest_cdp.network.owner import Owner
from pytest_cdp.network.paused import Amendment, PausedRequest, Turn
from pytest_cdp.network.routes import Route, Rule
from pytest_cdp.network.urls import blocked_host, origin_of, url_comes_to_match

# The log hears of a request from the page's process, which can be a moment later than its pause.
_SECONDS_FOR_THE_LOG = 0.5
_MOST_REDIRECTS_IN_FLIGHT = 1000
# A browser keeps these from another origin, and so do we.
_OF_ONE_ORIGIN = ("authorization", "cookie")


class InterceptedTab(Owner, Protocol):
    network: NetworkLog

    def all_rules(self) -> list[Rule]: ...

    async def reconfigure(self) -> None: ...


def interception_commands(
    settings: Settings, *, routed: bool = False, bypass: bool = False
) -> list[tuple[str, JSON]]:
    needed = routed or settings.allow_host or settings.http_credentials or settings.proxy
    return [
        ("Fetch.enable", {"handleAuthRequests": True}) if needed else ("Fetch.disable", {}),
        # What a cache or a service worker answers never comes past a route.
        ("Network.setCacheDisabled", {"cacheDisabled": routed}),
        ("Network.setBypassServiceWorker", {"bypass": bypass}),
    ]


class Interceptor:
    """One tab's interception. It slows every request, so it is on only while needed."""

    def __init__(
        self,
        tab: InterceptedTab,
        background: Background,
        call_handler: Callable[[Handler[Any], object], Awaitable[bool]],
    ) -> None:
        self._tab = tab
        self._background = background
        self._call_handler = call_handler
        self._challenged: set[tuple[str, str]] = set()
        self._with_handlers: set[PausedRequest] = set()
        # By request id: the origin of the hop whose headers a route changed, and the changes.
        self._changed: dict[str, tuple[str | None, dict[str, str | None]]] = {}

    @property
    def holds_a_document(self) -> bool:
        """Meanwhile, the page answers no command."""
        return any(paused.is_document for paused in self._with_handlers)

    def watch(self, session: Session) -> None:
        session.on("Fetch.requestPaused", lambda e: self._background.start(self._route(session, e)))
        session.on("Fetch.authRequired", functools.partial(self._on_challenge, session))

    def commands(self) -> list[tuple[str, JSON]]:
        """What puts a session in the state that is needed now."""
        # To turn it off would send on the requests that handlers have yet to decide.
        rules = self._tab.all_rules()
        routed = bool(rules or self._with_handlers)
        bypass = any(not rule.as_playwright for rule in rules)
        return interception_commands(self._tab.settings, routed=routed, bypass=bypass)

    async def _route(self, session: Session, event: JSON) -> None:
        exchange = await self._exchange_of(session, event)
        changes = self._carried(event.get("networkId") or event["requestId"], exchange.request.url)
        paused = PausedRequest(session, event, exchange, changes, self._on_decided)
        await self._offer(paused, reversed(self._tab.all_rules()))

    async def _exchange_of(self, session: Session, event: JSON) -> Exchange:
        """The log's own, so that a route's request goes on to get its response."""
        own = Exchange(event["request"], event["resourceType"], event, session, self._tab)
        logged = functools.partial(self._tab.network.awaiting_a_route, event.get("networkId"))
        # Only a handler can see the difference, so nothing else waits for it.
        is_expected = "networkId" in event and is_logged(own.request) and not own.is_preflight
        if is_expected and self._tab.all_rules():
            await self._tab.changes.until(logged, _SECONDS_FOR_THE_LOG)
        found = None if own.is_preflight else logged()
        return found if found and found.request.url == own.request.url else own

    def _carried(self, request_id: str, url: str) -> dict[str, str | None]:
        """The changes for this hop. What its own route does to them goes to the next."""
        origin, earlier = self._changed.pop(request_id, (None, {}))
        is_same = origin == origin_of(url)
        changes = {k: v for k, v in earlier.items() if is_same or k not in _OF_ONE_ORIGIN}
        self._changed[request_id] = origin_of(url), changes
        if len(self._changed) > _MOST_REDIRECTS_IN_FLIGHT:
            del self._changed[next(iter(self._changed))]
        return changes

    async def _offer(self, paused: PausedRequest, rules: Iterator[Rule]) -> None:
        """`rules` are those that have not yet had their chance at the request, newest first."""
        if not await self._call_handler(functools.partial(self._decide, paused), rules):
            with suppress(CDPError):
                await paused.abort("failed")

    async def _decide(self, paused: PausedRequest, rules: Iterator[Rule]) -> None:
        settings, url = self._tab.settings, paused.exchange.request.url
        is_preflight = paused.exchange.is_preflight
        for rule in rules:
            if rule.times == 0 or (rule.as_playwright and paused.is_later_hop):
                continue
            takes_any = is_preflight and rule.as_playwright
            if takes_any or await url_comes_to_match(rule.url, url, settings.base_url):
                if is_preflight:
                    await _allow_preflight(paused)
                    return
                # Since the request came, the rule may have been used up or removed.
                if rule.times != 0 and rule in self._tab.all_rules():
                    await self._hand_over(paused, rule, rules)
                    return
        if blocked_host(url, settings.allow_host):
            await paused.abort("blockedbyclient")
        else:
            await paused.send_on(Amendment())

    async def _hand_over(self, paused: PausedRequest, rule: Rule, older: Iterator[Rule]) -> None:
        rule.times = rule.times and rule.times - 1
        self._with_handlers.add(paused)
        turn = Turn(
            paused.exchange.request, lambda: self._background.start(self._offer(paused, older))
        )
        rule.turns.add(turn)
        turn.over.add_done_callback(lambda _: rule.turns.discard(turn))
        try:
            await settled(rule.handler(Route(paused, turn, rule)))
        except BaseException as error:
            # Playwright's suites close pages whose handlers are still at work.
            is_excused = rule.ignores_errors or (rule.as_playwright and self._tab.session.ended)
            if not (is_excused and isinstance(error, Exception)):
                turn.is_taken = True
                raise
            turn.forfeit()
        finally:
            turn.on_handler_returned()

    def _on_decided(self, paused: PausedRequest) -> None:
        if paused in self._with_handlers:
            self._with_handlers.remove(paused)
            if not self._tab.all_rules():
                self._background.start(self._tab.reconfigure())

    def _on_challenge(self, session: Session, event: JSON) -> None:
        source, proxy = (
            event["authChallenge"].get("source", "Server"),
            self._tab.settings.proxy or {},
        )
        given = credentials_for(event["authChallenge"]["origin"], self._tab.settings)
        credentials = None
        if source == "Proxy" and "username" in proxy:
            credentials = proxy["username"], proxy.get("password", "")
        elif source != "Proxy" and given:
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


async def _allow_preflight(paused: PausedRequest) -> None:
    asked = paused.exchange.request.headers
    allowed = {
        "access-control-allow-methods": asked["access-control-request-method"],
        "access-control-allow-headers": asked.get("access-control-request-headers", ""),
    }
    await paused.answer(204, allowed, b"", asked.get("origin"))
