"""Several tabs. Tools list them in different orders, so a check finds one by its address."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def open_two(driver: Driver, site: PracticeSite) -> tuple[str, str]:
    first, second = (site.url(f"/checks/landing?name={name}") for name in ("first", "second"))
    await driver.navigate(first)
    await takes_effect(
        driver.open_tab(second), lambda: site.record.notes("shown"), ["first", "second"]
    )
    return first, second


async def index_of(driver: Driver, url: str) -> int:
    tabs = await driver.tabs()
    assert url in tabs
    return tabs.index(url)


async def click_goes_to(driver: Driver, site: PracticeSite, tab: str) -> None:
    button = await driver.locate("button", "Confirm")
    await takes_effect(driver.click(button), lambda: site.record.notes("confirmed"), [tab])


async def open_the_popup(driver: Driver, site: PracticeSite) -> None:
    await driver.navigate(site.url("/checks/links"))
    button = await driver.locate("button", "Sign in")
    await takes_effect(driver.click(button), lambda: site.record.notes("shown"), ["popup"])


async def opener_is_usable(driver: Driver, site: PracticeSite) -> None:
    await driver.select_tab(await index_of(driver, site.url("/checks/links")))
    button = await driver.locate("button", "Stay")
    await takes_effect(driver.click(button), lambda: site.record.clicks()[-1:], ["stay"])


@needs("navigate", "open_tab", "tabs", "click")
async def test_open(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A new tab is listed beside the old one, and actions go to it."""
    both = await open_two(cdp_driver, cdp_site)
    assert set(both) <= set(await cdp_driver.tabs())
    await click_goes_to(cdp_driver, cdp_site, "second")


@needs("navigate", "open_tab", "tabs", "select_tab", "click")
async def test_select(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a tab is selected, actions go to that one."""
    first, _ = await open_two(cdp_driver, cdp_site)
    await cdp_driver.select_tab(await index_of(cdp_driver, first))
    await click_goes_to(cdp_driver, cdp_site, "first")


@needs("navigate", "open_tab", "tabs", "close_tab", "click")
async def test_close(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Closing a tab in the background leaves the one in use as it is.

    Reports: vercel-labs/agent-browser#1220
    """
    first, second = await open_two(cdp_driver, cdp_site)
    await cdp_driver.close_tab(await index_of(cdp_driver, first))
    assert {first, second} & set(await cdp_driver.tabs()) == {second}
    await click_goes_to(cdp_driver, cdp_site, "second")


@needs("navigate", "tabs", "select_tab", "click")
async def test_popup(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A tab that the page opens is listed, and can be used.

    Reports: vercel-labs/agent-browser#1042
    """
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    link = await cdp_driver.locate("link", "New window")
    await takes_effect(cdp_driver.click(link), lambda: cdp_site.record.notes("shown"), ["popup"])
    await cdp_driver.select_tab(
        await index_of(cdp_driver, cdp_site.url("/checks/landing?name=popup"))
    )
    await click_goes_to(cdp_driver, cdp_site, "popup")


@needs("navigate", "open_tab", "tabs", "close_tab", "select_tab", "click")
async def test_close_the_current(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After the tab in use is closed, the others are listed and can be used.

    Reports: ChromeDevTools/chrome-devtools-mcp#2033, ChromeDevTools/chrome-devtools-mcp#1145,
    microsoft/playwright-mcp#1136
    """
    first, second = await open_two(cdp_driver, cdp_site)
    await cdp_driver.close_tab(await index_of(cdp_driver, second))
    assert second not in await cdp_driver.tabs()
    await cdp_driver.select_tab(await index_of(cdp_driver, first))
    await click_goes_to(cdp_driver, cdp_site, "first")


@needs("navigate", "open_tab", "tabs", "close_tab", "select_tab", "click")
async def test_close_an_earlier_one(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Closing the first of three tabs does not move the tool from the second to the third.

    Reports: vercel-labs/agent-browser#1220, ChromeDevTools/chrome-devtools-mcp#2304
    """
    first, second = await open_two(cdp_driver, cdp_site)
    await cdp_driver.open_tab(cdp_site.url("/checks/landing?name=third"))
    await cdp_driver.select_tab(await index_of(cdp_driver, second))
    await cdp_driver.close_tab(await index_of(cdp_driver, first))
    await click_goes_to(cdp_driver, cdp_site, "second")


@needs("navigate", "tabs", "select_tab", "click")
async def test_popup_closes_itself(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click that makes a popup close itself is no error, and its opener can be used.

    Reports: ChromeDevTools/chrome-devtools-mcp#2033, ChromeDevTools/chrome-devtools-mcp#2304,
    ChromeDevTools/chrome-devtools-mcp#1145
    """
    await open_the_popup(cdp_driver, cdp_site)
    await cdp_driver.select_tab(await index_of(cdp_driver, cdp_site.url("/checks/popup")))
    allow = await cdp_driver.locate("button", "Allow")
    await takes_effect(cdp_driver.click(allow), lambda: cdp_site.record.notes("allowed"), ["true"])
    await opener_is_usable(cdp_driver, cdp_site)


@needs("navigate", "tabs", "select_tab", "click")
async def test_behind_a_popup(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A tab can be used while a popup that it opened is still there.

    Reports: Tencent/BrowserSkill#242
    """
    await open_the_popup(cdp_driver, cdp_site)
    await opener_is_usable(cdp_driver, cdp_site)
