"""Frames and shadow DOM, where a CSS selector does not reach."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def ref_of(driver: Driver, role: str, name: str) -> str:
    return (await driver.snapshot()).ref(role, name)


@needs("navigate", "snapshot", "refs", "click")
async def test_same_origin(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in a frame of the same origin is shown and can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/frames"))
    button = await ref_of(cdp_driver, "button", "Near")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["near"])


@needs("navigate", "snapshot", "refs", "click")
async def test_cross_site(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button in another site's frame is shown and can be clicked."""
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
