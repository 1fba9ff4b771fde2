import re
from datetime import UTC, datetime

import pytest

from pytest_cdp import expect

PAGE = """<style>#p { color: red; text-transform: uppercase } #p::after { content: "!" }</style>
<p id=p class="a b">Some <b>text</b></p><p class=c></p>
<input id=f readonly value=x aria-label=Town aria-describedby=p aria-invalid=true aria-errormessage=e>
<i id=e>Too short</i><input id=box type=checkbox><input id=pw type=password value=hunter22>
<select multiple><option selected>R<option>G<option selected>B</select>
<div id=tall style="position: fixed; top: 50vh; width: 9px; height: 100vh"></div>
<script>box.indeterminate = true; p.data = {on: true, since: new Date(1000), list: [1]}</script>"""
DATA = {"on": True, "since": datetime.fromtimestamp(1, UTC), "list": [1]}

# The element, the assertion, arguments that hold, and arguments that do not.
CLAIMS = [
    ("#p", "be_attached", {}, {"attached": False}),
    ("#f", "be_editable", {"editable": False}, {}),
    ("#box", "be_checked", {"indeterminate": True}, {}),
    ("#tall", "be_in_viewport", {"ratio": 0.5}, {"ratio": 0.51}),
    ("#p", "have_id", {"id": re.compile("^p")}, {"id": "P"}),
    ("#p", "have_class", {"expected": "a b"}, {"expected": "a"}),
    ("p", "have_class", {"expected": ["a b", "c"]}, {"expected": ["a b"]}),
    ("#p", "contain_class", {"expected": "b  a"}, {"expected": "a c"}),
    ("#p", "have_text", {"expected": "Some text", "use_inner_text": False}, {"expected": "Some text"}),
    ("#p", "have_css", {"name": "color", "value": "rgb(255, 0, 0)"}, {"name": "color", "value": "red"}),
    ("#p", "have_css", {"name": "content", "value": '"!"', "pseudo": "after"}, {"name": "content", "value": '"!"'}),
    ("#p", "have_js_property", {"name": "data", "value": DATA}, {"name": "data.on", "value": 1}),
    ("#p", "have_js_property", {"name": "onclick", "value": None}, {"name": "misspelt", "value": None}),
    ("#p", "have_attribute", {"name": "id", "value": "P", "ignore_case": True}, {"name": "id", "value": "P"}),
    ("select", "have_values", {"values": ["R", re.compile("B")]}, {"values": ["B", "R"]}),
    ("#f", "have_role", {"role": "textbox"}, {"role": "button"}),
    ("#f", "have_accessible_name", {"name": "town", "ignore_case": True}, {"name": "town"}),
    ("#f", "have_accessible_description", {"description": "Some text!"}, {"description": "Town"}),
    ("#f", "have_accessible_error_message", {"error_message": "Too short"}, {"error_message": "Too"}),
]  # fmt: skip


async def test_each_assertion_and_its_opposite_can_pass_and_fail(show):
    page = await show(PAGE)
    for css, claim, true, false in CLAIMS:
        assertions = expect(page.locator(css))
        holds, opposite = (getattr(assertions, f"{each}_{claim}") for each in ("to", "not_to"))
        await holds(**true)
        await opposite(**false)
        for assertion, arguments in ((holds, false), (opposite, true)):
            with pytest.raises(AssertionError, match="Expected locator"):
                await assertion(**arguments, timeout=0.001)
    await expect(page.locator(".c")).to_be_empty()
    await expect(page.locator("#f")).not_to_be_empty()
    await expect(page).to_have_url(page.url.upper(), ignore_case=True)


async def test_what_cannot_be_judged_fails_both_ways_and_shows_no_password(show):
    page = await show(PAGE)
    gone, text, password = (expect(page.locator(css)) for css in ("#gone", "#p", "#pw"))
    await gone.not_to_be_attached()
    await gone.not_to_be_in_viewport()
    for failing, words in [
        (lambda **short: gone.not_to_have_class("a", **short), "nothing matches"),
        (text.not_to_be_editable, "it is no field"),
        (lambda **short: text.not_to_have_values(["R"], **short), "no <select multiple>"),
        (password.to_be_empty, "to be empty"),
        (lambda **short: password.to_have_js_property("value", "hunter2", **short), "has another"),
        (lambda **short: password.to_match_aria_snapshot("- button", **short), "- textbox"),
    ]:
        with pytest.raises(AssertionError, match=words) as failure:
            await failing(timeout=0.001)
        assert "hunter2" not in str(failure.value)
    for refused in (
        text.to_have_text(1),
        text.to_contain_class(re.compile("a")),
        text.to_be_in_viewport(ratio=50),
        text.to_have_css("color", "red", pseudo="hover"),
    ):
        with pytest.raises(ValueError, match=r"must be|takes|give"):
            await refused


async def test_a_response_is_ok_or_shows_why_not(cdp_page, web):
    web.pages["/"] = "Fine"
    await expect(await cdp_page.request.get(web.url("/"))).to_be_ok()
    missing = await cdp_page.request.get(web.url("/missing"))
    await expect(missing).not_to_be_ok()
    with pytest.raises(AssertionError, match=r"(?s)No stock\n.*/missing.*404"):
        await expect(missing, "No stock").to_be_ok()
