"""A tool over time: from the launch of its browser, through long use, to the loss of it."""

import asyncio
from contextlib import suppress

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.driver import ProtocolError, ToolBroke
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs

IDLE_SECONDS = 12
"""Pools of threads and of connections often drop what has been idle for ten."""


async def open_and_confirm(driver: Driver, site: PracticeSite, name: str) -> None:
    await driver.navigate(site.url(f"/checks/landing?name={name}"))
    await confirm(driver, site, name)


async def confirm(driver: Driver, site: PracticeSite, name: str) -> None:
    button, earlier = await driver.locate("button", "Confirm"), site.record.notes("confirmed")
    await takes_effect(
        driver.click(button), lambda: site.record.notes("confirmed"), [*earlier, name]
    )


@needs("own_browser", "navigate", "click")
async def test_own_launch(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The tool launches a browser of its own, and works in it.

    Reports: microsoft/playwright-mcp#872, ChromeDevTools/chrome-devtools-mcp#997
    """
    await open_and_confirm(cdp_driver, cdp_site, "launched")


@needs("own_browser", "navigate", "click")
async def test_idle(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The tool's own browser still has its page after twelve idle seconds.

    Reports: vercel-labs/agent-browser#1173, microsoft/playwright-mcp#807
    """
    await open_and_confirm(cdp_driver, cdp_site, "kept")
    await asyncio.sleep(IDLE_SECONDS)
    await confirm(cdp_driver, cdp_site, "kept")
    assert cdp_site.record.notes("shown") == ["kept"], "the page was loaded again"


@needs("navigate", "click")
async def test_long(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Twelve pages, each of another site than the last, are used one after another.

    Reports: microsoft/playwright-mcp#1121
    """
    for number in range(12):
        address = cdp_site.other_host_url if number % 2 else cdp_site.url
        await cdp_driver.navigate(address(f"/checks/landing?name={number}"))
        await confirm(cdp_driver, cdp_site, str(number))


@needs("restart_browser", "navigate", "click")
async def test_restarted_browser(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After its browser is restarted, the tool works again, if only at the second try.

    Reports: microsoft/playwright#41617, microsoft/playwright#40652, microsoft/playwright#41966,
    ChromeDevTools/chrome-devtools-mcp#2345, microsoft/playwright-mcp#482
    """
    await open_and_confirm(cdp_driver, cdp_site, "before")
    await cdp_driver.restart_browser()
    try:
        await cdp_driver.navigate(cdp_site.url("/checks/landing?name=between"))
    except ToolBroke:
        raise
    except (Refused, ProtocolError):
        # To say first that the browser was lost is fair, and so is to give its tabs new ids.
        if not cdp_driver.lacks("tabs"):
            with suppress(Refused, ProtocolError):
                await cdp_driver.tabs()
    await open_and_confirm(cdp_driver, cdp_site, "after")
