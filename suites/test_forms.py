"""The keyboard, and fields of every kind."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def fill_lands(
    driver: Driver, site: PracticeSite, name: str, text: str, page: str = "form"
) -> None:
    await driver.navigate(site.url(f"/checks/{page}"))
    # Tools give a date field different roles.
    field = await driver.locate(None, name)
    await takes_effect(driver.fill(field, text), site.record.values, {name.lower(): text})


async def choice_lands(
    driver: Driver, site: PracticeSite, name: str, option: str, value: str
) -> None:
    await driver.navigate(site.url("/checks/fields"))
    box = await driver.locate("combobox", name)
    await takes_effect(driver.select(box, option), site.record.values, {name.lower(): value})


async def focus_search(driver: Driver, site: PracticeSite) -> None:
    await driver.navigate(site.url("/checks/form"))
    field = await driver.locate("textbox", "Search")
    await takes_effect(driver.click(field), lambda: site.record.notes("focused"), ["search"])


@needs("navigate", "fill")
async def test_fill_replaces(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a field replaces what it held.

    Reports: ChromeDevTools/chrome-devtools-mcp#881, browser-use/browser-use#4692
    """
    await fill_lands(cdp_driver, cdp_site, "Town", "Oslo")


@needs("navigate", "fill")
async def test_fill_with_nothing(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling with the empty string clears a field, and the page hears of it.

    Reports: browser-use/browser-use#4692
    """
    await fill_lands(cdp_driver, cdp_site, "Town", "")


@needs("navigate", "fill")
async def test_fill_any_script(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Accents, CJK and a joined emoji arrive as they were given."""
    await fill_lands(cdp_driver, cdp_site, "Search", "Åse 東京 👩\u200d🔬")


@needs("navigate", "fill")
async def test_fill_lines(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A text area takes several lines."""
    await fill_lands(cdp_driver, cdp_site, "Address", "Pier 4\nBergen")


@needs("navigate", "fill")
async def test_fill_a_date(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A date field takes an ISO date.

    Reports: browserbase/stagehand#1249, browser-use/browser-use#3471
    """
    await fill_lands(cdp_driver, cdp_site, "Arrival", "2024-03-15")


@needs("navigate", "fill")
async def test_fill_rich_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a contenteditable replaces its text.

    Reports: browser-use/browser-use#3471
    """
    await fill_lands(cdp_driver, cdp_site, "Story", "Twice")


@needs("navigate", "fill")
async def test_fill_a_controlled_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field whose value a framework tracks sees the fill as an edit.

    Reports: koltyakov/browser-bridge#17
    """
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    field = await cdp_driver.locate("textbox", "Nickname")
    await takes_effect(
        cdp_driver.fill(field, "ada"), lambda: cdp_site.record.notes("nickname")[-1:], ["ada"]
    )


@needs("navigate", "fill")
async def test_fill_a_masked_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field that reformats what it is given is filled, and that is no error."""
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    field = await cdp_driver.locate("textbox", "Card")
    await takes_effect(
        cdp_driver.fill(field, "12345678"),
        lambda: cdp_site.record.notes("card")[-1:],
        ["1234 5678"],
    )


@needs("navigate", "type")
async def test_real_keys(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Typing into a field presses a real key for each character."""
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    field = await cdp_driver.locate("textbox", "Search")
    await takes_effect(cdp_driver.type(field, "No. 5"), cdp_site.record.values, {"search": "No. 5"})
    assert cdp_site.record.keys() == list("No. 5")


@needs("navigate", "click", "type", "press")
async def test_enter_submits(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Enter in a field submits its form, once.

    Reports: vercel-labs/agent-browser#972
    """
    await focus_search(cdp_driver, cdp_site)
    await cdp_driver.type(None, "ink")
    await takes_effect(
        cdp_driver.press(None, "Enter"), lambda: cdp_site.record.notes("submitted"), ["ink"]
    )


@needs("navigate", "click", "press")
async def test_tab_moves_the_focus(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Tab moves the focus to the next field."""
    await focus_search(cdp_driver, cdp_site)
    await takes_effect(
        cdp_driver.press(None, "Tab"), lambda: cdp_site.record.notes("focused"), ["search", "town"]
    )


@needs("navigate", "click", "press")
async def test_chord(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A chord arrives as one key with its modifiers held.

    Reports: vercel-labs/agent-browser#980
    """
    await focus_search(cdp_driver, cdp_site)
    await takes_effect(
        cdp_driver.press(None, "Control+Shift+Y"),
        lambda: cdp_site.record.notes("chord"),
        ["true true"],
    )


@needs("navigate", "select")
async def test_select_by_label(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option is chosen by the label that a person sees.

    Reports: ChromeDevTools/chrome-devtools-mcp#735
    """
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    size = await cdp_driver.locate("combobox", "Size")
    await takes_effect(cdp_driver.select(size, "Large"), cdp_site.record.values, {"size": "l"})


@needs("navigate", "click")
async def test_checkbox(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click checks a box, and another unchecks it."""
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    for states in (["true"], ["true", "false"]):
        box = await cdp_driver.locate("checkbox", "Newsletter")
        await takes_effect(
            cdp_driver.click(box), lambda: cdp_site.record.notes("newsletter"), states
        )


@needs("navigate", "fill")
async def test_fill_a_time(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A time field takes hours and minutes.

    Reports: browserbase/stagehand#1249
    """
    await fill_lands(cdp_driver, cdp_site, "Alarm", "17:45", "fields")


@needs("navigate", "fill")
async def test_fill_a_long_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A text of 3,000 characters arrives whole.

    Reports: ChromeDevTools/chrome-devtools-mcp#787
    """
    await fill_lands(cdp_driver, cdp_site, "Letter", "Dear all. " * 300, "letter")


@needs("navigate", "fill")
async def test_fill_one_after_another(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Two fields that held text each end up with their own new text.

    Reports: ChromeDevTools/chrome-devtools-mcp#881, ChromeDevTools/chrome-devtools-mcp#886
    """
    await fill_lands(cdp_driver, cdp_site, "Email", "new@example.test", "fields")
    phone = await cdp_driver.locate("textbox", "Phone")
    await takes_effect(
        cdp_driver.fill(phone, "4711"),
        cdp_site.record.values,
        {"email": "new@example.test", "phone": "4711"},
    )


@needs("navigate", "type")
async def test_punctuation(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Typed punctuation arrives as text, and is not taken for Delete or an arrow key.

    Reports: vercel-labs/agent-browser#836
    """
    await cdp_driver.navigate(cdp_site.url("/checks/form"))
    field, text = await cdp_driver.locate("textbox", "Search"), "a.b'c#d(e%f&g-h"
    await takes_effect(cdp_driver.type(field, text), cdp_site.record.values, {"search": text})


@needs("navigate", "click", "type", "press")
async def test_backspace(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A key that edits has its effect: Backspace takes a character off.

    Reports: vercel-labs/agent-browser#972
    """
    await focus_search(cdp_driver, cdp_site)
    await cdp_driver.type(None, "inks")
    await takes_effect(
        cdp_driver.press(None, "Backspace"), cdp_site.record.values, {"search": "ink"}
    )


@needs("navigate", "click", "type", "press")
async def test_enter_leads_to_a_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Enter that submits a form to a slow page is no error.

    Reports: microsoft/playwright-mcp#439, UKGovernmentBEIS/inspect_ai#1734
    """
    await cdp_driver.navigate(cdp_site.url("/checks/fields"))
    await cdp_driver.click(await cdp_driver.locate("textbox", "Query"))
    await cdp_driver.type(None, "ink")
    await takes_effect(
        cdp_driver.press(None, "Enter"), lambda: cdp_site.record.notes("shown"), ["ink"]
    )


@needs("navigate", "select")
async def test_select_an_empty_value(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option whose value is the empty string can be chosen.

    Reports: ChromeDevTools/chrome-devtools-mcp#2501
    """
    await choice_lands(cdp_driver, cdp_site, "Filter", "Everything", "")


@needs("navigate", "select")
async def test_select_with_a_no_break_space(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option whose label has a no-break space is chosen by the words that a person sees.

    Reports: vercel-labs/agent-browser#1700, vercel-labs/agent-browser#1701
    """
    await choice_lands(cdp_driver, cdp_site, "Province", "Buenos Aires", "b")


@needs("navigate", "select")
async def test_select_in_a_group(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option inside a group can be chosen."""
    await choice_lands(cdp_driver, cdp_site, "Carrier", "Courier", "c")
