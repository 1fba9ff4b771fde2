"""The ways to find elements."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class Finders(Translation[Any]):
    """What pages, frames, locators and frame locators have for finding elements."""
