"""A ref names one element, for as long as that lives, and never another."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    is_refused,
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def old_ref_is_refused(driver: Driver, site: PracticeSite, next_page: str) -> None:
    """The next page has another button in the same place."""
    await driver.navigate(site.url("/checks/choice?name=Keep"))
    keep = (await driver.snapshot()).ref("button", "Keep")
    await driver.navigate(next_page)
    await is_refused(driver.click(keep), site.record.clicks)
    erase = (await driver.snapshot()).ref("button", "Erase")
    await takes_effect(driver.click(erase), site.record.clicks, ["erase"])


async def ref_ends_with_its_letter(
    driver: Driver, site: PracticeSite, role: str, way_out: str
) -> None:
    """The next letter has a button of the same name, in the same place."""
    await driver.navigate(site.url("/checks/inbox"))
    seen = await driver.snapshot()
    delete, leave = seen.ref("button", "Delete"), seen.ref(role, way_out)
    await takes_effect(driver.click(leave), lambda: site.record.notes("shown"), ["first", "second"])
    await is_refused(driver.click(delete), lambda: site.record.notes("deleted"))
    delete = (await driver.snapshot()).ref("button", "Delete")
    await takes_effect(driver.click(delete), lambda: site.record.notes("deleted"), ["second"])


@needs("navigate", "snapshot", "refs", "click")
async def test_namesakes(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Two buttons of one name have a ref each, and each ref clicks its own."""
    await cdp_driver.navigate(cdp_site.url("/checks/twins"))
    refs = (await cdp_driver.snapshot()).refs("button", "Remove")
    assert len(set(refs)) == 2
    await takes_effect(cdp_driver.click(refs[1]), cdp_site.record.clicks, ["second"])
    await takes_effect(cdp_driver.click(refs[0]), cdp_site.record.clicks, ["second", "first"])


@needs("navigate", "snapshot", "refs", "click")
async def test_outlives_a_snapshot(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A ref still works after another snapshot of the same page.

    Reports: ChromeDevTools/chrome-devtools-mcp#814, microsoft/playwright-mcp#265
    """
    await cdp_driver.navigate(cdp_site.url("/checks/choice?name=Keep"))
    keep = (await cdp_driver.snapshot()).ref("button", "Keep")
    await cdp_driver.snapshot()
    await takes_effect(cdp_driver.click(keep), cdp_site.record.clicks, ["keep"])


@needs("navigate", "snapshot", "refs", "click")
async def test_follows_its_element(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A ref keeps to its element when a namesake is put in before it."""
    await cdp_driver.navigate(cdp_site.url("/checks/twins?steered=1"))
    first = (await cdp_driver.snapshot()).ref("button", "Remove")
    await cdp_site.run_in_page(
        "rows.insertAdjacentHTML('afterbegin', '<p><button id=new>Remove</button></p>')"
    )
    await takes_effect(cdp_driver.click(first), cdp_site.record.clicks, ["first"])


@needs("navigate", "snapshot", "refs", "click")
async def test_removed_element(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The ref of a removed element is refused, and its namesake is not clicked instead.

    Reports: vercel-labs/agent-browser#806
    """
    await cdp_driver.navigate(cdp_site.url("/checks/twins?steered=1"))
    first = (await cdp_driver.snapshot()).ref("button", "Remove")
    await cdp_site.run_in_page("first.parentNode.remove()")
    await is_refused(cdp_driver.click(first), cdp_site.record.clicks)
    second = (await cdp_driver.snapshot()).ref("button", "Remove")
    await takes_effect(cdp_driver.click(second), cdp_site.record.clicks, ["second"])


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_navigation(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A ref from the page before is refused, and clicks nothing on this one."""
    await old_ref_is_refused(cdp_driver, cdp_site, cdp_site.url("/checks/choice?name=Erase"))


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_cross_site_navigation(
    cdp_driver: Driver, cdp_site: PracticeSite
) -> None:
    """A ref from another site's page is refused, and clicks nothing on this one."""
    elsewhere = cdp_site.other_host_url("/checks/choice?name=Erase")
    await old_ref_is_refused(cdp_driver, cdp_site, elsewhere)


@needs("navigate", "snapshot", "refs", "click")
async def test_made_up(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A ref that the tool never gave is refused."""
    await cdp_driver.navigate(cdp_site.url("/checks/choice?name=Keep"))
    keep = (await cdp_driver.snapshot()).ref("button", "Keep")
    await is_refused(cdp_driver.click(keep + "999"), cdp_site.record.clicks)
    await takes_effect(cdp_driver.click(keep), cdp_site.record.clicks, ["keep"])


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_a_link(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a click on a link, an old ref does not click its namesake.

    Reports: vercel-labs/agent-browser#1922
    """
    await ref_ends_with_its_letter(cdp_driver, cdp_site, "link", "Next letter")


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_a_form(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a form is submitted, an old ref does not click its namesake.

    Reports: vercel-labs/agent-browser#1922
    """
    await ref_ends_with_its_letter(cdp_driver, cdp_site, "button", "Open letter")


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_a_reload(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After the page reloads itself, an old ref does not click its namesake.

    Reports: vercel-labs/agent-browser#1922
    """
    await ref_ends_with_its_letter(cdp_driver, cdp_site, "button", "Reload")


@needs("navigate", "snapshot", "refs", "click")
async def test_stale_after_a_route_change(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a single-page app draws another route, an old ref does not click its namesake.

    Reports: vercel-labs/agent-browser#806
    """
    await ref_ends_with_its_letter(cdp_driver, cdp_site, "button", "Switch route")


@needs("navigate", "snapshot", "refs", "click")
async def test_nameless_button(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button with no name has a ref, which clicks it and none of the named ones.

    Reports: vercel-labs/agent-browser#573
    """
    await cdp_driver.navigate(cdp_site.url("/checks/details"))
    nodes = (await cdp_driver.snapshot()).nodes
    refs = [node.ref for node in nodes if node.role == "button" and node.ref and not node.name]
    assert refs, "no nameless button is shown"
    await takes_effect(cdp_driver.click(refs[0]), cdp_site.record.clicks, ["nameless"])
