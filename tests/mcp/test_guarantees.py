"""Budgets, passwords, and the limits that the user set at the start."""

import json
import re
from pathlib import Path

import pytest
from support.machine import SHELL, script

ROWS = "".join(f'<p>Row "{n}" <button>Edit {n}</button>' for n in range(400))


@pytest.mark.parametrize("budget", [1000, 6000])
def test_no_reply_passes_its_budget_and_nothing_is_lost(agent, visit, web, budget):
    agent("config", set={"max_chars": budget})
    agent.budget = budget
    web.pages["/"] = (
        ROWS + "<script>for (let n = 0; n < 300; n++) console.log('x'.repeat(99))</script>"
    )
    opened = agent("navigate", url=web.url("/?" + "q" * 3000))
    assert opened["outline"].endswith("more lines")
    assert "Edit 399" in Path(opened["outline_file"]).read_text()
    long = agent("evaluate", script="'\"\\n\\ud800é'.repeat(9000)")
    assert long["value"].startswith('"\n?é')
    assert len(Path(long["value_file"]).read_text()) == 36_000
    table = agent("evaluate", script="Object.fromEntries([...Array(5000).entries()])")
    assert len(json.loads(Path(table["value_file"]).read_text())) == 5000
    assert len(json.loads(Path(agent("diagnostics")["console_file"]).read_text())) == 300
    agent.fails("script_failed", "evaluate", script="throw Error('e'.repeat(50000))")
    agent("observe")
    agent("health")
    agent("help")


def test_chunks_cover_the_page_whatever_the_caller_asks_for(agent, visit):
    agent("config", set={"max_chars": 5000})
    agent.budget = 5000
    visit(ROWS)
    count = agent("outline", max_chars=10**6)["chunks"]
    chunks = [agent("outline", max_chars=10**6, chunk=n + 1)["outline"] for n in range(count)]
    assert re.findall(r"Edit (\d+)", "".join(chunks)) == [str(n) for n in range(400)]
    agent.fails("bad_arguments", "outline", chunk=count + 1)
    small = agent("outline", max_chars=300, interactive=True)["outline"]
    assert len(small) <= 300
    assert "Row" not in small
    assert agent("outline", selector="p:nth-of-type(8)")["outline"].count("Edit") == 1
    assert "--max-chars" in agent.fails("not_allowed", "config", set={"max_chars": 10**6})


def test_a_typed_password_is_in_no_reply_and_no_file(agent, visit, web):
    web.pages["/in"] = lambda request: (
        f"<p>Wrong: {request.query['p']}</p><script>console.log(location.href)</script>"
    )
    agent("open", trace=True)
    visit("<form action=/in><input name=p type=password></form>")
    agent("type", selector="input", text="tr0ub4dor & co")
    agent("query", what="value", selector="input")
    agent.value("({[document.forms[0].p.value]: 1})")
    agent.fails("script_failed", "evaluate", script="throw document.forms[0].p.value")
    agent("press", key="Enter")
    assert web.requests[-1].query == {"p": "tr0ub4dor & co"}
    for tool in ("outline", "tabs", "network", "diagnostics", "health", "observe", "report"):
        agent(tool)
    agent("query", what="html")
    agent("network", action="har")
    agent("close")
    files = [path.read_bytes() for path in agent.folder.rglob("*.*") if path.is_file()]
    assert not [text for text in agent.heard if "tr0ub4dor" in text]
    assert not [data for data in files if b"tr0ub4dor" in data]


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "private.html").write_text("<h1>Private</h1>")
    (tmp_path / "private.js").write_text("document.title = 'Private'")
    return tmp_path


def test_paths_stay_under_the_allowed_folders(agent, visit, outside):
    visit("<input type=file>")
    (agent.folder / "link").symlink_to(outside)
    before = sorted(outside.iterdir())
    for folder in (outside, "link", f"../{outside.name}"):
        agent.fails("not_allowed", "upload", selector="input", paths=[f"{folder}/private.html"])
        agent.fails("not_allowed", "screenshot", path=f"{folder}/a.png")
        agent.fails("not_allowed", "storage", action="save", path=f"{folder}/a.json")
        agent.fails("not_allowed", "storage", action="load", path=f"{folder}/private.html")
        agent.fails("not_allowed", "network", action="har", path=f"{folder}/a.har")
        agent.fails("not_allowed", "config", set={"profile": f"{folder}/profile"})
        agent.fails("not_allowed", "open", profile=f"{folder}/profile")
    (agent.folder / "link").unlink()
    agent.fails("bad_arguments", "screenshot", path="notes.txt")
    agent.fails("bad_arguments", "config", set={"folders": [str(outside)]})
    assert sorted(outside.iterdir()) == before
    assert agent.value("document.querySelector('input').files.length") == 0


def test_file_urls_do_too(agent, outside):
    private = (outside / "private.html").as_uri()
    dotted = f"{agent.folder.as_uri()}/%2e%2e/{outside.name}/private.html"
    for url in (private, f" FILE{private[4:]}", dotted, f"view-source:{private}"):
        agent.fails("not_allowed", "navigate", url=url)
    page = agent.folder / "my page.html"
    page.write_text(f"""<h1>Mine</h1><a href={private}>Leave</a><iframe src={private}></iframe>
        <script src={outside.as_uri()}/private.js></script>""")
    assert "Mine" in agent("navigate", url=page.as_uri())["outline"]
    agent("network", action="change", url="**", headers={"X-Test": "1"})
    assert "Mine" in agent("navigate", go="reload")["outline"]
    agent.fails("not_allowed", "tabs", action="new", url=private)
    agent.fails("not_allowed", "click", selector="a")
    agent.fails("not_allowed", "query", what="text")
    assert "Mine" in agent("navigate", go="back")["outline"]
    assert not [text for text in agent.heard if "Private" in text]


def test_only_the_start_widens_folders_and_programs(agent, serving, outside):
    ran = agent.folder / "ran"
    program = script(agent.folder / "my-browser", f'touch {ran}; exec {SHELL} "$@"')
    agent.fails("not_allowed", "open", binary=str(program))
    agent.fails("not_allowed", "open", binary=f"{SHELL} --renderer-cmd-prefix={program}")
    agent.fails("not_allowed", "config", set={"binary": str(program)})
    assert not ran.exists()
    with serving(agent.folder, "--allow-dir", outside, "--allow-binary", program) as wider:
        wider("open", binary="my-browser")
        assert "Private" in wider("navigate", url=(outside / "private.html").as_uri())["outline"]
    assert ran.exists()
