"""The part of Page that hears of events and requests, and steers the requests."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.text import TextMatch
from pytest_cdp.evidence.har import write_har
from pytest_cdp.network.messages import Request, Response
from pytest_cdp.network.routes import RouteHandler, Rule, without_rules
from pytest_cdp.network.urls import UrlMatch, describe_url_match, url_matches
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download
from pytest_cdp.tab.handlers import Handler
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab


class Traffic:
    _tab: Tab

    def on(self, event: str, handler: Handler) -> None:
        self._tab.handlers.add(event, handler)

    def once(self, event: str, handler: Handler) -> None:
        self._tab.handlers.add(event, handler, once=True)

    def remove_listener(self, event: str, handler: Handler) -> None:
        self._tab.handlers.remove(event, handler)

    @property
    def dialogs(self) -> list[Dialog]:
        return list(self._tab.dialogs.seen)

    @property
    def downloads(self) -> list[Download]:
        return list(self._tab.downloads)

    def requests(
        self,
        url: UrlMatch | None = None,
        *,
        method: str | None = None,
        resource_type: str | Sequence[str] | None = None,
        status: int | None = None,
        content_type: str | None = None,
    ) -> list[Request]:
        """The newest 5,000 requests of this tab that match all that is given."""
        return self._tab.network.matching(url, method, resource_type, status, content_type)

    async def save_har(self, path: StrPath, *, content: bool = True) -> Path:
        """Write the tab's requests as HAR, with the bodies that Chromium still has."""
        async with step(self._tab):
            context, exchanges = self._tab.context, self._tab.network.exchanges
            redact = not context.settings.keep_credentials
            return await write_har(
                path, exchanges, context.journal.secrets, content=content, redact=redact
            )

    async def route(
        self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None
    ) -> None:
        """Have `handler` abort, change or fulfil matching requests. The newest route wins."""
        async with step(self._tab):
            self._tab.rules.append(Rule(url, handler, times))
            await self._tab.reconfigure()

    async def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None:
        async with step(self._tab):
            self._tab.rules = without_rules(self._tab.rules, url, handler)
            await self._tab.reconfigure()

    def expect_download(
        self, predicate: Callable[[Download], object] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Download]]:
        return expecting(self._tab, "download", "download", predicate, timeout)

    def expect_request(
        self,
        url_or_predicate: TextMatch | Callable[[Request], object],
        *,
        timeout: float | None = None,
    ) -> AbstractAsyncContextManager[EventInfo[Request]]:
        return self._expect_message("request", url_or_predicate, timeout)

    def expect_response(
        self,
        url_or_predicate: TextMatch | Callable[[Response], object],
        *,
        timeout: float | None = None,
    ) -> AbstractAsyncContextManager[EventInfo[Response]]:
        return self._expect_message("response", url_or_predicate, timeout)

    def _expect_message(
        self, event: str, wanted: TextMatch | Callable[[Any], object], timeout: float | None
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        def matches(message: Request | Response) -> object:
            if isinstance(wanted, str | re.Pattern):
                return url_matches(wanted, message.url, self._tab.settings.base_url)
            return wanted(message)

        what = f"{event} that matches {describe_url_match(wanted)}"
        return expecting(self._tab, event, what, matches, timeout)
