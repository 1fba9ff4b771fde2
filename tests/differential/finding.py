"""Locators, each written once, and the pages that they search."""

import re

SHOP = """<title>Shop</title><style>.up { text-transform: uppercase } .new::before { content: "New " }</style>
<header><nav aria-label=Main><a href=/ title="Go home">Home</a> <a href=/cart class=up>Cart (2)</a> <a>Plain</a></nav></header>
<main id=main><h1>Shop</h1><h2 aria-level=4>Lamps &amp; rugs</h2>
<section class=list data-test=list aria-label=Stock>
  <article class="card sale" data-testid=lamp><h3>Desk   <b>lamp</b></h3><img alt="A lamp" width=9 height=9><p>It's £4</p><button class=new>Add</button></article>
  <article class=card data-testid=rug><h3>Rug</h3><p>Sold "out"</p><button disabled>Add</button><button hidden>Notify</button></article>
  <article class=card data-test-id=mat><h3>mat</h3><p>a >> b</p><p style="visibility: hidden">Soon</p><div><div><span>Deep</span></div></div></article>
</section>
<form id=order><fieldset><legend>Ship to</legend>
  <label for=city>City</label><input id=city name=city placeholder="Your city" value=Oslo><span class=error>Required</span>
  <label><input type=checkbox checked> Gift</label><label><input type=checkbox> Express</label>
  <div role=checkbox aria-checked=mixed tabindex=0>All</div>
  <label>Size <select><option>Small<option selected>Large</select></label>
  <input type=search aria-label=Find><input type=number title=Amount><input type=password aria-label=Secret><textarea aria-label=Notes>Ring twice</textarea>
</fieldset><input type=submit value="Send now"><input type=button value=Cancel><input type=hidden id=a:b.c></form>
<button aria-expanded=false>More</button><button aria-expanded=true>Less</button><button aria-pressed=true>Bold</button>
<div role=tablist><div role=tab aria-selected=true>One</div><div role=tab aria-selected=false>Two</div></div>
<div aria-hidden=true><button>Ghost</button></div>
<table id=plain><tr><td>Ada<td>Admin<td><button>Edit</button><tr><td>Bob<td>User<td><a href=/bob>Edit</a></table>
<table><caption>Totals</caption><thead><tr><th>Item<th>Sum<tbody><tr><th scope=row>Net<td>12<tfoot><tr><td>All<td>14</table>
<ul><li>One<li>Two<ul><li>Two and a half</ul><li class=last>Three <!-- c --> parts</ul>
<dl><dt>Term<dd>Meaning</dl><hr><progress value=1 max=2></progress><output>7</output>
<p id=mixed>Hello <b>big</b> world</p><p>Café Ünï</p><p>non&nbsp;breaking</p><p class="a:b" data-x="1,2 > 3">Odd</p>
<svg width=9 height=9 role=img aria-label=Logo><circle r=4 /></svg>
<div role=dialog aria-label=Confirm><p>Sure?</p><button>Yes</button><button>No</button></div>
</main><aside>Tips <a href=/ inert role=menuitem>Idle</a></aside><footer>Small print</footer>"""

SHADOWS = """<div id=page><x-card class=card id=first><span slot=title>Lamp</span><p class=light>Bright</p></x-card><p>Between</p>
<x-card class=card id=second><span slot=title>Rug</span></x-card></div>
<script>for (const host of document.querySelectorAll("x-card")) {
  host.attachShadow({ mode: "open" }).innerHTML =
    "<h2><slot name=title></slot></h2><div class=body><slot></slot><x-buy></x-buy></div><p class=err title=Why>Bad</p><label>Note <input></label>";
  host.shadowRoot.querySelector("x-buy").attachShadow({ mode: "open" }).innerHTML = "<button data-testid=buy>Buy</button><i>now</i>";
}</script>"""

FRAMES = """<div id=box><iframe id=one title=Pay srcdoc="<p>In <b>one</b></p><button>Pay</button><iframe srcdoc='<button>Deep</button>'></iframe>"></iframe></div>
<iframe id=two name=other srcdoc="<p>In two</p><button>Pay</button><a href=/>Help</a>"></iframe><button>Pay</button>"""


