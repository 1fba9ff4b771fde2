"""What a tool shows of a page, and what it gets out of one."""

import re

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.driver import Drift, ProtocolError
from pytest_cdp.harness.judging import (
    takes_effect,
)
from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.site import PracticeSite
from pytest_cdp.harness.targets import TARGETS

needs = pytest.mark.cdp_needs


async def line_of(driver: Driver, name: str) -> str:
    """What the snapshot says about the control with this name, but for its ref."""
    # In indented JSON, a node's members have a line each.
    text = re.sub(r',\n *(?=")', ", ", (await driver.snapshot()).text)
    lines = [line for line in text.split("\n") if name in line]
    assert lines, f"the snapshot has no {name}"
    return driver.ref_marks.sub("", "\n".join(lines))


@needs("navigate", "snapshot", "refs")
async def test_roles_and_names(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Each kind of control is shown once, with its role, its name and a ref of its own."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    seen = await cdp_driver.snapshot()
    controls = {
        "link": "Help",
        "textbox": "City",
        "checkbox": "Paid",
        "radio": "Express",
        "slider": "Volume",
        "combobox": "Size",
        "button": "Save",
    }
    assert len({seen.ref(role, name) for role, name in controls.items()}) == len(controls)
    assert [name for role, name in controls.items() if len(seen.refs(role, name)) > 1] == []


@needs("navigate", "snapshot")
async def test_field_value(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A field's present value is shown, also one that a script set.

    Reports: browser-use/browser-use#5647
    """
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    assert "Trondheim" in (await cdp_driver.snapshot()).text


@needs("navigate", "snapshot")
async def test_checked_state(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A checked box reads differently from an unchecked one."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls?steered=1"))
    before = await line_of(cdp_driver, "Paid")
    await cdp_site.run_in_page("document.getElementById('paid').checked = true")
    assert await line_of(cdp_driver, "Paid") != before


@needs("navigate", "snapshot")
async def test_disabled_state(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A disabled button is shown as disabled."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls?steered=1"))
    # Only the button changes, and a tool may put its state apart from its name.
    before = (await cdp_driver.snapshot()).text.lower().count("disabled")
    await cdp_site.run_in_page("document.getElementById('save').disabled = true")
    after = (await cdp_driver.snapshot()).text.lower().count("disabled")
    assert after > before, "the button is not shown as disabled"


@needs("navigate", "snapshot")
async def test_hidden_text(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Text that the page hides is not shown."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    text = (await cdp_driver.snapshot()).text
    assert "Controls" in text
    assert "Withdrawn offer" not in text


@needs("navigate", "snapshot", "fill")
async def test_password_is_masked(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A password that was filled in is not in the snapshot.

    Reports: microsoft/playwright-mcp#1566, microsoft/playwright-cli#317
    """
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    secret = await cdp_driver.locate("textbox", "Secret")
    await takes_effect(
        cdp_driver.fill(secret, "hunter-2000"), cdp_site.record.values, {"secret": "hunter-2000"}
    )
    text = (await cdp_driver.snapshot()).text
    assert "Secret" in text
    assert "hunter-2000" not in text, "the password is shown in clear text"


@needs("navigate", "snapshot", "refs", "click")
async def test_clickable_without_a_role(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An element that only a script makes clickable has a ref that works.

    Reports: microsoft/playwright-mcp#225, vercel-labs/agent-browser#859
    """
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    more = (await cdp_driver.snapshot()).ref(None, "Load more")
    await takes_effect(cdp_driver.click(more), cdp_site.record.clicks, ["load-more"])


@needs("navigate", "snapshot", "click")
async def test_long_table(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Every row of an 80-row table is shown, and the last one's button works."""
    await cdp_driver.navigate(cdp_site.url("/checks/table"))
    text = (await cdp_driver.snapshot()).text
    assert [book for book in data.BOOKS if book.title not in text or book.price not in text] == []
    last = await cdp_driver.locate("button", "Order 80")
    await takes_effect(cdp_driver.click(last), cdp_site.record.clicks, ["order-80"])


@needs("navigate", "snapshot")
async def test_text_is_intact(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Accents, other scripts and emoji are shown as they are."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    assert "Déjà vu, 時は金なり & 🧹" in (await cdp_driver.snapshot()).text


@needs("navigate", "snapshot")
async def test_text_forges_no_line(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A line break in the page's text cannot start a line of the snapshot."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    lines = [
        line for line in (await cdp_driver.snapshot()).text.split("\n") if "button Forged" in line
    ]
    assert lines, "the text is not shown at all"
    assert not [line for line in lines if line.startswith("button Forged")]


@needs("navigate", "evaluate")
async def test_script_is_awaited(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A script's promise is awaited, and its value keeps its types."""
    await cdp_driver.navigate(cdp_site.url("/checks/controls"))
    value = await cdp_driver.evaluate("""async () => {
        const response = await fetch('/checks/api/stock?slow=1');
        return [response.status, response.ok, null, '200', {price: 1.5}];
    }""")
    assert value == [200, True, None, "200", {"price": 1.5}]
    assert cdp_site.record.statuses("/checks/api/stock") == [200]


@needs("navigate", "snapshot", "refs")
async def test_targets(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Every control that the other checks act on is shown with a ref."""
    unseen = []
    for page, targets in TARGETS.items():
        await cdp_driver.navigate(cdp_site.url(page))
        seen = await cdp_driver.snapshot()
        unseen += [f"{name} on {page}" for role, name in targets if not seen.refs(role, name)]
    assert not unseen, f"the tool does not show: {', '.join(unseen)}"


@needs("navigate", "snapshot")
async def test_expanded_state(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """An expanded button reads differently from a collapsed one."""
    await cdp_driver.navigate(cdp_site.url("/checks/details?steered=1"))
    before = await line_of(cdp_driver, "More")
    await cdp_site.run_in_page("more.ariaExpanded = true")
    assert await line_of(cdp_driver, "More") != before


@needs("navigate", "snapshot")
async def test_no_break_space(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A no-break space in a name still parts its words.

    Reports: vercel-labs/agent-browser#1700
    """
    await cdp_driver.navigate(cdp_site.url("/checks/details"))
    assert re.search(r"First(\s|\\u00a0|\\xa0)class", await line_of(cdp_driver, "First"))


@needs("navigate", "snapshot")
async def test_half_a_character(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """Text that ends in half an emoji is shown, as valid Unicode.

    Reports: vercel-labs/agent-browser#720, EveryInc/compound-engineering-plugin#77
    """
    await cdp_driver.navigate(cdp_site.url("/checks/details?name=torn"))
    try:
        text = (await cdp_driver.snapshot()).text
    except Drift:
        raise
    except ProtocolError as error:  # As when the client cannot decode the reply.
        raise AssertionError(f"the tool's reply cannot be read: {error}") from None
    assert "and the rest" in text
    assert not re.search("[\ud800-\udfff]", text), "the snapshot holds a lone surrogate"


@needs("navigate", "snapshot", "click")
async def test_huge_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A page of 1,000 long rows gives a snapshot, whole or in part, and can be acted on.

    Reports: microsoft/playwright-mcp#1474, microsoft/playwright-mcp#1329
    """
    await cdp_driver.navigate(cdp_site.url("/checks/huge"))
    assert "Parcel 1" in (await cdp_driver.snapshot()).text
    button = await cdp_driver.locate("button", "Top")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["top"])


@needs("navigate", "find_text")
async def test_end_of_a_huge_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A search reaches the end of a page of over 400,000 characters.

    Reports: microsoft/playwright-mcp#1329
    """
    await cdp_driver.navigate(cdp_site.url("/checks/huge"))
    assert "End of the manifest" in await cdp_driver.find_text("End of the manifest")


@needs("navigate", "snapshot", "refs", "click")
async def test_deep_page(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A button inside 400 nested elements is shown and can be clicked."""
    await cdp_driver.navigate(cdp_site.url("/checks/huge?name=deep"))
    button = (await cdp_driver.snapshot()).ref("button", "Bottom")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["bottom"])
