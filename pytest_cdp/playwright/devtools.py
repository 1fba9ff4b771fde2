"""Traces, videos and protocol sessions."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cdp.api import cdp_session, recordings
from pytest_cdp.api.disposable import Disposable
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.files import StrPath
from pytest_cdp.cdp.connection import JSON, call_seconds
from pytest_cdp.evidence.har_recording import HarRecording
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.errors import Error, unsupported
from pytest_cdp.playwright.listening import Emitting
from pytest_cdp.playwright.timeouts import Milliseconds, limit
from pytest_cdp.playwright.translation import Translation, engine_of, translated

if TYPE_CHECKING:
    from pytest_cdp.playwright.browser import Browser
    from pytest_cdp.playwright.page import Page


class CDPSession(Emitting, of=cdp_session.CDPSession):
    _engine: cdp_session.CDPSession

    async def send(
        self, method: str, params: JSON | None = None, *, timeout: Milliseconds | None = None
    ) -> JSON:
        token = call_seconds.set(limit(timeout or 0))
        try:
            return await self._engine.send(method, params)
        finally:
            call_seconds.reset(token)

    async def detach(self) -> None:
        await self._engine.detach()


class Tracing(Translation[recordings.Tracing], of=recordings.Tracing):
    _is_started = False
    _har: HarRecording | None = None

    async def start(
        self,
        *,
        name: str | None = None,
        title: str | None = None,
        snapshots: bool | None = None,
        screenshots: bool | None = None,
        sources: bool | None = None,
        aria_snapshots: bool | None = None,
        screen_snapshots: bool | None = None,
    ) -> None:
        """Our trace always has what the switches can ask for."""
        await self._engine.start(title=title or name)
        self._is_started = True

    async def stop(self, *, path: StrPath | None = None) -> None:
        self._is_started = False
        await self._engine.stop(path=path)

    async def start_chunk(self, *, title: str | None = None, name: str | None = None) -> None:
        if not self._is_started:
            raise Error("Must start tracing before starting a new chunk")
        await self._engine.stop()
        await self._engine.start(title=title or name)

    async def stop_chunk(self, *, path: StrPath | None = None) -> None:
        await self._engine.stop(path=path)

    async def start_har(
        self,
        path: StrPath,
        *,
        content: str | None = None,
        mode: str | None = None,
        url_filter: UrlMatch | None = None,
    ) -> Any:
        if self._har:
            raise Error("A HAR recording has been started already. Call stop_har() first.")
        context = state_of(self._engine).public
        self._har = har = await context.record_har(
            path, url=url_filter, content=content, mode=mode or "full"
        )
        return translated(Disposable(lambda: self._end_har(har)))

    async def stop_har(self) -> None:
        if not self._har:
            raise Error("No HAR recording has been started. Call start_har() first.")
        await self._end_har(self._har)

    async def _end_har(self, har: HarRecording) -> None:
        if self._har is har:
            self._har = None
            await har.stop()


class Video(Translation[recordings.Video], of=recordings.Video):
    async def path(self) -> Path:
        return await self._engine.path()

    async def save_as(self, path: StrPath) -> None:
        await self._engine.save_as(path)

    async def delete(self) -> None:
        await self._engine.delete()


class ContextTools(Translation[Any]):
    @property
    def browser(self) -> "Browser":
        browser: Browser = translated(self._engine.browser)
        return browser

    @property
    def tracing(self) -> Tracing:
        tracing: Tracing = translated(self._engine.tracing)
        return tracing

    async def new_cdp_session(self, page: "Page | Any") -> CDPSession:
        subject: Any = engine_of(page)
        if getattr(subject, "parent_frame", None):
            raise unsupported("a CDP session for an iframe", "Open one for its page.")
        made = await self._engine.new_cdp_session(getattr(subject, "page", subject))
        session: CDPSession = translated(made)
        return session


class PageTools(Translation[Any]):
    @property
    def video(self) -> Video | None:
        video: Video | None = translated(self._engine.video)
        return video
