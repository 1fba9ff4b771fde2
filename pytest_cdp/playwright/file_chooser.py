"""A page's request for files."""

from typing import Any

from pytest_cdp.api import file_chooser as ours
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import Translation, translated


class FileChooser(Translation[ours.FileChooser], of=ours.FileChooser):
    @property
    def page(self) -> Any:
        return translated(self._engine.page)

    @property
    def element(self) -> Any:
        return translated(self._engine.element)

    def is_multiple(self) -> bool:
        return self._engine.is_multiple()

    async def set_files(
        self, files: Any, *, timeout: Milliseconds | None = None, no_wait_after: bool | None = None
    ) -> None:
        await self.element.set_input_files(files, timeout=timeout, no_wait_after=no_wait_after)

    def __repr__(self) -> str:
        return f"<FileChooser page={self.page} element={self.element}>"
