import textwrap

import pytest
from support.outlines import CASES

from pytest_cdp import Outline


def lines(outline):
    for node in outline:
        node.ref = node.ref and "\0"
    return textwrap.dedent(str(outline.view()).partition("\n")[2]).replace("#ref=\0", "#")


@pytest.mark.parametrize("case", CASES)
async def test_outline(show, case):
    html, expected = CASES[case]
    outline = await (await show(html)).outline()
    assert Outline.parse(str(outline)) == outline
    assert lines(outline) == textwrap.dedent(expected).strip()


@pytest.mark.parametrize("case", CASES)
async def test_get_by_role_finds_what_the_outline_prints_and_each_ref_works(show, case):
    page = await show(CASES[case][0])
    outline = await page.outline()
    framed = {node for frame in outline.find_all("iframe") for node in frame.children}
    for node in set(outline) - framed:
        found = page.get_by_role(node.role, name=node.name or None, exact=True)
        assert await found.count() >= 1, node
        if node.ref:
            assert await page.ref(node).is_visible(), node
    refs = [node.ref for node in outline if node.ref]
    assert len(refs) == len(set(refs))
    for role in ("button", "link", "checkbox", "textbox"):
        assert await page.get_by_role(role).count() == len(outline.find_all(role))


async def test_views_of_a_page(show, web):
    page = await show(
        "<nav><a href=/a>A</a></nav><main><h1>Hi</h1><p>See <span id=s><b>this</b></span>"
        "<table border><tr><td>x<td><button>B</button></table></main>"
    )
    assert lines(await page.outline(interactive=True)) == 'link "A" #\nbutton "B" #'
    assert lines(await page.outline(depth=1)) == "navigation\nmain"
    assert (await page.outline(urls=True)).find("link").url == web.url("/a")
    row = await page.get_by_role("row", name="x B").outline()
    assert str(row) == 'row\n  cell "x"\n  button "B" #ref=2'
    assert str(await page.locator("b").outline()) == 'text "this"'


async def test_the_budget_cuts_only_the_text(show):
    page = await show("".join(f"<p><a href=/{n}>Link number {n}</a>" for n in range(1000)))
    outline = await page.outline()
    *kept, notice = str(outline).split("\n")
    assert 19_900 < len(str(outline)) <= 20_000
    assert notice == f"... {1001 - len(kept)} more lines"
    assert "Link number 999" in outline and outline.find("link", "Link number 999").ref
    assert str(await page.outline(max_chars=0)).count("\n") == 1000


async def test_deep_nesting_and_cycles_do_no_harm(show):
    page = await show(
        "<div id=a role=group aria-owns=b><div id=b role=group aria-owns=a><button>Cycle</button>"
    )
    await page.evaluate("""() => { let at = document.body;
        for (let i = 0; i < 1000; i++) at = at.appendChild(document.createElement('div'));
        at.innerHTML = '<button onclick=log(1)>Deep</button>' }""")
    outline = await page.outline()
    assert [node.name for node in outline.find_all("button")] == ["Cycle", "Deep"]
    await page.click_ref(outline.find("button", "Deep"))
    await page.get_by_text("Deep").click()
    assert await page.evaluate("seen") == [1, 1]


def card(name, extra=""):
    return f"<div class=card><h3>{name}</h3><p>£{len(name)}</p>{extra}<button>Buy</button></div>"


NAV = "<nav><ul>" + "<li><a href=/>A rather long menu entry</a>" * 9 + "</ul></nav><h1>Shop</h1>"
CARDS = [
    {"heading": "Lamp", "text": "£4", "button": "Buy"},
    {"heading": "Rug", "text": "£3", "text 2": "Sale", "button": "Buy"},
    {"heading": "Chair", "text": "£5", "button": "Buy"},
    {"heading": "Desk", "text": "£4", "button": "Buy"},
]
LAMP, RUG, CHAIR, DESK = card("Lamp"), card("Rug", "<p>Sale</p>"), card("Chair"), card("Desk")


@pytest.mark.parametrize(
    ("html", "records"),
    [
        (
            "<table><tr><th>Item<th>Qty<th></tr><tr><td><a href=/>Lamp</a><td><input value=2>"
            "<td><input type=checkbox checked><tr><td>Rug<td><td>n/a</table>",
            [
                {"Item": "Lamp", "Qty": "2", "column 3": "checked"},
                {"Item": "Rug", "Qty": "", "column 3": "n/a"},
            ],
        ),
        (
            "<ul><li><a href=/>Lamp</a> £4<li><a href=/>Rug</a> £3</ul>",
            [{"link": "Lamp", "text": "£4"}, {"link": "Rug", "text": "£3"}],
        ),
        (
            "<table><tr><th rowspan=2>Region<th colspan=2>Q1<tr><th>Plan<th>Real"
            "<tr><td rowspan=2><a href=/>EU</a><td>1<td>2<tr><td>3<td>4</table>",
            [
                {"Region": "EU", "Q1 Plan": "1", "Q1 Real": "2"},
                {"Region": "EU", "Q1 Plan": "3", "Q1 Real": "4"},
            ],
        ),
        (f"<div>{LAMP}{RUG}{CHAIR}{DESK}</div>", CARDS),
        (f"<div><div>{LAMP}{RUG}</div><div>{CHAIR}{DESK}</div></div>", CARDS),
        (f"<ul><li>{LAMP}<li>{RUG}<li>{CHAIR}<li>{DESK}</ul>", CARDS),
    ],
    ids=["table", "list", "spans", "cards", "rows_of_cards", "list_of_cards"],
)
async def test_records(show, html, records):
    assert (await (await show(f"{NAV}{html}<p>The end")).outline()).records() == records


async def test_a_diff_shows_what_an_action_changed(show):
    page = await show(
        "<p>Same</p><table border><tr><td>A<td>x<tr><td>B<td>"
        "<button onclick='disabled = true; document.body.append(`Sent`)'>Refund</button></table>"
    )
    before = await page.outline()
    assert not before.diff(before)
    assert str((await page.click_ref(before.find("button"))).diff(before)).split("\n") == [
        "  document",
        "    table",
        "      row",
        '        cell "B"',
        '-       button "Refund"',
        '+       button "Refund" disabled #ref=1',
        '+   text "Sent"',
    ]
