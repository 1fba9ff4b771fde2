"""A file that a page downloads."""

from pathlib import Path
from typing import Any

from pytest_cdp.base.files import StrPath
from pytest_cdp.playwright.timeouts import NO_LIMIT
from pytest_cdp.playwright.translation import Translation, translated
from pytest_cdp.tab import downloads as ours


class Download(Translation[ours.Download], of=ours.Download):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def suggested_filename(self) -> str:
        return self._engine.suggested_filename

    @property
    def page(self) -> Any:
        return translated(self._engine.page)

    async def failure(self) -> str | None:
        failure = await self._engine.failure(timeout=NO_LIMIT)
        return f"{failure}." if failure == ours.REFUSED else failure

    async def path(self) -> Path:
        return await self._engine.path(timeout=NO_LIMIT)

    async def save_as(self, path: StrPath) -> None:
        await self._engine.save_as(path, timeout=NO_LIMIT)

    async def cancel(self) -> None:
        await self._engine.cancel()

    async def delete(self) -> None:
        await self._engine.delete(timeout=NO_LIMIT)

    def __repr__(self) -> str:
        return f"<Download url={self.url!r} suggested_filename={self.suggested_filename!r}>"
