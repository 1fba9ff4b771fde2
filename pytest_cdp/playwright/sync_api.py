"""What `playwright.sync_api` has."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from pytest_cdp.playwright import async_api
from pytest_cdp.playwright.errors import Error as Error
from pytest_cdp.playwright.errors import TimeoutError as TimeoutError
from pytest_cdp.playwright.translation import Translation
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.sync.facade import bases_first, plain, plain_class

globals().update({k: v for k, v in vars(async_api).items() if k in ("expect", "Expect")})
for _each in bases_first(Translation.subclasses):
    globals()[_each.__name__] = plain_class(_each, __name__, takes_attributes=True)


@contextmanager
def sync_playwright() -> Iterator[Any]:
    with closing(Bridge()) as bridge, plain(async_api.async_playwright(), bridge) as playwright:
        yield playwright
