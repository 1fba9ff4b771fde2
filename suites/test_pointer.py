"""Clicking, hovering, dragging and scrolling."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def click_lands(driver: Driver, site: PracticeSite, page: str, role: str, name: str) -> None:
    await driver.navigate(site.url(f"/checks/{page}"))
    target = await driver.locate(role, name)
    await takes_effect(driver.click(target), site.record.clicks, [name.lower().replace(" ", "-")])


async def drag_lands(driver: Driver, site: PracticeSite, name: str, onto: str) -> None:
    await driver.navigate(site.url("/checks/drag"))
    dragging = driver.drag(await driver.locate("button", name), await driver.locate("button", onto))
    await takes_effect(dragging, lambda: site.record.notes("dropped"), [name.lower()])


@needs("navigate", "click")
async def test_real_click(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click is one real press of the mouse, not a script's event."""
    await click_lands(cdp_driver, cdp_site, "pointer", "button", "Near")
    events = [(event.type, event.trusted) for event in cdp_site.record.events]
    assert events == [("mousedown", True), ("click", True)]


@needs("navigate", "click")
async def test_below_the_fold(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click reaches a button far down the page.

    Reports: vercel-labs/agent-browser#1044, vercel-labs/agent-browser#1432
    """
    await click_lands(cdp_driver, cdp_site, "pointer", "button", "Far")


@needs("navigate", "click")
async def test_inside_a_scroll_box(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click reaches a button that is scrolled out of sight in a box."""
    await click_lands(cdp_driver, cdp_site, "pointer", "button", "Boxed")


@needs("navigate", "click")
async def test_under_a_fixed_header(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click reaches a button that has scrolled under a fixed header."""
    await click_lands(cdp_driver, cdp_site, "sticky", "button", "Tucked")


@needs("navigate", "click")
async def test_wrapped_link(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click lands on a link that wraps, though the middle of its box is empty."""
    await click_lands(cdp_driver, cdp_site, "pointer", "link", "Two lines")


@needs("navigate", "click")
async def test_styled_checkbox(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A transparent checkbox over its styled stand-in can be clicked."""
    await click_lands(cdp_driver, cdp_site, "pointer", "checkbox", "Styled")


@needs("navigate", "hover", "click")
async def test_hover_menu(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Hovering opens a CSS menu, and it stays open for a click."""
    await cdp_driver.navigate(cdp_site.url("/checks/pointer"))
    await cdp_driver.hover(await cdp_driver.locate("link", "Account"))
    item = await cdp_driver.locate("button", "Sign out")
    await takes_effect(cdp_driver.click(item), cdp_site.record.clicks, ["sign-out"])


@needs("navigate", "drag")
async def test_drag_and_drop(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An HTML5 drag carries its data to the drop zone.

    Reports: vercel-labs/agent-browser#1087
    """
    await drag_lands(cdp_driver, cdp_site, "Card", "Done")


@needs("navigate", "drag")
async def test_drag_by_mouse(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A drag works on a page that follows the mouse itself.

    Reports: vercel-labs/agent-browser#872
    """
    await drag_lands(cdp_driver, cdp_site, "Piece", "Square")


@needs("navigate", "scroll")
async def test_scroll_the_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Scrolling moves the page."""
    await cdp_driver.navigate(cdp_site.url("/checks/pointer"))
    await takes_effect(
        cdp_driver.scroll(None, 600), lambda: set(cdp_site.record.notes("scrolled")), {"page"}
    )


@needs("navigate", "scroll")
async def test_scroll_a_box(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Scrolling a box moves that box, and not the page."""
    await cdp_driver.navigate(cdp_site.url("/checks/pointer"))
    box = await cdp_driver.locate("region", "Terms")
    await takes_effect(
        cdp_driver.scroll(box, 200), lambda: set(cdp_site.record.notes("scrolled")), {"terms"}
    )
