import re

import pytest
from support.machine import SHORT

from pytest_cdp import AmbiguousError, expect

BEFORE = """<title>Old</title><p id=p class=a>Old   text</p><p id=h hidden>H</p><button id=b disabled>B</button>
<input id=c type=checkbox><input id=v value=old><ul id=u><li>One</ul>"""
CHANGE = """void setTimeout(() => { document.title = 'New'; history.pushState(0, '', '/new');
    p.textContent = 'New text'; p.className = 'b'; h.hidden = b.disabled = false; c.checked = true;
    v.value = 'new'; v.focus(); u.innerHTML = '<li>One<li>Two' }, 100)"""

# What becomes true, and what the failure says before that.
CLAIMS = [
    (None, "have_title", ["New"], 'the page to have the title "New", but it is "Old"'),
    (None, "have_url", ["/new"], "to have the URL '/new', but it is \"http://127"),
    ("#h", "be_visible", [], 'locator("#h") to be visible, but it is hidden: it has display: none'),
    ("#b", "be_enabled", [], "but it is disabled"),
    ("#c", "be_checked", [], "but it is unchecked"),
    ("#v", "be_focused", [], "to have the focus, but it has not"),
    ("#p", "have_text", ["New text"], 'but it has "Old text"'),
    ("#p", "have_text", [re.compile("^N")], "to have the text /^N/"),
    ("#p", "contain_text", ["ew t"], 'to contain the text "ew t"'),
    ("li", "have_text", [["One", "Two"]], 'but it has ["One"]'),
    ("li", "contain_text", [["wo"]], 'but it has ["One"]'),
    ("#v", "have_value", ["new"], 'it has "old" against "new"'),
    ("#p", "have_attribute", ["class", "b"], 'class="b", but it is "a"'),
    ("li", "have_count", [2], "a count of 2, but it has 1"),
]


@pytest.mark.parametrize(("css", "claim", "arguments", "message"), CLAIMS)
async def test_each_claim_and_its_twin_can_pass_and_fail(show, css, claim, arguments, message):
    page = await show(BEFORE)
    assertions = expect(page.locator(css) if css else page)
    holds, twin = getattr(assertions, f"to_{claim}"), getattr(assertions, f"not_to_{claim}")
    await twin(*arguments)
    with pytest.raises(AssertionError) as error:
        await holds(*arguments, timeout=0.05)
    assert message in str(error.value)
    await page.evaluate(CHANGE)
    await holds(*arguments)
    with pytest.raises(AssertionError, match=" not to "):
        await twin(*arguments, timeout=0.05)


async def test_a_missing_element_is_hidden_and_nothing_else(show):
    page = await show("<p>A<p>B")
    missing = page.locator("#none")
    await expect(missing).to_be_hidden()
    await expect(missing).to_have_count(0)
    with pytest.raises(AssertionError, match=r"(?s)^Why\nExpected .* nothing matches.*Outline:"):
        await expect(missing, "Why").not_to_have_text("A", timeout=SHORT)
    with pytest.raises(AmbiguousError):
        await expect(page.locator("p")).to_be_hidden()
    with pytest.raises(AssertionError, match='it has "A"'):
        await expect(page.locator("p").first).to_have_text("a", timeout=SHORT)
    with pytest.raises(TypeError, match="a Page or a Locator"):
        expect("p")


async def test_outline_assertions_retry_and_show_the_change(show):
    page = await show(BEFORE)
    wanted = """
        list
          listitem "One"
          listitem "Two"
    """
    with pytest.raises(AssertionError) as error:
        await expect(page.locator("ul")).to_match_outline(wanted, timeout=SHORT)
    assert str(error.value).endswith('\n  list\n-   listitem "Two"')
    with pytest.raises(AssertionError, match="nothing matches: listitem /^T/".replace("^", r"\^")):
        await expect(page).to_contain_outline("list\n  listitem /^T/", timeout=SHORT)
    await page.evaluate(CHANGE)
    await expect(page.locator("ul")).to_match_outline(wanted)
    await expect(page).to_contain_outline("checkbox checked\nlist\n  listitem /^T/")
    with pytest.raises(AssertionError, match=r'\+   listitem "Two"'):
        await expect(page.locator("ul")).to_match_outline('list\n  listitem "One"', timeout=SHORT)
