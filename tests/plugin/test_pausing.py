"""`page.pause()` and pdb, at a real terminal."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from support.machine import wait_until

from pytest_cdp import connect, expect

TESTS = """
import time, pytest

PAGE = '''<meta http-equiv=Content-Security-Policy content="default-src 'none'"><h1>Cart</h1><button><b>Pay</b></button>
<button>Pay later</button><label>Name <input></label><p><a href=#>More</a> <a href=#>More</a>
<p><span data-testid=sum>12</span><p><iframe id=chat srcdoc="<button>Send</button>"></iframe>'''

@pytest.mark.timeout(4, func_only=True)
def test_plain(cdp_page_sync):
    cdp_page_sync.set_content(PAGE)
    cdp_page_sync.pause()
    assert cdp_page_sync.title() == "Seen"
    time.sleep(60)

@pytest.mark.timeout(4, func_only=True, method="thread")
async def test_async(cdp_page, cdp_browser):
    await cdp_page.route("**/cart", lambda route: route.fulfill(body=PAGE))
    await cdp_page.goto("http://localhost/cart")
    open("endpoint", "w").write(f"{cdp_browser.endpoint} {cdp_page.id}")
    await cdp_page.pause()
    assert "pytest-cdp" not in await cdp_page.content()

async def test_failing(cdp_page):
    await cdp_page.set_content("<button onclick='document.title = `Pressed`'>Go</button>")
    breakpoint()
    assert False
"""


class Terminal:
    def __init__(self, stack, command):
        self._ours, theirs = pty.openpty()
        stack.callback(os.close, self._ours)
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)
        stack.enter_context(self.process)
        stack.callback(self.process.kill)
        os.close(theirs)
        self._unread = ""

    def read(self, pattern):
        """Wait for the pattern, and go on reading after it."""

        def found():
            if select.select([self._ours], [], [], 0)[0]:
                try:
                    self._unread += os.read(self._ours, 2**16).decode()
                except OSError:
                    assert re.search(pattern, self._unread), self._unread
            return re.search(pattern, self._unread)

        match = wait_until(found, 40)
        self._unread = self._unread[match.end() :]
        return match

    def type(self, line):
        os.write(self._ours, f"{line}\n".encode())


@pytest.fixture
def run(project, monkeypatch, tmp_path):
    project.makepyfile(test_it=TESTS)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with ExitStack() as stack:
        yield lambda *given: Terminal(stack, [sys.executable, "-m", "pytest", "--color=no", *given])


@pytest.fixture
def display(monkeypatch):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            yield
        finally:
            server.terminate()


def outlast_the_timeout(since):
    wait_until(lambda: time.monotonic() > since + 4.5, 10)


@pytest.mark.slow
def test_headless_it_names_commands_that_work_and_holds_the_timeout(run, project):
    terminal = run("-k", "plain", "--cdp-isolation=context")
    terminal.read(r"Paused at test_it.py:\d+")
    paused = time.monotonic()
    outline, evaluate = (
        [sys.executable, "-m", "pytest_cdp", *shlex.split(terminal.read(rf"({verb} .*)\r")[1])]
        for verb in ("outline", "eval")
    )
    assert 'heading "Cart"' in project.run(*outline).stdout.str()
    evaluate[4] += " = 'Seen'"
    assert project.run(*evaluate).ret == 0
    outlast_the_timeout(paused)
    terminal.type("")
    # The timeout goes on afterwards.
    terminal.read(r"(?s)>\s+time.sleep\(60\).*Failed: Timeout")


def test_with_no_terminal_it_fails(project):
    project.makepyfile(test_it=TESTS)
    result = project.runpytest_subprocess("-k", "not failing")
    result.assert_outcomes(failed=2, deselected=1)
    assert result.stdout.str().count("CDPError: page.pause() has no terminal") >= 2


@pytest.mark.slow
@pytest.mark.asyncio
async def test_a_window_shows_the_locator_under_the_pointer(run, project, display):
    terminal = run("-k", "test_async", "--cdp-headed")
    terminal.read("Point at an element")
    paused = time.monotonic()
    endpoint, tab = (project.path / "endpoint").read_text().split()
    async with connect(endpoint, existing_tabs=[tab]) as browser:
        (page,) = browser.pages
        # The test's route still answers, and the bar comes back.
        await page.reload()
        bar = page.locator("pytest-cdp-pause code")
        await expect(bar).to_contain_text("Paused")
        for pointed, wanted in [
            (page.locator("b"), 'get_by_role("button", name="Pay", exact=True)'),
            (page.locator("input"), 'get_by_role("textbox", name="Name")'),
            (page.locator("a").last, 'get_by_role("link", name="More").nth(1)'),
            (page.locator("span"), 'get_by_test_id("sum")'),
            (
                page.frame_locator("#chat").get_by_text("Send"),
                'frame_locator("#chat").get_by_role("button", name="Send")',
            ),
        ]:
            await pointed.hover()
            await expect(bar).to_have_text(f"page.{wanted}")
        terminal.read(re.escape(f"page.{wanted}"))
        outlast_the_timeout(paused)
        await page.get_by_role("button", name="Resume").click(force=True)
    terminal.read("1 passed")


def test_pdb_awaits_at_its_prompt(run):
    terminal = run("-k", "failing", "--pdb")
    for line, answer in [
        ("await cdp_page.title()", "cannot go on while the test stands in the middle"),
        ("continue", "entering PDB"),
        ("await cdp_page.get_by_role('button').click()", ""),
        ("title = await cdp_page.title()", ""),
        ("p title * 2", "PressedPressed"),
        ("await cdp_page.outline()", 'button "Go" #ref'),
        ("await cdp_page.locator('p').click(timeout=0.1)", r"\*\*\* NotFoundError: Nothing"),
        ("continue", "1 failed"),
    ]:
        terminal.read(r"\(Pdb\) ")
        terminal.type(line)
        terminal.read(answer)
