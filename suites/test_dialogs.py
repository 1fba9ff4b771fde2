"""alert, confirm, prompt and beforeunload, which stop a page until they are answered."""

from contextlib import suppress

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.judging import (
    site_sees,
    takes_effect,
    takes_effect_or_is_refused,
)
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
    """An alert is closed, and the page can be read again.

    Reports: ChromeDevTools/chrome-devtools-mcp#529, BrowserMCP/mcp#55
    """
    await page_hears(cdp_driver, cdp_site, "Warn", "seen", accept=True)
    assert "Rename" in (await cdp_driver.snapshot()).text


@needs("navigate", "answer_dialog")
async def test_confirm_accepted(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An accepted confirm gives the page true.

    Reports: vercel-labs/agent-browser#1432
    """
    await page_hears(cdp_driver, cdp_site, "Delete", "true", accept=True)


@needs("navigate", "answer_dialog")
async def test_confirm_dismissed(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A dismissed confirm gives the page false.

    Reports: vercel-labs/agent-browser#605
    """
    await page_hears(cdp_driver, cdp_site, "Delete", "false", accept=False)


@needs("navigate", "answer_dialog")
async def test_prompt(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A prompt gives the page the text that it was answered with."""
    await page_hears(cdp_driver, cdp_site, "Rename", "Café notes", accept=True, text="Café notes")


@needs("navigate", "click")
async def test_unexpected(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A confirm that nobody expected neither hangs the click nor is accepted.

    Reports: microsoft/playwright-mcp#595, VibiumDev/vibium#151, vercel-labs/agent-browser#1432,
    ChromeDevTools/chrome-devtools-mcp#1069
    """
    await cdp_driver.navigate(cdp_site.url("/checks/dialogs"))
    button = await cdp_driver.locate("button", "Delete")
    with suppress(Refused):  # To say that a dialog is in the way is fair.
        await cdp_driver.click(button)
    await site_sees(cdp_site.record.clicks, ["delete"])
    assert "true" not in cdp_site.record.notes("answer")


@needs("navigate", "answer_dialog")
async def test_late(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A confirm that opens just after the click is answered.

    Reports: ChromeDevTools/chrome-devtools-mcp#2426
    """
    await page_hears(cdp_driver, cdp_site, "Archive", "true", accept=True)


@needs("navigate", "click", "snapshot")
async def test_late_and_unexpected(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A confirm that opens just after a click hangs neither that call nor the next.

    Reports: ChromeDevTools/chrome-devtools-mcp#2426, ChromeDevTools/chrome-devtools-mcp#2427,
    ChromeDevTools/chrome-devtools-mcp#1978
    """
    await cdp_driver.navigate(cdp_site.url("/checks/dialogs"))
    button = await cdp_driver.locate("button", "Archive")
    with suppress(Refused):
        await cdp_driver.click(button)
    await site_sees(cdp_site.record.clicks, ["archive"])
    with suppress(Refused):
        await cdp_driver.snapshot()
    assert "true" not in cdp_site.record.notes("answer")


@needs("navigate")
async def test_while_loading(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A confirm that opens while the page loads neither hangs the tool nor is accepted.

    Reports: ChromeDevTools/chrome-devtools-mcp#2426
    """
    with suppress(Refused):
        await cdp_driver.navigate(cdp_site.url("/checks/dialogs?name=greeting"))
    await site_sees(lambda: cdp_site.record.notes("asked"), ["true"])
    assert "true" not in cdp_site.record.notes("answer")


@needs("navigate", "evaluate")
async def test_from_a_script(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A script that opens an alert does not hang the tool.

    Reports: ChromeDevTools/chrome-devtools-mcp#919
    """
    await cdp_driver.navigate(cdp_site.url("/checks/dialogs"))
    with suppress(Refused):
        await cdp_driver.evaluate("() => { note('asked', true); alert('Mind the gap') }")
    await site_sees(lambda: cdp_site.record.notes("asked"), ["true"])


@needs("navigate", "click")
async def test_before_unload(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Leaving a page that asks to stay either leaves it, or is an error.

    Reports: ChromeDevTools/chrome-devtools-mcp#788, ChromeDevTools/chrome-devtools-mcp#713
    """
    await cdp_driver.navigate(cdp_site.url("/checks/dialogs"))
    # A page may ask only once somebody has used it.
    edit = await cdp_driver.locate("button", "Edit")
    await takes_effect(cdp_driver.click(edit), lambda: cdp_site.record.notes("unsaved"), ["true"])
    leaving = cdp_driver.navigate(cdp_site.url("/checks/landing?name=away"))
    await takes_effect_or_is_refused(leaving, lambda: cdp_site.record.notes("shown"), ["away"])
