"""Text on pages that move the focus, redraw their fields, or take keys in ways of their own."""

import pytest
from support.machine import SHORT

from pytest_cdp import AmbiguousError, NotActionableError
from pytest_cdp.api.wrapper import state_of

LOGIN = "<input id=who value=noor><input id=pin type=password>"


@pytest.mark.parametrize("verify", [True, False])
async def test_typing_goes_back_to_a_field_that_lost_the_focus(show, verify):
    page = await show(
        f"{LOGIN}<script>pin.oninput = () => pin.value.length == 3 && who.focus()</script>"
    )
    await page.locator("#pin").type("open sesame", verify=verify)
    assert await page.evaluate("[who.value, pin.value]") == ["noor", "open sesame"]


@pytest.mark.parametrize(
    ("verb", "event"), [("fill", "beforeinput"), ("type", "keydown"), ("type", "beforeinput")]
)
async def test_text_is_held_back_from_a_field_that_keeps_taking_the_focus(show, verb, event):
    page = await show(f"{LOGIN}<script>pin.on{event} = () => who.focus()</script>")
    with pytest.raises(NotActionableError, match='the focus to <input id="who">'):
        await getattr(page.locator("#pin"), verb)("open sesame", timeout=SHORT)
    assert await page.evaluate("who.value") == "noor"
    await page.keyboard.press("x")
    assert "x" in await page.evaluate("who.value")


@pytest.mark.parametrize("verb", ["fill", "type"])
async def test_text_does_not_follow_the_focus_into_a_frame(show, verb):
    page = await show(
        "<input id=pin type=password><iframe srcdoc='<input id=chat>'></iframe><script>"
        "pin.addEventListener('focus', () => queueMicrotask(() => setTimeout(() => frames[0].chat.focus())), {once: true})</script>"
    )
    await getattr(page.locator("#pin"), verb)("open sesame")
    assert await page.evaluate("[pin.value, frames[0].chat.value]") == ["open sesame", ""]


async def test_the_keyboard_follows_the_focus_only_unverified(show):
    page = await show("<input id=a oninput='b.focus()'><input id=b>")
    await page.locator("#a").click()
    with pytest.raises(NotActionableError, match=r"lost the focus to .*verify=False"):
        await page.keyboard.type("12")
    await page.locator("#a").click()
    await page.keyboard.type("34", verify=False)
    assert await page.evaluate("[a.value, b.value]") == ["13", "4"]


@pytest.mark.parametrize("text", ["Bartholomew", "Bo Diddley", "bo@shop.test"])
async def test_a_field_that_is_wiped_midway_is_an_error(show, text):
    page = await show(
        "<input id=f><script>let n = 0; f.oninput = () => { if (++n == 3) f.value = '' }</script>"
    )
    with pytest.raises(NotActionableError, match=f'holds "{text[3:]}"'):
        await page.locator("#f").type(text)


async def test_typing_that_costs_the_earlier_text_is_an_error(show):
    page = await show("<input value='Dear ' oninput='value = value.replace(`Dear `, ``)'>")
    with pytest.raises(NotActionableError, match='holds "Noor"'):
        await page.locator("input").type("Noor")


async def test_small_fields_side_by_side_are_no_boxes_of_a_code(show):
    page = await show(
        "<input id=a size=5 aria-label=First oninput='value.length == 1 && b.focus()'><input id=b size=5 aria-label=Last>"
    )
    await page.locator("#a").type("Noor")
    assert await page.evaluate("[a.value, b.value]") == ["Noor", ""]


async def test_a_field_that_is_wiped_in_the_next_frame_is_an_error(show):
    page = await show("<input oninput='requestAnimationFrame(() => value = ``)'>")
    with pytest.raises(NotActionableError, match='holds ""'):
        await page.locator("input").fill("Noor")


@pytest.mark.parametrize("verb", ["fill", "type"])
async def test_a_field_that_is_drawn_anew_is_judged_by_its_successor(show, verb):
    page = await show("""<p id=form><input name=guest></p><script>keep = true; form.oninput = (event) => {
        form.innerHTML = `<input name=guest value="${keep ? event.target.value : ''}">` }</script>""")
    enter = getattr(page.locator("input"), verb)
    await enter("Noor")
    assert await page.locator("input").input_value() == "Noor"
    await page.evaluate("keep = false")
    with pytest.raises(NotActionableError, match='holds ""'):
        await enter("Ida")


@pytest.mark.parametrize("verb", ["fill", "type"])
async def test_boxes_share_a_code(show, verb):
    page = await show(
        "<p oninput='requestAnimationFrame(() => event.target.nextSibling?.focus())'>"
        + "<input maxlength=1>" * 4
    )
    enter = getattr(page.locator("input").first, verb)
    with pytest.raises(NotActionableError, match='holds "9041"'):
        await enter("90417")
    await page.reload()
    await enter("2718")
    assert await page.locator("p").evaluate("p => [...p.children].map(box => box.value)") == list(
        "2718"
    )


async def test_verify_false_accepts_what_a_field_makes_of_the_text_and_is_recorded(show):
    page = await show("<input maxlength=4 oninput='value = value.replace(/\\d/g, ``)'>")
    field = page.locator("input")
    for text in ("a1", "too long"):
        with pytest.raises(NotActionableError, match="pass verify=False"):
            await field.fill(text)
    await field.fill("b2cdef", verify=False)
    assert page.steps[-1].title == 'fill locator("input") (verify=False): "b2cdef"'
    assert await field.input_value() == "bcd"


