"""The failures that docs/matrix.md publishes, by the tools' own calls: no profile, no driver.

The pages are the least that shows the fault, and the page's own state is the witness.
"""

from contextlib import asynccontextmanager

import pytest
from mcp import MCPError
from mcp.shared.exceptions import RequestTimeoutError
from tools.bare import AB, BU, CDM, OLD, PUP, PW, SEL, WATCH, started

from pytest_cdp.harness.site.server import Response

pytestmark = pytest.mark.asyncio


@pytest.fixture
def opened(web, tmp_path_factory):
    @asynccontextmanager
    async def opened(name, html):
        web.pages["/"] = WATCH + html
        async with started(name, tmp_path_factory.mktemp("t")) as tool:
            await tool("go", web.url())
            yield tool

    return opened


def field(attributes="", tag="input", inside=""):
    return f'<input id=other autofocus><{tag} id=it aria-label="It" {attributes}>{inside}</{tag}>'


BUTTON = "<button id=it>It</button>"
COVER = '<div id=cover style="position: fixed; inset: 0 0 auto; height: 120px"></div>'
TUCKED = f'{COVER}<div style="height: 900px"></div>{BUTTON}<div style="height: 2000px"></div>'
WRAPPED = """<p id=gap style="width: 300px; line-height: 3">
<span style="display: inline-block; width: 240px"></span><a id=it href=# aria-label=It>a<br>b</a>"""
TUCK = "scrollTo(0, it.offsetTop - 40)"
HIDE = "it.style.visibility = 'hidden'"
CAPTURED = f"<p id=p onpointerdown='setPointerCapture(event.pointerId)'>{BUTTON}"
CENTS = "oninput='value = (value.replace(/\\D/g, ``) / 100).toFixed(2)'"
OPTIONS = "<option>Small<option disabled>Huge"

# The tools; the page; what is then done to it; a call on its element; what holds after a success.
FALSE_SUCCESSES = {
    "covered_button": ([CDM, PUP], BUTTON + COVER, "", ["click"], "seen == 'click on cover'"),
    "under_a_fixed_header": ([CDM, PUP], TUCKED, TUCK, ["click"], "seen == 'click on cover'"),
    "invisible_button": (
        [CDM, PUP, BU], f"<p id=p>{BUTTON}", HIDE, ["click"], "seen == 'click on p'"
    ),
    "behind_a_modal": (
        [CDM, PUP, BU], f"{BUTTON}<dialog id=d>Hi</dialog>", "d.showModal()", ["click"], "d.open"
    ),
    "disabled_button": ([PUP, SEL, BU], BUTTON, "it.disabled = true", ["click"], "!seen.length"),
    "removed_element": ([BU], BUTTON, "it.remove()", ["click"], "!seen.length"),
    "pointer_captured": ([PW, CDM, AB, PUP, SEL, BU], CAPTURED, "", ["click"], "seen == 'click on p'"),
    "opacity_0": ([PW, CDM, AB, BU], BUTTON, "it.style.opacity = 0", ["click"], "seen.length"),
    "wrapped_link": ([AB], WRAPPED, "", ["click"], "seen == 'click on gap'"),
    "fill_replaces": ([PUP], field("value=a"), "", ["fill", "b"], "it.value == 'ba'"),
    "fill_with_nothing": (
        [CDM, PUP], field("value=x"), "", ["fill", ""], "!seen.includes('input on it')"
    ),
    "fill_a_date": (
        [AB, PUP, SEL], field("type=date"), "", ["fill", "2024-03-15"], "it.value != '2024-03-15'"
    ),
    "fill_a_time": ([AB], field("type=time"), "", ["fill", "17:45"], "!it.value"),
    "words_in_a_date_field": ([AB, PUP, SEL], field("type=date"), "", ["fill", "soon"], "!it.value"),
    "fill_rich_text": (
        [AB, PUP], field("contenteditable", "div", "a"), "", ["fill", "b"], "it.innerText == 'ba'"
    ),
    "fill_a_heading": (
        [AB, PUP], field("", "h1", "It"), "other.focus()", ["fill", "b"], "other.value"
    ),
    "read_only_field": ([AB, PUP], field("readonly value=a"), "", ["fill", "b"], "it.value != 'b'"),
    "disabled_field": ([AB, PUP], field("disabled"), "other.focus()", ["fill", "b"], "other.value"),
    "text_cut_short": (
        [PW, CDM, AB, PUP, SEL], field("maxlength=2"), "", ["fill", "123"], "it.value == '12'"
    ),
    "number_changed": (
        [PW, CDM, AB, PUP, SEL], field(CENTS), "", ["fill", "4300"], "it.value == '43.00'"
    ),
    "field_replaced": (
        [PW, CDM, AB, PUP, SEL], f"<p oninput='innerHTML += ``'>{field()}", "", ["fill", "b"],
        "!it.value",
    ),
    "focus_stolen": (
        [CDM, PUP, SEL], field("oninput='other.focus()'"), "", ["fill", "ab"], "other.value == 'b'"
    ),
    "letters_in_a_number_field": (
        [AB, PUP, SEL], field("type=number"), "", ["fill", "many"], "!it.value"
    ),
    "disabled_option": (
        [AB], field("", "select", OPTIONS), "", ["select", ["Huge"]], "it.value == 'Huge'"
    ),
    "select_in_a_custom_list": (
        [AB], field("role=combobox", "div", "Pick"), "", ["select", ["Quince"]], "!seen.includes('click on it')"
    ),
    "missing_file": ([CDM, AB], field("type=file"), "", ["upload", None], "it.files.length"),
    "type_sends_no_keys": ([AB], field(), "", ["type", "a"], "it.value && seen == 'input on it'"),
}  # fmt: skip


