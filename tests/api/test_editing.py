import pytest
from support.machine import SHORT

from pytest_cdp import NotActionableError, NotFoundError, expect

FAMILY = "👩‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<input id=f value=old>", "new"),
        ("<input id=f value=old>", ""),
        ("<input id=f>", f"日本語 café {FAMILY}"),
        ("<input id=f type=email value=a@b.c>", "x@y.z"),
        ("<input id=f type=number value=1>", "-2.5"),
        ("<textarea id=f>old\nlines</textarea>", "one\ntwo"),
        ("<div id=f contenteditable><p>old</p><p><b>lines</b></p></div>", f"new {FAMILY}"),
        ("<div id=f contenteditable>old</div>", ""),
        ("<input id=f type=date>", "2024-03-15"),
        ("<input id=f type=date value=2024-03-15>", ""),
        ("<input id=f type=time>", "13:45"),
        ("<input id=f type=datetime-local>", "2024-03-15T13:45"),
        ("<input id=f type=month>", "2024-03"),
        ("<input id=f type=week>", "2024-W11"),
        ("<input id=f type=range max=10>", "7"),
        ("<input id=f type=color>", "#336699"),
    ],
)
async def test_fill_replaces_and_the_page_hears_of_it(show, field, text):
    page = await show(field + "<script>oninput = () => log('input')</script>")
    await page.locator("#f").fill(text)
    assert await page.locator("#f").input_value() == text
    assert "input" in await page.evaluate("seen")


@pytest.mark.parametrize(
    ("field", "text", "why"),
    [
        ("<input id=f value=old readonly>", "new", "read-only"),
        ("<input id=f value=old disabled>", "new", "disabled"),
        ("<input id=f value=old hidden>", "new", "display: none"),
        ("<h1 id=f>old</h1>", "new", "not editable: it is <h1"),
        ("<input id=f type=checkbox>", "new", "use check"),
        ("<select id=f></select>", "new", "use select_option"),
        ("<input id=f value=old maxlength=3>", "longer", "limited to 3 characters"),
        ("<input id=f type=number value=1>", "many", "takes a number"),
        ("<input id=f type=date value=2020-01-01>", "15.03.2024", "takes 2024-03-15"),
        ("<input id=f type=range max=10>", "11", "within its min"),
        ("<input id=f type=color>", "reddish", "takes #336699"),
        ("<input id=f onfocus='other.focus()'>", "new", "the focus"),
        ("<input id=f><dialog id=d></dialog><script>d.showModal()</script>", "new", "modal"),
    ],
)
async def test_a_refused_fill_touches_no_field(show, field, text, why):
    page = await show(f"<input id=other autofocus>{field}<script>oninput = () => log(1)</script>")
    before = await page.evaluate("f.value")
    with pytest.raises(NotActionableError, match=why):
        await page.locator("#f").fill(text, timeout=SHORT)
    assert await page.evaluate("[f.value, other.value, seen]") == [before, "", []]


@pytest.mark.parametrize("verb", ["fill", "type"])
@pytest.mark.parametrize(
    ("handler", "text"),
    [
        ("oninput='value = value.slice(0, 3)'", "abcdef"),
        ("oninput='value = value.replace(/\\D/g, ``)'", "a1b2"),
        ("oninput='value = value.replace(`.`, ``)'", "1.5"),
        ("onbeforeinput='return false'", "abc"),
        ("value=old oninput='value = `old`'", "new"),
    ],
)
async def test_dropped_text_is_an_error(show, verb, handler, text):
    page = await show(f"<input {handler}>")
    with pytest.raises(NotActionableError, match=f'did not keep the text: it was given "{text}"'):
        await getattr(page.locator("input"), verb)(text)


def replace_text(field, by_key, text):
    return field.type(text, clear=True) if by_key else field.fill(text)


@pytest.mark.parametrize("by_key", [False, True])
@pytest.mark.parametrize(
    "refusal", ["oninput='value = defaultValue'", "onbeforeinput='return false'"]
)
async def test_old_text_that_looks_like_the_new_one_formatted_is_an_error(show, by_key, refusal):
    olds = {"bob@x.org": "bob", "12 High Street": "12", "Flat 12": "12", "INV-2041": "2041"}
    page = await show("".join(f"<p><input value='{old}' {refusal}>" for old in olds))
    for index, (old, text) in enumerate(olds.items()):
        with pytest.raises(NotActionableError, match=f'given "{text}" and holds "{old}"'):
            await replace_text(page.locator("input").nth(index), by_key, text)


