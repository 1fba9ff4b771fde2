"""What `playwright.sync_api` has. Editors see it through sync_api.pyi."""

from pytest_cdp.playwright import async_api
from pytest_cdp.playwright.plain_start import PlaywrightContextManager
from pytest_cdp.playwright.translation import Translation
from pytest_cdp.sync.facade import bases_first, plain_class

_PLAIN = {
    each: plain_class(each, __name__, takes_attributes=True)
    for each in bases_first(Translation.subclasses)
}
_SHARED = {name: getattr(async_api, name) for name in async_api.__all__}
del _SHARED["async_playwright"]
globals().update({name: _PLAIN.get(each, each) for name, each in _SHARED.items()})


def sync_playwright() -> PlaywrightContextManager:
    return PlaywrightContextManager()


__all__ = [*_SHARED, "sync_playwright"]
