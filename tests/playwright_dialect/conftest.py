import pytest

from pytest_cdp.api.wrapper import state_of
from pytest_cdp.playwright import async_api  # noqa: F401
from pytest_cdp.playwright.translation import translated


@pytest.fixture
def cdp_settings(cdp_settings):
    return cdp_settings | {"isolation": "context"}


@pytest.fixture
def browser(cdp_browser):
    """The dialect in this run's shared process, which is much quicker than a launch each."""
    state_of(cdp_browser).targets.as_playwright = True
    return translated(cdp_browser)


@pytest.fixture
async def context(browser):
    return await browser.new_context()


@pytest.fixture
async def page(context):
    return await context.new_page()
