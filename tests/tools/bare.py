"""Other people's tools by their own calls, with no profile and no driver."""

import asyncio
import json
import os
import re
import urllib.request
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from mcp import Client, StdioServerParameters
from support.machine import FULL, LOOPBACK_ONLY

import pytest_cdp
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.drivers.reaper import Reaper
from pytest_cdp.launcher.process import ChromiumProcess

MODULES = Path(__file__).parent / "node_modules"
PW, OLD, CDM, AB = "playwright-mcp", "playwright-mcp-0.0.68", "chrome-devtools-mcp", "agent-browser"
PUP, SEL, BU = "server-puppeteer", "mcp-selenium", "browser-use"
COMMANDS = {
    PW: f"{MODULES}/.bin/playwright-mcp --caps=storage --cdp-endpoint {{}}",
    OLD: f"{MODULES}/playwright-mcp-0.0.68/cli.js --caps=storage --cdp-endpoint {{}}",
    CDM: f"{MODULES}/.bin/chrome-devtools-mcp --no-usage-statistics --no-performance-crux "
    "--browserUrl {}",
    AB: f"{MODULES}/.bin/agent-browser mcp --tools all",
    PUP: f"{MODULES}/.bin/mcp-server-puppeteer",
    SEL: f"{MODULES}/.bin/mcp-selenium",
    BU: "browser-use --mcp",
}
FLAGS = ["--no-sandbox", LOOPBACK_ONLY]
ON = """DO_NOT_TRACK CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS AGENT_BROWSER_NO_VERSION_CHECK SE_OFFLINE
SE_AVOID_STATS BROWSER_USE_DISABLE_EXTENSIONS ALLOW_DANGEROUS"""
OFF = "ANONYMIZED_TELEMETRY BROWSER_USE_CLOUD_SYNC BROWSER_USE_VERSION_CHECK"
# A verb's call in each tool, and the arguments that its values go to, or that are fixed.
PW_CALLS = {
    "go": "browser_navigate url",
    "see": "browser_snapshot",
    "run": "browser_evaluate function",
    "click": "browser_click target",
    "fill": "browser_type target text",
    "keys": "browser_press_key key",
    "save": "browser_storage_state filename",
    "shot": "browser_take_screenshot filename",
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
        "console": "list_console_messages",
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
        "shot": "agent_browser_screenshot path",
    },
    PUP: {
        "go": "puppeteer_navigate url",
        "run": "puppeteer_evaluate script",
        "click": "puppeteer_click selector",
        "fill": "puppeteer_fill selector value",
        "console": "console://logs",
    },
    SEL: {
        "go": "navigate url",
        "see": "accessibility://current",
        "run": "execute_script script",
        "click": "interact value action=click by=css",
        "fill": "send_keys value text by=css",
        "keys": "press_key key",
        "upload": "upload_file value filePath by=css",
        "shot": "take_screenshot outputPath",
    },
    BU: {"go": "browser_navigate url", "see": "browser_get_state", "click": "browser_click index"},
}
WATCH = """<script>
for (const type of ["click", "keydown", "input"])
  addEventListener(type, (event) => log(`${type} on ${event.target.id}`), true)</script>"""


class Tool:
    def __init__(self, name, client, folder, endpoint):
        self.name, self.client, self.folder, self.endpoint = name, client, folder, endpoint

    async def __call__(self, verb, *values, refused=False, seconds=20):
        call, *words = CALLS[self.name][verb].split()
        if "://" in call:
            return (await self.client.read_resource(call)).contents[0].text
        arguments = dict(word.split("=") for word in words if "=" in word)
        arguments |= zip([word for word in words if "=" not in word], values, strict=True)
        page = {"pageId": 1} if self.name == CDM else {}
        result = await self.client.call_tool(call, arguments | page, seconds)
        text = "\n".join(getattr(each, "text", "") for each in result.content)
        assert bool(result.is_error) == refused, text
        return text

    async def ref(self, name):
        shown = await self("see")
        if self.name == BU:
            listed = json.loads(shown)["interactive_elements"]
            return next(each["index"] for each in listed if each["text"] == name)
        line = next(line for line in shown.split("\n") if f'"{name}"' in line)
        return "@" * (self.name == AB) + re.search(r"(?:ref|uid)=(\w+)", line)[1]

    async def it(self):
        """The element with the id `it` and the name It."""
        return "#it" if self.name in (AB, PUP, SEL) else await self.ref("It")

    async def holds(self, condition):
        function = f"() => ({condition}) ? 'it ' + 'holds' : JSON.stringify(seen)"
        if self.name == BU:  # It runs no scripts, so we look ourselves.
            async with pytest_cdp.connect(self.endpoint, existing_tabs=True) as browser:
                said = await next(p for p in browser.pages if "http" in p.url).evaluate(function)
        else:
            called = {AB: "({})()", PUP: "({})()", SEL: "return ({})()"}.get(self.name, "{}")
            said = await self("run", called.format(function))
        assert "it holds" in said, said


def _environment(folder, browser):
    profile = {"it": {"id": "it", "default": True, "headless": True, "cdp_url": browser.endpoint}}
    config = folder / "config.json"
    config.write_text(json.dumps({"browser_profile": profile, "llm": {}, "agent": {}}))
    launch = {"headless": True, "executablePath": FULL, "args": FLAGS}
    return (
        dict.fromkeys(("HOME", "TMPDIR", "AGENT_BROWSER_SOCKET_DIR"), str(folder))
        | dict.fromkeys(ON.split(), "true")
        | dict.fromkeys(OFF.split(), "false")
        | {"PATH": os.environ["PATH"], "AGENT_BROWSER_CDP": str(browser.port)}
        | {"BROWSER_USE_CONFIG_PATH": str(config), "SE_BROWSER_PATH": FULL}
        | {"PUPPETEER_LAUNCH_OPTIONS": json.dumps(launch), "AGENT_BROWSER_NO_AUTO_DIALOG": "1"}
    )


@asynccontextmanager
async def started(name, folder):
    async with AsyncExitStack() as stack:
        browser = ChromiumProcess(Settings(chromium=(FULL,), port=0, arg=(LOOPBACK_ONLY,)))
        stack.callback(browser.stop)
        await asyncio.to_thread(browser.start)
        tab = urllib.request.Request(f"{browser.endpoint}/json/new?about:blank", method="PUT")
        with closing(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(tab)):
            reaper = Reaper(folder, [folder / "default.pid"])
        program, *arguments = reaper.watched(COMMANDS[name].format(browser.endpoint).split())
        server = StdioServerParameters(
            command=program, args=arguments, env=_environment(folder, browser), cwd=folder
        )
        client = Client(server, mode="legacy", validate_tool_results=False)
        await stack.enter_async_context(client)
        stack.callback(reaper.reap)
        if name == SEL:
            options = {"headless": True, "arguments": FLAGS}
            await client.call_tool("start_browser", {"browser": "chrome", "options": options})
        yield Tool(name, client, folder, browser.endpoint)
