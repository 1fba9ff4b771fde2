"""Scripts and functions for every document, which pages and contexts both have."""

from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab


class Scripting:
    """The methods that `Page` and `BrowserContext` have for preparing each new document."""

    _state: Tab | ContextState
