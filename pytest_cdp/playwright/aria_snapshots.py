"""`aria_snapshot()` of pages and of locators."""

from typing import Any

from pytest_cdp.playwright.errors import unsupported
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import Translation, timeouts_of


class AriaSnapshots(Translation[Any]):
    async def aria_snapshot(
        self,
        *,
        timeout: Milliseconds | None = None,
        depth: int | None = None,
        mode: str | None = None,
        boxes: bool | None = None,
    ) -> str:
        return str(await self._engine.aria_snapshot(**self._asked(timeout, depth, mode, boxes)))

    async def aria_snapshot_json(
        self,
        *,
        timeout: Milliseconds | None = None,
        depth: int | None = None,
        mode: str | None = None,
        boxes: bool | None = None,
    ) -> Any:
        return await self._engine.aria_snapshot_json(**self._asked(timeout, depth, mode, boxes))

    def _asked(
        self, timeout: Milliseconds | None, depth: int | None, mode: str | None, boxes: bool | None
    ) -> dict[str, Any]:
        if mode not in (None, "default"):
            instead = "For a text with refs and frames, call outline()."
            raise unsupported(f"aria_snapshot(mode={mode!r})", instead)
        seconds = timeouts_of(self._engine._search.tab).seconds(timeout)  # noqa: SLF001
        return {"depth": depth, "boxes": bool(boxes), "timeout": seconds}
