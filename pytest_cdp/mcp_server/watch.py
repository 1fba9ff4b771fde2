"""What happens in a browser beside the page itself: dialogs, downloads, popups and crashes."""

from collections import deque

from pytest_cdp.api.page import Page
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.routes import RouteHandler
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download

_MOST_NEWS = 20


class Watch:
    def __init__(self) -> None:
        self.shown: dict[Page, Outline] = {}
        """Each tab's outline as the client last got it."""
        self.crashed: list[Page] = []
        self.downloads: list[Download] = []
        self.routes: list[tuple[UrlMatch, RouteHandler]] = []
        self.next_answer: tuple[bool, str | None] | None = None
        """Whether to accept the next dialog, and with what text."""
        self._followed: set[Page] = set()
        self._news: deque[Dialog | Download | Page] = deque(maxlen=_MOST_NEWS)

    def follow(self, page: Page) -> None:
        if page not in self._followed:
            self._followed.add(page)
            page.on("dialog", self._on_dialog)
            page.on("download", self._on_download)
            page.on("popup", self._on_popup)
            page.on("crash", self.crashed.append)
            page.on("close", lambda closed: self.shown.pop(closed, None))

    def news(self, tabs: list[Page]) -> JSON:
        """`events`, if there have been any since the last time."""
        events = []
        while self._news:
            event = self._news.popleft()
            if isinstance(event, Dialog):
                events.append(f"dialog {event}")
            elif isinstance(event, Download):
                name = quote(shorten(event.suggested_filename))
                events.append(f"download {name}: see browser_downloads")
            elif event in tabs:
                events.append(f"tab {tabs.index(event)} opened: see browser_tabs")
        return {"events": events} if events else {}

    async def _on_dialog(self, dialog: Dialog) -> None:
        self._news.append(dialog)
        if self.next_answer:
            (accept, text), self.next_answer = self.next_answer, None
            await (dialog.accept(text) if accept else dialog.dismiss())

    def _on_download(self, download: Download) -> None:
        # A popup's download is its opener's too.
        if download not in self.downloads:
            self.downloads.append(download)
            self._news.append(download)

    def _on_popup(self, popup: Page) -> None:
        self.follow(popup)
        self._news.append(popup)
