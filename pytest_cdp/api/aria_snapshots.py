"""`aria_snapshot()` of pages and of locators."""

from typing import Any

from pytest_cdp.base.retry import retry
from pytest_cdp.dom.matchers import Matchers
from pytest_cdp.outline.aria_snapshot import AriaNodes, as_data, as_yaml
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step


class AriaSnapshots:
    _search: Search

    async def aria_snapshot(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> str:
        """Its roles, names and texts in [Playwright's YAML format](assertions.md#aria-snapshots).

        `depth` limits the levels under the top one, and `boxes` adds each element's place.
        """
        nodes = await self._aria_nodes(boxes, timeout)
        return as_yaml(nodes, depth, passwords=self._search.tab.as_playwright)

    async def aria_snapshot_json(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> list[dict[str, Any]]:
        """The same tree as dicts, with `role`, `name`, states, and `text` or `children`."""
        nodes = await self._aria_nodes(boxes, timeout)
        return as_data(nodes, depth, passwords=self._search.tab.as_playwright)

    async def _aria_nodes(self, boxes: bool, timeout: float | None) -> AriaNodes:
        async def attempt() -> AriaNodes:
            return await Matchers.of(await self._search.one()).aria_nodes(boxes=boxes)

        async with step(self._search.tab, timeout) as seconds:
            return await retry(attempt, seconds)
