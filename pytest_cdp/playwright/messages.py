"""A request and its response."""

import json
from contextlib import suppress
from typing import Any

from pytest_cdp.base.errors import TooLargeError
from pytest_cdp.network import messages as ours
from pytest_cdp.network.headers import with_commas
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.timeouts import NO_LIMIT
from pytest_cdp.playwright.translation import Translation, raising_as, translated


def in_milliseconds(timing: dict[str, float]) -> dict[str, float]:
    return {phase: -1 if at < 0 else round(at * 1000, 3) for phase, at in timing.items()}


class _Message(Translation[ours.Request | ours.Response]):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def frame(self) -> Any:
        with raising_as(f"{type(self).__name__}.frame"):
            return translated(self._engine.frame)

    @property
    def headers(self) -> dict[str, str]:
        return with_commas(self._engine.headers)

    async def all_headers(self) -> dict[str, str]:
        return await self._engine.all_headers()

    async def headers_array(self) -> list[dict[str, str]]:
        return await self._engine.headers_array()

    async def header_value(self, name: str) -> str | None:
        return await self._engine.header_value(name)


class Request(_Message, of=ours.Request):
    _engine: ours.Request

    @property
    def method(self) -> str:
        return self._engine.method

    @property
    def resource_type(self) -> str:
        return self._engine.resource_type

    @property
    def service_worker(self) -> Any:
        exchange = ours.exchange_of(self._engine)
        return None if exchange.frame else translated(exchange.owner.public)

    @property
    def failure(self) -> str | None:
        return self._engine.failure

    @property
    def post_data_buffer(self) -> bytes | None:
        # Playwright has None for a body that Chromium does not tell.
        with suppress(TooLargeError):
            return self._engine.post_data_buffer
        return None

    @property
    def post_data(self) -> str | None:
        return None if self.post_data_buffer is None else self._engine.post_data

    @property
    def post_data_json(self) -> Any:
        try:
            return self._engine.post_data_json if self.post_data_buffer else None
        except json.JSONDecodeError:
            raise Error(f"POST data is not a valid JSON object: {self.post_data}") from None

    @property
    def redirected_from(self) -> Any:
        return translated(self._engine.redirected_from)

    @property
    def redirected_to(self) -> Any:
        return translated(self._engine.redirected_to)

    @property
    def existing_response(self) -> Any:
        return translated(self._engine.response)

    @property
    def timing(self) -> dict[str, float]:
        return in_milliseconds(self._engine.timing)

    def is_navigation_request(self) -> bool:
        return self._engine.is_navigation_request()

    async def response(self) -> Any:
        return translated(await self._engine.wait_for_response(timeout=NO_LIMIT))

    async def sizes(self) -> dict[str, int]:
        return await self._engine.sizes()

    def __repr__(self) -> str:
        return f"<Request url={self.url!r} method={self.method!r}>"


class Response(_Message, of=ours.Response):
    _engine: ours.Response

    @property
    def ok(self) -> bool:
        # What does not come over HTTP, such as a file, can have the status 0.
        return self._engine.ok or self.status == 0

    @property
    def status(self) -> int:
        return self._engine.status

    @property
    def status_text(self) -> str:
        return self._engine.status_text

    @property
    def from_service_worker(self) -> bool:
        return self._engine.from_service_worker

    @property
    def request(self) -> Any:
        return translated(self._engine.request)

    async def header_values(self, name: str) -> list[str]:
        return await self._engine.header_values(name)

    async def http_version(self) -> str:
        return await self._engine.http_version()

    async def server_addr(self) -> dict[str, Any] | None:
        return await self._engine.server_addr()

    async def security_details(self) -> dict[str, Any] | None:
        return await self._engine.security_details()

    async def finished(self) -> None:
        await self._engine.finished(timeout=NO_LIMIT)

    async def body(self) -> bytes:
        if self._engine.request.redirected_to:
            raise Error("Response body is unavailable for redirect responses")
        return await self._engine.body()

    async def text(self) -> str:
        return (await self.body()).decode(errors="replace")

    async def json(self) -> Any:
        return json.loads(await self.body())

    def __repr__(self) -> str:
        return f"<Response url={self.url!r} request={self.request!r}>"
