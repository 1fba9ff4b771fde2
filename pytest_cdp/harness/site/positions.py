"""Where a page's elements are on the screen, by the page's own word.

A tool that acts by coordinates is steered by somebody who looks at a picture. This stands in for
those eyes, since we hold no session to the page while another tool drives it.
"""

import json

from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.harness.driver import Unsupported

PATH = "/positions"

_SECONDS_FOR_A_REPORT = 1


class Positions:
    def __init__(self) -> None:
        self._points: dict[str, list[int]] = {}

    def take(self, report: bytes) -> None:
        """From templates/site/positions.js. The newest report is that of the page in front."""
        self._points = json.loads(report)

    async def of(self, selector: str) -> tuple[int, int]:
        async def reported() -> tuple[int, int]:
            if point := self._points.get(selector):
                return point[0], point[1]
            raise NotYet(f"{selector} has no place in sight to give coordinates for", Unsupported)

        return await retry(reported, _SECONDS_FOR_A_REPORT)
