"""A page's localStorage and sessionStorage."""

from pytest_cdp.api import web_storage as ours
from pytest_cdp.playwright.translation import Translation


class WebStorage(Translation[ours.WebStorage], of=ours.WebStorage):
    async def items(self) -> list[dict[str, str]]:
        return await self._engine.items()

    async def get_item(self, name: str) -> str | None:
        return await self._engine.get_item(name)

    async def set_item(self, name: str, value: str) -> None:
        await self._engine.set_item(name, value)

    async def remove_item(self, name: str) -> None:
        await self._engine.remove_item(name)

    async def clear(self) -> None:
        await self._engine.clear()
