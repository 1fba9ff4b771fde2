"""What happens in a browser beside the page itself: dialogs, downloads, popups and crashes."""

from collections import deque
from typing import NamedTuple

from pytest_cdp.api.page import Page
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download

_MOST_NEWS = 20


class DialogAnswer(NamedTuple):
    accept: bool
    text: str | None = None
    repeats: bool = False
    """It holds for every dialog, and not only the next."""


class Closed(NamedTuple):
    """A tab that went by itself, as a popup does when a login is done."""

    page: Page


News = Dialog | Download | Page | Closed


class Watch:
    def __init__(self) -> None:
        self.shown: dict[Page, Outline] = {}
        """Each tab's outline as the caller last got it."""
        self.crashed: list[Page] = []
        self.downloads: list[Download] = []
        self.answer: DialogAnswer | None = None
        """What to say to the next dialog. Without one, it is dismissed."""
        self._followed: set[Page] = set()
        self._news: deque[News] = deque(maxlen=_MOST_NEWS)

    def follow(self, page: Page) -> None:
        if page not in self._followed:
            self._followed.add(page)
            page.on("dialog", self._on_dialog)
            page.on("download", self._on_download)
            page.on("popup", self._on_popup)
            page.on("crash", lambda crashed: self.crashed.append(crashed))
            page.on("close", self._on_close)

    def take_news(self) -> list[News]:
        """The dialogs, downloads, popups and closings that have come up since the last time."""
        return [self._news.popleft() for _ in range(len(self._news))]

    async def close(self, page: Page) -> None:
        """A tab that the caller closes is no news to them."""
        self._followed.discard(page)
        await page.close()

    async def _on_dialog(self, dialog: Dialog) -> None:
        self._news.append(dialog)
        if answer := self.answer:
            self.answer = answer if answer.repeats else None
            await (dialog.accept(answer.text) if answer.accept else dialog.dismiss())

    def _on_close(self, page: Page) -> None:
        self.shown.pop(page, None)
        if page in self._followed:
            self._followed.remove(page)
            self._news.append(Closed(page))
        self.crashed = [each for each in self.crashed if each is not page]

    def _on_download(self, download: Download) -> None:
        # A popup's download is its opener's too.
        if download not in self.downloads:
            self.downloads.append(download)
            self._news.append(download)

    def _on_popup(self, popup: Page) -> None:
        self.follow(popup)
        self._news.append(popup)
