"""Routes, recordings and requests of Python's own, which pages and contexts both have."""

import asyncio
import functools

from pytest_cdp.api.request_context import APIRequestContext
from pytest_cdp.api.socket_router import SocketRouter, SocketRule
from pytest_cdp.base.callbacks import Handler
from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.base.files import StrPath
from pytest_cdp.evidence.har_recording import HarRecording
from pytest_cdp.network.har_replay import HarReplay
from pytest_cdp.network.http_client import HttpClient
from pytest_cdp.network.routes import Route, Rule, without_rules
from pytest_cdp.network.socket_routes import WebSocketRoute
from pytest_cdp.network.urls import UrlMatch, check_url_match
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.identities import SharedIdentity
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

_BEHAVIORS = ("default", "ignoreErrors", "wait")


class Routing:
    """The methods that `Page` and `BrowserContext` have for taking over requests.

    A context's routes hold for each of its tabs, and for a popup from its first request on.
    """

    _state: Tab | ContextState

    @property
    def request(self) -> APIRequestContext:
        """Sends requests from Python, with the context's cookies and settings."""
        shared: APIRequestContext = self._context_state.public._request  # noqa: SLF001
        return shared

    async def route(
        self, url: UrlMatch, handler: Handler[Route], *, times: int | None = None
    ) -> None:
        """Have `handler` abort, change or fulfil the requests that match, at most `times` times.

        The newest route that matches gets the request. While there is a route, the cache and
        service workers are bypassed.
        """
        context = self._context_state
        if as_playwright := context.targets.as_playwright:
            check_url_match(url)
        rule = Rule(url, handler, times, HttpClient(SharedIdentity(context)), as_playwright)
        await self._set_rules([*self._state.rules, rule])

    async def unroute(self, url: UrlMatch, handler: Handler[Route] | None = None) -> None:
        """Remove the routes for this URL match, or only the one with this handler."""
        await self._set_rules(without_rules(self._state.rules, url, handler))

    async def unroute_all(self, *, behavior: str = "default", timeout: float | None = None) -> None:
        """Remove all routes, also those from HAR files.

        For handlers that are still at work, `behavior` may be `wait` to wait until they have
        decided, or `ignoreErrors` to drop what they raise from now on.
        """
        if behavior not in _BEHAVIORS:
            raise ValueError(f"{behavior!r} is no behavior. There are: {', '.join(_BEHAVIORS)}.")
        seconds = self._state.settings.deadline(timeout)
        removed = self._state.rules
        for rule in removed:
            rule.ignores_errors = behavior == "ignoreErrors"
        await self._set_rules([], frees_requests=behavior != "wait")
        if behavior == "wait" and (turns := [turn.over for rule in removed for turn in rule.turns]):
            _, late = await asyncio.wait(turns, timeout=seconds)
            if late:
                raise WaitTimeout(f"A route's handler had not decided in {seconds:g} s.")

    async def route_from_har(
        self,
        har: StrPath,
        *,
        url: UrlMatch | None = None,
        not_found: str = "abort",
        update: bool = False,
        update_content: str = "attach",
        update_mode: str = "minimal",
    ) -> None:
        """Answer requests from a HAR file or a `.zip` of one; with `url`, only those that match.

        One that the file lacks is aborted, or with `not_found="fallback"` goes on. `update=True`
        records the file in place of replaying it, as `record_har` does with that content and mode.
        """
        if not_found not in ("abort", "fallback"):
            raise ValueError(f"not_found is abort or fallback, and not {not_found!r}.")
        if update:
            await self.record_har(har, url=url, content=update_content, mode=update_mode)
            return
        context = self._context_state
        replay = HarReplay(
            har,
            url,
            context.settings.base_url,
            context.journal.secrets.scrub,
            aborts_others=not_found == "abort",
            as_playwright=context.targets.as_playwright,
        )
        await self._set_rules([*self._state.rules, Rule(replay.matches, replay.answer)])

    async def route_web_socket(self, url: UrlMatch, handler: Handler[WebSocketRoute]) -> None:
        """Have `handler` stand in for the server of each WebSocket that matches.

        It holds in the documents that load from now on, and not in workers.
        """
        check_url_match(url)
        router: SocketRouter = self._context_state.public._socket_router  # noqa: SLF001
        await router.add(self._state, SocketRule(url, handler))

    async def record_har(
        self,
        path: StrPath,
        *,
        url: UrlMatch | None = None,
        content: str | None = None,
        mode: str = "full",
    ) -> HarRecording:
        """Record the requests from now on, with their bodies, until the context closes.

        `content` is `embed`, `attach` for bodies in files of their own, or `omit`. A path that ends
        in `.zip` gives an archive, and attaches by default. `mode="minimal"` leaves out sizes and
        timings.
        """
        check_url_match(url)
        return HarRecording(self._state, path, url, content, mode)

    @property
    def _context_state(self) -> ContextState:
        return self._state.context if isinstance(self._state, Tab) else self._state

    @functools.cached_property
    def _socket_router(self) -> SocketRouter:
        return SocketRouter()

    @functools.cached_property
    def _request(self) -> APIRequestContext:
        identity = SharedIdentity(self._context_state)
        return APIRequestContext(identity, HttpClient(identity))

    async def _set_rules(self, rules: list[Rule], *, frees_requests: bool = True) -> None:
        owner = self._state
        earlier, owner.rules = owner.rules, rules
        if frees_requests and not rules:
            # Playwright sends on what handlers have left undecided, once the last route has gone.
            for turn in [turn for rule in earlier if rule.as_playwright for turn in rule.turns]:
                if turn.handler_returned:
                    turn.forfeit()
        if isinstance(owner, Tab):
            async with step(owner):
                await owner.reconfigure()
        else:
            await owner.targets.change_context(owner, {})
