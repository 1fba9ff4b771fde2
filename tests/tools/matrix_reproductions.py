"""Each failure that docs/matrix.md publishes, by the tool's own calls: no profile, no driver.

The pages are the least that shows the fault, and the page's own state is the witness.
"""

import re
import urllib.request
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import RequestTimeoutError
from support.machine import FULL

from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.drivers.reaper import Reaper
from pytest_cdp.harness.site.server import Response
from pytest_cdp.launcher.process import ChromiumProcess

MODULES = Path(__file__).parent / "node_modules"
PW, OLD, CDM, AB = "playwright-mcp", "playwright-mcp-0.0.68", "chrome-devtools-mcp", "agent-browser"
COMMANDS = {
    PW: ".bin/playwright-mcp --caps=storage --cdp-endpoint {}",
    OLD: "playwright-mcp-0.0.68/cli.js --caps=storage --cdp-endpoint {}",
    CDM: ".bin/chrome-devtools-mcp --no-usage-statistics --no-performance-crux --browserUrl {}",
    AB: ".bin/agent-browser mcp --tools all",
}
QUIET = ("DO_NOT_TRACK", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS", "AGENT_BROWSER_NO_VERSION_CHECK")
# A verb's call in each tool, and the arguments that its values go to.
PW_CALLS = {
    "go": "browser_navigate url",
    "see": "browser_snapshot",
    "run": "browser_evaluate function",
    "click": "browser_click target",
    "fill": "browser_type target text",
    "keys": "browser_press_key key",
    "save": "browser_storage_state filename",
}
CALLS = {
    PW: PW_CALLS,
    OLD: {verb: call.replace("target", "ref") for verb, call in PW_CALLS.items()},
    CDM: {
        "go": "navigate_page url",
        "see": "take_snapshot",
        "run": "evaluate_script function",
        "click": "click uid",
        "fill": "fill uid value",
        "keys": "type_text text",
        "upload": "upload_file uid filePaths",
    },
    AB: {
        "go": "agent_browser_open url",
        "see": "agent_browser_snapshot",
        "run": "agent_browser_eval script",
        "click": "agent_browser_click selector",
        "fill": "agent_browser_fill selector text",
        "keys": "agent_browser_keyboard_type text",
        "type": "agent_browser_type selector text",
        "select": "agent_browser_select selector values",
        "upload": "agent_browser_upload selector files",
        "save": "agent_browser_state_save path",
    },
}
WATCH = """<script>
for (const type of ["click", "keydown", "input"])
  addEventListener(type, (event) => log(`${type} on ${event.target.id}`), true)</script>"""


class Tool:
    def __init__(self, name, client):
        self.name, self.client = name, client

    async def __call__(self, verb, *values, refused=False):
        call, *names = CALLS[self.name][verb].split()
        page = {"pageId": 1} if self.name == CDM else {}
        result = await self.client.call_tool(call, dict(zip(names, values, strict=True)) | page, 20)
        text = "\n".join(each.text for each in result.content)
        assert bool(result.is_error) == refused, text
        return text

    async def ref(self, name):
        line = next(line for line in (await self("see")).split("\n") if f'"{name}"' in line)
        return "@" * (self.name == AB) + re.search(r"(?:ref|uid)=(\w+)", line)[1]

    async def holds(self, condition):
        function = f"() => ({condition}) ? 'it ' + 'holds' : JSON.stringify(seen)"
        said = await self("run", f"({function})()" if self.name == AB else function)
        assert "it holds" in said, said


@pytest.fixture
def opened(web, cdp_settings, tmp_path_factory):
    @asynccontextmanager
    async def opened(name, html):
        folder = tmp_path_factory.mktemp("t")
        browser = ChromiumProcess(Settings(chromium=(FULL,), port=0, arg=cdp_settings["arg"]))
        reaper = Reaper(folder, ["default.pid"])
        try:
            browser.start()
            tab = urllib.request.Request(f"{browser.endpoint}/json/new?about:blank", method="PUT")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with closing(direct.open(tab)):
                program, *arguments = COMMANDS[name].format(browser.endpoint).split()
            env = dict.fromkeys(("HOME", "TMPDIR", "AGENT_BROWSER_SOCKET_DIR"), str(folder))
            env |= dict.fromkeys(QUIET, "1") | {"AGENT_BROWSER_CDP": str(browser.port)}
            server = StdioServerParameters(
                command=str(MODULES / program), args=arguments, env=env, cwd=folder
            )
            web.pages["/"] = WATCH + html
            async with Client(server, mode="legacy", validate_tool_results=False) as client:
                tool = Tool(name, client)
                tool.folder = folder
                await tool("go", web.url())
                yield tool
        finally:
            reaper.reap()
            browser.stop()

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
OPTIONS = "<option>Small<option disabled>Huge"

# The tools; the page; what is then done to it; a call on its element; what holds after a success.
FALSE_SUCCESSES = {
    "covered_button": ([CDM], BUTTON + COVER, "", ["click"], "seen == 'click on cover'"),
    "under_a_fixed_header": ([CDM], TUCKED, TUCK, ["click"], "seen == 'click on cover'"),
    "invisible_button": (
        [CDM], f"<p id=p>{BUTTON}", HIDE, ["click"], "seen == 'click on p'"
    ),
    "opacity_0": ([PW, OLD, CDM, AB], BUTTON, "it.style.opacity = 0", ["click"], "seen.length"),
    "wrapped_link": ([AB], WRAPPED, "", ["click"], "seen == 'click on gap'"),
    "fill_with_nothing": ([CDM], field("value=x"), "", ["fill", ""], "!it.value && !seen.length"),
    "fill_a_date": ([AB], field("type=date"), "", ["fill", "2024-03-15"], "!it.value"),
    "fill_rich_text": (
        [AB], field("contenteditable", "div", "a"), "", ["fill", "b"], "it.innerText == 'ba'"
    ),
    "fill_a_heading": ([AB], field("", "h1", "It"), "other.focus()", ["fill", "b"], "other.value"),
    "read_only_field": ([AB], field("readonly value=a"), "", ["fill", "b"], "!it.value"),
    "disabled_field": ([AB], field("disabled"), "other.focus()", ["fill", "b"], "other.value"),
    "text_cut_short": (
        [PW, OLD, CDM, AB], field("maxlength=2"), "", ["fill", "123"], "it.value == '12'"
    ),
    "letters_in_a_number_field": ([AB], field("type=number"), "", ["fill", "many"], "!it.value"),
    "disabled_option": (
        [AB], field("", "select", OPTIONS), "", ["select", ["Huge"]], "it.value == 'Huge'"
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
        target = "#it" if name == AB else await tool.ref("It")
        if change:
            await tool.holds(f"({change}, true)")
        await tool(verb, target, *([[f"{tool.folder}/absent"]] if verb == "upload" else values))
        await tool.holds(afterwards)


@pytest.mark.parametrize("name", COMMANDS)
async def test_typing_with_no_focus_is_done(opened, name):
    async with opened(name, "<input id=it>") as tool:
        await tool("keys", "a")
        await tool.holds("!it.value")


@pytest.mark.parametrize("name", [PW, OLD])
async def test_a_password_is_shown_and_a_closed_shadow_root_is_not(opened, name):
    closed = "<div><template shadowrootmode=closed><button>Sealed</button></template></div>"
    async with opened(name, field("type=password") + closed) as tool:
        await tool("fill", await tool.ref("It"), "hunter-2000")
        shown = await tool("see")
    assert "hunter-2000" in shown and "Sealed" not in shown


@pytest.mark.parametrize("name", [PW, OLD, AB])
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
