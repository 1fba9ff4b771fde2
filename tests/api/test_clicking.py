import pytest
from support.machine import SHORT

from pytest_cdp import NotActionableError, expect

GO = '<button id=go onclick="log(event.isTrusted)" style="{}">Go</button>'
EVERY_PRESS = (
    "<script>for (const type of ['pointerdown', 'mousedown', 'mouseup', 'click'])"
    " document.addEventListener(type, (e) => log(type + ' ' + e.target.id), true)</script>"
)
SPACER = "<div style='height: 3000px'></div>"
STICKY = "<div style='position: fixed; left: 0; right: 0; background: red; {}'></div>"

REACHABLE = {
    "plain": GO.format(""),
    "far_below": SPACER + GO.format("") + SPACER,
    "far_right": GO.format("margin-left: 4000px"),
    "smooth_scrolling": "<style>html { scroll-behavior: smooth }</style>" + SPACER + GO.format(""),
    "in_scroll_boxes": f"{SPACER}<div style='height: 200px; overflow: auto'>{SPACER}"
    f"<div style='height: 80px; overflow: auto'>{SPACER}{GO.format('')}</div></div>",
    "under_a_sticky_header": STICKY.format("top: 0; height: 500px")
    + f"{SPACER}{GO.format('')}{SPACER}<script>go.scrollIntoView()</script>",
    "over_a_sticky_footer": STICKY.format("bottom: 0; height: 500px")
    + f"{SPACER}{GO.format('')}{SPACER}",
    "wrapped_link": "<p style='width: 200px; font: 16px/60px monospace'>aaaaaaaaaaaaaaaa "
    "<a id=go href=# onclick='log(event.isTrusted)'>bb cc</a> dddddddddddddddd",
    "rotated": GO.format("margin: 200px; width: 300px; transform: rotate(45deg) scale(.5)"),
    "taller_than_the_viewport": GO.format("height: 5000px"),
    "half_covered": GO.format("width: 200px")
    + "<div style='position: absolute; inset: 0 auto auto 0; width: 150px; height: 90px'></div>",
    "display_contents": "<a id=go href=# style='display: contents' "
    "onclick='log(event.isTrusted)'><b>Go</b></a>",
    "appears_under_the_pointer": "<style>#go { opacity: 0; transition: .1s } "
    f"p:hover #go {{ opacity: 1 }}</style><p>Row {GO.format('')}</p>",
    "image_map": SPACER + "<img usemap=#m width=300 height=300 src='data:image/svg+xml,"
    '<svg xmlns="http://www.w3.org/2000/svg"/>\'><map name=m>'
    "<area id=go href=# shape=circle coords=250,40,20 onclick='log(event.isTrusted)'></map>",
    "straight_svg_line": "<svg><line id=go x2=200 y1=50 y2=50 stroke=red stroke-width=10 "
    "onclick='log(event.isTrusted)' /></svg>",
    "out_of_a_collapsed_box": f"<div style='height: 0; overflow: hidden'>{GO.format('position: absolute')}",
    "pulsing": "<style>@keyframes p { to { transform: scale(1.3) } }</style>"
    + GO.format("margin: 50px; animation: p .4s infinite alternate"),
    "enabled_late": GO.format("")
    + "<script>go.disabled = true; setTimeout(() => go.disabled = false, 300)</script>",
    "uncovered_late": GO.format("") + "<div id=c style='position: fixed; inset: 0'></div>"
    "<script>setTimeout(() => c.remove(), 300)</script>",
    "page_breaks_built_ins": GO.format("") + "<script>document.elementFromPoint = "
    "Element.prototype.getClientRects = requestAnimationFrame = JSON.stringify = null</script>",
    "form_with_shadowing_fields": "<form onsubmit='return false'><input name=parentNode>"
    f"<input name=matches><input name=getAttribute>{GO.format('')}</form>",
}


