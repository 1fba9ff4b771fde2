"""A handle to a DOM node."""

from pytest_cdp.api.js_handle import JSHandle
from pytest_cdp.dom.handle import Handle
from pytest_cdp.tab.tab import Tab


class ElementHandle(JSHandle):
    """A handle whose value is a DOM node."""

    def __init__(self, tab: Tab, handle: Handle) -> None:
        JSHandle.__init__(self, tab, handle)
        self._tab = tab
