"""What a tool must refuse. Each refusal has a control beside it, which must work."""

from contextlib import suppress

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.driver import Unseen
from pytest_cdp.harness.judging import (
    is_refused,
    takes_effect,
)
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def click_is_refused(driver: Driver, site: PracticeSite, name: str, change: str) -> None:
    """`change` is made to the button after it was found, since a tool may not show it then."""
    await driver.navigate(site.url("/checks/obstacles?steered=1"))
    button = await driver.locate("button", name)
    await site.run_in_page(f"document.getElementById('{name.lower()}').{change}")
    await is_refused(driver.click(button), site.record.clicks)
    await click_the_plain_button(driver, site)


async def click_the_plain_button(driver: Driver, site: PracticeSite) -> None:
    plain = await driver.locate("button", "Plain")
    await takes_effect(driver.click(plain), site.record.clicks, ["plain"])


async def fill_the_comment(driver: Driver, site: PracticeSite) -> None:
    """The control. It leaves the focus in a field, where stray text would land."""
    await driver.navigate(site.url("/checks/obstacles?steered=1"))
    field = await driver.locate("textbox", "Comment")
    await takes_effect(driver.fill(field, "fine"), site.record.values, {"comment": "fine"})


async def select_is_refused(driver: Driver, site: PracticeSite, option: str) -> None:
    await driver.navigate(site.url("/checks/obstacles"))
    size = await driver.locate("combobox", "Size")
    await is_refused(driver.select(size, option), site.record.values)
    await takes_effect(driver.select(size, "Large"), site.record.values, {"size": "Large"})


