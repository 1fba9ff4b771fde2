"""What --screenshot and --video keep of a test, under the names that suites look for."""

from contextlib import suppress
from pathlib import Path

import pytest

from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.files import write_atomically
from pytest_cdp.playwright.context import BrowserContext
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.page import Page
from pytest_cdp.playwright.translation import engine_of
from pytest_cdp.plugin import options
from pytest_cdp.plugin.failures import WATCHED


class Artifacts:
    def __init__(self, item: pytest.Item, folder: Path) -> None:
        self._item = item
        self._folder = folder
        given = item.config.option
        is_always = options.run_settings(item.config).screenshot == "on"
        self._screenshot = "on" if is_always else given.screenshot
        self._pictures: list[bytes] = []
        self._pages: list[Page] = []
        self.contexts: list[BrowserContext] = []

    def follow(self, context: BrowserContext) -> None:
        self.contexts.append(context)
        if self._item.config.option.video != "off":
            context.on("page", self._pages.append)
        if self._screenshot != "off":
            state_of(engine_of(context)).before_close.insert(0, lambda: self._take(context))

    async def _take(self, context: BrowserContext) -> None:
        whole = self._item.config.option.full_page_screenshot
        for page in context.pages:
            with suppress(Error):
                self._pictures.append(await page.screenshot(full_page=whole, timeout=5000))

    async def finish(self) -> None:
        for context in self.contexts:
            await context.close()
        watched = self._item.stash.get(WATCHED, [])
        failed = any(each.recorder.failed for each in watched)
        kept = []
        if self._screenshot == "on" or failed:
            for number, picture in enumerate(self._pictures, 1):
                name = f"test-{'failed' if failed else 'finished'}-{number}.png"
                kept.append(write_atomically(self._folder / name, picture))
        for number, page in enumerate(self._pages, 1):
            if video := page.video:
                with suppress(Error):
                    if self._item.config.option.video == "on" or failed:
                        name = "video.webm" if len(self._pages) == 1 else f"video-{number}.webm"
                        await video.save_as(self._folder / name)
                        kept.append(self._folder / name)
                    await video.delete()
        if watched:
            watched[0].recorder.recordings += kept