def _selectors(text):
    return [f"page.locator({line.strip()!r})" for line in text.strip().split("\n")]


def _lines(text):
    return [f"page.{line.strip()}" for line in text.strip().split("\n")]


IN_SHOP = _selectors(r"""
    text=lamp
    text=DESK LAMP
    text = Rug
    text="Rug"
    text="rug"
    text='Desk'
    text="Desk lamp"
    text="Hello"
    text="Hello world"
    text="Three parts"
    text=It's £4
    text="Sold \"out\""
    text="a >> b"
    text=/^rug$/i
    text=/£\d/
    text=/Desk\s+lamp/
    text=/Desk lamp/
    text=/cart
    text=Send now
    text="Cancel"
    text=Ring twice
    text=Oslo
    text=Shop
    text=café ü
    text=non breaking
    text=Notify
    text=New Add
    "Rug"
    'Add'
    xpath=//h3
    xpath=/html/body/aside
    xpath=//article[h3="Rug"]/button[1]
    //button[contains(., 'Add')]
    //p[text()="a >> b"]
    (//h3)[2]
    //h1 | //h3
    //*[name()="svg"]
    article >> //p
    article >> xpath=./p
    article >> xpath=.
    b >> ..
    b >> ../..
    h3 >> xpath=following-sibling::p
    h3 >> xpath=ancestor::section
    css=article > h3
    css = .card.sale
    id=city
    id="city"
    id=a:b.c
    id=cit
    data-testid=rug
    data-testid="rug"
    data-testid=ru
    data-test=list
    data-test-id=mat
    role=button
    role=BUTTON
    role=button[name="Add"]
    role=button[name="add"]
    role=button[name="add" i]
    role=button[name="add"s]
    role=button[name='Yes']
    role=button[name=Yes]
    role=button[name=/^(yes|no)$/i]
    role=button[name*="dd"]
    role=button[name^="Send"]
    role=button[name$="now"]
    role=button[disabled]
    role=button[disabled=false][name="Edit"]
    role=button[expanded]
    role=button[expanded=false]
    role=button[pressed]
    role=button[include-hidden]
    role=checkbox[checked]
    role=checkbox[checked=true]
    role=checkbox[checked="mixed"]
    role=heading[level=3]
    role=heading[level=4]
    role=tab[selected]
    role=dialog >> role=button
    role=button[colour=red]
    button >> nth=0
    button >> nth=-1
    button >> nth=99
    article >> p >> nth=1
    article >> nth=1 >> button
    article button >> visible=true
    article button >> visible=false
    article>>h3
    article >> text=Rug
    h3 >> text=Rug
    h3 >> "Rug"
    *css=article >> text=Rug
    section >> *css=article >> button
    article:has-text("rug")
    article:has-text('DESK lamp')
    article:has-text("Add"):has-text("Sold")
    article:not(:has-text("Add"))
    :has-text("Deep")
    article :has-text("Deep")
    input:has-text("Send")
    p:has-text("Sold \"out\"")
    p:has-text("a >> b")
    article:has-text(rug)
    :text("lamp")
    main :text("two")
    article:text("Rug")
    h3:text("desk")
    :text-is("Rug")
    :text-is("rug")
    :text-is("Desk")
    :text-is("Desk lamp")
    li:text-is("Two")
    :text-matches("^ru", "i")
    :text-matches("£\\d")
    button:visible
    article p:visible
    article :not(:visible)
    :nth-match(button, 2)
    :nth-match(:text("Add"), 2)
    article:has(button:disabled)
    article:has(> p + p)
    article:has(h3:text("mat"))
    article:has(section h3)
    h3:has(+ p)
    h3:has(~ button)
    article:not(.sale) > h3
    h3:not(.sale h3)
    :is(h1, h3):not(:has(b))
    :is(.sale, form) > :is(p, input)
    :where(.sale) p
    h3, h1
    h1, :text("Rug"), button:has-text("Yes")
    #city + span
    #city ~ label
    #city+span
    li:nth-child(2n + 1)
    li:nth-child(1 of .last)
    li:last-child
    li li
    div div
    [data-x="1,2 > 3"]
    [DATA-TESTID=rug]
    [alt="a LAMP" i]
    .a\:b
    #a\:b\.c
    input:checked
    option:checked
    H1
    svg circle
    :root
    :root > body
    html
    :scope
    :scope > body
    > body
    article >> > p
    article >> :scope > p
    article >> :scope
    article >> :scope.sale
    article >> :scope:has-text("Rug") h3
    article >> section h3
    article >> article h3
    article >> div span
    #city >> + span
    #city >> ~ label
    #city >> :scope + span
    #city >> ~ label input
    article >> > h3, > p
    h3 >> + p, + img
    p[
    p >
    p,
    p >>
    >> p
    p:nonsense
    nonsense=p
    xpath=//p[
    nth=first
    h3:below(h1)
""") + _lines(r"""
    get_by_role("link")
    get_by_role("menuitem")
    get_by_role("link", name="Cart (2)", exact=True)
    get_by_role("link", name="Go home")
    get_by_role("button", name="New Add", exact=True)
    get_by_role("button", name="  send   NOW ")
    get_by_role("button", name=re.compile("^.o$"))
    get_by_role("button", name="")
    get_by_role("button", expanded=False)
    get_by_role("button", pressed=False)
    get_by_role("button", disabled=True)
    get_by_role("button", name="Notify", include_hidden=True)
    get_by_role("button", name="Ghost", include_hidden=True)
    get_by_role("button", name="Ghost")
    get_by_role("checkbox", checked=False)
    get_by_role("tab", selected=False)
    get_by_role("option", selected=True)
    get_by_role("option", name="Small")
    get_by_role("combobox", name="Size")
    get_by_role("combobox", name="Size", exact=True)
    get_by_role("spinbutton", name="Amount")
    get_by_role("row", name="Ada Admin Edit", exact=True)
    get_by_role("row", name="Bob").get_by_role("cell").nth(1)
    get_by_role("cell", name="Edit", exact=True)
    get_by_role("table", name="Totals")
    get_by_role("group", name="Ship to")
    get_by_role("heading", name="Desk lamp", exact=True)
    get_by_role("img", name="Logo")
    get_by_role("listitem", name="One")
    get_by_role("listitem").filter(has_text="Two")
    get_by_role("region", name="Stock").get_by_role("article").last
    get_by_text("lamp")
    get_by_text("Desk lamp", exact=True)
    get_by_text("Hello", exact=True)
    get_by_text(re.compile(r"^Caf\w"))
    get_by_label("City")
    get_by_label("Gift", exact=True)
    get_by_label("Main")
    get_by_placeholder("city")
    get_by_alt_text("lamp")
    get_by_alt_text("a lamp", exact=True)
    get_by_alt_text(re.compile("^A"))
    get_by_title("HOME")
    get_by_title("Amount", exact=True)
    get_by_test_id("lamp")
    get_by_test_id(re.compile("^(lamp|rug)$"))
    locator("article", has=page.get_by_role("button"))
    locator("article", has=page.locator("section h3"))
    locator("article", has=page.locator("article"))
    locator("article", has=page.locator("> p").nth(1))
    locator("article", has=page.locator("xpath=//b"))
    locator("article", has_not=page.locator("img"), has_text="add")
    locator("article", has_not_text=re.compile("rug", re.I))
    locator("h3", has=page.get_by_text("Rug"))
    locator("h3", has=page.locator("+ p"))
    locator("input", has_text="Send")
    locator("section").filter(has=page.locator("article").filter(has=page.get_by_alt_text("lamp")))
    locator("article").filter(has=page.locator("img").or_(page.locator("span")))
    locator("article").filter(has=page.locator("button").and_(page.locator(":disabled")))
    locator("article button").filter(visible=True)
    locator("article p").filter(visible=False)
    get_by_role("button").and_(page.locator(".new, [aria-pressed]"))
    get_by_role("button").and_(page.get_by_title("none"))
    locator("h3").or_(page.locator("h1"))
    locator("h3").or_(page.locator("h1")).first
    locator("h3").or_(page.locator(".sale h3"))
    locator("none").or_(page.locator("h1")).or_(page.locator("aside"))
    locator("ul").or_(page.locator("dl")).locator("> *").last
    locator("article").locator(page.get_by_role("button"))
    locator("article").locator(page.locator("p").first)
    locator("article").locator(page.locator("img").or_(page.locator("b")))
    locator("article").locator("p").first
    locator("li").locator("li")
    locator("ul").get_by_text("Two")
    get_by_role("button", name="Yes").get_by_role("button")
    get_by_test_id("lamp").get_by_test_id("lamp")
""") + [
    f'page.get_by_role("{role}")'
    for role in ["article", "banner", "caption", "cell", "checkbox", "columnheader", "combobox", "complementary", "contentinfo", "definition", "dialog", "form", "group", "heading", "img", "list", "listitem", "main", "navigation", "option", "paragraph", "progressbar", "region", "row", "rowgroup", "rowheader", "searchbox", "separator", "spinbutton", "status", "tab", "table", "tablist", "term", "textbox"]
]  # fmt: skip

