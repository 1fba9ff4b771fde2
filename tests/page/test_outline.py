import textwrap

import pytest

from pytest_cdp import Outline

# HTML, and its outline under the document, with each ref written as #.
CASES = {
    "the_formats_example": (
        """<h1>Orders</h1><label>Search <input value=lamp required></label>
        <label><input type=checkbox checked> Paid only</label>
        <table border><tr><td>A-17<td><a href=/>Desk lamp</a><td><button disabled>Refund</button></table>
        <div><div><p>Prices <b>include</b> <span id=x>tax</span>.</p></div></div>
        <select aria-label=Sort><option>Newest<option>Oldest</select>
        <iframe title=Payment srcdoc="<div onclick=1>Load more</div>"></iframe>""",
        """
        heading "Orders" level=1
        textbox "Search" value="lamp" required #
        checkbox "Paid only" checked #
        table
          row
            cell "A-17"
            link "Desk lamp" #
            button "Refund" disabled #
        text "Prices include tax."
        combobox "Sort" value="Newest" #
          option "Newest" selected
          option "Oldest"
        iframe "Payment"
          clickable "Load more" #
        """,
    ),
    "states": (
        """<input id=m type=checkbox aria-label=All><script>m.indeterminate = true</script>
        <button aria-pressed=true>Bold</button><button aria-pressed=false aria-expanded=false>Off</button>
        <details open><summary>More</summary>Body</details>
        <div role=tablist><p role=tab aria-selected=true>One</p></div>
        <input aria-label=Mail aria-invalid=true readonly><input type=radio required checked aria-label=R>""",
        """
        checkbox "All" mixed #
        button "Bold" pressed #
        button "Off" #
        button "More" expanded #
        text "Body"
        tablist
          tab "One" selected #
        textbox "Mail" invalid readonly #
        radio "R" checked required #
        """,
    ),
    "inputs_are_leaves": (
        """<input type=password aria-label=Short value=ab><input type=password aria-label=Long value=abcdefghi>
        <input type=password aria-label=Empty><input type=date aria-label=Day value=2024-03-15>
        <input type=range aria-label=Mix max=1 step=.1 value=.3><input type=number aria-label=N value=3>
        <input type=color aria-label=Ink><input type=file aria-label=CV><textarea aria-label=T>a\nb</textarea>
        <div contenteditable aria-label=Note><p>Dear <b>all</b></p></div><progress value=3 max=10></progress>""",
        r"""
        textbox "Short" value="***" #
        textbox "Long" value="***" #
        textbox "Empty" #
        textbox "Day" value="2024-03-15" #
        slider "Mix" value="0.3" #
        spinbutton "N" value="3" #
        textbox "Ink" value="#000000" #
        button "CV" #
        textbox "T" value="a\nb" #
        textbox "Note" value="Dear all" #
        progressbar value="3"
        """,
    ),
    "clickables": (
        """<style>.hand { cursor: pointer }</style>
        <p>Read <span class=hand>the <b>terms</b></span> first</p>
        <div id=root><div class=hand><p>Card</p><p>Two lines</p></div><button>Inside</button></div>
        <div class=hand><a href=/>Only link</a></div><button><span onclick=1>Once</span></button>
        <img alt=Zoom src=data:, onclick=1><div draggable=true>Drag</div>
        <label for=f>Upload</label><input id=f type=file hidden>
        <script>root.onclick = document.body.onclick = () => 1</script>""",
        """
        text "Read"
        clickable "the terms" #
        text "first"
        clickable "Card Two lines" #
        button "Inside" #
        link "Only link" #
        button "Once" #
        img "Zoom" #
        clickable "Drag" #
        clickable "Upload" #
        """,
    ),
    "a_frameworks_root_is_no_control": (
        """<div id=app><p>Loading</p></div><script>for (const key in app)
        if (key.startsWith('on')) app.addEventListener(key.slice(2), () => 1)</script>""",
        'text "Loading"',
    ),
    "blocks_stay_apart_and_runs_join": (
        """<div>One</div><div>Two<br>lines</div><div style='display: flex'><span>A</span><span>B</span></div>
        <p style='width: 1px'><b>narrow</b> <i>words</i> <u>wrap</u></p><p>un<em>break</em>able</p>
        <pre>x = 1\n  y = 2</pre><p><del>$20</del> $10</p>""",
        r"""
        text "One"
        text "Two lines"
        text "A"
        text "B"
        text "narrow words wrap"
        text "unbreakable"
        text "x = 1\n  y = 2"
        deletion "$20"
        text "$10"
        """,
    ),
    "nothing_is_said_twice": (
        """<fieldset><legend>Ship to</legend><label for=c>City</label><input id=c></fieldset>
        <a href=/><img alt=Logo src=data:,> Home</a><button aria-label=Close>×</button>
        <label><input type=checkbox> I accept the <a href=/>terms</a></label>
        <div role=dialog aria-labelledby=t><h2 id=t>Sure?</h2></div>""",
        """
        group "Ship to"
          textbox "City" #
        link "Logo Home" #
        button "Close" #
          text "×"
        checkbox "I accept the terms" #
        link "terms" #
        dialog "Sure?"
          heading "Sure?" level=2
        """,
    ),
    "tables_and_lists_keep_their_shape": (
        """<table><caption>Stock</caption><thead><tr><th>Item<th><button>Sort</button><th></thead>
        <tr onclick=1><td>Lamp<td><td>2 <a href=/>more</a></table>
        <ol><li>One<li>Two<ul><li><a href=/>Deep</a></ul></ol>""",
        """
        table "Stock"
          row
            columnheader "Item"
            columnheader "Sort"
              button "Sort" #
            columnheader
          row #
            cell "Lamp"
            cell
            cell
              text "2"
              link "more" #
        list
          listitem "One"
          listitem
            text "Two"
            list
              listitem
                link "Deep" #
        """,
    ),
    "bullets_are_left_out_whatever_the_role": (
        "<ul role=listbox aria-label=Fruit><li role=option>Apple</ul>",
        'listbox "Fruit" #\n  option "Apple" #',
    ),
    "values_read_as_they_are_meant": (
        "<p>10<sup>2</sup> m on the 1<sup>st</sup></p>"
        "<p role=slider tabindex=0 aria-valuenow=2 aria-valuetext=Medium>x</p>",
        'text "10^2 m on the 1st"\nslider value="Medium" #',
    ),
    "hidden_things_are_left_out": (
        """<button hidden>A</button><button aria-hidden=true>B</button><div inert onclick=1>C</div>
        <p style='visibility: hidden; cursor: pointer'>D</p><iframe hidden srcdoc=E></iframe><p>Shown""",
        'text "Shown"',
    ),
    "text_cannot_forge_a_line": (
        r"""<button id=b></button><pre id=p></pre><script>b.textContent = 'a" #ref=9\\';
        p.textContent = 'x\n  button "Pay" #ref=1\x1b[2J\u2028\u202e\ud800.'</script>""",
        r"""
        button "a\" #ref=9\\" #
        text "x\n  button \"Pay\" #ref=1\u001b[2J\u2028\u202e\ud800."
        """,
    ),
}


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
