"""The keyboard, and fields of every kind."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def fill_lands(driver: Driver, site: PracticeSite, name: str, text: str) -> None:
    await driver.navigate(site.url("/checks/form"))
    # Tools give a date field different roles.
    field = await driver.locate(None, name)
    await takes_effect(driver.fill(field, text), site.record.values, {name.lower(): text})


async def focus_search(driver: Driver, site: PracticeSite) -> None:
    await driver.navigate(site.url("/checks/form"))
    field = await driver.locate("textbox", "Search")
    await takes_effect(driver.click(field), lambda: site.record.notes("focused"), ["search"])


@needs("navigate", "fill")
async def test_fill_replaces(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a field replaces what it held."""
    await fill_lands(cdp_driver, cdp_site, "Town", "Oslo")


@needs("navigate", "fill")
async def test_fill_with_nothing(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling with the empty string clears a field, and the page hears of it."""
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
    """A date field takes an ISO date."""
    await fill_lands(cdp_driver, cdp_site, "Arrival", "2024-03-15")


@needs("navigate", "fill")
async def test_fill_rich_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a contenteditable replaces its text."""
    await fill_lands(cdp_driver, cdp_site, "Story", "Twice")


@needs("navigate", "fill")
async def test_fill_a_controlled_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field whose value a framework tracks sees the fill as an edit."""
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
    """Enter in a field submits its form, once."""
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
    """A chord arrives as one key with its modifiers held."""
    await focus_search(cdp_driver, cdp_site)
    await takes_effect(
        cdp_driver.press(None, "Control+Shift+Y"),
        lambda: cdp_site.record.notes("chord"),
        ["true true"],
    )


@needs("navigate", "select")
async def test_select_by_label(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option is chosen by the label that a person sees."""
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
