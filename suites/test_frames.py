"""Frames and shadow DOM, where a CSS selector does not reach."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def ref_of(driver: Driver, role: str, name: str) -> str:
    return (await driver.snapshot()).ref(role, name)


@needs("navigate", "snapshot", "refs", "click")
async def test_same_origin(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in a frame of the same origin is shown and can be clicked.

    Reports: ChromeDevTools/chrome-devtools-mcp#217
    """
    await cdp_driver.navigate(cdp_site.url("/checks/frames"))
    button = await ref_of(cdp_driver, "button", "Near")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["near"])


@needs("navigate", "snapshot", "refs", "click")
async def test_cross_site(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in another site's frame is shown and can be clicked.

    Reports: browserbase/stagehand#2324, invergent-ai/surogates#238
    """
    await cdp_driver.navigate(cdp_site.url("/checks/frames"))
    button = await ref_of(cdp_driver, "button", "Away")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["away"])


@needs("navigate", "snapshot", "refs", "fill")
async def test_nested(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field two frames deep, across sites, is shown and can be filled."""
    await cdp_driver.navigate(cdp_site.url("/checks/nested"))
    field = await ref_of(cdp_driver, "textbox", "Coupon")
    await takes_effect(
        cdp_driver.fill(field, "SPRING"), cdp_site.record.values, {"coupon": "SPRING"}
    )


@needs("navigate", "snapshot", "refs", "click")
async def test_namesakes(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The same button in two frames has two refs, and each clicks its own."""
    await cdp_driver.navigate(cdp_site.url("/checks/twin-frames"))
    refs = (await cdp_driver.snapshot()).refs("button", "Confirm")
    assert len(set(refs)) == 2
    await takes_effect(
        cdp_driver.click(refs[1]), lambda: cdp_site.record.notes("confirmed"), ["right"]
    )
    await takes_effect(
        cdp_driver.click(refs[0]), lambda: cdp_site.record.notes("confirmed"), ["right", "left"]
    )


@needs("navigate", "snapshot", "refs", "click")
async def test_open_shadow_root(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in an open shadow root is shown and can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/shadow"))
    button = await ref_of(cdp_driver, "button", "Unlocked")
    await takes_effect(cdp_driver.click(button), lambda: cdp_site.record.notes("pressed"), ["open"])


@needs("navigate", "snapshot", "refs", "click")
async def test_closed_shadow_root(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in a closed shadow root is shown and can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/shadow"))
    button = await ref_of(cdp_driver, "button", "Sealed")
    await takes_effect(
        cdp_driver.click(button), lambda: cdp_site.record.notes("pressed"), ["closed"]
    )


@needs("navigate", "snapshot", "refs", "click")
async def test_scaled(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click lands in a frame that has a border and is drawn at half its size.

    Reports: microsoft/playwright#18926
    """
    await cdp_driver.navigate(cdp_site.url("/checks/placed-frames"))
    button = await ref_of(cdp_driver, "button", "Small")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["small"])


@needs("navigate", "snapshot", "refs", "click")
async def test_below_the_fold(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click lands in another site's frame far down the page.

    Reports: invergent-ai/surogates#238
    """
    await cdp_driver.navigate(cdp_site.url("/checks/placed-frames"))
    button = await ref_of(cdp_driver, "button", "Deep")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["deep"])


@needs("navigate", "snapshot", "refs", "click")
async def test_goes_to_another_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After a link inside a frame, the frame's new page is shown and can be used."""
    await cdp_driver.navigate(cdp_site.url("/checks/placed-frames"))
    link = await ref_of(cdp_driver, "link", "Next letter")
    await takes_effect(
        cdp_driver.click(link), lambda: cdp_site.record.notes("shown")[-1:], ["second"]
    )
    button = await ref_of(cdp_driver, "button", "Delete")
    await takes_effect(
        cdp_driver.click(button), lambda: cdp_site.record.notes("deleted"), ["second"]
    )


@needs("navigate", "snapshot", "refs", "click")
async def test_frameset(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in a frame of a classic frameset is shown and can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/frameset"))
    button = await ref_of(cdp_driver, "button", "Confirm")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["confirm"])
