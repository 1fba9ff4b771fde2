"""What a page and a frame both do with the document that they show."""

import asyncio
from typing import Any

from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.timeouts import NO_LIMIT, Milliseconds, Timeouts, as_seconds
from pytest_cdp.playwright.translation import Translation, translated, untranslated


class DocumentMethods(Translation[Any]):
    """What pages and frames have for navigating, waiting and running scripts."""

    _timeouts: Timeouts

    @property
    def url(self) -> str:
        return str(self._engine.url)

    async def goto(
        self, url: str, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        return translated(await self._engine.goto(url, **self._until(wait_until, timeout)))

    async def reload(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        return translated(await self._engine.reload(**self._until(wait_until, timeout)))

    async def go_back(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        return translated(await self._engine.go_back(**self._until(wait_until, timeout)))

    async def go_forward(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        return translated(await self._engine.go_forward(**self._until(wait_until, timeout)))

    async def set_content(self, html: str, *, timeout: Milliseconds | None = None) -> None:
        await self._engine.set_content(html, timeout=self._timeouts.navigation(timeout))

    async def wait_for_load_state(
        self, state: str | None = None, *, timeout: Milliseconds | None = None
    ) -> None:
        seconds = self._timeouts.navigation(timeout)
        await self._engine.wait_for_load_state(state or "load", timeout=seconds)

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: str | None = None, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.wait_for_url(url, **self._until(wait_until, timeout))

    async def wait_for_timeout(self, timeout: Milliseconds) -> None:
        await asyncio.sleep(as_seconds(timeout))

    async def wait_for_function(
        self, expression: str, *, arg: Any = None, timeout: Milliseconds | None = None
    ) -> Any:
        seconds = self._timeouts.seconds(timeout)
        return await self._engine.wait_for_function(expression, untranslated(arg), timeout=seconds)

    async def title(self) -> str:
        return str(await self._engine.title())

    async def content(self) -> str:
        return str(await self._engine.content())

    async def evaluate(self, expression: str, arg: Any = None) -> Any:
        return await self._engine.evaluate(expression, untranslated(arg), timeout=NO_LIMIT)

    def _until(self, state: str | None, timeout: Milliseconds | None) -> dict[str, Any]:
        return {"wait_until": state or "load", "timeout": self._timeouts.navigation(timeout)}