@pytest.mark.parametrize("case", REACHABLE)
async def test_a_click_lands_once_and_is_trusted(show, case):
    page = await show(REACHABLE[case])
    await page.locator("#go").click()
    assert await page.evaluate("seen") == [True]


REFUSED = {
    "display: none": GO.format("display: none"),
    "visibility: hidden": GO.format("visibility: hidden"),
    "it has opacity: 0": GO.format("opacity: 0"),
    '<p id="faded"> "Go" has opacity: 0': f"<p id=faded style='opacity: 0'>{GO.format('')}",
    "no size": GO.format("width: 0; height: 0; padding: 0; border: 0; overflow: hidden"),
    "outside the viewport": GO.format("position: fixed; left: -500px"),
    "pointer-events: none": GO.format("pointer-events: none"),
    "is disabled": f"<fieldset disabled>{GO.format('')}</fieldset>",
    'locator("#go") is disabled': "<div id=go role=button aria-disabled=true>Go</div>",
    "is collapsed": f"<div style='height: 0; overflow: hidden'>{GO.format('')}</div>",
    "inert": f"<div inert>{GO.format('')}</div>",
    "collapsed content": f"<details>{GO.format('')}</details>",
    'covered by <div id="veil"> "Wait"': GO.format("")
    + "<div id=veil style='position: fixed; inset: 0'>Wait</div>",
    'covered by <dialog id="d">': GO.format("")
    + "<dialog id=d>Hi</dialog><script>d.showModal()</script>",
    'covered by <div id="pop">': GO.format("") + "<div id=pop hidden style='position: fixed; "
    "inset: 0'></div><script>go.onmouseover = () => pop.hidden = false</script>",
    "still moving": "<style>@keyframes m { to { margin-left: 900px } }</style>"
    + GO.format("animation: m 20s linear"),
}


@pytest.mark.parametrize("why", REFUSED)
async def test_a_refused_click_says_why_and_sends_no_press(show, why):
    page = await show(REFUSED[why] + EVERY_PRESS)
    with pytest.raises(NotActionableError) as error:
        await page.locator("#go").click(timeout=SHORT)
    assert why in str(error.value)
    assert await page.evaluate("seen") == []


async def test_a_moving_target_is_clicked_where_it_comes_to_rest(show):
    page = await show("""
        <button id=go style='position: absolute; width: 400px' onclick='log(this.offsetLeft)'>Go</button>
        <script>let x = 0; (function move() {
            go.style.left = (x += 5) + 'px'; if (x < 200) requestAnimationFrame(move) })()</script>
    """)
    await page.locator("#go").click()
    assert await page.evaluate("seen") == [200]


MOVE = "() => { go.style.marginLeft = (x += 10) + 'px'; return x < 200 }"
SET_OFF = {
    "frames": f"(function step() {{ if (({MOVE})()) requestAnimationFrame(step) }})()",
    "an_interval": f"const id = setInterval(() => ({MOVE})() || clearInterval(id), 10)",
    "a_transition": "go.style.transition = '.4s linear'; go.style.marginLeft = '200px'",
    "a_neighbour_in_a_shadow_root": "Object.assign(host.shadowRoot.firstChild.style, "
    "{ transition: '.4s linear', width: '200px' })",
}


@pytest.mark.parametrize("by", SET_OFF)
async def test_a_target_that_the_last_click_set_moving_is_waited_for(show, by):
    """The page was at rest until that click, and nothing has moved yet when the next one starts."""
    page = await show(f"""<body style='margin: 0'><button id=idle>Idle</button><button id=start>Start</button>
        <div style='display: flex'><div id=host><template shadowrootmode=open><div style='width: 0'></div></template></div>
        <button id=go style='width: 600px' onclick='log(this.offsetLeft)'>Go</button></div>
        <script>let x = 0; start.onclick = () => {{ {SET_OFF[by]} }}</script>""")
    for target in ("#idle", "#start", "#go"):
        await page.locator(target).click()
    assert await page.evaluate("seen") == [200]


