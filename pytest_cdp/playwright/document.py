"""What a page has beyond its top frame's methods: its history, and its frames."""

from contextlib import suppress
from typing import Any

from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.frame import FrameMethods
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import translated
from pytest_cdp.tab.navigation import NoHistory


class DocumentMethods(FrameMethods):
    @property
    def main_frame(self) -> Any:
        return translated(self._engine.main_frame)

    @property
    def frames(self) -> Any:
        return translated(self._engine.frames)

    def frame(self, name: str | None = None, *, url: UrlMatch | None = None) -> Any:
        return translated(self._engine.frame(name, url=url))

    async def reload(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        return translated(await self._engine.reload(**self._until(wait_until, timeout)))

    async def go_back(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        with suppress(NoHistory):
            return translated(await self._engine.go_back(**self._until(wait_until, timeout)))

    async def go_forward(
        self, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> Any:
        with suppress(NoHistory):
            return translated(await self._engine.go_forward(**self._until(wait_until, timeout)))
