"""The pointer and the finger on widgets: faces, captures, frames that are owed, and force."""

import pytest
from support.machine import SHORT

from pytest_cdp import NotActionableError

OVER = "position: absolute; inset: 0"
WIDGET = "<div style='position: relative; width: 200px; {}' onclick='f.focus(); log(1)'>{}</div>"
PHONE = {"has_touch": True, "is_mobile": True, "viewport": "360x640"}

USABLE = {
    "under_its_value": WIDGET.format(
        "", f"<input id=f style='opacity: 0'><b style='{OVER}'>Oslo</b>"
    ),
    "in_a_drawn_box": WIDGET.format("border: 1px solid", "<input id=f style='opacity: 0'>"),
    "shrunk_to_nothing": WIDGET.format(
        "", "Oslo<input id=f role=combobox style='opacity: 0; scale: .01'>"
    ),
    "over_its_twin": "<input id=f style='position: absolute; width: 200px; opacity: 0' onclick='log(1)'><div style='width: 200px'>_ _ _</div>",
    "under_a_floating_label": WIDGET.format("", f"<input id=f><span style='{OVER}'>City</span>"),
}
UNUSABLE = {
    "alone": "<div><input id=f style='opacity: 0'></div>",
    "beside_its_label": "<div><label for=f>Fax</label> <input id=f style='opacity: 0'></div>",
    "on_a_card": "<div style='background: silver; padding: 60px'>Card <input id=f style='opacity: 0'></div>",
    "faded_with_its_face": WIDGET.format("opacity: 0; border: 1px solid", "<input id=f>"),
    "a_trap_for_robots": "<div>Fax <input id=f style='opacity: 0; position: absolute; left: -999px; width: 0'></div>",
}


async def test_a_control_with_a_face_is_used_through_it(show):
    for case, html in USABLE.items():
        page = await show(html)
        await page.locator("#f").click()
        await page.locator("#f").fill("Quito")
        assert await page.evaluate("[seen, f.value]") == [[1], "Quito"], case


async def test_a_transparent_control_with_no_face_is_refused(show):
    for case, html in UNUSABLE.items():
        page = await show(html)
        with pytest.raises(NotActionableError, match="opacity: 0"):
            await page.locator("#f").fill("Quito", timeout=0.01)
        with pytest.raises(NotActionableError, match=r"opacity: 0|outside the viewport"):
            await page.locator("#f").click(timeout=0.01)
        assert await page.evaluate("[seen, f.value]") == [[], ""], case


async def test_a_search_field_that_is_folded_away_is_hidden(show):
    page = await show(
        "<nav style='background: silver'><button>Search</button>"
        "<input role=combobox style='width: 0; padding: 0; border: 0'></nav>"
    )
    assert await page.locator("input").is_hidden()


async def test_a_cover_is_not_taken_for_a_face(show):
    box = f"<div style='position: relative'><input id=f><p style='{OVER}; margin: 0; {{}}'>Wait</p></div>"
    page = await show(box.format("background: white"))
    with pytest.raises(NotActionableError, match=r"covered by <p>.*waited"):
        await page.locator("#f").click(timeout=SHORT)
    await show(box.format(""))
    with pytest.raises(NotActionableError, match="did not pass it on"):
        await page.locator("#f").click()


async def test_a_hidden_select_is_chosen_through_a_widget_that_mirrors_it(show):
    select = "<select id=s hidden onchange='{}'><option>Oslo<option>Quito</select>{}"
    page = await show(select.format("w.textContent = value", "<div id=w>Oslo</div>"))
    assert await page.locator("#s").select_option("Quito") == ["Quito"]
    await show(select.format("", "<div role=combobox>Oslo</div>"))
    with pytest.raises(NotActionableError, match="does not show it"):
        await page.locator("#s").select_option("Quito")
    await show(select.format("log(value)", "<p>Choose a country first</p>"))
    with pytest.raises(NotActionableError, match=r"display: none.*force=True"):
        await page.locator("#s").select_option("Quito", timeout=SHORT)
    await page.locator("#s").select_option("Quito", force=True)
    assert await page.evaluate("seen") == ["Quito"]


GO = "<button id=go onclick='log(1)' {}>{}</button>"
CLICKABLE = {
    "caption_without_pointer_events": "<button onclick='log(1)'><b id=go style='pointer-events: none'>Go</b></button>",
    "bobbing": "<style>@keyframes b { to { translate: 0 6px } }</style>"
    + GO.format("style='height: 60px; animation: b .5s infinite alternate'", "Go"),
    "bobbing_by_script": GO.format("style='height: 60px'", "Go")
    + "<script>(function bob(t) { go.style.translate = `0 ${5 * Math.sin(t / 60)}px`; requestAnimationFrame(bob) })(0)</script>",
    "enabled_in_a_disabled_group": f"<div aria-disabled=true>{GO.format('aria-disabled=false', 'Go')}</div>",
    "with_no_size_of_its_own": "<div id=go role=dialog onclick='log(1)'><p style='position: fixed; inset: 20px'>Hi</div>",
    "caption_of_a_capturing_button": "<button onpointerdown='setPointerCapture(event.pointerId)' onclick='log(1)'><b id=go>Go</b></button>",
    "menu_that_shifts_as_it_opens": "<button id=go aria-expanded=false onpointerdown='ariaExpanded = true; style.margin = `90px`; log(1)'>Go</button>",
}


@pytest.mark.parametrize("case", CLICKABLE)
async def test_what_a_person_can_click_is_clicked(show, case):
    page = await show(CLICKABLE[case])
    await page.locator("#go").click()
    assert await page.evaluate("seen") == [1]


