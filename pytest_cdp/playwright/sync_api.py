"""What `playwright.sync_api` has."""

from pytest_cdp.playwright import async_api
from pytest_cdp.playwright.errors import Error as Error
from pytest_cdp.playwright.errors import TimeoutError as TimeoutError
from pytest_cdp.playwright.plain_start import PlaywrightContextManager
from pytest_cdp.playwright.translation import Translation
from pytest_cdp.sync.facade import bases_first, plain_class

globals().update({k: v for k, v in vars(async_api).items() if k in ("expect", "Expect")})
for _each in bases_first(Translation.subclasses):
    globals()[_each.__name__] = plain_class(_each, __name__, takes_attributes=True)


def sync_playwright() -> PlaywrightContextManager:
    return PlaywrightContextManager()


__all__ = async_api.__all__
globals().update({k: getattr(async_api, k) for k in __all__ if k not in globals()})
