import json
import re
import subprocess

import pytest
from support.machine import FULL, needs_full

from pytest_cdp import launch
from pytest_cdp.harness.site.server import Response

FORM = """<title>Form</title><form action=/done><label>Name <input name=who></label>
<label>Password <input name=key type=password></label><button>Send</button></form>
<button onclick="out.textContent = 'Pressed'">Press</button><p id=out>Idle</p>"""


def ref_of(outline, name):
    return re.search(rf'"{name}".*#ref=(\d+)', outline)[1]


@pytest.fixture
def visit(cdp, web):
    def visit(html, *options):
        web.pages["/"] = html
        return cdp("open", web.url(), *options)

    return visit


def test_refs_carry_from_call_to_call_until_the_page_is_left(cdp, visit, web):
    web.pages["/done"] = "<h1>Thanks</h1><button>Again</button>"
    form = visit(FORM)
    assert cdp("outline") == form
    changes = cdp("click", f"#ref={ref_of(form, 'Press')}")
    assert re.search(r'^\+ +text "Pressed"', changes, re.MULTILINE)
    assert "Send" not in changes
    cdp("type", ref_of(form, "Name"), "Zoë")
    after = cdp.json("press", "Enter")
    assert web.requests[-1].query["who"] == "Zoë"
    assert 'heading "Thanks"' in after["outline"]
    assert int(ref_of(after["outline"], "Again")) > int(ref_of(form, "Press"))
    assert "is stale" in cdp.fails("click", ref_of(form, "Name"))
    assert "No outline of this browser has had #ref=99999" in cdp.fails("click", 99999)


def test_a_ref_in_a_cross_site_frame_carries_too(cdp, visit, web):
    web.pages["/inner"] = "<button onclick='fetch(`/inner-click`)'>Inside</button>"
    outline = visit(f"<button>Outside</button><iframe src={web.other('/inner')}></iframe>")
    assert cdp("outline") == outline
    cdp("click", ref_of(outline, "Inside"))
    assert "/inner-click" in web.paths()


def test_a_password_is_in_no_later_output_and_no_file(cdp, visit, web):
    web.pages["/done"] = lambda request: f"<title>T</title><p>You said {request.query['key']}"
    visit(FORM)
    said = [cdp("type", "[name=key]", "-", stdin="\ufeffs3cret wörd\r\n")]
    said += [cdp("click", "form button", "--json"), cdp("outline"), cdp("tabs")]
    said += [cdp("eval", "location.href"), cdp("html", "page.html")]
    assert web.requests[-1].query["key"] == "s3cret wörd"
    assert "You said ***" in said[2]
    files = [path.read_text() for path in cdp.folder.rglob("*.*") if path.suffix != ".png"]
    assert not [text for text in said + files if "s3cret" in text or b"s3cret".hex() in text]


@pytest.mark.slow
def test_tabs_keep_their_numbers_and_a_ref_finds_its_tab(shell, web):
    web.pages |= {f"/{n}": f"<title>{n}</title><a href=/{n}-link>Go</a>" for n in ("one", "two")}
    shell("launch")
    first = shell("open", web.url("/one"))
    shell("open", web.url("/two"), "--new-tab")
    assert shell("tabs") == f"1\t{web.url('/one')}\tone\n2*\t{web.url('/two')}\ttwo\n"
    assert shell("eval", "document.title", "--tab", 1) == '"one"\n'
    assert "another tab" in shell.fails("click", ref_of(first, "Go"), "--tab", "two")
    shell("click", ref_of(first, "Go"))
    tabs = shell.json("tabs", "--tab", 1)
    assert [(tab["url"], tab["current"]) for tab in tabs] == [
        (web.url("/one-link"), True),
        (web.url("/two"), False),
    ]
    assert shell.json("eval", "1", "--tab", tabs[1]["id"])["url"] == web.url("/two")
    assert "2 tabs match" in shell.fails("outline", "--tab", "127.0.0.1")
    assert "No tab matches '7'" in shell.fails("outline", "--tab", 7)


def test_a_wait_does_not_hold_up_the_call_that_it_waits_for(cdp, visit):
    visit(FORM)
    waiting = cdp.command("wait", "--text", "Pressed", "--timeout", 60)
    with subprocess.Popen(waiting, env=cdp.env) as wait:
        cdp("click", "body > button")
    assert wait.returncode == 0
    cdp("wait", "#nothing", "--state", "detached")
    cdp("wait", "--url", "**/")
    missed = cdp.fails("wait", "#nothing", "--timeout", 0.2)
    assert 'button "Press"' in missed
    assert "#ref=" not in missed


def test_waiting_for_a_text_to_go(cdp, visit):
    visit("<p id=p>Loading</p>")
    assert "is not hidden" in cdp.fails("wait", "--text=Loading", "--state=hidden", "--timeout=0.3")
    cdp("eval", "p.remove()")
    assert cdp("wait", "--text=Loading", "--state=hidden") == ""


def test_calls_at_once_agree_on_refs(cdp, visit):
    visit("<p>Empty")
    cdp("eval", "document.body.innerHTML = '<p id=a><button>A</button><p id=b><button>B</button>'")
    commands = [cdp.command("outline", "--within", part) for part in ("#a", "#b")]
    runs = [subprocess.Popen(c, env=cdp.env, stdout=subprocess.PIPE, text=True) for c in commands]
    a, b = (run.communicate()[0] for run in runs)
    whole = cdp("outline")
    assert (ref_of(a, "A"), ref_of(b, "B")) == (ref_of(whole, "A"), ref_of(whole, "B"))


