"""A page's WebSocket, and a route that stands in for its server."""

import functools
from typing import Any

from pytest_cdp.api import web_socket as ours
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.network import socket_routes
from pytest_cdp.playwright.listening import Listening
from pytest_cdp.playwright.translation import Translation, call_with_what_it_takes, translated


class WebSocket(Listening, of=ours.WebSocket):
    _engine: ours.WebSocket

    def __init__(self, engine: ours.WebSocket) -> None:
        super().__init__(engine)
        self._timeouts = translated(engine.page)._timeouts  # noqa: SLF001

    @property
    def url(self) -> str:
        return self._engine.url

    def is_closed(self) -> bool:
        return self._engine.is_closed()

    def __repr__(self) -> str:
        return f"<WebSocket url={self.url!r}>"


class WebSocketRoute(Translation[socket_routes.WebSocketRoute], of=socket_routes.WebSocketRoute):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def protocols(self) -> list[str]:
        return list(self._engine.protocols)

    def connect_to_server(self) -> Any:
        return translated(self._engine.connect_to_server())

    def send(self, message: str | bytes) -> None:
        self._engine.send(message)

    def on_message(self, handler: Callback) -> None:
        self._engine.on_message(functools.partial(call_with_what_it_takes, handler))

    def on_close(self, handler: Callback) -> None:
        self._engine.on_close(functools.partial(call_with_what_it_takes, handler))

    async def close(self, *, code: int | None = None, reason: str | None = None) -> None:
        await self._engine.close(code=code, reason=reason)
