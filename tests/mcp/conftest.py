import json
import os
import sys
from contextlib import ExitStack, contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from support.machine import LOOPBACK_ONLY


class Agent:
    """The official client with a real server, which checks the shape of every reply."""

    def __init__(self, portal, client, folder):
        self.portal, self.client, self.folder = portal, client, folder
        self.budget = 20_000
        self.heard = []

    def read(self, tool, result):
        (content,) = result.content
        self.heard.append(content.text)
        reply = json.loads(content.text)
        assert list(reply) == ["ok", "tool", "data" if reply["ok"] else "error", "state"]
        assert (reply["tool"], result.is_error) == (f"browser_{tool}", not reply["ok"])
        assert list(reply["state"]) == ["open", "url"]
        assert result.structured_content == reply
        assert len(content.text) <= self.budget
        return reply

    def reply(self, tool, /, **arguments):
        return self.read(
            tool, self.portal.call(self.client.call_tool, f"browser_{tool}", arguments)
        )

    def __call__(self, tool, /, **arguments):
        reply = self.reply(tool, **arguments)
        assert reply["ok"], reply["error"]
        return reply["data"]

    def fails(self, code, tool, /, **arguments):
        reply = self.reply(tool, **arguments)
        assert reply.get("error", {}).get("code") == code, reply
        return reply["error"]["message"]

    def value(self, script):
        return self("evaluate", script=script)["value"]


@pytest.fixture(scope="session")
def server_command():
    return [sys.executable, "-m", "pytest_cdp", "mcp", f"--arg={LOOPBACK_ONLY}"]


@pytest.fixture(scope="session")
def serving(server_command):
    from mcp import Client, StdioServerParameters
    from mcp.client.stdio import stdio_client

    @contextmanager
    def serving(folder, *options):
        program, *arguments = map(str, (*server_command, *options))
        env = {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}
        server = StdioServerParameters(command=program, args=arguments, cwd=folder, env=env)
        log = folder.parent / f"{folder.name}.stderr"
        with ExitStack() as stack:
            transport = stdio_client(server, errlog=stack.enter_context(log.open("w")))
            portal = stack.enter_context(start_blocking_portal())
            client = Client(transport, read_timeout_seconds=60)
            yield Agent(
                portal, stack.enter_context(portal.wrap_async_context_manager(client)), folder
            )
        assert log.read_text() == ""

    return serving


@pytest.fixture(scope="session")
def shared_agent(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("work")) as agent:
        yield agent


@pytest.fixture
def agent(shared_agent):
    """Starting a server takes seconds, so tests share one. Each gets a new browser."""
    yield shared_agent
    shared_agent("close")
    shared_agent("config", set=dict.fromkeys(shared_agent("config")["defaults"]))
    shared_agent.budget = 20_000
    shared_agent.heard.clear()


@pytest.fixture
def visit(agent, web):
    def visit(html):
        web.pages["/"] = html
        return agent("navigate", url=web.url())["outline"]

    return visit
