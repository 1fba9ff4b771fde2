"""What a test would do with each widget, and what the application must then believe."""

from widgets.gallery import Case

LONG_TEXT = "\n".join(f"stop {number} of the trip" for number in range(250))
WISH = "a quiet room that faces the garden, " * 6
REORDERED = ["Lisbon", "Osaka", "Bergen", "Quito"]
RENAMED = ["Bergen", "Porto", "Osaka", "Quito"]


def named(name):
    def rename(act):
        act.__name__ = name
        return act

    return rename


def fill(text, role="textbox", then=None):
    @named("fill" if text else "clear")
    async def act(user):
        await (await user.role(role)).fill(text)
        if then:
            await user.page.keyboard.press(then)

    return act


def type_in(text, role="textbox", then=None):
    @named("type")
    async def act(user):
        await (await user.role(role)).type(text)
        if then:
            await user.page.keyboard.press(then)

    return act


def retype(text):
    @named("retype")
    async def act(user):
        await (await user.role("textbox")).click()
        await user.page.keyboard.press("ControlOrMeta+a")
        await user.page.keyboard.type(text)

    return act


def check(role):
    @named("check")
    async def act(user):
        await (await user.role(role)).check()

    return act


def open_and_click(role, text):
    @named("open_and_click")
    async def act(user):
        await (await user.role(role)).click()
        await (await user.text(text)).click()

    return act


def choose(opener="combobox", item="option"):
    @named("choose")
    async def act(user):
        await (await user.role(opener)).click()
        await (await user.role(item, "Osaka")).click()

    return act


def type_ahead(opener):
    @named("type_ahead")
    async def act(user):
        await (await user.role(opener)).click()
        await (await user.role("option", "Osaka")).wait_for()
        await user.page.keyboard.type("osa")
        await user.page.wait_for_function(
            "document.querySelector('[data-highlighted], [role=option][data-focus]')?.textContent == 'Osaka'"
        )
        await user.page.keyboard.press("Enter")

    return act


def select_option(*labels):
    @named("select_option")
    async def act(user):
        # A hidden select is in no outline, so it has no ref.
        await user.page.locator("select").select_option(list(labels))

    return act


def drag(source, target, hold=0):
    @named(f"drag_{source}_to_{target}".lower())
    async def act(user):
        await user.drag(await user.text(source), await user.text(target), hold)

    return act


async def search_twice(user):
    for city in ("Quito", "Osaka"):
        await fill(city, "combobox", then="Enter")(user)


async def search_and_click(user):
    await type_in("Osa", "combobox")(user)
    await (await user.role("option", "Osaka")).click()


async def click_text(user):
    await (await user.text("Osaka")).click()


async def click_and_type(user):
    await (await user.role("textbox")).click()
    await user.page.keyboard.type("Noor")


async def type_the_parts(user):
    await (await user.role("spinbutton")).click()
    await user.page.keyboard.type("07142031")


async def drag_into_the_trip(user):
    await user.drag(await user.text("Osaka"), await user.role("region", "Trip"))


async def drag_the_handle(user):
    await user.drag(await user.role("slider"), await user.text("Middle"))


async def press_an_arrow(user):
    await (await user.role("slider")).press("ArrowRight")


async def type_on_a_cell(user):
    await (await user.role("gridcell", "Lisbon")).click()
    await user.page.keyboard.type("Porto")
    await user.page.keyboard.press("Enter")


async def edit_a_cell(user):
    await (await user.role("gridcell", "Lisbon")).dblclick()
    await fill("Porto", then="Enter")(user)


async def type_as_it_opens(user):
    await (await user.role("button")).click()
    await type_in(WISH)(user)


async def answer_the_prompt(user):
    await (await user.role("button", "Rename")).click()
    await type_in("Summer trip")(user)
    await (await user.role("button", "OK")).click()


async def wait_and_confirm(user):
    await (await user.role("button", "Book")).click()
    await (await user.role("dialog")).wait_for(state="visible")
    await (await user.role("button", "Confirm")).click()


