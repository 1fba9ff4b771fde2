"""Routes, which pages and contexts both have."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class Routing(Translation[Any]):
    """What pages and contexts have for taking over requests."""
