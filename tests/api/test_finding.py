import re

import pytest
from support.machine import SHORT

from pytest_cdp import AmbiguousError, NotFoundError, StaleRefError, WaitTimeout

SHOP = """
<h1>Shop</h1>
<label for=n>Full name</label><input id=n placeholder="As on the card">
<label>Size <select><option>Small</select></label>
<span id=l>Notes</span><textarea aria-labelledby=l></textarea>
<ul>
  <li data-testid=lamp>Desk <b>lamp</b> <button>Add</button>
  <li data-testid=rug>Rug <button disabled>Add</button> <button hidden>Add</button>
</ul>
<button aria-label="Add all">+</button><details><summary>More</summary></details>
<script>"Desk lamp"</script>
"""


async def test_the_finders(show):
    page = await show(SHOP)

    async def tags(locator):
        return [await each.evaluate("e => e.localName") for each in await locator.all()]

    assert await tags(page.get_by_label("full NAME")) == ["input"]
    assert await tags(page.get_by_label("Size", exact=True)) == ["select"]
    assert await tags(page.get_by_label(re.compile("^no", re.I))) == ["textarea"]
    assert await tags(page.get_by_placeholder("the card")) == ["input"]
    assert await tags(page.get_by_text("desk lamp")) == ["li"]
    assert await tags(page.get_by_text("lamp", exact=True)) == ["b"]
    assert await tags(page.get_by_test_id("rug").get_by_role("button")) == ["button"]
    assert await tags(page.get_by_role("button", name="More")) == ["summary"]
    assert await page.get_by_role("button", name="add").count() == 3
    assert await page.get_by_role("button", name="Add", exact=True, disabled=False).count() == 1
    assert await page.get_by_role("heading", level=2).count() == 0
    items = page.get_by_role("listitem")
    assert await items.filter(has_text="rug").get_attribute("data-testid") == "rug"
    assert await items.filter(has_not_text="rug").locator("> b").inner_html() == "lamp"
    assert await items.last.inner_text() == await items.nth(1).inner_text() == "Rug Add"
    assert await items.nth(2).count() == 0


async def test_a_locator_is_lazy_and_retries(show):
    page = await show("<p>")
    late = page.get_by_role("button", name="Late")
    await page.evaluate(
        "void setTimeout(() => document.body.innerHTML = '<button>Late</button>', 200)"
    )
    assert await late.inner_text() == "Late"


async def test_several_matches_are_listed(show):
    page = await show(
        "<button id=a onclick='log(1)'>Save</button><button class=b>Save all</button>"
    )
    with pytest.raises(AmbiguousError) as error:
        await page.get_by_role("button", name="Save").click()
    assert str(error.value).split("\n")[:3] == [
        'get_by_role("button", name="Save") matches 2 elements:',
        '  <button id="a"> "Save"',
        '  <button class="b"> "Save all"',
    ]
    assert await page.evaluate("seen") == []


async def test_a_miss_shows_what_is_there(show):
    page = await show("<title>T</title><button>Cancel</button><button>Sign in</button>")
    with pytest.raises(NotFoundError) as error:
        await page.get_by_role("button", name="Sign on").click(timeout=SHORT)
    assert str(error.value) == (
        'Nothing matches get_by_role("button", name="Sign on") (waited 0.3 s).\n'
        'Nearest:\n  button "Sign in" #ref=2\n  button "Cancel" #ref=1\n'
        'Outline:\n  document "T"\n    button "Cancel" #ref=1\n    button "Sign in" #ref=2'
    )


async def test_what_can_never_match_fails_at_once(show):
    page = await show("<p>")
    with pytest.raises(NotFoundError, match=r"can never match: .*not a valid selector"):
        await page.locator("p[").click(timeout=60)
    with pytest.raises(ValueError, match="Did you mean 'button'"):
        page.get_by_role("buton")
    with pytest.raises(NotFoundError, match="which is no frame"):
        await page.frame_locator("p").locator("a").click(timeout=60)


async def test_wait_for(show):
    page = await show("<p id=a>A</p><p id=b hidden>B</p>")
    with pytest.raises(WaitTimeout, match="is not visible: it is hidden"):
        await page.locator("#b").wait_for(timeout=SHORT)
    with pytest.raises(WaitTimeout, match="Nothing matches"):
        await page.locator("#c").wait_for(state="attached", timeout=SHORT)
    await page.evaluate("void setTimeout(() => { a.remove(); b.hidden = false }, 100)")
    await page.locator("#a").wait_for(state="detached")
    assert await page.locator("#b").is_visible() and await page.locator("#a").is_hidden()


