"""Selectors, the members that combine locators, and what a miss says.

tests/differential/finding.py compares many more locators with Playwright.
"""

import re

import pytest
from support.machine import SHORT

from pytest_cdp import NotFoundError, expect

CLOSED_ROOT = "<div><template shadowrootmode=closed><b>x</b></template></div>"
PAGE = """<div><section id=shop>
<article id=lamp data-testid=lamp><h3 id=h1>Desk <b id=b>lamp</b></h3><img id=img alt="A lamp" title=Photo><button id=add>Add</button></article>
<article id=rug><h3 id=h2>Rug</h3><p id=sold>Sold</p><button id=notify hidden>Notify</button></article>
</section></div>
<div id=card><template shadowrootmode=open><p id=err class=err>Bad</p><i id=hint>Retry</i></template></div>"""
SELECTORS = {
    "text=DESK lamp": "h1",
    'text="Rug"': "h2",
    'text="rug"': "",
    "text=/^s.ld$/i": "sold",
    "xpath=//h3": "h1 h2",
    "article >> //button": "add notify",
    "b >> ..": "h1",
    "css=#rug > *": "h2 sold notify",
    "id=rug": "rug",
    "data-testid=lamp": "lamp",
    'role=heading[name="Rug"][level=3]': "h2",
    "role=button[include-hidden]": "add notify",
    "h3 >> nth=-1": "h2",
    "button >> visible=false": "notify",
    'article:has-text("sold")': "rug",
    'article :text("lamp")': "b",
    ':text-is("Desk")': "h1",
    "button:visible": "add",
    "article:has(> p)": "rug",
    "#h2 >> + p": "sold",
    "#h2 >> ~ *": "sold notify",
    "#rug >> > h3": "h2",
    "h3 >> :scope + img": "img",
    "article >> :scope#rug": "rug",
    "section >> div h3": "",
    "#card > .err": "err",
    "#card .err + i": "hint",
    "div:has(> .err)": "card",
}


async def ids(locator):
    return " ".join([await each.get_attribute("id") for each in await locator.all()])


async def test_selectors(show):
    page = await show(PAGE)
    assert {each: await ids(page.locator(each)) for each in SELECTORS} == SELECTORS


async def test_locators_that_take_locators(show):
    page = await show(PAGE)
    articles, buttons = page.locator("article"), page.locator("button")
    assert await ids(page.locator("article", has=page.get_by_role("button"))) == "lamp"
    assert await ids(articles.filter(has_not=page.get_by_alt_text("LAMP"))) == "rug"
    assert await ids(articles.filter(has=page.locator("section h3"))) == ""
    assert await ids(buttons.filter(visible=False)) == "notify"
    assert await ids(page.locator("img, b").and_(page.get_by_title("Photo"))) == "img"
    assert await ids(buttons.or_(page.locator("h3"))) == "h1 add h2 notify"
    assert await ids(articles.last.locator(buttons)) == "notify"
    with pytest.raises(TypeError, match="Give a locator"):
        articles.filter(has="button")


async def test_into_a_frame_and_back_to_its_owner(show):
    page = await show("<iframe id=pay srcdoc='<p id=in>Card'></iframe><p id=out>")
    frame = page.locator("iframe").content_frame
    assert await ids(frame.locator("p")) == "in"
    assert await ids(frame.owner) == await ids(page.frame_locator("id=pay").owner) == "pay"
    with pytest.raises(ValueError, match="takes a locator of the same frame"):
        frame.locator("p").or_(page.locator("p"))


@pytest.mark.parametrize(
    ("selector", "part"),
    [
        ("p:nonsense", "p:nonsense"),
        ("#none >> p:not(:nonsense)", ":nonsense"),
        ("#none >> txt=Rug", "Did you mean"),
        ("#none >> //p[", "//p["),
        ("//h3/text()", "texts or attributes"),
        ("p::before", "::before"),
        ("p:near(h3)", ":near"),
        ("p:has-text(Rug)", ":has-text"),
        ("text=/(/", "/(/"),
        ("role=buton", "buton"),
        ("role=button[colour=red]", "[colour=red]"),
        ("p >> nth=first", "nth=first"),
    ],
)
async def test_what_cannot_be_evaluated_raises_at_once_and_names_the_part(show, selector, part):
    page = await show(PAGE)
    with pytest.raises(NotFoundError, match=f"can never match: .*{re.escape(part)}"):
        await expect(page.locator(selector)).to_be_hidden(timeout=120)