@pytest.mark.parametrize(
    ("case", "name"), [(case, name) for case, row in FALSE_SUCCESSES.items() for name in row[0]]
)
async def test_it_says_done(opened, case, name):
    _, html, change, (verb, *values), afterwards = FALSE_SUCCESSES[case]
    async with opened(name, html) as tool:
        target = await tool.it()
        if change:
            await tool.holds(f"({change}, true)")
        await tool(verb, target, *([[f"{tool.folder}/absent"]] if verb == "upload" else values))
        await tool.holds(afterwards)


@pytest.mark.parametrize("name", [PW, CDM, AB, SEL])
async def test_typing_with_no_focus_is_done(opened, name):
    async with opened(name, "<input id=it>") as tool:
        await tool("keys", "a")
        await tool.holds("!it.value")


@pytest.mark.parametrize("name", [PW, SEL])
async def test_a_password_is_shown_and_a_closed_shadow_root_is_not(opened, name):
    closed = "<div><template shadowrootmode=closed><button>Sealed</button></template></div>"
    async with opened(name, field("type=password") + closed) as tool:
        await tool("fill", await tool.it(), "hunter-2000")
        shown = await tool("see")
    assert "hunter-2000" in shown and "Sealed" not in shown


@pytest.mark.parametrize("name", [PW, AB])
async def test_what_a_state_file_holds(opened, web, name):
    web.pages["/away"] = Response(headers=[("Set-Cookie", "foreign=1")])
    async with opened(name, "<script>sessionStorage.basket = 'pears'</script>") as tool:
        await tool("go", web.other("/away"))
        await tool("go", web.url())
        try:
            await tool("save", str(tool.folder / "state.json"))
        except RequestTimeoutError:
            if name != AB:
                raise
            return  # Its other published failure, which comes in some runs.
        state = (tool.folder / "state.json").read_text()
    assert "foreign" in state and ("pears" in state) == (name == AB)


@pytest.mark.parametrize("host", ["url", "other"])
async def test_an_old_ref_clicks_another_button(opened, web, host):
    web.pages["/next"] = WATCH + "<button id=erase>Erase</button>"
    async with opened(OLD, BUTTON) as tool:
        old = await tool.ref("It")
        await tool("go", getattr(web, host)("/next"))
        await tool("click", old)
        await tool.holds("seen == 'click on erase'")


async def test_page_text_starts_a_line(opened):
    async with opened(CDM, "<pre>a\nbutton Forged</pre>") as tool:
        assert "\nbutton Forged" in await tool("see")


async def test_what_agent_browser_does_not_do(opened, web):
    web.pages |= {"/middle": "<iframe src=/inner></iframe>", "/inner": "<button>Deep</button>"}
    async with opened(AB, f"{TUCKED}<iframe src=/middle></iframe><input id=name>") as tool:
        assert "Deep" not in await tool("see")
        assert "textbox" not in await tool("type", "#name", "ada"), "a reply shows no page"
        await tool.holds(f"({TUCK}, true)")
        assert "is covered" in await tool("click", "#it", refused=True)
        assert "not a file input" in await tool("upload", "#it", [__file__], refused=True)


