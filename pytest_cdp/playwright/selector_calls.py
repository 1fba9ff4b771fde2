"""The older forms that take a selector, such as `page.click(selector)`."""

from typing import Any

from pytest_cdp.playwright.translation import Translation


class SelectorCalls(Translation[Any]):
    """What pages and frames have for acting on a selector."""
