"""A page's requests and its console."""

import re

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    FalseSuccess,
    comes_to_list,
    site_sees,
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def press(driver: Driver, site: PracticeSite, button: str, subject: str) -> None:
    """Open the page, click, and wait until the page says that it is done."""
    await driver.navigate(site.url("/checks/network"))
    target = await driver.locate("button", button)
    await takes_effect(driver.click(target), lambda: site.record.notes(subject), ["true"])


@needs("navigate", "click", "requests")
async def test_lists_requests(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The calls that a page made to its API are listed."""
    await press(cdp_driver, cdp_site, "Refresh", "refreshed")
    await comes_to_list(cdp_driver.requests, "/checks/api/stock", "/checks/api/advert")


@needs("navigate", "click", "requests")
async def test_shows_a_failed_status(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A request that the server failed is listed with its status."""
    await press(cdp_driver, cdp_site, "Refresh", "refreshed")
    assert cdp_site.record.statuses("/checks/api/orders") == [503]
    listing = await comes_to_list(cdp_driver.requests, "/checks/api/orders", "503")
    assert re.search(r"(?<![\w.])503(?![\w.])", listing), "the status is not shown"


@needs("navigate", "click", "block")
async def test_block(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A blocked request never reaches the server, and the others do."""
    await cdp_driver.navigate(cdp_site.url("/checks/landing"))
    await cdp_driver.block("**/checks/api/advert")
    await press(cdp_driver, cdp_site, "Refresh", "refreshed")
    assert cdp_site.record.statuses("/checks/api/stock") == [200]
    if cdp_site.record.requests("/checks/api/advert"):
        raise FalseSuccess("The tool said that it blocks the request, but the site got it.")


@needs("navigate", "click", "console")
async def test_console_message(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """What a page writes to its console is listed.

    Reports: vercel-labs/agent-browser#986
    """
    await press(cdp_driver, cdp_site, "Log", "logged")
    await comes_to_list(cdp_driver.console, "Stock is low")


@needs("navigate", "click", "console")
async def test_uncaught_error(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An error that a page does not catch is listed."""
    await press(cdp_driver, cdp_site, "Crash", "crashed")
    await comes_to_list(cdp_driver.console, "Basket is undefined")


@needs("navigate", "click", "requests")
async def test_many_requests(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """None of 120 requests that a page makes at once is lost.

    Reports: vercel-labs/agent-browser#1135
    """
    await press(cdp_driver, cdp_site, "Flood", "flooding")
    # On a busy machine the requests take long, which says nothing about the click.
    await site_sees(lambda: cdp_site.record.notes("flooded"), ["true"], seconds=30)
    await comes_to_list(cdp_driver.requests, *(f"item={item}x" for item in range(120)))


@needs("navigate", "click", "console")
async def test_console_object(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An object that a page logs is listed with what it holds.

    Reports: vercel-labs/agent-browser#1040
    """
    await press(cdp_driver, cdp_site, "Inspect", "inspected")
    await comes_to_list(cdp_driver.console, "pears")


@needs("navigate", "click", "console")
async def test_thrown_string(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A string that a page throws in the place of an Error is listed.

    Reports: ChromeDevTools/chrome-devtools-mcp#442
    """
    await press(cdp_driver, cdp_site, "Give up", "thrown")
    await comes_to_list(cdp_driver.console, "Out of stock")


@needs("navigate", "click", "console")
async def test_console_has_no_echo(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A message is listed once, also after several navigations.

    Reports: ChromeDevTools/chrome-devtools-mcp#241
    """
    for name in ("one", "two"):
        await cdp_driver.navigate(cdp_site.url(f"/checks/landing?name={name}"))
    await press(cdp_driver, cdp_site, "Log", "logged")
    assert (await comes_to_list(cdp_driver.console, "Stock is low")).count("Stock is low") == 1
