"""The one `expect`, for async and plain pages and locators."""

from typing import TYPE_CHECKING, Any, overload

from pytest_cdp.api.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.api.response_assertions import APIResponseAssertions
from pytest_cdp.api.wrapper import behind, state_of
from pytest_cdp.network.api_response import APIResponse
from pytest_cdp.sync.facade import Plain, plain, unwrapped
from pytest_cdp.tab.expectation import Expectation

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
@overload
def expect(subject: APIResponse, message: str | None = None) -> APIResponseAssertions: ...
@overload
def expect(
    subject: "sync.APIResponse", message: str | None = None
) -> "sync.APIResponseAssertions": ...
def expect(subject: object, message: str | None = None) -> Any:
    """Assertions about a page or a locator, which retry until they hold or the timeout ends.

    It also takes an `APIResponse`. `message` opens the error if an assertion fails.
    """
    if isinstance(subject, Plain):
        wrapped, bridge = unwrapped(subject)
        return plain(expect(wrapped, message), bridge)
    subject = behind(subject)
    if isinstance(subject, Page):
        return PageAssertions(Expectation(state_of(subject), None, message))
    if isinstance(subject, Locator):
        search = state_of(subject)
        return LocatorAssertions(Expectation(search.tab, search, message))
    if isinstance(subject, APIResponse):
        return APIResponseAssertions(subject, message)
    raise TypeError(
        f"expect() takes a Page or a Locator, or an APIResponse, not {type(subject).__name__}."
    )