@pytest.mark.parametrize("later", ["requestAnimationFrame", "setTimeout", "queueMicrotask"])
async def test_a_cover_that_the_pointer_calls_up_on_a_page_at_rest_is_seen(show, later):
    page = await show(
        GO.format("") + "<button id=idle>Idle</button><div id=pop hidden style='position: fixed; "
        f"inset: 0'></div><script>go.onmouseover = () => {later}(() => pop.hidden = false)</script>"
    )
    await page.locator("#idle").click()
    with pytest.raises(NotActionableError, match='covered by <div id="pop">'):
        await page.locator("#go").click(timeout=SHORT)
    assert await page.evaluate("seen") == []


async def test_a_page_that_changes_only_its_colours_is_at_rest(show):
    page = await show(
        f"<style>#go {{ transition: 9s }} #go:hover {{ color: red }}</style>{GO.format('')}"
    )
    await page.locator("#go").click()
    assert await page.evaluate("document.getAnimations().length") > 0
    await page.locator("#go").click()
    assert await page._tab.main.document.script.is_at_rest()


async def test_a_cover_that_comes_after_the_last_look_gets_no_click(show):
    """Shift goes down between the checks and the press, which lets the page win that race."""
    page = await show(
        GO.format("") + "<div id=veil hidden style='position: fixed; inset: 0'></div>"
        "<script>onkeydown = () => veil.hidden = false</script>" + EVERY_PRESS
    )
    with pytest.raises(NotActionableError, match='covered by <div id="veil">'):
        await page.locator("#go").click(modifiers=["Shift"], timeout=SHORT)
    assert await page.evaluate("seen") == []


async def test_a_target_that_slips_from_under_the_press_is_an_error(show):
    page = await show(
        "<input autofocus onblur='m.hidden = false'><p id=m hidden style='height: 90px'>Required</p>"
        f"<div>{GO.format('')}</div>"
    )
    await expect(page.locator("input")).to_be_focused()
    with pytest.raises(NotActionableError, match="between the press and the release"):
        await page.locator("#go").click()
    assert await page.evaluate("seen") == []


@pytest.mark.parametrize(
    ("field", "button", "why"),
    [
        ("onchange='d.innerHTML = d.innerHTML'", "", "was replaced or removed"),
        ("onblur='go.disabled = true'", "", "was disabled"),
        ("onblur='d.hidden = true'", "", "was hidden"),
        ("", "onmousedown='d.innerHTML = d.innerHTML'", "was replaced or removed"),
    ],
)
async def test_a_click_that_is_lost_after_the_press_is_an_error(show, field, button, why):
    page = await show(
        f"<input {field}><div id=d><button id=go {button} onclick='log(1)'>Go</button></div>"
    )
    await page.locator("input").fill("x")
    with pytest.raises(NotActionableError, match=f"{why} between the press and the release"):
        await page.locator("#go").click()
    assert await page.evaluate("seen") == []


async def test_a_widget_that_acts_on_the_press_and_redraws_itself(show):
    page = await show(
        """<div id=d></div><script>
        const draw = (month) => d.innerHTML = `<p><button>Next</button> Month ${month}</p>`;
        let month = 1, step = 1; draw(month);
        d.onmousedown = (event) => { event.preventDefault(); draw(month += step) }</script>"""
    )
    await page.get_by_role("button").click()
    assert await page.locator("p").inner_text() == "Next Month 2"
    await page.evaluate("step = 0")
    with pytest.raises(NotActionableError, match="was replaced or removed"):
        await page.get_by_role("button").click()


@pytest.mark.parametrize("then", ["", "f.blur();"])
async def test_an_option_that_acts_on_the_press_and_leaves_is_no_error(show, then):
    page = await show(f"<input id=f><p onmousedown='log(1); {then} this.remove()'>Berlin</p>")
    await page.locator("input").fill("Ber")
    await page.locator("p").click()
    assert await page.evaluate("seen") == [1]