IN_SHADOWS = _selectors("""
    .card > .err
    .card .err
    #page > .card > .body > x-buy > button
    #page button + i
    .card > h2 ~ p
    .card > p
    .card > *
    .body > p
    .card + p
    .card + p + .card i
    #second >> > .err
    #second >> :scope > .body button
    .body >> .card button
    .card:has(button)
    .card:has(> .err)
    .card:has(.light)
    button:not(#first *)
    :is(#second .body) button
    .card:has-text("Buy")
    .card:has-text("Rug")
    h2:has-text("Rug")
    :text("Buy")
    :text-is("Bad")
    text=Lamp
    text="now"
    data-testid=buy
    role=heading[name="Rug"]
    //button
    //x-card >> button
    button >> ..
    button >> nth=1
    p
    input:visible
""") + _lines("""
    get_by_role("button", name="Buy")
    get_by_label("Note")
    get_by_title("Why")
    locator("#first").get_by_text("Bright")
    locator("x-card").filter(has=page.get_by_role("heading", name="Lamp"))
    locator("x-card").filter(has_text="Bright").get_by_role("button")
    locator("i").or_(page.locator("button"))
""")  # fmt: skip

IN_FRAMES = _lines("""
    locator("#one").content_frame.get_by_role("button")
    locator("#box").frame_locator("iframe").locator("p >> b")
    get_by_title("Pay").content_frame.locator("iframe").content_frame.get_by_text("Deep")
    locator("iframe").last.content_frame.locator("text=In")
    locator("iframe").content_frame.locator("p").first
    frame_locator("iframe >> nth=1").locator("p")
    frame_locator("//iframe[@name='other']").locator("//a")
    frame_locator("#two").owner
    frame_locator("#one").frame_locator("iframe").owner
    locator("#one").content_frame.owner.content_frame.locator("b")
    frame_locator("#none").locator("p")
    frame_locator("#two").locator("body", has=page.locator("a"))
    frame_locator("#two").locator("body", has=page.frame_locator("#two").locator("a"))
    frame_locator("#two").locator("p").or_(page.frame_locator("#two").locator("a"))
    frame_locator("#two").locator("p, a").and_(page.frame_locator("#two").get_by_role("link"))
    frame_locator("#two").locator("p").or_(page.locator("a"))
    frame_locator("#two").locator(page.get_by_role("link"))
    locator("#box").locator(page.frame_locator("iframe").locator("b"))
    locator("#box", has=page.frame_locator("iframe").locator("b"))
""")

PAGES = {"shop": (SHOP, IN_SHOP), "shadows": (SHADOWS, IN_SHADOWS), "frames": (FRAMES, IN_FRAMES)}

_WHICH = """(element) => {
    const path = [];
    for (let at = element; at?.parentNode; at = at.parentNode.host ?? at.parentNode) {
        path.unshift((at.parentNode.host ? "#" : "") + at.localName + [...at.parentNode.children].indexOf(at));
    }
    return path.slice(2).join(" ") || element.localName;
}"""


async def matches(page, written, errors):
    """The place of each element that the locator finds, in order."""
    try:
        locator = eval(written, {"page": page, "re": re})
        return [await each.evaluate(_WHICH) for each in await locator.all()]
    except errors:
        return "raises"
