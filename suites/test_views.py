"""Each tool's own view of some pages. A change here is a change in what the tool perceives."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.site.site import PracticeSite
from pytest_cdp.harness.views import ToolViews


@pytest.mark.cdp_needs("navigate", "snapshot")
@pytest.mark.parametrize("name", ["controls", "form", "frames", "shadow"])
async def test_page(
    cdp_driver: Driver, cdp_site: PracticeSite, cdp_tool_views: ToolViews, name: str
) -> None:
    """The tool shows the page as it did when its view was stored."""
    await cdp_driver.navigate(cdp_site.url(f"/checks/{name}"))
    await cdp_tool_views.assert_unchanged(name)