SKIPPED_SWITCHES = """<script>customElements.define("x-switch", class extends HTMLElement {
  constructor() { super(); Object.assign(this.attachInternals(), { role: "switch", ariaChecked: "true" }) }
})</script><p style="height: 9000px"></p>
<section style="content-visibility: auto"><h2>Far</h2><x-switch id=far>Sound</x-switch>
<div style="content-visibility: auto"><x-switch id=nested>Light</x-switch></div></section>
<div style="content-visibility: hidden"><x-switch>Never</x-switch></div><p style="height: 9000px"></p>"""


async def test_a_role_from_element_internals_is_found_off_the_screen(show):
    page = await show(SKIPPED_SWITCHES)
    look = "[document.body.outerHTML, document.body.scrollHeight, document.getAnimations().length]"
    before = await page.evaluate(look), str(await page.outline())
    assert await ids(page.get_by_role("switch", checked=True)) == "far nested"
    assert await ids(page.get_by_role("switch", name="Light")) == "nested"
    assert (await page.evaluate(look), str(await page.outline())) == before


ROLES = """<table><tbody id=body><tr id=row><td id=cell>Ada<td id=other>Admin</table>
<button id=loud style="text-transform: uppercase">Delete</button><button id=shut aria-expanded=false>More</button>
<div aria-hidden=true><button id=ghost>Ghost</button></div><p style="height: 9000px"></p>
<section style="content-visibility: auto"><h2 id=far>Far <b>down</b></h2><input id=send type=submit></section>"""


@pytest.mark.parametrize("unrelated", ["", CLOSED_ROOT], ids=["alone", "beside a closed root"])
async def test_get_by_role_finds_what_aria_says(show, unrelated):
    page = await show(ROLES + unrelated)
    assert await ids(page.get_by_role("row", name="Ada Admin", exact=True)) == "row"
    assert await ids(page.get_by_role("table").get_by_role("cell")) == "cell other"
    assert await ids(page.get_by_role("rowgroup")) == "body"
    assert await ids(page.get_by_role("heading", name="Far down", exact=True)) == "far"
    assert await ids(page.get_by_role("button", name="Submit")) == "send"
    for name in ("Delete", "DELETE"):
        assert await ids(page.get_by_role("button", name=name, exact=True)) == "loud"
    assert await ids(page.get_by_role("button", expanded=False)) == "shut"
    assert await ids(page.get_by_role("button", name="Ghost")) == ""
    assert await ids(page.get_by_role("button", name="Ghost", include_hidden=True)) == "ghost"


async def test_shadow_roots_that_come_after_the_first_search(show):
    page = await show("<button>Light</button><div id=open_></div><div id=closed_></div>")
    for count, mode in enumerate(("open", "closed"), 2):
        assert await page.get_by_role("button").count() == count - 1
        await page.evaluate(
            f"{mode}_.attachShadow({{mode: '{mode}'}}).innerHTML = '<button>In</button>'"
        )
        assert await page.get_by_role("button").count() == count


async def miss(locator):
    with pytest.raises(NotFoundError) as error:
        await locator.click(timeout=SHORT)
    return re.sub(r" #ref=\d+", "", str(error.value)).split("\n")[1:]


async def test_a_miss_shows_the_place_that_was_searched(show):
    page = await show(
        "<a href=/>Home page</a><div role=dialog><a href=/>Home</a><a href=/ hidden>Help</a></div>"
    )
    dialog = page.get_by_role("dialog")
    place = ['Outline of get_by_role("dialog"):', "  dialog", '    link "Home"']
    nearest = ["Nearest:", '  link "Home"']
    assert await miss(dialog.get_by_role("link", name="Home page")) == nearest + place
    assert await miss(dialog.get_by_role("link", name="Help")) == [
        "Hidden or behind a modal, and found with include_hidden=True:",
        '  <a> "Help"',
        *nearest,
        *place,
    ]
    assert (await miss(dialog.get_by_role("link").nth(1)))[:2] == [
        'get_by_role("dialog").get_by_role("link") matches 1 element:',
        '  <a> "Home"',
    ]
    assert (await miss(page.get_by_role("menu").get_by_text("Home")))[0] == (
        'Already get_by_role("menu") matches nothing.'
    )


async def test_a_miss_in_a_frame_shows_the_frame(show):
    page = await show("<p>Outside</p><iframe srcdoc='<button>Pay</button>'></iframe>")
    said = "\n".join(await miss(page.frame_locator("iframe").get_by_role("button", name="Buy")))
    assert 'button "Pay"' in said and "Outside" not in said
