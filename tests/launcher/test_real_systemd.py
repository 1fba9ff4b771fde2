"""Against a real user manager, where one answers. `make systemd` runs these in a guest that has one."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support.machine import (
    FULL,
    SHELL,
    flags_of,
    needs_full,
    processes,
    scratch_of,
    survivors,
    wait_until,
)

from pytest_cdp.launcher import systemd
from pytest_cdp.launcher.process import port_is_free

# An emulated machine is slow.
SECONDS = 240
SECONDS_TO_END = 30
slow = pytest.mark.timeout(4 * SECONDS)
on_both = pytest.mark.parametrize(
    "binary", [pytest.param(SHELL, id="shell"), pytest.param(FULL, id="full", marks=needs_full)]
)
# Read now, since `project` clears the environment.
LAUNCHER = os.environ.get("PYTEST_CDP_LAUNCHER", "auto")
PORT_IS_SHARED = "PYTEST_XDIST_WORKER" in os.environ or "PYTEST_CDP_PORT" in os.environ

TEST = """
import asyncio, json, os, pathlib

async def pause(name, facts):
    pathlib.Path("new").write_text(json.dumps(facts))
    os.rename("new", name)
    while os.path.exists(name):
        await asyncio.sleep(0.1)

async def test_page(cdp_browser, cdp_page):
    await cdp_page.goto(os.environ["URL"])
    title = await cdp_page.evaluate("document.title")
    await pause("during", [cdp_browser.pid, cdp_browser.port, title])

def test_later():
    asyncio.run(pause("after", None))

async def test_next(cdp_browser):
    assert cdp_browser.launcher == "systemd"
"""


@pytest.fixture(autouse=True)
def user(project, monkeypatch, web, cdp_settings):
    """A project that leaves the launcher, and if it can the port, at their defaults."""
    if systemd.choose_launcher(LAUNCHER) != "systemd":
        pytest.skip("no systemd user manager answers here")
    if not PORT_IS_SHARED:
        monkeypatch.delenv("PYTEST_CDP_PORT")
    monkeypatch.setenv("PYTEST_CDP_LAUNCH_TIMEOUT", str(SECONDS))
    monkeypatch.setenv("PYTEST_CDP_TIMEOUT", str(SECONDS))
    monkeypatch.setenv("PYTEST_CDP_ARG", f"'{cdp_settings['arg'][0]}'")
    monkeypatch.setenv("XDG_STATE_HOME", str(project.path / "state"))
    monkeypatch.setenv("URL", web.url())
    web.pages["/"] = "<title>Served</title>"
    project.makepyfile(TEST)


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def units(pattern):
    """Each one's state, also for those that have failed or ended but are still loaded."""
    listing = output_of(
        "systemctl", "--user", "list-units", "--all", "--plain", "--no-legend", pattern
    )
    return {row[0]: row[2] for row in map(str.split, listing.splitlines())}


def cgroups_of(pids):
    found = {}
    for pid in pids:
        # Some of a browser's processes are short-lived.
        with suppress(FileNotFoundError, ProcessLookupError):
            found[pid] = re.search(r"(?m)^0::(.*)", Path(f"/proc/{pid}/cgroup").read_text())[1]
    return found


def listens_on(pid, port):
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
    sockets = {
        f"socket:[{row[9]}]" for row in rows if (row[1], row[3]) == (f"0100007F:{port:04X}", "0A")
    }
    return any(
        os.path.basename(os.path.realpath(fd)) in sockets
        for fd in Path(f"/proc/{pid}/fd").iterdir()
    )


class Running:
    """A browser that has been seen in its unit and on its port."""

    def __init__(self, unit, pid, port):
        self.unit, self.pid, self.port, self.scratch = unit, pid, port, scratch_of(pid)
        cgroup = output_of("systemctl", "--user", "show", "--value", "-pControlGroup", unit).strip()
        self.cgroups = cgroups_of(row[0] for row in survivors(pid, self.scratch))
        print(f"\npid {pid}, port {port}, processes: {dict(Counter(self.cgroups.values()))}")
        assert units(unit) == {unit: "active"} and cgroup.endswith(f"/{unit}")
        assert pid in self.cgroups and len(self.cgroups) > 2
        assert set(self.cgroups.values()) == {cgroup}
        assert listens_on(pid, port) and (PORT_IS_SHARED or port == 9333)
        assert self.scratch.is_dir()

    def wait_until_gone(self):
        wait_until(lambda: not units(self.unit), SECONDS_TO_END)
        wait_until(lambda: not survivors(self.pid, self.scratch), SECONDS_TO_END)
        assert not [row for row in processes() if row[0] in self.cgroups]
        assert port_is_free(self.port)
        print(f"{self.unit}: unit and {len(self.cgroups)} processes gone")


def paused(run, name):
    wait_until(lambda: os.path.exists(name) or run.poll() is not None, SECONDS)
    assert os.path.exists(name), Path("output").read_text()
    return json.loads(Path(name).read_text())


@contextmanager
def in_a_test(binary):
    """A pytest run that waits in a test, with a page open."""
    command = [sys.executable, "-m", "pytest", f"--cdp-chromium={binary}", "-k", "not test_next"]
    with (
        open("output", "w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as run,
    ):
        try:
            pid, port, title = paused(run, "during")
            assert title == "Served"
            (unit,) = units(f"pytest-cdp-{run.pid}-*.scope")
            yield run, Running(unit, pid, port)
        finally:
            run.kill()


@slow
@on_both
def test_a_browser_runs_in_its_scope_until_its_test_ends(binary):
    with in_a_test(binary) as (run, browser):
        os.remove("during")
        # pytest lives on, so its exit is not what ends the browser.
        paused(run, "after")
        browser.wait_until_gone()
        assert not browser.scratch.exists()
        os.remove("after")
        assert run.wait(SECONDS) == 0, Path("output").read_text()
    header = re.search(r"(?m)^cdp: .*", Path("output").read_text())[0]
    print(header)
    assert header.endswith(
        f"{'any free port' if PORT_IS_SHARED else 'port 9333'}, launcher systemd"
    )


@slow
@on_both
def test_a_killed_pytest_leaves_no_scope(binary, project):
    with in_a_test(binary) as (run, browser):
        run.kill()
        browser.wait_until_gone()
    # Another run's launch may sweep it first.
    assert PORT_IS_SHARED or browser.scratch.exists()
    output_of(sys.executable, "-m", "pytest", "-k", "test_next")
    assert not browser.scratch.exists()


@slow
@on_both
def test_launch_starts_a_service_and_stop_removes_it(binary, web):
    cdp = (sys.executable, "-m", "pytest_cdp")
    # The manager gives both signs a meaning of its own.
    flag = "--note=${HOME}-$$-%h"
    started = json.loads(output_of(*cdp, "launch", "--json", "--chromium", f"{binary} '{flag}'"))
    port = f"--port={started['port']}"
    try:
        assert started["launcher"] == "systemd" and started["unit"].endswith(".service")
        output_of(*cdp, "open", web.url(), port)
        assert output_of(*cdp, "eval", "document.title", port) == '"Served"\n'
        browser = Running(started["unit"], started["pid"], started["port"])
        assert flag in flags_of(browser.pid)
    finally:
        output_of(*cdp, "stop", port)
    browser.wait_until_gone()
    assert not browser.scratch.exists()