@pytest.mark.parametrize("by_key", [False, True])
@pytest.mark.parametrize(
    ("held", "text", "shape"),
    [
        ("INV-2041", "2041", "`INV-${digits}`"),
        ("80 a week", "80", "digits && `${digits} a week`"),
        # These two show the same when they are emptied.
        ("1 night", "1", "`${digits.at(-1) ?? 1} night`"),
        ("CHF 0", "0", "`CHF ${+digits}`"),
    ],
)
async def test_a_mask_takes_the_text_that_it_holds_already(show, by_key, held, text, shape):
    mask = f"const digits = value.replace(/\\D/g, ``); value = {shape}"
    caret = "selectionStart = selectionEnd = value.search(/\\d(?!\\d)|.$/) + 1"
    page = await show(f"<input value='{held}' oninput='{mask}; this.{caret}'>")
    await replace_text(page.locator("input"), by_key, text)
    assert await page.locator("input").input_value() == held


@pytest.mark.parametrize("verb", ["fill", "type"])
async def test_a_mask_that_only_reformats_passes(show, verb):
    page = await show(
        r"<input oninput='value = value.replace(/\W/g, ``).toUpperCase().replace(/(.{4})(?=.)/g, `$1 `)'>"
    )
    await getattr(page.locator("input"), verb)("de8937040044")
    assert await page.locator("input").input_value() == "DE89 3704 0044"


async def test_type_sends_real_keys_after_what_is_there(show):
    page = await show(
        "<input type=email value=x onkeydown='log([event.key, event.code, event.keyCode, event.isTrusted])'>"
    )
    await page.locator("input").type("a.B")
    assert await page.locator("input").input_value() == "xa.B"
    assert await page.evaluate("seen") == [
        ["a", "KeyA", 65, True],
        [".", "Period", 190, True],
        ["B", "KeyB", 66, True],
    ]


async def test_type_takes_any_text(show):
    text = "".join(map(chr, range(32, 127))) + f"\né日{FAMILY}1️⃣🇩🇪\tend"
    page = await show("<textarea>old</textarea>")
    await page.locator("textarea").type(text, clear=True)
    assert await page.locator("textarea").input_value() == text


async def test_fields_that_use_up_what_is_typed_are_no_error(show):
    page = await show("""
        <input id=tags onkeydown='if (event.key == `,`) { log(value); value = ``; return false }'>
        <form onsubmit='log(q.value); q.value = ``; return false'><input id=q></form>
        <p oninput='event.target.nextElementSibling?.focus()'><input maxlength=1><input maxlength=1></p>
    """)
    await page.locator("#tags").type("red,green,")
    await page.locator("#q").type("lamp\n")
    await page.locator("p input").first.type("42")
    assert await page.evaluate("seen") == ["red", "green", "lamp"]
    assert await page.locator("p input").last.input_value() == "2"


async def test_typing_past_maxlength_or_into_a_date_is_an_error(show):
    page = await show("<input id=a maxlength=3><input id=b type=date>")
    with pytest.raises(NotActionableError, match='holds "abc"'):
        await page.locator("#a").type("abcd")
    with pytest.raises(NotActionableError, match="Use fill"):
        await page.locator("#b").type("2024-03-15")


@pytest.mark.parametrize("focus", ["", "b.focus()", "r.focus()"])
async def test_the_keyboard_refuses_text_with_no_editable_field_focused(show, focus):
    page = await show(
        f"<button id=b>B</button><input id=r readonly><script>{focus}; onkeydown = e => log(e.key)</script>"
    )
    with pytest.raises(NotActionableError, match=r"No editable field|read-only"):
        await page.keyboard.type("lost", timeout=SHORT)
    await page.keyboard.press("Escape")
    assert await page.evaluate("seen") == ["Escape"]


async def test_chords(show):
    page = await show("<input value=hello><input id=next>")
    field = page.locator("input").first
    await field.press("ControlOrMeta+a")
    await page.keyboard.press("Shift+b")
    await page.keyboard.press("Shift++")
    await page.keyboard.insert_text("é!")
    await page.keyboard.press("Backspace")
    await page.keyboard.press("Tab")
    assert await field.input_value() == "B+é"
    await expect(page.locator("#next")).to_be_focused()
    with pytest.raises(ValueError, match="Did you mean 'Control'"):
        await field.press("Ctrl+a")


async def test_press_refuses_what_cannot_have_the_focus(show):
    page = await show("<input autofocus onkeydown='log(1)'><h1>Title</h1>")
    with pytest.raises(NotActionableError, match="not taking the focus"):
        await page.locator("h1").press("Enter", timeout=SHORT)
    assert await page.evaluate("seen") == []


