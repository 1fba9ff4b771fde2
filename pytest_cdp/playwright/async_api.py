"""What `playwright.async_api` has."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import pytest_cdp.playwright
from pytest_cdp.playwright.browser import Playwright
from pytest_cdp.playwright.errors import Error as Error
from pytest_cdp.playwright.errors import TimeoutError as TimeoutError
from pytest_cdp.playwright.translation import Translation

for _module in pkgutil.iter_modules(pytest_cdp.playwright.__path__):
    if not _module.name.endswith("_api"):
        _loaded = importlib.import_module(f"pytest_cdp.playwright.{_module.name}")
        globals().update({k: v for k, v in vars(_loaded).items() if k in ("expect", "Expect")})
globals().update({cls.__name__: cls for cls in Translation.subclasses})


@asynccontextmanager
async def async_playwright() -> AsyncIterator[Any]:
    yield Playwright(None)
