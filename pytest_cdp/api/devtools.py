"""What pages and contexts have for recording, and for speaking the protocol directly."""

from typing import TYPE_CHECKING

from pytest_cdp.api.cdp_session import CDPSession, attach
from pytest_cdp.api.recordings import Tracing, Video
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.browser import Browser
    from pytest_cdp.api.page import Page


class ContextTools:
    """The methods that `BrowserContext` has for traces and protocol sessions."""

    _state: ContextState
    _browser: "Browser"
    _tracing: Tracing | None = None

    @property
    def browser(self) -> "Browser":
        """The browser that it is in."""
        return self._browser

    @property
    def tracing(self) -> Tracing:
        """Records a trace of a part of a test."""
        self._tracing = self._tracing or Tracing(self._state)
        return self._tracing

    async def new_cdp_session(self, page: "Page") -> CDPSession:
        """Open a protocol session of your own to one of its tabs."""
        tab = state_of(page)
        return await attach(self._state.browser, tab.id, tab.handlers)


class PageTools:
    """What `Page` has for its video."""

    _state: Tab
    _video: Video | None = None

    @property
    def video(self) -> Video | None:
        """Its video, if the context has the `record_video_dir` setting."""
        if self._state.video and not self._video:
            self._video = Video(self._state.video)
        return self._video
