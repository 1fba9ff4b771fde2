"""Each tool reaches the page. How well the page object does its part is tested with it."""

import json
import re
from pathlib import Path

from pytest_cdp.harness.site.server import Response


def ref_of(outline, name):
    return re.search(rf'"{name}".*#ref=(\d+)', outline)[1]


def test_an_action_tells_changes_or_after_a_navigation_the_outline(agent, visit, web):
    web.pages["/next"] = "<h1>Next</h1>"
    first = visit("""<h1>First</h1><a href=/next>Go</a><p id=out>Idle</p>
        <button onclick="setTimeout(() => out.textContent = 'Done', 100)">Work</button>""")
    changed = agent("click", ref=int(ref_of(first, "Work")))
    assert '+   text "Done"' in changed["changes"]
    assert "First" not in changed["changes"]
    assert agent("hover", selector="h1") == {"summary": "no change", "changes": ""}
    reply = agent.reply("click", ref=ref_of(first, "Go"))
    assert 'heading "Next"' in reply["data"]["outline"]
    assert reply["state"] == {"open": True, "url": web.url("/next")}
    agent.fails("stale_ref", "click", ref=ref_of(first, "Work"))
    assert "First" in agent("navigate", go="back")["outline"]
    assert "Next" in agent("navigate", go="forward")["outline"]
    assert agent("navigate", go="reload")["status"] == 200
    assert agent("navigate", url="/missing")["status"] == 404


def test_a_reload_and_a_rebuilt_control_give_fresh_refs(agent, visit):
    visit("""<button id=a onclick='location.reload()'>Reload</button>
        <p><button id=b onclick='log(1); outerHTML = outerHTML'>Rebuild</button>""")
    assert "outline" in agent("click", selector="#a")
    agent("click", ref=ref_of(agent("click", selector="#b")["new_refs"], "Rebuild"))
    assert agent.value("seen") == [1, 1]


def test_filling_in_a_form(agent, visit, web):
    (agent.folder / "résumé.txt").write_text("All about me")
    visit("""<form action=/done><input id=a name=a value=old><input id=b name=b>
        <select name=c><option>One<option value=2>Two</select><input type=file name=d></form>
        <script>a.form.innerHTML += '<button>Go</button>'</script>""")
    agent("type", selector="#a", text="new")
    agent("type", selector="#a", text="er", append=True)
    agent("press", key="Tab")
    agent("type", text="focused")
    agent("select", selector="select", options=["Two"])
    agent("upload", selector="[type=file]", paths=["résumé.txt"])
    agent("press", selector="#b", key="Enter")
    assert web.requests[-1].query == {"a": "newer", "b": "focused", "c": "2", "d": "résumé.txt"}
    agent("navigate", url="/")
    agent("type", selector="#a", text="pasted", paste=True, submit=True)
    assert web.requests[-1].query["a"] == "pasted"


def test_the_mouse(agent, visit):
    visit("""<p id=a draggable=true ondblclick='log(event.shiftKey)'>A</p>
        <p id=b ondragover='return false' ondrop='log(`dropped`)'>B</p>
        <p style='height: 3000px'>""")
    agent("drag", selector="#a", to_selector="#b")
    agent("click", selector="#a", double=True, modifiers=["Shift"])
    assert agent("scroll", dy=500)["moved"] == {"x": 0, "y": 500}
    assert agent.value("[...seen, scrollY]") == ["dropped", True, 500]
    agent.fails("ambiguous", "click", selector="p")
    agent.fails("bad_arguments", "click", selector="p", ref=1)


def test_query_and_find_text(agent, visit):
    visit("<p class=x onclick='log(1)'>Some <b>words</b></p><input value=v disabled><hr hidden>")
    asked = [
        ("text", "p", "Some words"),
        ("value", "input", "v"),
        ("exists", "hr", True),
        ("exists", "h1", False),
        ("visible", "hr", False),
        ("enabled", "input", False),
        ("count", "p, b", 2),
        ("attributes", "input", {"value": "v", "disabled": ""}),
        ("text", None, "Some words"),
    ]
    answers = [agent("query", what=what, selector=css)["value"] for what, css, _ in asked]
    assert answers == [expected for _, _, expected in asked]
    html = agent("query", what="html", selector="p")
    assert Path(html["file"]).read_text() == "Some <b>words</b>"
    ref = agent("find_text", text="words")["ref"]
    assert agent("evaluate", script="e => e.closest('p').className", ref=ref)["value"] == "x"
    agent.fails("not_found", "find_text", text="absent", timeout=0.1)
    assert "boom" in agent.fails("script_failed", "evaluate", script="throw Error('boom')")


def test_waiting(agent, visit):
    visit("<p id=a>Loading</p>")
    later = "() => void setTimeout(() => { %s }, 300)"
    agent.value(later % "a.textContent = 'Ready'")
    assert "Ready" in agent("wait", text="Ready")["changes"]
    agent.value(later % "a.hidden = true")
    assert agent("wait", selector="#a", state="hidden")["summary"] == "1 node removed"
    agent.value(later % "location = '/next'")
    assert "Not found" in agent("wait", url="**/next")["outline"]
    before = agent.value("Date.now()")
    agent("wait", seconds=0.3)
    assert agent.value("Date.now()") - before >= 300
    agent.fails("timeout", "wait", selector="#never", timeout=0.1)
    assert "milliseconds" in agent.fails("bad_arguments", "wait", text="x", timeout=5000)