async def test_a_caption_that_changes_under_the_pointer(show):
    member = (
        "<button onmouseenter='textContent = `Leave the group`' onclick='log({})'>Member</button>"
    )
    page = await show(member.format(1) + member.format(2))
    await page.get_by_role("button", name="Member").first.click()
    assert await page.evaluate("seen") == [1]


async def test_a_click_that_an_ancestor_captures_is_an_error(show):
    page = await show(
        f"<div id=reel onpointerdown='setPointerCapture(event.pointerId)'>{GO.format('', 'Go')}</div>"
    )
    with pytest.raises(
        NotActionableError, match=r'lost the pointer to <div id="reel">.*force=True'
    ):
        await page.locator("#go").click()
    assert await page.evaluate("seen") == []


async def test_force_acts_on_whatever_is_there_and_is_recorded(show):
    page = await show(
        GO.format("aria-disabled=true", "Go")
        + "<p style='position: fixed; inset: 0; margin: 0' onclick='log(2)'>"
    )
    with pytest.raises(NotActionableError, match=r"disabled.*pass force=True"):
        await page.locator("#go").click(timeout=SHORT)
    await page.locator("#go").click(force=True)
    assert page.steps[-1].title == 'click locator("#go") (force=True)'
    assert await page.evaluate("seen") == [2]
    await page.evaluate("go.hidden = true")
    with pytest.raises(NotActionableError, match=r"display: none \(waited 0.01 s\).$"):
        await page.locator("#go").click(force=True, timeout=0.01)


@pytest.mark.parametrize("rounds", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("then", ["click", "fill", "key"])
async def test_no_action_overtakes_the_events_of_the_last(show, then, rounds):
    page = await show("""<input onclick='log(`next`)' oninput='log(`next`)'>
        <dialog id=d onclose='log(`closed`)'><button onclick='d.close()'>Close</button></dialog>
        <script>onkeydown = () => log('next')</script>""")
    field = page.locator("input")
    act = {
        "click": field.click,
        "fill": lambda: field.fill("x"),
        "key": lambda: page.keyboard.press("F2"),
    }
    for _ in range(rounds):
        await page.evaluate("d.showModal()")
        await page.locator("button").click()
        await act[then]()
    assert await page.evaluate("seen") == ["closed", "next"] * rounds


async def test_a_lazy_frame_is_scrolled_to(show, web):
    web.pages["/far"] = "<input type=checkbox>"
    page = await show("<div style='height: 30000px'></div><iframe loading=lazy src=/far></iframe>")
    assert "/far" not in web.paths()
    await page.frame_locator("iframe").locator("input").check()


@pytest.mark.cdp(**PHONE)
@pytest.mark.parametrize("verb", ["click", "tap"])
async def test_a_phone_page_that_is_wider_than_its_screen(show, verb):
    page = await show(
        "<meta name=viewport content='width=device-width, initial-scale=1'>"
        f"<div style='width: 600px; height: 2500px'></div>{GO.format('style=margin-left:520px', 'Go')}"
    )
    await getattr(page.locator("#go"), verb)()
    assert await page.evaluate("seen") == [1]


@pytest.mark.cdp(**PHONE)
async def test_a_tap_is_a_touch_and_then_a_click(show):
    page = await show("""<meta name=viewport content='width=device-width'><button style='width: 99px; height: 99px'></button>
        <script>ontouchstart = ontouchend = onclick = (event) => log(event.type)</script>""")
    await page.locator("button").tap()
    assert await page.evaluate("seen.splice(0)") == ["touchstart", "touchend", "click"]
    await page.touchscreen.tap(200, 300)
    assert (await page.evaluate("seen"))[:2] == ["touchstart", "touchend"]


async def test_a_tap_needs_a_touchscreen(cdp_page):
    with pytest.raises(NotActionableError, match="has_touch=True"):
        await cdp_page.locator("body").tap()
    with pytest.raises(NotActionableError, match="has_touch=True"):
        await cdp_page.touchscreen.tap(1, 1)


async def test_a_drag_holds_and_takes_steps(show):
    page = await show("""<p id=a>From</p><p id=b style='margin-top: 400px'>To</p><script>
        a.onmousedown = (press) => { onmousemove = (move) => log([move.y, move.timeStamp - press.timeStamp]); return false }</script>""")
    source, target = page.locator("#a"), page.locator("#b")
    await source.drag_to(target, steps=8, hold=0.2)
    moves = await page.evaluate("seen")
    assert len({y for y, _ in moves}) == 9 and moves[0][1] >= 200
    with pytest.raises(ValueError, match="hold is in seconds"):
        await source.drag_to(target, hold=200)
    with pytest.raises(ValueError, match="steps is 0"):
        await source.drag_to(target, steps=0)


async def test_a_floating_label_lets_the_click_through_to_its_field(show):
    label = f"<label for=f style='{OVER}; pointer-events: none'>City</label>"
    page = await show(
        f"<p style='position: relative; width: 99px'><input id=f onclick=log(1)>{label}"
    )
    await page.get_by_text("City").click()
    assert await page.evaluate("seen") == [1]


async def test_a_clipped_button_that_opens_a_list_is_used_through_its_face(show):
    button = f"<button id=f aria-haspopup=listbox style='{OVER}; clip: rect(0 0 0 0); opacity: 0'></button>"
    page = await show(WIDGET.format("", f"Oslo{button}"))
    await page.locator("#f").click()
    assert await page.evaluate("seen") == [1]
