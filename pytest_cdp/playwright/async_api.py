"""What `playwright.async_api` has."""

import importlib
import pkgutil

import pytest_cdp.playwright
from pytest_cdp.playwright import shapes
from pytest_cdp.playwright.browser_type import PlaywrightContextManager
from pytest_cdp.playwright.errors import Error as Error
from pytest_cdp.playwright.errors import TimeoutError as TimeoutError
from pytest_cdp.playwright.request_context import FormData as FormData
from pytest_cdp.playwright.translation import Translation

for _module in pkgutil.iter_modules(pytest_cdp.playwright.__path__):
    if not _module.name.endswith("_api"):
        _loaded = importlib.import_module(f"pytest_cdp.playwright.{_module.name}")
        globals().update({k: v for k, v in vars(_loaded).items() if k in ("expect", "Expect")})
globals().update({cls.__name__: cls for cls in Translation.subclasses})


def async_playwright() -> PlaywrightContextManager:
    return PlaywrightContextManager()


globals().update({k: v for k, v in vars(shapes).items() if k[0].isupper()})
__all__ = [name for name in globals() if name[0].isupper() or name == "expect"]