def test_a_dialog_gets_the_answer_that_was_set_once(agent, visit):
    visit("<button onclick='log(prompt(`Who?`))'>Ask</button>")
    agent("dialog", accept=True, text="Ada")
    assert agent("click", selector="button")["events"] == ['dialog prompt "Who?": accepted']
    assert agent("click", selector="button")["events"] == ['dialog prompt "Who?": dismissed']
    assert agent.value("seen") == ["Ada", None]


def test_obstacles(agent, visit):
    visit("""<div role=dialog style='position: fixed' onclick='this.remove()'>We use cookies.
        <button>Accept all</button><button>Reject all</button></div>""")
    assert agent("human_check") == {"check": None}
    assert agent("handle_consent")["pressed"] == "Reject all"
    visit("<div class=g-recaptcha data-sitekey=x style='width: 300px; height: 80px'>Robot?</div>")
    assert agent("human_check")["check"]


def test_tabs_and_the_window(agent, visit, web):
    web.pages["/popup"] = "<button onclick='window.close()'>Leave</button>"
    visit("<h1>Home</h1><button onclick='window.open(`/popup`)'>Open</button>")
    assert agent("click", selector="button")["events"] == ["tab 1 opened: see browser_tabs"]
    assert "Leave" in agent("tabs", action="select", index=1)["outline"]
    assert "Home" in agent("click", selector="button")["outline"]
    tabs = agent("tabs", action="new", url=web.url("/popup"))["tabs"]
    assert tabs[1] == {"index": 1, "url": web.url("/popup"), "current": True}
    assert agent("tabs", action="close")["tabs"] == [
        {"index": 0, "url": web.url(), "current": True}
    ]
    agent.fails("not_found", "tabs", action="select", index=1)
    window = agent("window", width=900, height=700, viewport="500x400")
    assert (window["width"], window["viewport"]) == (900, "500x400")
    assert agent("window", state="maximized")["state"] == "maximized"
    agent("tabs", action="close")
    agent.fails("not_open", "outline")
    assert "Again" in visit("<p>Again")


def test_cookies_and_saved_storage(agent, visit, web):
    visit("<p>Hi")
    agent(
        "cookies", action="add", cookies=[{"name": n, "value": "1", "url": web.url()} for n in "ab"]
    )
    assert [c["name"] for c in agent("cookies", action="clear", name="a")["cookies"]] == ["b"]
    agent.value("localStorage.k = 'v'")
    saved = agent("storage", action="save", path="state.json")
    agent("close")
    agent("storage", action="load", path=saved["file"])
    visit("<p>Hi")
    assert agent.value("[document.cookie, localStorage.k]") == ["b=1", "v"]
    (agent.folder / "package.json").write_text('{"name": "mine"}')
    agent.fails("bad_file", "storage", action="save", path="package.json")
    assert (agent.folder / "package.json").read_text() == '{"name": "mine"}'


def test_the_network(agent, visit, web):
    web.pages |= {"/api": Response("real"), "/hang": web.slow(None)}
    fetch = "fetch('/api').then(r => r.text(), () => 'blocked')"
    visit("<p>Hi")
    agent("network", action="block", url="**/api")
    assert (agent.value(fetch), web.paths()) == ("blocked", ["/"])
    agent("network", action="change", url="**/api", body="made up")
    assert agent.value(fetch) == "made up"
    agent("network", action="change", url="**/api", headers={"X-Test": "1"})
    assert (agent.value(fetch), web.requests[-1].headers["x-test"]) == ("real", "1")
    agent("network", action="reset")
    assert (agent.value(fetch), web.requests[-1].headers.get("x-test")) == ("real", None)
    assert agent("network", url="**/api")["requests"][-1] == f"GET {web.url('/api')} 200"
    har = json.loads(Path(agent("network", action="har")["file"]).read_text())
    assert len(har["log"]["entries"]) == 5
    agent.fails("bad_arguments", "network", action="change", url="**", headers={"a b": "c"})
    agent.value("fetch('/hang'), fetch('/api').then(r => r.text())")
    health = agent("health")
    assert health["in_flight"] == [f"GET {web.url('/hang')} pending"]
    assert health["steps"][0] == f"goto {web.url()}: ok"


def test_downloads(agent, visit, web):
    web.pages["/file"] = Response(
        "a,b", headers=[("Content-Disposition", "attachment; filename=t.csv")]
    )
    visit("<a href=/file>Get</a>")
    agent("click", selector="a")
    (download,) = agent("downloads")["downloads"]
    assert (download["name"], Path(download["file"]).read_text()) == ("t.csv", "a,b")


def test_evidence_goes_to_files(agent, visit):
    visit("<h1>Hi</h1><img src=/gone><script>console.warn('careful'); throw Error('boom')</script>")
    assert Path(agent("screenshot")["file"]).read_bytes().startswith(b"\x89PNG")
    observed = agent("observe", label="start")
    assert observed["counts"] == {"console": 1, "errors": 1, "failed_requests": 1}
    assert 'heading "Hi"' in observed["outline"]
    for form, suffixes in [("json", {".json"}), ("markdown", {".md"}), ("both", {".json", ".md"})]:
        texts = [
            path
            for path in map(Path, agent("report", format=form)["files"])
            if path.suffix != ".png"
        ]
        assert {path.suffix for path in texts if "boom" in path.read_text()} == suffixes
    assert agent("diagnostics", clear=True)["console"] == ["warning: careful"]
    assert not any(agent("diagnostics").values())