@pytest.mark.parametrize(
    "box",
    [
        "<input id=c type=checkbox>",
        "<input id=c type=checkbox style='opacity: 0'>",
        "<input id=c type=checkbox hidden><label for=c>Styled</label>",
        "<label><input id=c type=checkbox style='position: absolute; left: -999px'>Off</label>",
        "<label><input id=c type=checkbox style='position: absolute; clip: rect(0,0,0,0)'>Clip</label>",
        "<label><input id=c type=checkbox><i style='position: fixed; inset: 0'></i></label>",
        "<input id=c type=checkbox><script>c.indeterminate = true</script>",
        "<p id=c role=switch aria-checked=false onclick='ariaChecked = ariaChecked != `true`'>On</p>",
    ],
)
async def test_check_and_uncheck_reach_the_state(show, box):
    page = await show(box)
    target = page.locator("#c")
    for _ in range(2):
        await target.check()
        assert await target.is_checked()
    await target.uncheck()
    assert not await target.is_checked()


async def test_check_refusals(show):
    page = await show(
        "<input id=c type=checkbox onclick='log(1); return false'><input id=r type=radio checked><p>P"
    )
    with pytest.raises(NotActionableError, match="was clicked, but is not checked"):
        await page.locator("#c").check(timeout=SHORT)
    assert await page.evaluate("seen") == [1]
    with pytest.raises(NotActionableError, match="radio button"):
        await page.locator("#r").uncheck()
    with pytest.raises(NotActionableError, match="no checkbox"):
        await page.locator("p").check()


async def test_checking_a_box_that_then_leaves_checks_no_other(show):
    page = await show("<input type=checkbox onchange='this.remove()'><input type=checkbox>")
    await page.locator("input").first.check()
    assert not await page.locator("input").is_checked()


FRUIT = "<option value=a>Apple<option value=p>Pear<option value=q disabled>Quince"


async def test_select_option_by_value_label_or_index(show):
    page = await show(
        f"<select id=one style='opacity: 0' onchange='log(value)'>{FRUIT}</select>"
        f"<select id=many multiple>{FRUIT}</select>"
    )
    one = page.locator("#one")
    assert await one.select_option("Pear") == ["p"]
    assert await one.select_option("a") == ["a"]
    assert await one.select_option(label="Pear") == ["p"]
    assert await one.select_option(index=0) == ["a"]
    assert await page.evaluate("seen") == ["p", "a", "p", "a"]
    assert await page.locator("#many").select_option(["Pear", "a"]) == ["a", "p"]


async def test_select_option_refusals(show):
    page = await show(f"<select onchange='value = `a`'>{FRUIT}</select>")
    select = page.locator("select")
    with pytest.raises(NotFoundError, match=r'(?s)no option "Plum".*"Apple" value="a".*"Pear"'):
        await select.select_option("Plum", timeout=SHORT)
    with pytest.raises(NotActionableError, match=r'"Quince" .* is disabled'):
        await select.select_option("Quince", timeout=SHORT)
    with pytest.raises(NotActionableError, match="a single select"):
        await select.select_option(["a", "p"])
    with pytest.raises(NotActionableError, match="did not keep the choice"):
        await select.select_option("Pear")


READ = "async function read(i) { const [f] = i.files; i.value = ''; log(f.name + await f.text()) }"


@pytest.mark.parametrize(
    "chooser",
    [
        "<input id=t type=file hidden onchange='read(this)'>",
        "<label id=t>Pick<input type=file hidden onchange='read(this)'></label>",
        "<button id=t onclick='i.click()'>Pick</button><input id=i type=file hidden onchange='read(this)'>",
        "<button id=t onclick='const i = document.createElement(`input`); i.type = `file`; "
        "i.onchange = () => read(i); i.click()'>Pick</button>",
    ],
)
async def test_upload(show, tmp_path, chooser):
    (file := tmp_path / "café 1.txt").write_text(":content")
    page = await show(f"<script>{READ}</script>{chooser}")
    await page.locator("#t").set_input_files(file)
    assert await page.wait_for_function("seen[0]") == "café 1.txt:content"


async def test_upload_refusals_and_clearing(show, tmp_path):
    (file := tmp_path / "a.txt").touch()
    page = await show("<input type=file><button>Nothing</button>")
    field = page.locator("input")
    with pytest.raises(FileNotFoundError, match=r"b\.txt: it does not exist"):
        await field.set_input_files(tmp_path / "b.txt")
    with pytest.raises(NotActionableError, match="a chooser of one file"):
        await field.set_input_files([file, file])
    with pytest.raises(NotActionableError, match="opened no chooser"):
        await page.locator("button").set_input_files(file, timeout=SHORT)
    await field.set_input_files(str(file))
    assert (await page.outline()).find_all("button")[0].value == "a.txt"
    await field.set_input_files([])
    assert await field.input_value() == ""
