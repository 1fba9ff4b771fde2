"""A request and its response."""

from typing import Any

from pytest_cdp.network import messages as ours
from pytest_cdp.playwright.translation import Translation, translated


class Request(Translation[ours.Request], of=ours.Request):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def method(self) -> str:
        return self._engine.method

    @property
    def resource_type(self) -> str:
        return self._engine.resource_type

    @property
    def headers(self) -> dict[str, str]:
        return dict(self._engine.headers)

    @property
    def failure(self) -> str | None:
        return self._engine.failure

    @property
    def post_data(self) -> str | None:
        return self._engine.post_data

    @property
    def post_data_json(self) -> Any:
        return self._engine.post_data_json

    @property
    def redirected_from(self) -> Any:
        return translated(self._engine.redirected_from)

    def is_navigation_request(self) -> bool:
        return self._engine.resource_type == "document"

    async def response(self) -> Any:
        return translated(self._engine.response)


class Response(Translation[ours.Response], of=ours.Response):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def ok(self) -> bool:
        return self._engine.ok

    @property
    def status(self) -> int:
        return self._engine.status

    @property
    def status_text(self) -> str:
        return self._engine.status_text

    @property
    def headers(self) -> dict[str, str]:
        return dict(self._engine.headers)

    @property
    def request(self) -> Any:
        return translated(self._engine.request)

    async def body(self) -> bytes:
        return await self._engine.body()

    async def text(self) -> str:
        return await self._engine.text()

    async def json(self) -> Any:
        return await self._engine.json()