async def test_find_by_text(show):
    page = await show("<p>Total: <b>12</b> items</p><p onclick='log(1)'>Pick me</p><p hidden>Ghost")
    assert str(await page.find_by_text("total: 12")).startswith('text "Total: 12 items" #ref=')
    await page.click_ref(await page.find_by_text("12 items"))
    await page.click_ref(await page.find_by_text("Pick"))
    assert await page.evaluate("seen") == [1]
    with pytest.raises(NotFoundError, match='does not show "Ghost"'):
        await page.find_by_text("Ghost", timeout=SHORT)


def shadowed(mode):
    return f"""<x-form id=host>Slotted</x-form><script>
    host.attachShadow({{mode: '{mode}'}}).innerHTML = `<label>Name <input oninput="log(value)"></label>
        <button onclick="log('clicked')"><slot></slot></button>`</script>"""


@pytest.mark.parametrize("mode", ["open", "closed"])
async def test_shadow_roots_by_role_ref_and_keyboard(show, mode):
    page = await show(shadowed(mode))
    await page.get_by_role("textbox", name="Name").fill("a")
    await page.keyboard.type("b")
    await page.get_by_role("button", name="Slotted").click()
    assert await page.get_by_role("button").inner_text() == "Slotted"
    await page.click_ref((await page.outline()).find("button", "Slotted"))
    assert await page.evaluate("seen") == ["a", "ab", "clicked", "clicked"]


async def test_open_shadow_roots_by_css_label_and_text(show):
    page = await show(shadowed("open") + "<input>")
    await page.locator("x-form label > input").fill("a")
    await page.get_by_label("Name").fill("b")
    await page.get_by_text("Slotted").click()
    assert await page.locator("input").first.input_value() == "b"
    assert await page.evaluate("seen") == ["a", "b", "clicked"]


async def test_a_ref_names_one_node_for_life_in_each_spelling(show):
    page = await show("<button onclick='log(1)'>Go</button>")
    node = (await page.outline()).find("button")
    await page.evaluate("document.body.prepend(document.createElement('input'))")
    assert (await page.outline()).find("button").ref == node.ref
    for spelling in (node, node.ref, f"#ref={node.ref}", int(node.ref)):
        await page.click_ref(spelling)
    assert await page.evaluate("seen") == [1] * 4
    for wrong, message in (("999", "No outline"), ("e5", "is not a ref")):
        with pytest.raises(NotFoundError, match=message):
            await page.click_ref(wrong)


@pytest.mark.parametrize("change", ["removed", "reloaded", "cross-site", "recycled", "other tab"])
async def test_a_stale_ref_sends_no_input(show, web, change):
    page = await show("<button id=b>Delete A</button><script>onmousedown = () => log(1)</script>")
    node = (await page.outline()).find("button")
    if change == "removed":
        await page.evaluate("window.kept = b; b.replaceWith(b.cloneNode(true))")
    elif change == "recycled":
        await page.evaluate("b.textContent = 'Delete B'")
    else:
        page = await page.context.new_page() if change == "other tab" else page
        await page.goto(web.other() if change == "cross-site" else web.url())
    await page.outline()
    with pytest.raises(StaleRefError):
        await page.click_ref(node if change == "recycled" else node.ref, timeout=60)
    assert await page.evaluate("seen") == []


async def test_a_numbered_match_by_role_is_the_one_in_that_place(show):
    page = await show("""<details></details><button>B</button><x-y role=button>C</x-y>
        <button hidden>No</button><input type=button value=D>""")
    buttons = page.get_by_role("button")
    assert await buttons.count() == 4
    for place, name in enumerate(["Details", "B", "C", "D"]):
        named = page.get_by_role("button", name=name, exact=True)
        assert await buttons.nth(place).and_(named).count() == 1


@pytest.mark.parametrize("others, words", [(120, 0), (0, 100)], ids=["many", "long"])
async def test_a_name_of_several_pieces_is_found_among_costly_candidates(show, others, words):
    filler = "word " * words
    page = await show(f"""{"<a href=#>Other</a>" * others}
        <a href=#>{filler}Pa<b>y</b> <i hidden>never</i>for <u>it</u> now</a>
        <a href=#>{filler}Open <abbr title="the settings"></abbr> here</a>""")
    assert await page.get_by_role("link", name="ay for it n").count() == 1
    assert await page.get_by_role("link", name="Open the settings here").count() == 1
    assert await page.get_by_role("link", name="never").count() == 0
