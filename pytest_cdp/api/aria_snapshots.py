"""`aria_snapshot()` of pages and of locators."""

from pytest_cdp.base.retry import retry
from pytest_cdp.dom.matchers import Matchers
from pytest_cdp.outline.aria_snapshot import as_yaml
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

        async def attempt() -> str:
            nodes = await Matchers.of(await self._search.one()).aria_nodes(boxes=boxes)
            return as_yaml(nodes, depth, passwords=tab.as_playwright)

        tab = self._search.tab
        async with step(tab, timeout) as seconds:
            return await retry(attempt, seconds)
