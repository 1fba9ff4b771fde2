import pytest

from pytest_cdp import expect

PAGE = r"""<h1>Order <a href="/o?n=1">17</a></h1><p hidden>Gone</p>
<ul aria-label="It's: ours"><li>no<li>1.50<li>a: "b" \ é<li><ul><li>x<li>y</ul></ul>
<span>Lo</span><span>ose</span><div>text</div>
<input aria-label=Town placeholder=Where value=Ulm><button aria-pressed=mixed disabled>Go</button>
<div id=host><b>slotted</b></div>
<script>host.attachShadow({mode: "open"}).innerHTML = "<nav>Before <slot></slot></nav>"</script>"""
SNAPSHOT = r"""- heading "Order 17" [level=1]:
  - text: Order
  - link "17":
    - /url: /o?n=1
- 'list "It''s: ours"':
  - listitem: "no"
  - listitem: "1.50"
  - listitem: "a: \"b\" \\ é"
  - listitem:
    - list:
      - listitem: x
      - listitem: "y"
- text: Loose text
- textbox "Town":
  - /placeholder: Where
  - text: Ulm
- button "Go" [disabled] [pressed=mixed]
- navigation: Before slotted"""


async def test_a_snapshot_is_its_own_template(show):
    page = await show(PAGE)
    assert await page.aria_snapshot() == SNAPSHOT
    await expect(page).to_match_aria_snapshot("- /children: deep-equal\n" + SNAPSHOT)
    await expect(page).to_match_aria_snapshot("\ufeff" + SNAPSHOT.replace("\n", "\r\n"))
    assert (await page.locator("ul").first.aria_snapshot(depth=1)).endswith("\n  - listitem")
    assert "[box=8," in await page.locator("h1").aria_snapshot(boxes=True)


async def test_a_template_may_leave_things_out_but_not_change_them(show):
    assertions = expect(await show(PAGE))
    for template in (
        r"- heading /Order (?<n>\d+)/",
        "- listitem: no\n- listitem: 1.50",
        "- link:\n  - /url: /n=1$/",
        "- list:\n  - /children: equal\n  - listitem: x\n  - listitem",
    ):
        await assertions.to_match_aria_snapshot(template)
    for template in (
        '- heading "Order"',
        "- heading [level=2]",
        "- button [pressed]",
        "- button\n- heading",
        "- heading\n- link",
        "- list:\n  - /children: equal\n  - listitem: x",
    ):
        await assertions.not_to_match_aria_snapshot(template)
    for template in ("", "heading", "- a: [", "- heading [levle=1]", "- heading /(/", '- link "a'):
        with pytest.raises(ValueError, match=r"(?i)aria snapshot|Did you mean level"):
            await assertions.not_to_match_aria_snapshot(template)
