"""Pages that never come to rest. A person can use them, so a tool must too."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def follow(driver: Driver, site: PracticeSite, link: str, page: str) -> None:
    await driver.navigate(site.url("/checks/links"))
    target = await driver.locate("link", link)
    await takes_effect(driver.click(target), lambda: site.record.notes("shown"), [page])


async def confirm(driver: Driver, site: PracticeSite, page: str) -> None:
    button = await driver.locate("button", "Confirm")
    await takes_effect(driver.click(button), lambda: site.record.notes("confirmed"), [page])


@needs("navigate", "click", "snapshot")
async def test_endless_frameset(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The tool goes on answering on a frameset with a frame that never finishes loading.

    Reports: microsoft/playwright#41784
    """
    await follow(cdp_driver, cdp_site, "Frameset", "framed")
    assert "Nothing new" not in (await cdp_driver.snapshot()).text, "it shows the page before"


@needs("navigate", "click")
async def test_endless_frame(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page can be used while another site's frame in it never finishes loading.

    Reports: microsoft/playwright#41784, browserbase/stagehand#2324
    """
    await follow(cdp_driver, cdp_site, "Endless frame", "frame")
    await confirm(cdp_driver, cdp_site, "frame")


@needs("navigate", "click")
async def test_endless_request(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page can be used while one of its requests is never answered in full.

    Reports: microsoft/playwright#41784
    """
    await follow(cdp_driver, cdp_site, "Endless request", "request")
    await confirm(cdp_driver, cdp_site, "request")


@needs("navigate", "click")
async def test_lazy_frame(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page can be used while a lazy frame far below has not begun to load.

    Reports: microsoft/playwright#36710
    """
    await cdp_driver.navigate(cdp_site.url("/checks/restless?name=lazy"))
    await confirm(cdp_driver, cdp_site, "lazy")


@needs("navigate", "click")
async def test_never_still(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page can be used while a clock in it changes all the time."""
    await cdp_driver.navigate(cdp_site.url("/checks/restless?name=ticking"))
    await confirm(cdp_driver, cdp_site, "ticking")
