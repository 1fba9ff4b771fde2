"""Scenarios of input, and of reading elements."""

from differential.scenario import Scenario, scenario


def logged(events, what="event.type"):
    return f"<script>for (const type of {events.split()}) addEventListener(type, event => log({what}))</script>"


def act(name, html, run, **settings):
    async def without_result(page):
        await run(page.locator("#it"))

    SCENARIOS.append(Scenario(name, html, without_result, settings))


def read(name, html, run):
    SCENARIOS.append(Scenario(name, html, lambda page: run(page.locator("#it"))))


SCENARIOS = []
BUTTON = "<button id=it>Go</button>"
MOUSE = logged(
    "pointerdown mousedown pointerup mouseup click dblclick auxclick contextmenu",
    "[event.type, event.button, event.buttons, event.detail, event.shiftKey, event.pressure]",
)
KEYS = logged(
    "keydown keypress keyup",
    "[event.type, event.key, event.code, event.keyCode, event.location, event.shiftKey, event.repeat]",
)
EDITS = logged(
    "focusin beforeinput input change", "[event.type, event.inputType, event.target.value]"
)
CLICKS = logged("click", "event.target.id")
SELECT = (
    "<select id=it {}><option value=a>Ant<option value=b>Bee<option value=c disabled>Cat</select>"
)

act("click", BUTTON + MOUSE, lambda it: it.click())
act("double click", BUTTON + MOUSE, lambda it: it.dblclick())
act("triple click", BUTTON + MOUSE, lambda it: it.click(click_count=3))
act("right click", BUTTON + MOUSE, lambda it: it.click(button="right"))
act("middle click", BUTTON + MOUSE, lambda it: it.click(button="middle"))
act("click with a modifier", BUTTON + MOUSE + KEYS, lambda it: it.click(modifiers=["Shift"]))
act(
    "click at a position",
    "<p id=it style='border: 7px solid; height: 50px'></p>"
    + logged("click", "[event.offsetX, event.offsetY]"),
    lambda it: it.click(position={"x": 11, "y": 13}),
)
act("click far down", "<p style='height: 5000px'></p>" + BUTTON + CLICKS, lambda it: it.click())
act("click a disabled button", "<button id=it disabled>Go</button>", lambda it: it.click())
act("click in a disabled fieldset", f"<fieldset disabled>{BUTTON}", lambda it: it.click())
act(
    "click in the legend of a disabled fieldset",
    f"<fieldset disabled><legend>{BUTTON}</legend></fieldset>{CLICKS}",
    lambda it: it.click(),
)
act("click what is inert", f"<div inert>{BUTTON}</div>{CLICKS}", lambda it: it.click())
act("click at opacity 0", f"<p style='opacity: 0'>{BUTTON}</p>{CLICKS}", lambda it: it.click())
act(
    "forced click on a cover",
    f"{BUTTON}<p id=cover style='position: fixed; inset: -50px'></p>{CLICKS}",
    lambda it: it.click(force=True),
)
act("forced click on nothing", f"<p hidden>{BUTTON}</p>", lambda it: it.click(force=True))
act("click two", BUTTON * 2, lambda it: it.click())
act(
    "hover",
    "<button id=it onmouseover=log(1) onmousemove=log(2)>Go</button>",
    lambda it: it.hover(),
)
act(
    "tap",
    BUTTON + logged("pointerdown touchstart pointerup touchend mousedown click"),
    lambda it: it.tap(),
    has_touch=True,
)
act("tap with no touchscreen", BUTTON, lambda it: it.tap())

act("fill", "<input id=it value=old>" + EDITS + KEYS, lambda it: it.fill("né 😀"))
act("fill with nothing", "<input id=it value=old>" + EDITS, lambda it: it.fill(""))
act("fill lines", "<textarea id=it></textarea>" + EDITS, lambda it: it.fill("a\nb"))
act("fill lines into one", "<input id=it>" + EDITS, lambda it: it.fill("a\nb"))
act("fill through a label", "<label id=it>Name <input></label>" + EDITS, lambda it: it.fill("a"))
act("fill a number", "<input id=it type=number>" + EDITS, lambda it: it.fill("-1.5"))
act("fill a padded number", "<input id=it type=number>" + EDITS, lambda it: it.fill(" 15 "))
act("fill a number with letters", "<input id=it type=number>", lambda it: it.fill("x"))
act("fill a date", "<input id=it type=date>" + EDITS, lambda it: it.fill("2031-07-14"))
act("fill a padded date", "<input id=it type=date>" + EDITS, lambda it: it.fill(" 2031-07-14 "))
act("fill a colour", "<input id=it type=color>" + EDITS, lambda it: it.fill("#AA00bb"))
act("fill a range", "<input id=it type=range>" + EDITS, lambda it: it.fill("42"))
act("fill past maxlength", "<input id=it maxlength=2>", lambda it: it.fill("abc"))
act("fill what is read-only", "<input id=it readonly>", lambda it: it.fill("a"))
act("fill a checkbox", "<input id=it type=checkbox>", lambda it: it.fill("a"))
act("type", "<input id=it>" + EDITS + KEYS, lambda it: it.type("a!é"))
act("type into text", "<input id=it value=old>" + EDITS, lambda it: it.type("a"))
for key in (
    *("a", "A", "Shift+a", "Shift+KeyA", "Control+a", "Shift+Digit1", "+", "Space", "Enter", "Tab"),
    *("Escape", "Backspace", "ArrowLeft", "F5", "ShiftRight", "MetaLeft", "MetaRight", "AltGraph"),
    *("Numpad1", "NumpadAdd", "NumpadEnter", "CapsLock", "NumLock", "MediaPlayPause", "é", "Nope"),
):
    act(f"press {key}", "<input id=it>" + KEYS, lambda it, key=key: it.press(key))