async def test_a_list_that_sorts_during_the_drag_needs_no_drop(show):
    page = await show(
        BOXES + "<div id=a draggable=true>A</div><div id=b ondragenter='this.after(a)'>B</div>"
    )
    await page.locator("#a").drag_to(page.locator("#b"))
    assert await page.locator("div").all_inner_texts() == ["B", "A"]


async def test_a_menu_that_opens_on_the_press_is_no_error(show):
    page = await show(
        "<button onmousedown='m.hidden = false'>Menu</button>"
        "<div id=m hidden style='position: fixed; inset: 0'>Items</div>"
    )
    await page.locator("button").click()
    assert await page.locator("#m").is_visible()


async def test_a_click_on_a_card_avoids_the_button_at_its_centre(show):
    page = await show(
        "<div id=card onclick='log(event.target.id)' style='display: grid; place-items: center; "
        "width: 300px; height: 200px'><button id=delete>Delete</button></div>"
    )
    await page.locator("#card").click()
    assert await page.evaluate("seen") == ["card"]


async def test_buttons_modifiers_positions_and_double_clicks(show):
    page = await show("""
        <div id=go style='width: 100px; height: 100px'></div>
        <script>for (const type of ['click', 'dblclick', 'auxclick']) go.addEventListener(type,
            (e) => log([type, e.button, e.shiftKey, e.altKey, e.offsetX]))
        go.oncontextmenu = () => false</script>
    """)
    target = page.locator("#go")
    await target.click(modifiers=["Shift", "Alt"], position={"x": 10, "y": 5})
    await target.click(button="right")
    await target.dblclick()
    assert await page.evaluate("seen") == [
        ["click", 0, True, True, 10],
        ["auxclick", 2, False, False, 50],
        ["click", 0, False, False, 50],
        ["click", 0, False, False, 50],
        ["dblclick", 0, False, False, 50],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"button": "top"}, "left, right, middle"),
        ({"modifiers": ["a"]}, "no modifier"),
        ({"timeout": 5000}, "looks like milliseconds; try 5"),
        ({"delay": 100}, "in seconds"),
    ],
)
async def test_bad_arguments_are_named(cdp_page, options, message):
    with pytest.raises(ValueError, match=message):
        await cdp_page.locator("button").click(**options)


async def test_hover_opens_a_css_menu(show):
    page = await show(
        "<style>a { display: none } @media (hover: hover) { nav:hover a { display: block } }</style>"
        "<nav><span>Menu</span><a href=# onclick='log(1)'>Item</a></nav>"
    )
    await page.get_by_text("Menu").hover()
    await page.get_by_role("link", name="Item").click()
    assert await page.evaluate("seen") == [1]


BOXES = "<style>div { width: 100px; height: 100px; margin: 40px; background: silver }</style>"


@pytest.mark.parametrize("gap", ["", "<p style='height: 2000px'></p>"], ids=["near", "far"])
async def test_html5_drag(show, gap):
    page = await show(
        BOXES + "<div id=a draggable=true ondragstart='event.dataTransfer.setData(`text`, `pear`)'>"
        f"</div>{gap}<div id=b ondragover='event.preventDefault()' ondrop='event.preventDefault(); "
        "log([event.dataTransfer.getData(`text`), event.isTrusted])'></div>"
    )
    await page.locator("#a").drag_to(page.locator("#b"))
    assert await page.evaluate("seen") == [["pear", True]]


async def test_a_cancelled_drag_is_an_error_unless_the_page_follows_the_mouse(show):
    page = await show(
        BOXES + "<div id=a draggable=true ondragstart='return false'></div><div id=b></div>"
    )
    with pytest.raises(NotActionableError, match="cancelled the drag"):
        await page.locator("#a").drag_to(page.locator("#b"))
    await page.evaluate("() => { b.onmouseup = () => b.after(a) }")
    await page.locator("#a").drag_to(page.locator("#b"))
    assert await page.evaluate("b.nextSibling.id") == "a"


