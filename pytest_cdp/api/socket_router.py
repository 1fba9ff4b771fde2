"""Which handler of `route_web_socket` gets a socket, and the way to and from its script."""

import functools
import json
from importlib.resources import files
from typing import Any, NamedTuple

from pytest_cdp.api.js_handle import run_script
from pytest_cdp.base.callbacks import Handler
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import Document, Frame
from pytest_cdp.network.socket_routes import RoutedSocket, WebSocketRoute
from pytest_cdp.network.urls import UrlMatch, url_comes_to_match
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.preloads import Preload
from pytest_cdp.tab.tab import Tab

_OBEY = "__pytestCdpSocketCommand"


class SocketRule(NamedTuple):
    url: UrlMatch
    handler: Handler[WebSocketRoute]


class SocketRouter:
    """For one context and all its tabs, since a document has one script for the routes of both."""

    def __init__(self) -> None:
        self._rules: dict[Tab | ContextState, list[SocketRule]] = {}
        self._sockets: dict[Tab, dict[tuple[Document, int], RoutedSocket]] = {}

    async def add(self, owner: Tab | ContextState, rule: SocketRule) -> None:
        is_first = owner not in self._rules
        self._rules.setdefault(owner, []).append(rule)
        if not is_first:
            return
        if isinstance(owner, Tab):
            owner.events.on("close", lambda _: self._rules.pop(owner))
        tell = f"__pytestCdpSocketEventOf{type(owner).__name__}"
        script = files("pytest_cdp.network").joinpath("routed_socket.js").read_text("utf-8")
        call = f"({script.strip().removesuffix(';')})({json.dumps(tell)}, {json.dumps(_OBEY)})"
        binding = Preload.exposing(tell, self._on_event, as_playwright=False)
        await owner.preloads.add(binding, at_once=False)
        await owner.preloads.add(Preload(call), at_once=False)

    async def _on_event(self, tab: Tab, frame: Frame, arguments: list[Any]) -> None:
        event, sockets = arguments[0], self._sockets_of(tab)
        key = frame.document, event["id"]
        if event["type"] == "created":
            command = functools.partial(_command, tab, *key)
            socket = sockets[key] = RoutedSocket(event, command, tab.handlers)
            socket.start(functools.partial(self._handler_for, tab, socket.url))
        elif key in sockets:
            sockets[key].hear(event)

    async def _handler_for(self, tab: Tab, url: str) -> Handler[WebSocketRoute] | None:
        for rule in reversed(self._rules.get(tab.context, []) + self._rules.get(tab, [])):
            if await url_comes_to_match(rule.url, url, tab.settings.base_url):
                return rule.handler
        return None

    def _sockets_of(self, tab: Tab) -> dict[tuple[Document, int], RoutedSocket]:
        if tab not in self._sockets:
            self._sockets[tab] = {}
            for event in ("commit", "framedetached", "close"):
                tab.events.on(event, lambda _: self._drop_the_gone(tab))
        return self._sockets[tab]

    def _drop_the_gone(self, tab: Tab) -> None:
        sockets = self._sockets.pop(tab, {}) if tab.closed else self._sockets[tab]
        for document, number in list(sockets):
            if tab.closed or not document.alive:
                sockets.pop((document, number)).on_document_gone()


async def _command(tab: Tab, document: Document, number: int, command: JSON) -> None:
    if document.alive:
        obey = f"([id, command]) => void globalThis.{_OBEY}(id, command)"
        await run_script(tab, document.frame, obey, [number, command], tab.settings.timeout)
