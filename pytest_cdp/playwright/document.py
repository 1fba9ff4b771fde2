"""What a page and a frame both do with the document that they show."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class DocumentMethods(Translation[Any]):
    """What pages and frames have for navigating, waiting and running scripts."""