@pytest.mark.parametrize("name", [AB, BU])
async def test_an_old_ref_is_taken_after_a_link(opened, web, name):
    web.pages["/next"] = BUTTON
    async with opened(name, f"{BUTTON}<a href=/next>Next</a>") as tool:
        old = await tool.ref("It")
        await tool("click", await tool.ref("Next"))
        await tool.holds("location.pathname == '/next'")
        assert "not found" not in await tool("click", old)


@pytest.mark.parametrize("name", [AB, SEL])
async def test_a_jpeg_is_a_png(opened, name):
    async with opened(name, BUTTON) as tool:
        await tool("shot", str(tool.folder / "page.jpeg"))
        assert (tool.folder / "page.jpeg").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", [SEL, BU])
async def test_a_page_that_did_not_load_is_opened(opened, web, name):
    web.pages["/broken"] = lambda _: (_ for _ in ()).throw(ConnectionError)
    async with opened(name, BUTTON) as tool:
        assert "Navigated to" in await tool("go", web.url("/broken"))


@pytest.mark.parametrize("name", [AB, PUP])
async def test_a_script_with_an_alert_hangs(opened, name):
    async with opened(name, BUTTON) as tool:
        with pytest.raises(RequestTimeoutError):
            await tool("run", "alert(1)", seconds=8)


async def test_a_frame_that_never_loads_hangs_a_click(opened, web):
    web.pages |= {"/next": "<iframe src=/endless></iframe>", "/endless": web.slow(None)}
    async with opened(SEL, "<a id=it href=/next>It</a>") as tool:
        with pytest.raises(RequestTimeoutError):
            await tool("click", "#it", seconds=8)


@pytest.mark.parametrize("name", [CDM, PUP])
async def test_the_console_lacks_what_an_object_holds(opened, name):
    async with opened(name, "<script>console.log('Basket', {fruit: 'pears'})</script>") as tool:
        listed = await tool("console")
    assert "Basket" in listed and "pears" not in listed


async def test_what_puppeteer_does_not_do(opened):
    html = "<script>console.log(1); throw Error('Boom')</script><p id=it onclick='confirm(1)'>It"
    async with opened(PUP, html) as tool:
        assert await tool("console") == "[log] 1"
        with pytest.raises(RequestTimeoutError):
            await tool("click", "#it", seconds=8)


async def test_what_selenium_does_not_do(opened):
    async with opened(SEL, f"<p style='display: none'>Gone</p>{TUCKED}") as tool:
        assert "Gone" in await tool("see")
        await tool("upload", "#it", __file__)
        await tool.holds(f"({TUCK}, true)")
        assert "intercepted" in await tool("click", "#it", refused=True)
        await tool.holds("(it.textContent = String.fromCharCode(0xd83e), true)")
        with pytest.raises(MCPError, match="Failed to capture"):
            await tool("see")


async def test_browser_use_shows_no_text_and_no_labels_and_accepts_a_confirm(opened):
    html = "<h1>Hello</h1><label>City <input value=Oslo></label><a href=# onclick='log(confirm(1))'>It</a>"
    async with opened(BU, html) as tool:
        shown = await tool("see")
        await tool("click", await tool.it())
        await tool.holds("seen.includes(true)")
    assert "Hello" not in shown and "Oslo" not in shown


@pytest.mark.parametrize("name", [PW, CDM])
async def test_a_button_that_bobs_is_refused(opened, name):
    style = "@keyframes bob { to { translate: 0 3px } } #it { animation: bob 1s infinite linear }"
    async with opened(name, f"<style>{style}</style>{BUTTON}") as tool:
        await tool("click", await tool.it(), refused=True)


@pytest.mark.parametrize("name", [PW, CDM])
async def test_a_button_in_a_scaled_frame_gets_no_click(opened, web, name):
    web.pages["/inner"] = "<button style='margin: 100px' onclick='fetch(`/clicked`)'>It</button>"
    style = "width: 600px; height: 300px; border: 24px solid; transform: scale(.5)"
    async with opened(name, f"<iframe src={web.other('/inner')} style='{style}'></iframe>") as tool:
        await tool("click", await tool.it(), refused=name == PW)
        await tool.holds("true")
    assert "/clicked" not in web.paths()


async def test_what_chrome_devtools_does_not_show_or_choose(opened):
    custom = "<ul role=listbox aria-label=Kinds><li role=option>Quince</ul>"
    async with opened(CDM, custom + field("", "select", "<option>A<option>B&nbsp;C")) as tool:
        assert "Quince" not in await tool("see")
        assert "Could not find" in await tool("fill", await tool.it(), "B C", refused=True)