async def test_keys_reach_widgets_that_are_no_fields(show):
    page = await show("""<select id=list><option>Bergen<option>Osaka</select>
        <div role=grid onkeydown='log(event.key)'><div id=cell role=gridcell tabindex=-1>0</div></div>
        <div id=deaf role=spinbutton tabindex=0>0</div>""")
    await page.locator("#list").type("Os")
    await page.locator("#cell").click()
    await page.keyboard.type("42")
    assert await page.evaluate("[list.value, seen]") == ["Osaka", ["4", "2"]]
    with pytest.raises(NotActionableError, match="ignored the keys"):
        await page.locator("#deaf").type("7")


async def test_an_editor_with_an_edit_context(show):
    page = await show("""<div id=e role=textbox>old</div><script>
        e.editContext = new EditContext({text: 'old'});
        e.editContext.ontextupdate = () => e.textContent = e.editContext.text</script>""")
    await page.locator("#e").fill("new")
    await page.keyboard.type("er")
    assert await page.locator("#e").inner_text() == "newer"


async def test_the_rest_of_the_keyboard(show):
    page = await show(
        "<input onkeydown='log([event.key, event.code, event.keyCode, event.location])'>"
    )
    for key in ("Numpad7", "NumpadSubtract", "NumLock", "AltGraph", "MediaPlayPause"):
        await page.locator("input").press(key)
    assert await page.evaluate("seen") == [
        ["7", "Numpad7", 103, 3],
        ["-", "NumpadSubtract", 109, 3],
        ["NumLock", "NumLock", 144, 0],
        ["AltGraph", "AltRight", 225, 2],
        ["MediaPlayPause", "MediaPlayPause", 179, 0],
    ]
    assert await page.locator("input").input_value() == "7-"


async def test_a_password_that_is_shown_as_text_is_still_secret(show):
    page = await show("""<input id=old type=password><button onclick='old.type = `text`'>Show</button>
        <input id=fresh autocomplete='section-a new-password'><input id=plain>""")
    await page.locator("button").click()
    for field in ("old", "fresh", "plain"):
        await page.locator(f"#{field}").fill(f"{field}-Kd93")
    await page.locator("#fresh").click()
    await page.keyboard.type("unchecked", verify=False)
    typed = [step.title.partition(": ")[2] for step in page.steps[-5:]]
    assert typed == ["***", "***", '"plain-Kd93"', "", "***"]


@pytest.mark.parametrize(("kind", "value"), [("number", "15"), ("date", "2031-07-14")])
async def test_white_space_around_a_value_means_nothing(show, kind, value):
    field = (await show(f"<input type={kind}>")).locator("input")
    await field.fill(f" {value} ")
    assert await field.input_value() == value


@pytest.mark.parametrize(
    ("before", "after"), [("+47 (1__) __", "+47 (12__) __"), ("__init__", "__init__2")]
)
async def test_typing_starts_at_the_first_blank_slot_of_a_mask(show, before, after):
    field = (await show(f"<input value='{before}'>")).locator("input")
    await field.type("2")
    assert await field.input_value() == after


async def test_only_a_spin_button_may_drop_a_leading_zero(show):
    page = await show("<input id=f oninput='value = Number(value)'>")
    with pytest.raises(NotActionableError, match='holds "3"'):
        await page.locator("#f").fill("03")
    await page.evaluate("f.value = ''; f.role = 'spinbutton'")
    await page.locator("#f").fill("03")
    assert await page.evaluate("f.value") == "3"


@pytest.mark.parametrize("kind", ["text", "number"])
@pytest.mark.parametrize("block", ["onkeydown='return false'", "oninput='value = 5'"])
async def test_text_that_was_there_already_does_not_pass_for_typed(show, kind, block):
    page = await show(f"<input type={kind} value=5 {block}>")
    with pytest.raises(NotActionableError, match="did not keep"):
        await page.locator("input").type("5")


@pytest.mark.parametrize("kind", ["text", "number"])
async def test_typing_the_same_text_over_a_selection(show, kind):
    page = await show(f"<input type={kind} value=5 oninput='log(value)'>")
    await page.locator("input").press("ControlOrMeta+a")
    await page.keyboard.type("5")
    assert await page.evaluate("seen") == ["5"]


async def test_a_field_that_is_read_only_until_it_has_the_focus(show):
    page = await show("<input readonly value=Ada onfocus='readOnly = false'>")
    await page.locator("input").type(" L")
    assert await page.locator("input").input_value() == "Ada L"


FIELD = "<input aria-label=Name onfocus='top.focused = true'>"
IN_A_CLOSED_ROOT = f"""<p id=host></p><script>
host.attachShadow({{mode: "closed"}}).innerHTML = "{FIELD}"</script>"""


@pytest.mark.parametrize(
    ("html", "find", "refusal"),
    [
        (FIELD * 2, lambda page: page.get_by_label("Name"), AmbiguousError),
        (FIELD + IN_A_CLOSED_ROOT, lambda page: page.get_by_role("textbox"), AmbiguousError),
        (
            f'<iframe style="opacity: 0; visibility: hidden" srcdoc="{FIELD}"></iframe>',
            lambda page: page.frame_locator("iframe").get_by_label("Name"),
            NotActionableError,
        ),
    ],
    ids=["namesake", "namesake in a closed root", "hidden frame"],
)
async def test_a_field_that_is_refused_does_not_get_the_focus(show, html, find, refusal):
    page = await show(html)
    with pytest.raises(refusal):
        await find(page).fill("Ada", timeout=SHORT)
    assert await page.evaluate("window.focused") is None


async def test_a_fill_takes_three_calls(show):
    page = await show(FIELD)
    await page.get_by_label("Name").fill("Ada")
    session = state_of(page).session
    before = session.calls
    await page.get_by_label("Name").fill("Noor")
    assert session.calls - before == 3
    assert await page.get_by_label("Name").input_value() == "Noor"
