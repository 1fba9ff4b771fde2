"""Going to pages, and knowing when they are there."""

import asyncio

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import site_sees, takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


@needs("navigate")
async def test_address_arrives_whole(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An address reaches the server whole, with its query and accents."""
    opening = cdp_driver.navigate(cdp_site.url("/checks/landing?name=café%26bar&page=2"))
    await takes_effect(
        opening,
        lambda: [each.query for each in cdp_site.record.requests("/checks/landing")],
        [{"name": "café&bar", "page": "2"}],
    )


@needs("navigate", "snapshot")
async def test_redirect(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A redirect is followed, and the page that it leads to is the one shown."""
    opening = cdp_driver.navigate(cdp_site.url("/checks/redirect"))
    await takes_effect(opening, lambda: cdp_site.record.notes("shown"), ["redirected"])
    assert "Landed: redirected" in (await cdp_driver.snapshot()).text


@needs("navigate")
async def test_waits_for_the_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Navigating returns only when the page's own scripts have run."""
    await cdp_driver.navigate(cdp_site.url("/checks/loading"))
    assert cdp_site.record.notes("script") == ["ran"], "it returned while the page was loading"


@needs("navigate", "snapshot", "click")
async def test_click_waits_for_the_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a click on a link to a slow page, the next snapshot is of that page."""
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    await cdp_driver.click(await cdp_driver.locate("link", "Slow page"))
    assert "Landed: slow" in (await cdp_driver.snapshot()).text
    assert cdp_site.record.statuses("/checks/landing") == [200]


@needs("navigate", "back")
async def test_back(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going back shows the page before."""
    for name in ("one", "two"):
        await cdp_driver.navigate(cdp_site.url(f"/checks/landing?name={name}"))
        await site_sees(lambda: cdp_site.record.notes("shown")[-1:], [name])
    await takes_effect(
        cdp_driver.back(), lambda: cdp_site.record.notes("shown"), ["one", "two", "one"]
    )


@needs("navigate")
async def test_fragment(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going to a fragment moves within the page, and does not load it again."""
    await cdp_driver.navigate(cdp_site.url("/checks/landing"))
    moving = cdp_driver.navigate(cdp_site.url("/checks/landing#prices"))
    await takes_effect(moving, lambda: cdp_site.record.notes("fragment"), ["#prices"])
    assert cdp_site.record.statuses("/checks/landing") == [200]


@needs("navigate", "click", "tabs")
async def test_route_change(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """When a single-page app changes its route, the tool reports the new address."""
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    inbox = await cdp_driver.locate("button", "Inbox")
    await takes_effect(cdp_driver.click(inbox), lambda: cdp_site.record.notes("route"), ["inbox"])
    assert cdp_site.url("/checks/inbox") in await cdp_driver.tabs()


@needs("navigate", "wait_for_text")
async def test_waits_for_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A wait for text that comes late returns once it is there, and no sooner."""
    await cdp_driver.navigate(cdp_site.url("/checks/parcel"))
    asyncio.get_running_loop().call_later(0.5, setattr, cdp_site, "news", "Parcel shipped")
    await cdp_driver.wait_for_text("Parcel shipped")
    assert cdp_site.record.notes("news"), "it returned before the text was there"
