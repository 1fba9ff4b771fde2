"""The one `expect`, for async and plain pages and locators."""

from typing import TYPE_CHECKING, Any, overload

from pytest_cdp.api.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.sync.facade import Plain, plain

if TYPE_CHECKING:
    from pytest_cdp import sync


@overload
def expect(subject: Page, message: str | None = None) -> PageAssertions: ...
@overload
def expect(subject: Locator, message: str | None = None) -> LocatorAssertions: ...
@overload
def expect(subject: "sync.Page", message: str | None = None) -> "sync.PageAssertions": ...
@overload
def expect(subject: "sync.Locator", message: str | None = None) -> "sync.LocatorAssertions": ...
def expect(subject: object, message: str | None = None) -> Any:
    """Retrying assertions about a page or a locator. `message` opens the error if one fails."""
    if isinstance(subject, Plain):
        return plain(expect(subject._twin, message), subject._bridge)
    if isinstance(subject, Page):
        return PageAssertions(subject._tab, "the page", message)
    if isinstance(subject, Locator):
        return LocatorAssertions(subject, message)
    raise TypeError(f"expect() takes a Page or a Locator, not {type(subject).__name__}.")
