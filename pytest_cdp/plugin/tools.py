"""The tool behind `cdp_driver`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.harness.driver import Driver
    from pytest_cdp.page.page import Page


@pytest.fixture
def _cdp_tool_driver(cdp_page: Page, _cdp_test_settings: Settings) -> Driver:
    from pytest_cdp.harness.builtin import PageDriver

    return PageDriver(cdp_page, patience=None) if _cdp_test_settings.live else PageDriver(cdp_page)
