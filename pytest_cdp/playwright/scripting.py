"""Scripts and functions for every document."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class Scripting(Translation[Any]):
    """What pages and contexts have for preparing each new document."""