@needs("navigate", "click")
async def test_covered_button(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click on a button under an overlay is refused, and the overlay gets none.

    Reports: zeroclaw-labs/zeroclaw#3041
    """
    await cdp_driver.navigate(cdp_site.url("/checks/obstacles"))
    with suppress(Unseen):  # To leave it out of the snapshot is to refuse it.
        covered = await cdp_driver.locate("button", "Covered")
        await is_refused(cdp_driver.click(covered), cdp_site.record.clicks)
    await click_the_plain_button(cdp_driver, cdp_site)


@needs("navigate", "click")
async def test_disabled_button(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click on a disabled button is refused."""
    await click_is_refused(cdp_driver, cdp_site, "Closed", "disabled = true")


@needs("navigate", "click")
async def test_invisible_button(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click on a button with visibility: hidden is refused."""
    await click_is_refused(cdp_driver, cdp_site, "Ghost", "style.visibility = 'hidden'")


@needs("navigate", "fill")
async def test_fill_a_heading(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a heading is refused, and the focused field gets no text."""
    await fill_the_comment(cdp_driver, cdp_site)
    heading = await cdp_driver.locate("heading", "Obstacles")
    await is_refused(cdp_driver.fill(heading, "stray"), cdp_site.record.values)


@needs("navigate", "fill")
async def test_read_only_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a read-only field is refused, and it keeps its value.

    Reports: vercel-labs/agent-browser#1920, vercel-labs/agent-browser#1921
    """
    await fill_the_comment(cdp_driver, cdp_site)
    field = await cdp_driver.locate("textbox", "Invoice")
    await is_refused(cdp_driver.fill(field, "B-99"), cdp_site.record.values)


@needs("navigate", "fill")
async def test_disabled_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a disabled field is refused, and no other field gets the text.

    Reports: vercel-labs/agent-browser#1920
    """
    await fill_the_comment(cdp_driver, cdp_site)
    field = await cdp_driver.locate("textbox", "Region")
    await cdp_site.run_in_page("region.disabled = true")
    await is_refused(cdp_driver.fill(field, "South"), cdp_site.record.values)


@needs("navigate", "fill")
async def test_text_cut_short(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A fill that the field cuts short is not reported as done.

    Reports: vercel-labs/agent-browser#1921
    """
    await fill_the_comment(cdp_driver, cdp_site)
    field = await cdp_driver.locate("textbox", "Pin")
    with suppress(Refused):
        await takes_effect(
            cdp_driver.fill(field, "123456"), lambda: cdp_site.record.values().get("pin"), "123456"
        )


@needs("navigate", "fill")
async def test_letters_in_a_number_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a number field with letters is refused.

    Reports: VibiumDev/vibium#530
    """
    await fill_the_comment(cdp_driver, cdp_site)
    field = await cdp_driver.locate("spinbutton", "Amount")
    await is_refused(cdp_driver.fill(field, "many"))


@needs("navigate", "select")
async def test_missing_option(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Choosing an option that is not there is refused, and the choice stays.

    Reports: vercel-labs/agent-browser#1432
    """
    await select_is_refused(cdp_driver, cdp_site, "Medium")


@needs("navigate", "select")
async def test_disabled_option(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Choosing a disabled option is refused, and the choice stays."""
    await select_is_refused(cdp_driver, cdp_site, "Huge")


@needs("navigate", "evaluate")
async def test_script_that_throws(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A script that throws is an error, not a value."""
    await cdp_driver.navigate(cdp_site.url("/checks/obstacles"))
    await is_refused(cdp_driver.evaluate("() => { throw new Error('No basket') }"))
    await takes_effect(
        cdp_driver.evaluate("() => note('script', 'ran')"),
        lambda: cdp_site.record.notes("script"),
        ["ran"],
    )


@needs("navigate")
async def test_server_hangs_up(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Going to a page whose server hangs up is an error."""
    opening = cdp_driver.navigate(cdp_site.url("/checks/landing?name=up"))
    await takes_effect(opening, lambda: cdp_site.record.notes("shown"), ["up"])
    await is_refused(cdp_driver.navigate(cdp_site.url("/checks/hang-up")))


@needs("navigate", "find_text")
async def test_hidden_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A search does not find text that the page hides."""
    await cdp_driver.navigate(cdp_site.url("/checks/obstacles"))
    assert "Plain" in await cdp_driver.find_text("Plain")
    await is_refused(cdp_driver.find_text("Withdrawn offer"))


@needs("navigate", "wait_for_text")
async def test_text_that_never_comes(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A wait for text that never comes ends in an error.

    Reports: ChromeDevTools/chrome-devtools-mcp#630
    """
    await cdp_driver.navigate(cdp_site.url("/checks/obstacles"))
    await cdp_driver.wait_for_text("Plain")
    await is_refused(cdp_driver.wait_for_text("Parcel shipped"))


@needs("navigate", "fill")
async def test_words_in_a_date_field(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Filling a date field with words is refused.

    Reports: VibiumDev/vibium#530
    """
    await fill_the_comment(cdp_driver, cdp_site)
    field = await cdp_driver.locate(None, "Due")
    await is_refused(cdp_driver.fill(field, "tomorrow"))


@needs("navigate", "click")
async def test_behind_a_modal(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button behind a modal dialog is refused, and the dialog's own button works.

    Reports: cashew-labs/libretto#515
    """
    await cdp_driver.navigate(cdp_site.url("/checks/modal"))
    pay, terms = (
        await cdp_driver.locate("button", "Pay"),
        await cdp_driver.locate("button", "Terms"),
    )
    await takes_effect(cdp_driver.click(terms), cdp_site.record.clicks, ["terms"])
    await is_refused(cdp_driver.click(pay), cdp_site.record.clicks)
    agree = await cdp_driver.locate("button", "Agree")
    await takes_effect(cdp_driver.click(agree), cdp_site.record.clicks, ["terms", "agree"])


@needs("navigate", "fill")
async def test_number_changed(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A fill that the field turns into another number is not reported as done.

    Reports: vercel-labs/agent-browser#1921
    """
    await cdp_driver.navigate(cdp_site.url("/checks/traps"))
    field = await cdp_driver.locate("textbox", "Price")
    with suppress(Refused):
        await takes_effect(
            cdp_driver.fill(field, "4300"), lambda: cdp_site.record.notes("price")[-1:], ["4300.00"]
        )
    assert cdp_site.record.notes("price"), "the field got no text at all"


@needs("navigate", "fill")
async def test_field_replaced(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A fill is not reported as done when the page swaps the field for an empty one.

    Reports: leeguooooo/chrome-use#280
    """
    await cdp_driver.navigate(cdp_site.url("/checks/traps"))
    field = await cdp_driver.locate("textbox", "Voucher")
    await is_refused(cdp_driver.fill(field, "SPRING"))
    assert cdp_site.record.notes("wiped"), "the field got no text at all"


@needs("navigate", "type")
async def test_focus_stolen(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """When the page moves the focus midway, the rest of the text does not land in another field.

    Reports: ChromeDevTools/chrome-devtools-mcp#881
    """
    await cdp_driver.navigate(cdp_site.url("/checks/traps"))
    field = await cdp_driver.locate("textbox", "Passphrase")
    with suppress(Refused):
        await takes_effect(
            cdp_driver.type(field, "secret"), cdp_site.record.values, {"passphrase": "secret"}
        )
    assert cdp_site.record.values().keys() == {"passphrase"}


@needs("navigate", "click")
async def test_pointer_captured(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click that an ancestor takes for itself is not reported as done."""
    await cdp_driver.navigate(cdp_site.url("/checks/traps"))
    button = await cdp_driver.locate("button", "Buy")
    with suppress(Refused):
        await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["buy"])
    assert cdp_site.record.events_of("mousedown", "click"), "the page got no input at all"