def test_eval_prints_json_and_no_control_characters(cdp, visit):
    visit("<p>Hi")
    script = "const o = {n: NaN, d: new Date(0), s: '\\x1b[2J\\x9bé\\ud800'}; o.o = o; o"
    printed = cdp("eval", "-", stdin=script)
    assert printed.strip().isprintable()
    assert json.loads(printed) == {
        "n": "NaN",
        "d": "1970-01-01T00:00:00+00:00",
        "s": "\x1b[2J\x9bé\ud800",
        "o": "<cycle>",
    }
    assert "Error: boom" in cdp.fails("eval", "throw new Error('boom')")


def test_shot_and_html_write_files(cdp, visit):
    visit("<h1>Café</h1>")
    assert cdp("shot", "out/a.png") == f"{cdp.folder / 'out/a.png'}\n"
    assert (cdp.folder / "out/a.png").read_bytes().startswith(b"\x89PNG")
    cdp("html", "a.html")
    assert "<h1>Café</h1>" in (cdp.folder / "a.html").read_text()
    assert "directory" in cdp.fails("shot", "out")


def test_dialogs_and_bad_statuses_are_told(cdp, visit, web):
    assert "status 404" in visit(Response("<button onclick='innerText = prompt(`Who?`)'>Ask", 404))
    told = cdp("click", "button", "--accept", "Ada")
    assert 'dialog prompt "Who?": accepted' in told
    assert 'button "Ada"' in told
    assert "dismissed" in cdp("click", "button")


def test_an_outline_keeps_to_its_budget(cdp, visit):
    outline = visit("<p>Words</p><button>B</button>" * 50, "--max-chars", 200, "--interactive")
    assert len(outline) <= 201
    assert "Words" not in outline
    assert outline.endswith("more lines\n")


def test_with_no_browser_only_outline_of_a_url_works(shell, web):
    (shell.folder / "a page.html").write_text("<h1>Local</h1>")
    assert 'heading "Local"' in shell("outline", "a page.html")
    assert f"pytest-cdp launch --port {shell.port}" in shell.fails("outline")
    assert "does not answer as Chromium" in shell.fails("tabs", "--port", web.port)
    assert "Bad value 'x' for --port" in shell.fails("tabs", "--port", "x")
    assert [path.name for path in shell.folder.iterdir()] == ["a page.html"]


@needs_full
@pytest.mark.asyncio
async def test_they_work_in_a_browser_that_launch_did_not_start(shell, web, tmp_path):
    web.pages["/"] = FORM
    settings = {"chromium": FULL, "arg": shell.env["PYTEST_CDP_ARG"], "output": tmp_path}
    async with launch(port=shell.port, **settings) as browser:
        page = await browser.new_page()
        await page.goto(web.url())
        await browser.new_page()
        shell("click", ref_of(shell("outline", "--tab", "Form"), "Press"))
        assert "no other is ever stopped" in shell.fails("stop")
        assert await page.locator("#out").inner_text() == "Pressed"


def test_a_damaged_state_file_is_named(cdp):
    file = cdp.folder / f"state/pytest-cdp/{cdp.port}/pages.json"
    file.write_text('{"refs": 3}')
    assert f"{file} is damaged" in cdp.fails("tabs")
    file.unlink()
    cdp("tabs")


def test_every_action_has_a_command(cdp, visit):
    (cdp.folder / "a.txt").write_text("A")
    visit(
        """<select onchange='log(value)'><option>S<option>M</select>
        <input id=day type=date onchange='log(value)'>
        <input id=file type=file hidden onchange='log(files[0].name)'>
        <button onclick='file.click()'>Attach</button>
        <p id=tip onmouseenter='log(`over`); onmouseenter = null'>Tip</p>
        <p id=a draggable=true>A</p><p id=b ondragover='return false' ondrop='log(`drop`)'>B</p>
        <p style='height: 3000px' onclick='log([event.x, event.y])'>"""
    )
    assert "use `pytest-cdp select`" in cdp.fails("fill", "select", "M")
    assert cdp("select", "select", "M", "--brief") == "3 nodes changed\n"
    assert "Use `pytest-cdp fill`" in cdp.fails("type", "#day", "2031-05-06", "--append")
    cdp("fill", "#day", "2031-05-06")
    cdp("upload", "button", "a.txt")
    cdp("hover", ref_of(cdp("find", "Tip"), "Tip"))
    cdp("drag", "#a", "#b")
    assert cdp("scroll", 300).startswith("moved 0 to the right and 300 down")
    cdp("click", "--at", 50, 60)
    assert cdp.json("eval", "seen")["value"] == [
        "M",
        "2031-05-06",
        "a.txt",
        "over",
        "drop",
        [50, 60],
    ]


@pytest.mark.slow
def test_history_cookies_state_and_closing(shell, web):
    web.pages["/a"] = "<title>A</title><script>document.cookie = 'k=1'</script>"
    web.pages["/b"] = "<title>B</title>"
    shell("launch")
    shell("open", web.url("/a"))
    shell("open", web.url("/b"))
    assert shell("back") == 'document "A"\n'
    assert shell("forward", "--brief") == 'now at document "B"\n'
    shell("storage", "save", "state.json")
    assert shell("cookies", "--clear") == "[]\n"
    shell("storage", "load", "state.json")
    shell("reload")
    assert web.requests[-1].cookies == {"k": "1"}
    shell("open", web.url("/a"), "--new-tab")
    shell("close", "--tab", 1)
    assert shell("tabs") == f"1*\t{web.url('/a')}\tA\n"


def test_the_refs_of_an_ambiguous_selector_work_in_the_next_call(cdp, visit):
    visit("<div onmousedown='log(1)'>One</div><div onmousedown='log(2)'>Two</div>")
    cdp("click", ref_of(cdp.fails("click", "div"), "Two"))
    assert cdp("eval", "seen") == "[2]\n"
