"""Two pytest runs at once on one machine."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from support.machine import scratch_of, wait_until

from pytest_cdp.base.files import append_text, write_atomically
from pytest_cdp.snapshots.pending import Pending, pending_files

MEETING = """
import json, os, pathlib, time, pytest
from pytest_cdp import Outline

ME, PLACE = os.environ["RUN"], pathlib.Path(os.environ["PLACE"])

def tell(what, said=None):
    (PLACE / ME).write_text(json.dumps(said))
    (PLACE / ME).rename(PLACE / f"{ME}.{what}")

def wait_for(*names):
    deadline = time.monotonic() + 60
    while not all((PLACE / name).exists() for name in names):
        assert time.monotonic() < deadline, f"no {names}"
        time.sleep(0.01)

def meet(what):
    tell(what)
    wait_for(f"a.{what}", f"b.{what}")
"""
BROWSING = """
async def test_it(cdp_browser, cdp_page, cdp_site):
    await cdp_page.goto(cdp_site.url("/login"))
    await cdp_page.evaluate("name => { document.cookie = name + '=1' }", ME)
    tell("browser", [cdp_browser.pid, cdp_browser.endpoint])
    wait_for(f"{ME}.go")
    await cdp_page.reload()
    assert await cdp_page.evaluate("document.cookie") == f"{ME}=1"
"""
SHARING = """
@pytest.mark.cdp(trace="on", har="on")
async def test_same(cdp_page, cdp_driver):
    await cdp_page.set_content(f"<h1>{ME * 500}</h1>")
    meet("failing")
    assert False, ME

def test_update(ax_snapshot):
    meet("updating")
    for _ in range(20):
        assert Outline.parse(f'text "{ME}"\\n' * 500) == ax_snapshot
"""
DIFFERING = """
@pytest.mark.parametrize("name", ["a", "b"])
def test_new(ax_snapshot, name):
    meet("started")
    if name == "b":
        wait_for("a.ended")
    assert Outline.parse("button") == ax_snapshot
"""


@pytest.fixture
def start(project, tmp_path, monkeypatch):
    """Start a run. What it prints goes to <name>.log."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    with ExitStack() as stack:

        def start(name, *arguments, folder=project.path):
            run = subprocess.Popen(
                [sys.executable, "-m", "pytest", *arguments],
                cwd=folder,
                env=os.environ | {"RUN": name, "PLACE": str(tmp_path)},
                stdout=stack.enter_context((tmp_path / f"{name}.log").open("w")),
                stderr=subprocess.STDOUT,
            )
            stack.enter_context(run)
            stack.callback(run.kill)
            return run

        yield start


@pytest.mark.slow
def test_each_has_its_own_port_and_profile(project, start, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_CDP_PORT")
    runs, ports, profiles = {}, {}, {}
    # The second starts, and sweeps up leftovers, while the first one's browser runs.
    for name in "ab":
        project.makepyfile(**{f"{name}/test_it": MEETING + BROWSING})
        runs[name] = start(name, "--rootdir=.", folder=project.path / name)
        wait_until((told := tmp_path / f"{name}.browser").exists, 60)
        pid, endpoint = json.loads(told.read_text())
        ports[name], profiles[name] = endpoint.rpartition(":")[2], scratch_of(pid) / "profile"
    assert len(set(ports.values())) == len(set(profiles.values())) == 2

    # The first outlives the second one's end, too.
    for name in "ba":
        assert any(profiles[name].iterdir())
        (tmp_path / f"{name}.go").touch()
        status, said = runs[name].wait(60), (tmp_path / f"{name}.log").read_text()
        assert status == 0, said
        assert ("cdp: port 9333 is taken" in said) == (ports[name] != "9333")
        assert not profiles[name].exists()


def test_the_same_tests_in_one_folder_leave_whole_files(project, start, tmp_path):
    project.makepyfile(test_it=MEETING + SHARING)
    for name, run in {name: start(name, "--snapshot-update") for name in "ab"}.items():
        status, said = run.wait(90), (tmp_path / f"{name}.log").read_text()
        assert status == 1 and "1 failed, 1 passed" in said and "\ncdp: " in said, said
        assert "Cannot write" not in said and "could not be" not in said

    stored = [path.read_text() for path in project.path.glob("snapshots/test_it/*")]
    assert len(stored) == 20 and set(stored) <= {f'text "{name}"\n' * 500 for name in "ab"}
    output = project.path / "cdp-results"
    whole = {
        p.name: json.loads(p.read_text())
        for p in output.rglob("*")
        if p.suffix in (".json", ".har")
    }
    assert whole.keys() == {"summary.json", "steps.json", "evidence.json", "network.har"}
    assert [check["outcome"] for check in whole["summary.json"]["checks"]] == ["fail"]
    (picture,), (trace,) = output.glob("*/*.png"), output.glob("*/trace.html")
    assert picture.read_bytes().endswith(b"IEND\xaeB`\x82")
    assert trace.read_text().rstrip().endswith("</html>")
    assert not list(project.path.rglob("*.tmp"))


def test_a_run_keeps_the_pending_changes_of_one_that_overlapped_it(project, start, tmp_path):
    project.makepyfile(test_it=MEETING + DIFFERING)
    output = project.path / "cdp-results"
    Pending("t.py::test_earlier", "t.py", "snapshots/t/earlier.ax.txt", None, "a\n").write(output)
    first, second = (start(name, f"test_it.py::test_new[{name}]") for name in "ab")
    assert first.wait(60) == 1
    (tmp_path / "a.ended").touch()
    assert second.wait(60) == 1
    tests = [Pending.read(path).test for path in pending_files(output)]
    assert tests == ["test_it.py::test_new[a]", "test_it.py::test_new[b]"]
    assert all(test in (output / "snapshot-review.html").read_text() for test in tests)


@pytest.mark.parametrize("write", [write_atomically, append_text])
def test_a_write_outlasts_another_runs_removal_of_the_empty_folder(tmp_path, monkeypatch, write):
    make, made = Path.mkdir, []

    def make_and_lose_once(folder, **how):
        make(folder, **how)
        made.append(folder)
        if len(made) == 1:
            folder.rmdir()

    monkeypatch.setattr(Path, "mkdir", make_and_lose_once)
    write(tmp_path / "folder/file", "text")
    assert (tmp_path / "folder/file").read_text() == "text" and len(made) == 2