CASES = [
    # Selects and comboboxes
    Case("react-select", "search", search_twice, "Osaka"),
    Case("react-select", "plain", choose(), "Osaka"),
    Case("select2", "single", select_option("Osaka"), ["Osaka"]),
    Case("select2", "multiple", select_option("Lisbon", "Quito"), ["Lisbon", "Quito"]),
    Case("select2", "single", choose(), ["Osaka"]),
    Case("antd", "select", open_and_click("combobox", "Osaka"), "Osaka"),
    Case("antd", "search", open_and_click("combobox", "Osaka"), "Osaka"),
    Case("antd", "search", search_twice, "Osaka"),
    Case("antd", "multiple", open_and_click("combobox", "Osaka"), ["Bergen", "Osaka"]),
    Case("antd", "segments", click_text, "Osaka"),
    Case("mui", "select", choose(), "Osaka"),
    Case("mui", "complete", search_and_click, "Osaka"),
    Case("radix", "select", choose(), "Osaka"),
    Case("radix", "select", type_ahead("combobox"), "Osaka"),
    Case("headlessui", "listbox", type_ahead("button"), "Osaka"),
    Case("tom-select", "single", choose(), "Osaka"),
    Case("tom-select", "single", select_option("Osaka"), "Osaka", may_refuse=True),
    Case("choices", "single", choose(), "Osaka"),
    Case("choices", "single", select_option("Osaka"), "Osaka", may_refuse=True),
    Case("element-plus", "select", choose(), "Osaka"),
    Case("tagify", "tags", type_in("Bergen,Osaka,"), ["Bergen", "Osaka"]),
    # Date pickers
    Case("flatpickr", "calendar", open_and_click("textbox", "14"), "2031-07-14"),
    Case("flatpickr", "typed", fill("2031-07-14", then="Enter"), "2031-07-14"),
    Case("air-datepicker", "calendar", open_and_click("textbox", "14"), "2031-07-14"),
    Case("antd", "date", fill("2031-07-14", then="Enter"), "2031-07-14"),
    Case("mui", "date", fill("07/14/2031"), "2031-07-14"),
    Case("mui", "date", type_in("07142031"), "2031-07-14"),
    Case("mui", "sections", type_in("07142031", "spinbutton"), "2031-07-14"),
    Case("react-aria", "date", type_the_parts, "2031-07-14"),
    # Masks and code boxes
    Case("react-number-format", "rent", fill("1250"), 1250),
    Case("react-number-format", "rent", fill(""), None),
    Case("react-number-format", "phone", fill(""), ""),
    Case("imask", "phone", fill("98765432"), "98765432"),
    Case("imask", "phone", fill(""), ""),
    Case("imask", "weight", retype("1250"), "1250"),
    Case("inputmask", "plate", type_in("kx2041"), "KX2041"),
    Case("inputmask", "price", fill("1250"), "1250.00"),
    Case("cleave", "card", fill("4111111111111111"), "4111111111111111"),
    Case("cleave", "invoice", type_in("2041"), "INV2041"),
    Case("cleave", "time", fill("2975"), "2975", may_refuse=True),
    Case("autonumeric", "price", retype("1250.5"), 1250.5),
    Case(
        "autonumeric",
        "price",
        fill("1250.5", then="Tab"),
        1250.5,
        may_refuse=True,
        known_fault="The field shows the text until it is left, but hears only of keys.",
    ),
    Case("antd", "number", fill("12", "spinbutton"), 12),
    Case("react-aria", "price", fill("1250.5", then="Tab"), 1250.5),
    Case("react-otp-input", "code", fill("90417"), "90417"),
    Case("react-otp-input", "code", type_in("90417"), "90417"),
    Case("input-otp", "code", fill("90417"), "90417"),
    Case("antd", "code", fill("90417"), "90417"),
    Case("antd", "code", type_in("90417"), "90417"),
    # Editors
    Case("monaco", "editor", retype("final"), "final"),
    Case("monaco", "editor", fill(LONG_TEXT), LONG_TEXT),
    Case("ace", "editor", retype("final"), "final"),
    Case("ace", "editor", fill(LONG_TEXT), LONG_TEXT),
    Case("codemirror", "editor", retype("final"), "final"),
    Case("codemirror", "editor", fill(LONG_TEXT), LONG_TEXT),
    Case("quill", "editor", fill("one\ntwo"), "one\ntwo"),
    Case("lexical", "editor", fill("final"), "final"),
    Case("lexical", "editor", fill(""), ""),
    # Grids
    Case("ag-grid", "grid", type_on_a_cell, RENAMED),
    Case("ag-grid", "grid", edit_a_cell, RENAMED),
    Case("tabulator", "grid", edit_a_cell, RENAMED),
    # Drag and drop
    Case("sortablejs", "native", drag("Bergen", "Osaka"), [0, 2]),
    Case("sortablejs", "native", drag("Quito", "Lisbon"), [3, 1]),
    Case("sortablejs", "emulated", drag("Bergen", "Osaka"), [0, 2]),
    Case("sortablejs", "delayed", drag("Bergen", "Osaka", hold=0.4), [0, 2]),
    Case("dnd-kit", "distance", drag("Bergen", "Osaka"), REORDERED),
    Case("dnd-kit", "delay", drag("Bergen", "Osaka", hold=0.4), REORDERED),
    Case("hello-pangea-dnd", "list", drag("Bergen", "Osaka"), REORDERED),
    Case("dragula", "lists", drag_into_the_trip, ["Osaka"]),
    # Dialogs and menus
    Case("bootstrap", "modal", type_as_it_opens, WISH),
    Case("bootstrap", "floating", click_and_type, "Noor"),
    Case("sweetalert2", "prompt", answer_the_prompt, "Summer trip"),
    Case("headlessui", "dialog", wait_and_confirm, "booked"),
    Case("radix", "menu", choose("button", "menuitem"), "Osaka"),
    # Sliders and switches
    Case("nouislider", "slider", drag_the_handle, 50),
    Case("nouislider", "slider", press_an_arrow, 30),
    Case("mui", "slider", fill("65", "slider"), 65),
    Case("mui", "switch", check("checkbox"), True),
    Case("react-aria", "switch", check("switch"), True),
    Case("element-plus", "checkbox", check("checkbox"), True),
    # Web components
    Case("shoelace", "select", choose(), "Osaka"),
    Case("shoelace", "checkbox", check("checkbox"), True),
    Case("shoelace", "input", fill("Noor"), "Noor"),
    Case("material-web", "select", choose(), "Osaka"),
    Case("material-web", "switch", check("switch"), True),
    Case("material-web", "input", fill("Noor"), "Noor"),
    Case("material-web", "slider", press_an_arrow, 21),
    Case("ionic", "input", fill("Noor"), "Noor"),
    Case("ionic", "input", click_and_type, "Noor"),
    Case("ionic", "switch", check("switch"), True),
    Case("ionic", "code", type_in("90417"), "90417"),
]
