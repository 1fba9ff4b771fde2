"""A handle to a DOM node."""

from pytest_cdp.api import element_handle as ours
from pytest_cdp.playwright.js_handle import JSHandle


class ElementHandle(JSHandle, of=ours.ElementHandle):
    pass
