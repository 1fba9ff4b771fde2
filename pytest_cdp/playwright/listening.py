"""Events, for everything that has them."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class Listening(Translation[Any]):
    """What pages, contexts and others have for their events."""
