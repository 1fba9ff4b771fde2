"""Small pages with much in them, on which both readers and `get_by_role` must agree."""

import pytest
from reader.generated import PADDING
from reader.readings import disagreement
from support.outlines import CASES

from pytest_cdp import AmbiguousError
from pytest_cdp.api.wrapper import state_of

MORE_PARTS = {
    "cursors": "<div style='cursor: pointer'><p>In <b>a</b> card</p></div>"
    "<p>Open <span style='cursor: pointer'><b>the</b> <i>map</i></span> now</p>",
    "generated": "<style>.a::before { content: 'New'; display: block } .b::after { content: '!' }"
    "</style><p class=a>Lamp <span class=b>on</span></p><ol><li>One<li><a href=/>Two</a></ol>",
    "labels": "<p><label><input type=checkbox style='display: none'> Hidden box</label></p>"
    "<p><label for=far>Far</label></p><p><input id=far></p><p><label>Nothing's</label></p>"
    "<div><span id=n>Name</span></div><input aria-labelledby=n>"
    "<fieldset><legend>Who</legend><p><label>Age <select><option>1</select></label></fieldset>",
    "listeners": "<ul><li><span id=s>Heard</span> <span tabindex=0>Focused</span></ul>"
    "<script>s.addEventListener('click', () => {})</script>",
}
PARTS = {name: html for name, (html, _) in CASES.items()} | MORE_PARTS


@pytest.mark.slow
@pytest.mark.parametrize("case", PARTS)
async def test_each_elements_outline_is_its_part_of_chromiums_tree(show, case):
    page = await show(PARTS[case])
    for part in await page.locator("body :not(script, style)").all():
        differences = await disagreement(page, await state_of(part).one())
        assert differences == "", await part.evaluate("e => e.outerHTML")


NAMED = """
<style>.pre::before { content: "Pre" } .count::after { content: counter(n, upper-roman); counter-increment: n 4 }
.attr::before { content: attr(data-x) } .alt { content: url("data:image/gif,") / "Styled" }</style>
<button>Plain</button> <button style="text-transform: uppercase">straße</button>
<button class=pre>fix</button> <button class=count>Part </button> <button class=attr data-x=Data></button>
<button><img alt=Picture> and <span hidden>not</span><b>bold</b></button> <button aria-label=Labelled>x</button>
<button title=Titled></button> <span id=far>Elsewhere</span><button aria-labelledby=far></button>
<label for=l>By label</label><button id=l></button> <input type=submit> <input type=button value=Valued>
<input type=image alt=Imaged> <input type=file> <button><svg><title>Drawn</title></svg></button>
<button><span aria-labelledby=far></span> too</button> <button><span class=alt></span>!</button>
<div role="nonsense BUTTON">Second role</div> <details><summary>More</summary></details>
<div role=button aria-owns=owned></div><i id=owned>Owned</i> <div role=button>Take <input value=3> now</div>
<a href=/>Café 12</a> <a onclick=1>No address</a> <span role=doc-noteref>Note</span> <svg><a href=/><text y=9>Vector</text></a></svg>
<label><input type=checkbox> Around</label> <input type=radio id=r><label for=r>Beside</label>
<input type=checkbox aria-label=Ticked> <button role=switch>Power</button> <input type=checkbox title=Tip>
<my-button></my-button> <div id=host>Slotted</div> <iframe srcdoc="<button>Framed</button>"></iframe>
<script>
customElements.define("my-button", class extends HTMLElement {
  constructor() { super(); Object.assign(this.attachInternals(), { role: "button", ariaLabel: "Internal" }) } });
host.attachShadow({ mode: "open" }).innerHTML = "<button><slot></slot></button>";
</script>
"""


async def test_every_control_is_found_by_its_role_and_name(show):
    page = await show(NAMED)
    outline = await page.outline()
    roles = ("button", "link", "checkbox", "radio", "switch")
    nodes = [node for role in roles for node in outline.find_all(role) if node.name != "Framed"]
    assert len(nodes) >= 28
    assert await disagreement(page) == ""
    for node in nodes:
        same = len(outline.find_all(node.role, node.name))
        assert await page.get_by_role(node.role, name=node.name, exact=True).count() == same, node
        assert await page.get_by_role(node.role, name=node.name[1:].lower()).count() >= same, node


@pytest.mark.parametrize(
    "unseen",
    [
        "<div><template shadowrootmode=closed><button>Details</button></template></div>",
        "<details>No summary</details>",
    ],
)
async def test_a_twin_that_scripts_cannot_see_still_counts(show, unseen):
    page = await show(f"<button>Details</button>{unseen}")
    with pytest.raises(AmbiguousError):
        await page.get_by_role("button", name="Details").click()


async def test_a_style_sheet_can_change_only_the_text_of_a_span_in_a_large_page(show):
    page = await show(f"""{PADDING}
        <style>.loud {{ text-transform: uppercase }} .kept {{ white-space: pre }}</style>
        <p>a <span class=loud>b <em>c</em></span> d<p><code class=kept>e\n  f</code>""")
    assert [node.name for node in await page.outline()][1:] == ["a B C d", "e\n  f"]
