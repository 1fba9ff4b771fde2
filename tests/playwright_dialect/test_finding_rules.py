import re

import pytest

from pytest_cdp.dom.engines import registry
from pytest_cdp.playwright.async_api import Error
from pytest_cdp.playwright.selectors import Selectors

BY_TAG = "({queryAll: (root, tag) => window.blind ? [] : root.querySelectorAll(tag)})"


@pytest.fixture
def selectors(monkeypatch):
    monkeypatch.setattr(registry, "engines", {})
    monkeypatch.setattr(registry, "test_id_attributes", registry.test_id_attributes)
    return Selectors()


async def ids(locator):
    return " ".join(await locator.evaluate_all("all => all.map(each => each.id)"))


async def test_texts_labels_and_attributes_are_matched_as_written(page):
    await page.set_content("""
        <p id=broken>one<br>two</p><p id=spaced>big\n  world</p>
        <label for=field>Native</label><input id=field aria-label=Spoken placeholder="a  b">
        <p id=clear style="opacity: 0">faint</p><p id=flat style="height: 0">faint</p>""")
    assert await ids(page.get_by_text("onetwo")) == "broken"
    assert await ids(page.get_by_text("big world")) == "spaced"
    assert await ids(page.get_by_text(re.compile("big world"))) == ""
    assert await ids(page.get_by_text(re.compile(r"big\n +world"))) == "spaced"
    assert await ids(page.get_by_label("Spoken")) == "field"
    assert await ids(page.get_by_label("Native")) == ""
    assert await ids(page.get_by_placeholder("A  b")) == "field"
    assert await ids(page.get_by_placeholder("a b")) == ""
    assert await ids(page.get_by_text("faint").filter(visible=True)) == "clear"


async def test_roles_are_those_of_aria_and_not_of_the_outline(page):
    await page.set_content("""
        <button id=loud style="text-transform: uppercase">Pay</button>
        <button id=inert inert>Pay</button><button id=unspoken aria-hidden=true>Pay</button>
        <div id=editor contenteditable>Note</div><div id=host></div>
        <script>host.attachShadow({mode: "closed"}).innerHTML = "<button>Pay</button>"</script>""")
    assert await ids(page.get_by_role("button", name="Pay", exact=True)) == "loud inert"
    assert await ids(page.get_by_role("button", name="PAY", exact=True)) == ""
    assert await ids(page.get_by_role("button", include_hidden=True).last) == "unspoken"
    assert await ids(page.get_by_role("textbox")) == ""
    assert await ids(page.get_by_role("no-such-role")) == ""
    with pytest.raises(Error, match="checked"):
        await page.get_by_role("button", checked=True).count()


async def test_a_trees_matches_come_before_those_of_its_shadow_roots(page):
    await page.set_content("""<div id=host></div><b id=light>x</b>
        <script>host.attachShadow({mode: "open"}).innerHTML = "<b id=dark>x</b>"</script>""")
    assert await ids(page.locator("b")) == "light dark"
    assert await ids(page.get_by_text("x", exact=True)) == "light dark"
    assert await ids(page.locator("#light").or_(page.locator("#dark"))) == "dark light"


async def test_layout_selectors_give_the_nearest_first(page):
    await page.set_content("""<style>* { position: absolute; top: 0; width: 20px }</style>
        <b id=far style="left: 300px">.</b><b id=close style="left: 140px">.</b>
        <i style="left: 100px">.</i><b id=before style="left: 0">.</b>""")
    assert await ids(page.locator("b:right-of(i)")) == "close far"
    assert await ids(page.locator("b:left-of(i)")) == "before"
    assert await ids(page.locator("b:near(i)")) == "close"
    assert await ids(page.locator("b:near(i, 100)")) == "close before"


async def test_a_registered_engine_is_a_part_like_any_other(page, selectors):
    await selectors.register("tag", BY_TAG)
    await page.set_content("""<b id=outside>A</b><p id=p><b id=one>A</b><b id=two>B</b></p>
        <iframe srcdoc="<b id=framed>C</b>"></iframe>""")
    assert await ids(page.locator("tag=b")) == "outside one two"
    assert await ids(page.locator("p >> tag=b >> text=B")) == "two"
    assert await ids(page.locator("tag=p").locator("tag=b").first) == "one"
    assert await ids(page.frame_locator("tag=iframe").locator("tag=b")) == "framed"
    assert await ids(page.locator("p, iframe", has=page.locator("tag=b"))) == "p"
    assert await ids(page.locator("p, iframe", has_not=page.locator("tag=i")).first) == "p"
    assert await ids(page.locator("#two").or_(page.locator("tag=p"))) == "p two"
    assert await ids(page.get_by_text("A").and_(page.locator("p >> tag=b"))) == "one"
    assert await ids(page.locator("p").locator(page.locator("tag=b"))) == "one two"
    assert await ids(page.locator("*css=p >> tag=b")) == "p"
    with pytest.raises(Error, match="n-th"):
        await page.locator("*css=p >> tag=b").first.count()


async def test_a_content_script_does_not_see_the_pages_variables(page, selectors):
    await selectors.register("shared", BY_TAG)
    await selectors.register("apart", BY_TAG, content_script=True)
    await page.set_content("<b id=b></b><script>blind = true</script>")
    assert await page.locator("shared=b").count() == 0
    assert await page.locator("apart=b").count() == 1
    # A page's script takes the matches from its own world.
    assert await ids(page.locator("apart=b")) == ""


async def test_a_faulty_engine_is_refused(page, selectors):
    await selectors.register("words", "({queryAll: () => ['text']})")
    await selectors.register("throws", "({queryAll() { throw new Error('Broken') }})")
    for name, problem in [("words", "already"), ("css", "predefined"), ("a b", "may only")]:
        with pytest.raises(Error, match=problem):
            await selectors.register(name, BY_TAG)
    for name, problem in [("words", "no element"), ("throws", "Broken"), ("word", "Unknown")]:
        with pytest.raises(Error, match=problem):
            await page.locator(f"{name}=b").count()


async def test_another_attribute_can_hold_the_test_ids(page, selectors):
    await page.set_content("<b id=usual data-testid=pay></b><b id=other data-qa=pay></b>")
    earlier = page.get_by_test_id("pay")
    selectors.set_test_id_attribute("data-qa")
    assert await ids(page.get_by_test_id("pay")) == "other"
    assert await ids(earlier) == "usual"
    await page.set_content("<i data-qa=one></i><i data-qa=twin></i><i data-qa=twin></i>")
    listed = r'resolved to 3 elements:\n  <i> aka get_by_test_id\("one"\)\n  <i>\n'
    with pytest.raises(Error, match=listed):
        await page.locator("i").click()


async def test_a_locator_shows_its_frame_and_selector(page):
    frame = "frame=<Frame name= url='about:blank'>"
    chain = page.locator(selector="ul").locator(selector_or_locator="li")
    assert repr(chain) == f"<Locator {frame} selector='ul >> li'>"
    assert repr(page.frame_locator("iframe")) == f"<FrameLocator {frame} selector='iframe'>"
