"""Where an outline departs from Chromium's tree, because a person sees something else."""

import pytest

BOX = "display: inline-block; width: 16px; height: 16px"
ARROW = "<svg width=14 height=14><path d='M0 0h9v9z'/></svg>"
GLYPH = r"<style>i::before { content: '\f090' }</style>"
HAND = "style='cursor: pointer'"
MODAL = "<dialog id=d><button>Ok</button></dialog><script>d.showModal()</script>"
TWINS = "<div><div role=listbox style='height: 0; width: 0; overflow: hidden'><div role=option>Ant</div></div>{}</div>"

# HTML, and the lines of its outline under the document.
CASES = {
    "a link in a checkbox": (
        "<div role=checkbox tabindex=0 aria-checked=false>I accept <a href=/t>terms</a></div>",
        ['checkbox "I accept terms"', '  link "terms"'],
    ),
    "a button in a switch": (
        "<div role=switch tabindex=0 aria-checked=true>Sync <button>Why</button></div>",
        ['switch "Sync Why" checked', '  button "Why"'],
    ),
    "an undisplayed checkbox": (
        "<label><input type=checkbox checked hidden><span>News</span></label>",
        ['clickable "News" checked'],
    ),
    "undisplayed radio buttons beside their labels": (
        "<input type=radio id=a hidden checked><label for=a>S</label> <input type=radio id=b disabled style='visibility: hidden'><label for=b>M</label>",
        ['clickable "S" checked', 'clickable "M" disabled'],
    ),
    "an icon with a hand cursor": (f"<p>May <span {HAND}>{ARROW}</span>", ['text "May"', "clickable"]),
    "a painted icon": (f"<span style='{BOX}; background: red; cursor: pointer'></span>", ["clickable"]),
    "a glyph as a control": (f"{GLYPH}<i {HAND}></i>", ["clickable"]),
    "a column's edge is no icon": (f"<div role=none onpointerdown=1 style='{BOX}; cursor: ew-resize'>{ARROW.replace('<svg', '<svg aria-hidden=true')}</div>", []),
    "an empty box is no icon": (f"<span style='{BOX}; cursor: pointer'></span>", []),
    "a link named by its icon's title": (
        f"<a href=/><span title='Choose a Date' style='{BOX}'></span></a>",
        ['link "Choose a Date"'],
    ),
    "a button named by its glyph's title": (f"{GLYPH}<button><i title=Delete></i></button>", ['button "Delete"']),
    "a button named by its own title, not its glyph": (f"{GLYPH}<button title=Delete><i></i></button>", ['button "Delete"']),
    "behind a modal": (
        f"<select {HAND}><option>a</select><label {HAND}><input type=checkbox> b</label><p onclick=1>c</p><span {HAND}>{ARROW}</span>{MODAL}",
        ["dialog", '  button "Ok"'],
    ),
    "twins of no size": (TWINS.format(f"<div {HAND}>Ant</div>"), ['clickable "Ant"']),
    "options of no size that are no twins": (TWINS.format(""), ["listbox", '  option "Ant"']),
    "a glyph in a name": (f"{GLYPH}<button><i> Login</i></button>", ['button "Login"']),
    "a glyph in a text": (f"{GLYPH}<p><i></i> Saved<p><i></i>", ['text "Saved"']),
    "a glyph in a label": (f"{GLYPH}<label><i></i> Name <input></label>", ['textbox "Name"']),
    "a glyph in a title and a cell": (
        f"{GLYPH}<h2><i></i> Stock</h2><table><tr><th><i></i> A<tr><td><i></i> 1</table>",
        ['heading "Stock" level=2', "table", "  row", '    columnheader "A"', "  row", '    cell "1"'],
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
async def test_the_outline_and_get_by_role_have_the_correction(show, case):
    html, lines = CASES[case]
    page = await show(html)
    outline = await page.outline()
    assert str(outline.stored()).split("\n")[1:] == [f"  {line}" for line in lines]
    for node in outline:
        assert await page.get_by_role(node.role, name=node.name or None, exact=True).count(), node


async def test_an_undisplayed_checkbox_is_ticked_by_the_ref_of_its_label(show):
    page = await show("<label><input type=checkbox hidden><span>News</span></label>")
    after = await page.click_ref((await page.outline()).find("clickable", "News"))
    assert after.find("clickable", "News").states == ("checked",)


async def test_an_icon_is_clicked_by_its_ref(show):
    page = await show(
        f"<span {HAND}>{ARROW}</span><script>onclick = (event) => log(event.target.closest('span') !== null)</script>"
    )
    await page.click_ref((await page.outline()).find("clickable"))
    assert await page.evaluate("seen") == [True]


@pytest.mark.cdp(outline_reader="chromium")
async def test_chromiums_reading_has_what_assistive_software_gets(show):
    page = await show(
        CASES["a link named by its icon's title"][0]
        + CASES["twins of no size"][0]
        + "<button onclick=log(1)>Go</button>"
    )
    outline = await page.outline()
    assert outline.find("link").name == "" and outline.find("option", "Ant")
    assert str((await page.locator("button").outline()).stored()) == 'button "Go"'
    await page.click_ref(outline.find("button", "Go"))
    await page.get_by_role("button", name="Go").click()
    assert await page.evaluate("seen") == [1, 1]
