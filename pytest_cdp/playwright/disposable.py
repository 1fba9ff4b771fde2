"""What is given back for something that can be taken away again."""

from typing import Self

from pytest_cdp.api import disposable as ours
from pytest_cdp.playwright.translation import Translation


class Disposable(Translation[ours.Disposable], of=ours.Disposable):
    async def close(self) -> None:
        await self._engine.close()

    async def dispose(self) -> None:
        await self._engine.dispose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_failure: object) -> None:
        await self.close()
