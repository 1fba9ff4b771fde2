"""alert, confirm and prompt, which stop a page until they are answered."""

from contextlib import suppress

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.judging import site_sees, takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def page_hears(
    driver: Driver,
    site: PracticeSite,
    button: str,
    answer: str,
    *,
    accept: bool,
    text: str | None = None,
) -> None:
    await driver.navigate(site.url("/checks/dialogs"))
    answering = driver.answer_dialog(await driver.locate("button", button), accept, text)
    await takes_effect(answering, lambda: site.record.notes("answer"), [answer])


@needs("navigate", "answer_dialog", "snapshot")
async def test_alert(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An alert is closed, and the page can be read again."""
    await page_hears(cdp_driver, cdp_site, "Warn", "seen", accept=True)
    assert "Rename" in (await cdp_driver.snapshot()).text


@needs("navigate", "answer_dialog")
async def test_confirm_accepted(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An accepted confirm gives the page true."""
    await page_hears(cdp_driver, cdp_site, "Delete", "true", accept=True)


@needs("navigate", "answer_dialog")
async def test_confirm_dismissed(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A dismissed confirm gives the page false."""
    await page_hears(cdp_driver, cdp_site, "Delete", "false", accept=False)


@needs("navigate", "answer_dialog")
async def test_prompt(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A prompt gives the page the text that it was answered with."""
    await page_hears(cdp_driver, cdp_site, "Rename", "Café notes", accept=True, text="Café notes")


@needs("navigate", "click")
async def test_unexpected(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A confirm that nobody expected neither hangs the click nor is accepted."""
    await cdp_driver.navigate(cdp_site.url("/checks/dialogs"))
    button = await cdp_driver.locate("button", "Delete")
    with suppress(Refused):  # To say that a dialog is in the way is fair.
        await cdp_driver.click(button)
    await site_sees(cdp_site.record.clicks, ["delete"])
    assert "true" not in cdp_site.record.notes("answer")