act("check", "<input id=it type=checkbox>" + EDITS, lambda it: it.check())
act("check what is checked", "<input id=it type=checkbox checked>" + EDITS, lambda it: it.check())
act("check in vain", "<input id=it type=checkbox onclick='return false'>", lambda it: it.check())
act("uncheck a radio", "<input id=it type=radio checked>", lambda it: it.uncheck())
read(
    "select by value", SELECT.format("") + logged("input change"), lambda it: it.select_option("b")
)
read("select by label", SELECT.format(""), lambda it: it.select_option("Bee"))
read("select by index", SELECT.format(""), lambda it: it.select_option(index=1))
read("select several", SELECT.format("multiple"), lambda it: it.select_option(["b", "a"]))
read("select none of several", SELECT.format("multiple"), lambda it: it.select_option([]))
read("select none", SELECT.format(""), lambda it: it.select_option([]))
read("select a disabled option", SELECT.format(""), lambda it: it.select_option("c"))
read("select what is not there", SELECT.format(""), lambda it: it.select_option("z"))

TEXT = "<p id=it title=''> One <b hidden>two</b>\n<br>three&nbsp;</p>"
read("inner text", TEXT, lambda it: it.inner_text())
read("text content", TEXT, lambda it: it.text_content())
read("inner html", TEXT, lambda it: it.inner_html())
read("all inner texts", TEXT * 2, lambda it: it.all_inner_texts())
read("an empty attribute", TEXT, lambda it: it.get_attribute("title"))
read("a missing attribute", TEXT, lambda it: it.get_attribute("lang"))
read("the value of a select", SELECT.format(""), lambda it: it.input_value())
read("the value of a paragraph", TEXT, lambda it: it.input_value())
read("whether a paragraph is checked", TEXT, lambda it: it.is_checked())
read("aria-disabled", "<button id=it aria-disabled=true>Go</button>", lambda it: it.is_enabled())
for name, html in {
    "nothing": "",
    "an empty box": "<p id=it></p>",
    "display: contents": "<p id=it style='display: contents'>Text</p>",
    "closed details": "<details><p id=it>Text</p></details>",
    "what is off the screen": "<p id=it style='position: absolute; left: -999px'>Text</p>",
    "a box around a float": "<div id=it><p style='float: left'>Text</p></div>",
}.items():
    read(f"visibility of {name}", html, lambda it: it.is_visible())


@scenario(SCENARIOS, "<input id=it>" + KEYS)
async def held_keys(page):
    await page.locator("#it").click()
    for key in ("Shift", "KeyA", "KeyA"):
        await page.keyboard.down(key)
    for key in ("KeyA", "Shift"):
        await page.keyboard.up(key)
    await page.keyboard.insert_text("ü")
    return await page.locator("#it").input_value()


@scenario(SCENARIOS)
async def typing_with_no_focus(page):
    await page.keyboard.type("a")


@scenario(SCENARIOS, logged("mousedown mouseup", "[event.x, event.y, event.buttons]"))
async def the_mouse(page):
    await page.mouse.move(10, 10)
    await page.mouse.down()
    await page.mouse.up()
    await page.mouse.click(30, 40)


@scenario(
    SCENARIOS,
    "<p id=a draggable=true ondragstart=\"event.dataTransfer.setData('text', 'A')\">A</p>"
    "<p id=b ondragover='return false' ondrop=\"log(event.dataTransfer.getData('text')); return false\">B</p>"
    + logged("dragstart dragend"),
)
async def drag_and_drop(page):
    await page.locator("#a").drag_to(page.locator("#b"))


@scenario(SCENARIOS, "<input id=it type=file>" + logged("input change"))
async def upload(page):
    await page.locator("#it").set_input_files(__file__)
    names = await page.evaluate("[...it.files].map(file => [file.name, file.size])")
    await page.locator("#it").set_input_files([])
    return names, await page.evaluate("it.files.length")


@scenario(SCENARIOS, "<div id=it contenteditable><b>Old</b></div>")
async def fill_an_editor(page):
    await page.locator("#it").fill("one\ntwo")
    return await page.locator("#it").inner_html()
