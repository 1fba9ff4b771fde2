"""What a page has beyond its top frame's methods: its history, and its frames."""

import functools

from pytest_cdp.api.frame import Frame, FrameMethods
from pytest_cdp.dom.frame import Frame as FrameState
from pytest_cdp.network.messages import Response
from pytest_cdp.network.urls import UrlMatch, url_matches
from pytest_cdp.tab import navigation
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step


class DocumentMethods(FrameMethods):
    """The methods that `Page` has for its history and its frames."""

    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._frame.public = Frame(self._tab, self._frame)
        events = self._tab.frames.events
        for event in ("frameattached", "framedetached", "framenavigated"):
            events.on(event, functools.partial(self._tell_of_frame, event))
        for event in ("domcontentloaded", "load"):
            events.on(event, functools.partial(self._tell_of_loading, event))

    def _tell_of_frame(self, event: str, frame: FrameState) -> None:
        frame.public = frame.public or Frame(self._tab, frame)
        self._tab.emit(event, frame.public)

    def _tell_of_loading(self, event: str, frame: FrameState) -> None:
        if frame is self._frame:
            self._tab.emit(event, self)

    @property
    def main_frame(self) -> Frame:
        """The top frame."""
        frame: Frame = self._frame.public
        return frame

    @property
    def frames(self) -> list[Frame]:
        """All frames, each before those inside it."""
        return [each.public for each in self._frame.with_descendants()]

    def frame(self, name: str | None = None, *, url: UrlMatch | None = None) -> Frame | None:
        """The first frame with this name and URL, or None. It does not wait."""
        if name is None and url is None:
            raise ValueError("Give the frame's name, or its url.")
        for each in self.frames:
            is_there = url is None or url_matches(url, each.url, self._tab.settings.base_url)
            if is_there and name in (None, each.name):
                return each
        return None

    async def reload(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Load the page again, and wait as `goto` does."""
        async with step(self._tab, timeout, "reload") as seconds:
            return await navigation.reload(self._tab, wait_until, seconds)

    async def go_back(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Go to the previous page of the history. Raises `NavigationError` if there is none."""
        async with step(self._tab, timeout, "go back") as seconds:
            return await navigation.traverse(self._tab, -1, wait_until, seconds)

    async def go_forward(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Go to the next page of the history. Raises `NavigationError` if there is none."""
        async with step(self._tab, timeout, "go forward") as seconds:
            return await navigation.traverse(self._tab, 1, wait_until, seconds)
