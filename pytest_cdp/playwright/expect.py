"""Playwright's `expect`, for async and plain subjects alike."""

from typing import Any

from pytest_cdp.api import assertions as ours
from pytest_cdp.network.api_response import APIResponse
from pytest_cdp.playwright.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.playwright.request_context import APIResponseAssertions
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import Translation, engine_of
from pytest_cdp.sync import expect as our_expect
from pytest_cdp.sync.facade import Plain, plain, unwrapped

_DEFAULT_TIMEOUT = 5000
_UNCHANGED: Any = object()
_CLASSES: dict[type, Any] = {
    ours.PageAssertions: PageAssertions,
    ours.LocatorAssertions: LocatorAssertions,
}


class Expect:
    def __init__(self) -> None:
        self._timeout: Milliseconds | None = None

    def set_options(self, timeout: Milliseconds | None = _UNCHANGED) -> None:
        if timeout is not _UNCHANGED:
            self._timeout = timeout

    def __call__(self, actual: object, message: str | None = None) -> Any:
        return self._assertions(actual, message, is_soft=False)

    def soft(self, actual: object, message: str | None = None) -> Any:
        return self._assertions(actual, message, is_soft=True)

    def _assertions(self, actual: object, message: str | None, *, is_soft: bool) -> Any:
        if isinstance(actual, Plain):
            wrapped, bridge = unwrapped(actual)
            return plain(self._assertions(wrapped, message, is_soft=is_soft), bridge)
        subject: Any = engine_of(actual) if isinstance(actual, Translation) else actual
        if isinstance(subject, APIResponse):
            return APIResponseAssertions(our_expect(subject, message), is_soft=is_soft)
        try:
            engine = our_expect(subject)
        except TypeError as error:
            raise ValueError(f"Unsupported type: {type(actual)}. {error}") from None
        cls = _CLASSES[type(engine)]
        return cls(engine, message, self._timeout or _DEFAULT_TIMEOUT, is_soft=is_soft)


expect = Expect()
