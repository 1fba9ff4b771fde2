"""The tool list, the order of calls, and the life of the browser."""

import asyncio
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from mcp import MCPError
from support.machine import FULL, needs_full, scratch_of, survivors, wait_until

from pytest_cdp import launch

NAMES = """open close health config help outline find_text query evaluate screenshot observe
diagnostics report navigate click hover type select press scroll drag upload dialog wait
handle_consent human_check tabs window cookies storage network downloads"""


def test_the_tool_list_is_short_and_typed(agent):
    listed = agent.portal.call(agent.client.list_tools).tools
    assert [tool.name for tool in listed] == [f"browser_{name}" for name in NAMES.split()]
    wire = [tool.model_dump(by_alias=True, exclude_none=True) for tool in listed]
    assert len(json.dumps(wire)) <= 15_000
    for tool in listed:
        assert tool.description
        assert all("type" in each for each in tool.input_schema["properties"].values())
    looking = {tool.name for tool in listed if tool.annotations.read_only_hint}
    assert {"browser_outline", "browser_query"} <= looking
    assert not {"browser_click", "browser_evaluate", "browser_cookies"} & looking
    assert "password field" in agent("help", tool="type")["help"]
    assert "stale_ref" in agent("help")["error_codes"]


def test_bad_calls_get_the_same_shape_and_open_nothing(agent):
    with pytest.raises(MCPError, match=r"Did you mean browser_click\?") as unknown:
        agent("clik")
    assert unknown.value.code == -32602
    assert "browser_click?" in agent.fails("unknown_tool", "help", tool="clik")
    assert "takes ref, selector" in agent.fails("bad_arguments", "click", reff=1)
    assert "hunter2" not in agent.fails("bad_arguments", "type", text=["hunter2"])
    assert "browser_open" in agent.fails("not_open", "outline")
    agent.fails("bad_arguments", "open", size="big")
    agent.fails("bad_arguments", "navigate")
    assert agent.reply("health")["state"] == {"open": False, "url": None}


def test_calls_sent_at_once_run_in_order(agent, web):
    web.pages["/"] = web.slow(0.2, "<input>")
    calls = [("navigate", {"url": web.url()})]
    for n in range(12):
        pause = f"new Promise(done => setTimeout(done, {(12 - n) * 5}))"
        calls.append(("evaluate", {"script": f"{pause}.then(() => log({n}))"}))

    async def all_at_once():
        return await asyncio.gather(*(agent.client.call_tool(f"browser_{t}", a) for t, a in calls))

    assert not any(result.is_error for result in agent.portal.call(all_at_once))
    assert agent.value("seen") == list(range(12))


def test_a_cancelled_call_gives_way(agent, visit, web):
    visit("<p>Hi")
    script = "fetch('/begun').then(() => new Promise(() => {}))"
    arguments = {"script": script, "timeout": 300}
    call = agent.portal.start_task_soon(agent.client.call_tool, "browser_evaluate", arguments)
    wait_until(lambda: "/begun" in web.paths())
    call.cancel()
    assert agent.value("1 + 1") == 2


def test_a_crashed_browser_is_an_error_and_can_be_opened_again(agent, visit):
    pid = agent("open")["pid"]
    agent.fails("already_open", "open", size="800x600")
    os.killpg(pid, signal.SIGKILL)
    wait_until(lambda: agent("health")["browser"] == "crashed")
    reply = agent.reply("outline")
    assert (reply["error"]["code"], reply["state"]["open"]) == ("browser_crashed", False)
    assert agent("open", size="800x600")["pid"] != pid
    assert "Back" in visit("<p>Back")
    assert agent.value("innerWidth") == 800


def test_a_crashed_tab_is_an_error_and_gets_a_successor(agent, visit):
    pid = agent("open")["pid"]
    visit("<p>Hi")
    for each, _, line in survivors(pid, scratch_of(pid)):
        if "--type=renderer" in line:
            os.kill(each, signal.SIGKILL)
    agent.fails("browser_crashed", "outline")
    assert agent("open")["pid"] == pid
    assert "Back" in visit("<p>Back")


@pytest.mark.parametrize("ending", [None, signal.SIGTERM, signal.SIGKILL])
def test_the_browser_ends_with_the_server(server_command, tmp_path, ending):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    opening = {"name": "browser_open", "arguments": {"trace": True}}
    with subprocess.Popen(server_command, cwd=tmp_path, **pipes) as server:
        for message in (
            {"id": 1, "method": "initialize", "params": hello},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": opening},
        ):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            answer = "id" in message and json.loads(server.stdout.readline())
        pid = answer["result"]["structuredContent"]["data"]["pid"]
        scratch = scratch_of(pid)
        server.send_signal(ending) if ending else server.stdin.close()
        server.wait(30)
    wait_until(lambda: not survivors(pid, scratch))
    if ending != signal.SIGKILL:
        assert not scratch.exists()
        assert list(tmp_path.glob("cdp-results/*/*/trace.html"))


def test_recordings_come_back_from_close_and_are_never_overwritten(agent, visit):
    files = []
    for options in ({"video": True, "trace": True}, {"trace": True, "pace": "fast"}):
        agent("open", **options)
        visit("<p>Hi")
        files += map(Path, agent("close")["files"])
    assert [file.suffix for file in set(files) if file.stat().st_size].count(".html") == 2
    assert files[1].suffix == ".webm"
    assert str(files[-1]) in agent("health")["files"]


@needs_full
def test_a_profile_keeps_a_login(agent, visit):
    agent("open", profile="profiles/mine", binary=FULL)
    visit("<script>document.cookie = 'user=ada; max-age=999'</script>")
    agent("close")
    agent("open", profile="profiles/mine")
    assert [cookie["value"] for cookie in agent("cookies")["cookies"]] == ["ada"]


async def test_attaching_leaves_the_browser_and_its_tabs(agent, web, cdp_settings):
    web.pages["/"] = "<h1>Theirs</h1>"
    async with launch(port=0, **cdp_settings) as browser:
        page = await browser.new_page()
        await page.goto(web.url())

        def attach_twice():
            agent.fails("bad_arguments", "open", endpoint=browser.endpoint, headless=False)
            agent("open", endpoint=browser.endpoint)
            assert [tab["url"] for tab in agent("tabs")["tabs"]] == ["about:blank"]
            agent("close")
            agent("open", endpoint=browser.endpoint, existing_tabs=True)
            assert "Theirs" in agent("outline")["outline"]
            agent("close")

        await asyncio.to_thread(attach_twice)
        assert browser.pages == [page]
        assert "Theirs" in await page.outline()


def test_defaults_last_into_the_next_server(agent, serving):
    agent("config", set={"size": "640x480", "timeout": 0.2})
    agent.fails("bad_arguments", "config", set={"size": "700x500", "timeout": 5000})
    agent.fails("bad_arguments", "config", set={"colour": "red"})
    file = agent.folder / "cdp-results/mcp-config.json"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    with serving(agent.folder) as later:
        later("open")
        assert later.value("innerWidth") == 640
        assert "waited 0.2 s" in later.fails("not_found", "click", selector="#none")
