"""Controls that a page builds for itself, in the ways that widget libraries do."""

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import (
    takes_effect,
    takes_effect_or_is_refused,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def click_gives(
    driver: Driver, site: PracticeSite, role: str | None, name: str, subject: str, value: str
) -> None:
    target = await driver.locate(role, name)
    await takes_effect(driver.click(target), lambda: site.record.notes(subject)[-1:], [value])


@needs("navigate", "fill")
async def test_fill_a_combobox(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A text field with the role combobox can be filled.

    Reports: ChromeDevTools/chrome-devtools-mcp#975, ChromeDevTools/chrome-devtools-mcp#1001,
    ChromeDevTools/chrome-devtools-mcp#979
    """
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    field = await cdp_driver.locate("combobox", "Destination")
    await takes_effect(
        cdp_driver.fill(field, "Lis"), cdp_site.record.values, {"destination": "Lis"}
    )


@needs("navigate", "fill", "click")
async def test_suggestion(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A fill leaves a field's suggestions open, and one of them can be clicked.

    Reports: browser-use/browser-use#4143, browser-use/browser-use#3380, leeguooooo/chrome-use#280
    """
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    field = await cdp_driver.locate("combobox", "Destination")
    await takes_effect(
        cdp_driver.fill(field, "Lis"), lambda: cdp_site.record.notes("suggested")[-1:], ["Lis"]
    )
    await click_gives(cdp_driver, cdp_site, "option", "Lismore", "chosen", "Lismore")


@needs("navigate", "click")
async def test_custom_list(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A list that opens and chooses on pointer events works with two clicks.

    Reports: vercel-labs/agent-browser#1105, microsoft/playwright-mcp#225
    """
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    await cdp_driver.click(await cdp_driver.locate("combobox", "Fruit"))
    await click_gives(cdp_driver, cdp_site, "option", "Quince", "chosen", "Quince")


@needs("navigate", "select")
async def test_select_in_a_custom_list(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Selecting in a list that is no select element either chooses, or is refused.

    Reports: vercel-labs/agent-browser#1540, vercel-labs/agent-browser#1105,
    ChromeDevTools/chrome-devtools-mcp#1941
    """
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    box = await cdp_driver.locate("combobox", "Fruit")
    await takes_effect_or_is_refused(
        cdp_driver.select(box, "Quince"), lambda: cdp_site.record.notes("chosen"), ["Quince"]
    )


@needs("navigate", "fill")
async def test_transparent_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A transparent field over the face of its widget can be filled."""
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    field = await cdp_driver.locate("combobox", "Country")
    await takes_effect(cdp_driver.fill(field, "Peru"), cdp_site.record.values, {"country": "Peru"})


@needs("navigate", "select")
async def test_mirrored_select(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An option is chosen in a select that its widget hides and mirrors."""
    await cdp_driver.navigate(cdp_site.url("/checks/comboboxes"))
    box = await cdp_driver.locate("combobox", "Colour")
    await takes_effect(cdp_driver.select(box, "Teal"), cdp_site.record.values, {"colour": "Teal"})


@needs("navigate", "click")
async def test_undisplayed_radio(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A radio button of which only the label is displayed can be chosen.

    Reports: vercel-labs/agent-browser#1085
    """
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    await click_gives(cdp_driver, cdp_site, None, "Weekly", "plan", "weekly")


@needs("navigate", "click")
async def test_switch(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A switch that is no input element goes on with one click, and off with another.

    Reports: vercel-labs/agent-browser#837
    """
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    for state in ("true", "false"):
        await click_gives(cdp_driver, cdp_site, "switch", "Alerts", "alerts", state)


@needs("navigate", "click", "type")
async def test_code_boxes(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Typing goes on from box to box of a code, as the page moves the focus."""
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    await cdp_driver.click(await cdp_driver.locate("textbox", "Digit 1"))
    await takes_effect(
        cdp_driver.type(None, "4711"), lambda: cdp_site.record.notes("code")[-1:], ["4711"]
    )


@needs("navigate", "fill")
async def test_mask_with_a_unit(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field that adds a unit to a number is filled, and that is no error."""
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    field = await cdp_driver.locate("textbox", "Weight")
    await takes_effect(
        cdp_driver.fill(field, "72"), lambda: cdp_site.record.notes("weight")[-1:], ["72 kg"]
    )


@needs("navigate", "click", "press")
async def test_slider_by_key(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An arrow key moves a slider that is no input element."""
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    await cdp_driver.click(await cdp_driver.locate("slider", "Rating"))
    await takes_effect(
        cdp_driver.press(None, "ArrowRight"), lambda: cdp_site.record.notes("rating"), ["4"]
    )


@needs("navigate", "click")
async def test_caption_changes_on_hover(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button whose caption changes under the pointer can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    await click_gives(cdp_driver, cdp_site, "button", "Follow", "followed", "true")


@needs("navigate", "click")
async def test_bobbing_button(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button that bobs a little for ever can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    button = await cdp_driver.locate("button", "Chat")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["chat"])


@needs("navigate", "drag")
async def test_sortable_list(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A drag moves an item in a list that needs more than one move of the mouse.

    Reports: vercel-labs/agent-browser#1087, vercel-labs/agent-browser#872
    """
    await cdp_driver.navigate(cdp_site.url("/checks/widgets"))
    dragging = cdp_driver.drag(
        await cdp_driver.locate("button", "Wash"), await cdp_driver.locate("button", "Fold")
    )
    await takes_effect(dragging, lambda: cdp_site.record.notes("order"), ["dry fold wash"])
