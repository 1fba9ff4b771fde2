"""The short cuts that large pages need give just what a look at the whole page gives."""

import pytest
from support.outlines import CASES

from pytest_cdp import AmbiguousError
from pytest_cdp.dom import part, perceive
from pytest_cdp.dom.query import ByRole

pytestmark = pytest.mark.slow

PADDING = "<div hidden id=padding>" + "<i></i>" * 600 + "</div>"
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


async def _no_short_cut(*_arguments):
    return None


@pytest.mark.parametrize("case", PARTS)
async def test_each_elements_outline_is_its_part_of_the_whole(show, monkeypatch, case):
    page = await show(PADDING + PARTS[case])
    for element in await page.locator("body :not(#padding, #padding *, script, style)").all():
        quick = await element.outline(urls=True)
        with monkeypatch.context() as patch:
            patch.setattr(perceive, "read_part", _no_short_cut)
            whole = await element.outline(urls=True)
        assert str(quick) == str(whole), await element.evaluate("e => e.outerHTML")


@pytest.mark.parametrize("css", ["tr", "li", "article"])
async def test_ordinary_parts_need_no_look_at_the_whole(show, css):
    page = await show(
        f"{PADDING}<table><tr><td><label><input type=checkbox> Paid</label><td><a href=/>Lamp</a>"
        "</table><ul><li>One <button>Go</button></ul><article><h2>News</h2><p>Text</article>"
    )
    assert await part.read_part(await page.locator(css)._search.one()) is not None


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


async def test_every_control_is_found_by_its_role_and_name_with_no_outline(show, monkeypatch):
    page = await show(NAMED)
    outline = await page.outline()
    roles = ("button", "link", "checkbox", "radio", "switch")
    nodes = [node for role in roles for node in outline.find_all(role) if node.name != "Framed"]
    assert len(nodes) >= 28
    monkeypatch.delattr(perceive.Perception, "tree")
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


async def test_few_elements_are_asked_about(show, monkeypatch):
    page = await show("".join(f"<p><button>Refund {n}</button>" for n in range(1000)))
    asked = []
    matches = ByRole._matches
    monkeypatch.setattr(ByRole, "_matches", lambda *given: asked.append(1) or matches(*given))
    assert await page.get_by_role("button", name="Refund 742").inner_text() == "Refund 742"
    assert len(asked) == 1
