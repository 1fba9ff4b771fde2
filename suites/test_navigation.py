"""Going to pages, and knowing when they are there."""

import asyncio
from contextlib import suppress

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.judging import (
    site_sees,
    takes_effect,
)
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
    """After a click on a link to a slow page, the next snapshot is of that page.

    Reports: microsoft/playwright-mcp#712
    """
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
    """Going to a fragment moves within the page, and does not load it again.

    Reports: vercel-labs/agent-browser#1059
    """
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


@needs("navigate", "back")
async def test_back_to_a_cached_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going back to a page that the browser kept in memory is no error.

    Reports: microsoft/playwright-mcp#1635, microsoft/playwright#41153, forjd/browse#113
    """
    await cdp_driver.navigate(cdp_site.url("/checks/cached"))
    await cdp_driver.navigate(cdp_site.other_host_url("/checks/landing?name=two"))
    await takes_effect(
        cdp_driver.back(), lambda: cdp_site.record.notes("shown"), ["cached", "two", "cached"]
    )


@needs("navigate", "click", "back")
async def test_back_within_an_app(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going back over a route change is no error, though no page loads.

    Reports: vercel-labs/agent-browser#1059
    """
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    inbox = await cdp_driver.locate("button", "Inbox")
    await takes_effect(cdp_driver.click(inbox), lambda: cdp_site.record.notes("route"), ["inbox"])
    await takes_effect(
        cdp_driver.back(), lambda: cdp_site.record.notes("route"), ["inbox", "/checks/links"]
    )


@needs("navigate", "click")
async def test_same_fragment_twice(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going to the address that is open, fragment and all, returns.

    Reports: vercel-labs/agent-browser#1059
    """
    for _ in range(2):
        await cdp_driver.navigate(cdp_site.url("/checks/landing#prices"))
    button = await cdp_driver.locate("button", "Confirm")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["confirm"])


@needs("navigate", "snapshot")
async def test_error_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page that comes with the status 404 can be read."""
    with suppress(Refused):  # To call the status an error is fair.
        await cdp_driver.navigate(cdp_site.url("/checks/gone"))
    assert "Landed: gone" in (await cdp_driver.snapshot()).text


@needs("navigate")
async def test_after_a_failure(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a page that could not be loaded, the next one opens."""
    with suppress(Refused):
        await cdp_driver.navigate(cdp_site.url("/checks/hang-up"))
    opening = cdp_driver.navigate(cdp_site.url("/checks/landing?name=up"))
    await takes_effect(opening, lambda: cdp_site.record.notes("shown"), ["up"])


@needs("navigate", "click")
async def test_link_to_no_content(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A link that the server answers with 204 leaves the page as it is, and usable."""
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    link = await cdp_driver.locate("link", "Nothing new")
    await takes_effect(
        cdp_driver.click(link), lambda: cdp_site.record.statuses("/checks/no-content"), [204]
    )
    button = await cdp_driver.locate("button", "Stay")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["nothing-new", "stay"])


@needs("navigate", "click", "snapshot")
async def test_forwarded_by_a_script(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A link to a page that moves on by itself is no error, and the last page is shown.

    Reports: microsoft/playwright-mcp#712, microsoft/playwright-mcp#439
    """
    await cdp_driver.navigate(cdp_site.url("/checks/links"))
    link = await cdp_driver.locate("link", "Forwarder")
    await takes_effect(
        cdp_driver.click(link), lambda: cdp_site.record.notes("shown"), ["forwarded"]
    )
    assert "Landed: forwarded" in (await cdp_driver.snapshot()).text