async def test_a_drop_that_is_not_accepted_is_an_error(show):
    page = await show(BOXES + "<div id=a draggable=true></div><div id=b></div>")
    with pytest.raises(NotActionableError, match="did not accept the drop"):
        await page.locator("#a").drag_to(page.locator("#b"))


async def test_mouse_driven_drag_with_a_ghost_under_the_pointer(show):
    page = await show(
        BOXES
        + """<div id=a></div><div id=b></div><script>
        a.onmousedown = () => onmousemove = (e) =>
            a.style = `position: fixed; margin: 0; left: ${e.x - 50}px; top: ${e.y - 50}px`;
        onmouseup = (e) => log(document.elementsFromPoint(e.x, e.y).includes(b))</script>"""
    )
    await page.locator("#a").drag_to(page.locator("#b"))
    assert await page.evaluate("seen") == [True]


async def test_a_drag_to_a_hidden_target_presses_nothing(show):
    page = await show(
        BOXES + "<div id=a draggable=true></div><div id=b hidden></div>" + EVERY_PRESS
    )
    with pytest.raises(NotActionableError, match=r"#b.* is hidden"):
        await page.locator("#a").drag_to(page.locator("#b"), timeout=SHORT)
    assert await page.evaluate("seen") == []


@pytest.mark.parametrize("scale", [1, 2])
async def test_scroll_says_how_far_it_moved(cdp_browser, web, scale):
    page = await (await cdp_browser.new_context(device_scale_factor=scale)).new_page()
    web.pages["/"] = (
        "<body style='margin: 0; height: 1768px' onwheel='log(event.isTrusted)'>"
        "<div id=box style='margin-top: 0; height: 500px; overflow-y: scroll'>"
        "<div style='height: 750px'></div></div>"
    )
    await page.goto(web.url())
    assert await page.locator("#box").scroll(dy=1000) == (0, 250)
    assert await page.locator("#box").scroll(dy=10) == (0, 0)
    assert await page.locator("#box").scroll(dy=-100) == (0, -100)
    assert await page.evaluate("scrollY") == 0
    assert await page.scroll(dy=300) == (0, 300)
    assert await page.scroll(dy=5000) == (0, 700)
    assert await page.evaluate("[scrollY, box.scrollTop, seen[0]]") == [1000, 150, True]


async def test_scrolling_the_page_moves_an_applications_main_pane(show):
    page = await show(f"<main style='position: fixed; inset: 0; overflow: auto'>{SPACER}</main>")
    assert (await page.scroll(dy=400)).y == 400


async def test_scroll_that_the_page_prevents_moves_nothing(show):
    page = await show(
        SPACER
        + "<script>addEventListener('wheel', e => e.preventDefault(), {passive: false})</script>"
    )
    assert await page.scroll(dy=400) == (0, 0)


async def test_the_mouse_by_coordinates(show):
    page = await show(
        "<script>onmousedown = onmouseup = (e) => log([e.type, e.x, e.buttons])</script>"
    )
    await page.mouse.move(10, 10)
    await page.mouse.down()
    await page.mouse.move(60, 10, steps=3)
    await page.mouse.up()
    assert await page.evaluate("seen") == [["mousedown", 10, 1], ["mouseup", 60, 0]]


@pytest.mark.cdp(pace="human", pace_range="0.01-0.02")
async def test_the_human_pace_moves_on_a_curve_that_its_seed_repeats(cdp_browser, web):
    web.pages["/"] = (
        GO.format("margin: 400px") + "<script>onmousemove = e => log([e.x, e.y])</script>"
    )
    paths = []
    for seed in (1, 1, 2):
        page = await (await cdp_browser.new_context(pace_seed=seed)).new_page()
        await page.goto(web.url())
        await page.locator("#go").click()
        *path, clicked = await page.evaluate("seen")
        assert clicked is True
        paths.append(path)
    (x, y), (end_x, end_y) = paths[0][len(paths[0]) // 2], paths[0][-1]
    assert len(paths[0]) > 8 and abs(y - x * end_y / end_x) > 20
    assert paths[0] == paths[1] != paths[2]
