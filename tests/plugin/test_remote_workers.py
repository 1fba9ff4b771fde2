"""Socket workers, each with its own copy of the project and no folder in common with us."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.machine import wait_until

from pytest_cdp.plugin.options import folder_for

pytestmark = pytest.mark.slow

FAULTY = Path(__file__).parent.parent / "tools/servers/faulty.py"

# Notes what each report carried over the wire, and what is left in those that pytest keeps.
CONFTEST = """
import json, pytest

carried = []

@pytest.hookimpl(tryfirst=True)
def pytest_report_from_serializable(data):
    carried.extend(name for name, *_ in data.get("cdp_parcel", {}).get("files", ()))
    carried.extend(data.get("cdp_parcel", {}).get("snapshots", ()))

def pytest_terminal_summary(terminalreporter, config):
    if not hasattr(config, "workerinput"):
        reports = [each for listed in terminalreporter.stats.values() for each in listed]
        kept = sum(hasattr(each, "cdp_parcel") for each in reports)
        (config.rootpath / "wire.json").write_text(json.dumps({"carried": carried, "kept": kept}))
"""
ANOTHER_MACHINE = """
@pytest.hookimpl(wrapper=True)
def pytest_configure_node(node):
    yield
    node.workerinput["cdp_controller"]["witness"] += ".not-there"
"""
BROWSING = """
import pytest

@pytest.mark.cdp(trace="on", har="on", video="on", screenshot="on")
async def test_fails(cdp_page, cdp_site, ax_snapshot):
    await cdp_page.goto(cdp_site.url("/login"))
    await cdp_page.observe("form")
    assert await cdp_page.outline() == ax_snapshot

tries = []

@pytest.mark.flaky(reruns=1)
async def test_twice(cdp_page):
    tries.append(1)
    assert False, f"try {len(tries)}"

async def test_passes(cdp_page):
    pass
"""
STORING = """
from pytest_cdp import Outline

def test_outline(ax_snapshot):
    for name in ("new", "stale", "same"):
        assert Outline.parse(f'button "{name}"') == ax_snapshot(name=name)

async def test_view(cdp_driver, cdp_tool_views):
    await cdp_driver.evaluate("hello")
    await cdp_tool_views.assert_unchanged("shop")
"""
PROFILE = """
command = ["{{python}}", "-S", "{server}", "{project}"]
pid_files = ["daemon.pid"]
targets = "css"
[operations]
navigate = {{ tool = "go", arguments = {{ url = "{{url}}" }} }}
evaluate = {{ tool = "run", arguments = {{ script = "{{function}}" }} }}
snapshot = {{ tool = "shape" }}
"""


@pytest.fixture
def workers(project, tmp_path, monkeypatch):
    """Copy the project as it is now for each worker, and give the options that use them."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    project.makeconftest(CONFTEST)
    with ExitStack() as stack:

        def start(copy):
            shutil.copytree(project.path, copy)
            log = copy.with_suffix(".log")
            command = [sys.executable, "-um", "execnet.script.socketserver", "127.0.0.1:0"]
            output = stack.enter_context(log.open("w"))
            server = stack.enter_context(subprocess.Popen(command, cwd=copy, stdout=output))
            stack.callback(server.kill)
            port = wait_until(lambda: re.search(r"'127.0.0.1', (\d+)\)", log.read_text()))[1]
            return f"--tx=socket=127.0.0.1:{port}//chdir={copy}"

        yield lambda count: ["-d", *(start(tmp_path / f"far{n}") for n in range(count))]


def put(project, files):
    for name, content in files.items():
        (project.path / name).parent.mkdir(parents=True, exist_ok=True)
        (project.path / name).write_bytes(content)


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def wire(project):
    return json.loads((project.path / "wire.json").read_text())


def test_evidence_and_pending_changes_arrive(project, workers, tmp_path):
    project.makepyfile(test_it=BROWSING)
    far, output = workers(2), project.path / "cdp-results"
    fails, twice, passes = (
        folder_for(f"test_it.py::test_{name}", output) for name in ("fails", "twice", "passes")
    )
    put(project, {passes / "evidence.md": b"an earlier run's", passes / "notes.txt": b"mine"})

    result = project.runpytest_subprocess(*far, "--html=out/report.html", "--junitxml=junit.xml")
    assert result.parseoutcomes() == {"passed": 1, "failed": 2, "rerun": 1}

    for folder in (fails, twice):
        (original,) = tmp_path.glob(f"far*/cdp-results/{folder.name}")
        assert contents(folder) == contents(original)
    assert contents(fails).keys() == {
        *("evidence.md", "evidence.json", "evidence-tab-1.png", "screenshot-tab-1.png"),
        *("observation-1-form.md", "observation-1-form.json", "observation-1-form-tab-1.png"),
        *("trace.html", "network.har", "video-tab-1.webm"),
    }
    assert (fails / "network.har").stat().st_mode & 0o077 == 0
    assert "try 1" in (twice / "evidence.md").read_text()
    assert "try 2" in (twice / "attempt-2/evidence.md").read_text()
    assert contents(passes) == {"notes.txt": b"mine"}
    assert len(wire(project)["carried"]) == len(contents(fails)) + len(contents(twice))
    assert wire(project)["kept"] == 0

    assert f"In full: cdp-results/{fails.name}/evidence.md" in result.outlines
    properties = ElementTree.parse(project.path / "junit.xml").iterfind(".//*[@name='cdp_file']")
    named = {Path(each.get("value")) for each in properties}
    assert named >= {*fails.iterdir(), twice / "attempt-2/evidence.md"}
    assert all(path.is_relative_to(output) and path.exists() for path in named)
    page = (project.path / "out/report.html").read_text()
    assert f"../cdp-results/{fails.name}/trace.html" in page and "data:image/png" in page

    assert project.run(sys.executable, "-m", "pytest_cdp", "review", "--accept").ret == 0
    assert 'button "Login"' in (project.path / "snapshots/test_it/test_fails.ax.txt").read_text()


def test_updates_and_a_checks_files_arrive(project, workers):
    project.makepyfile(test_it=STORING)
    outline, views = "snapshots/test_it/test_outline@{}.ax.txt", "snapshots/tools/faulty/test_it"
    on_windows = b'button "same"\r\n'
    put(
        project,
        {
            "page": b"a shop",
            "faulty.toml": PROFILE.format(server=FAULTY, project=project.path).encode(),
            outline.format("stale"): b'button "stale"\n',
            outline.format("same"): on_windows,
            outline.format("unused"): b"button\n",
            f"{views}/unused.view.txt": b"old\n",
        },
    )
    far = workers(1)
    # The worker has nothing to update in this one.
    put(project, {outline.format("stale"): b'button "older"\n'})

    result = project.runpytest_subprocess(*far, "--snapshot-update", "--cdp-tool=faulty.toml")
    result.assert_outcomes(passed=2)
    assert {f"snapshots/{k}": v for k, v in contents(project.path / "snapshots").items()} == {
        outline.format("new"): b'button "new"\n',
        outline.format("stale"): b'button "stale"\n',
        outline.format("same"): on_windows,
        f"{views}/shop.view.txt": b"a shop\n",
    }
    output = project.path / "cdp-results"
    (check,) = json.loads((output / "summary.json").read_text())["checks"]
    steps = output / check["steps"]
    assert json.loads(steps.read_text())["steps"][0]["arguments"] == ["hello"]
    assert "running hello" in steps.with_name("tool-stderr.log").read_text()


def test_odd_names_a_large_file_and_a_tests_own_output_folder(project, workers, tmp_path):
    project.makeconftest(
        CONFTEST
        + f"""
from pytest_cdp.plugin.xdist import sending
sending.MOST_BYTES = 1000

@pytest.fixture
def cdp_settings():
    return {{"output": "elsewhere"}}

@pytest.hookimpl(wrapper=True)
def pytest_report_to_serializable(report):
    data = yield
    if parcel := data.get("cdp_parcel"):
        parcel["files"] += [(name, b"x", False) for name in ("../../stray", "{tmp_path}/stray")]
        names = ("root:../stray.ax.txt", "root:stray.py", "other:stray.ax.txt")
        parcel["snapshots"] = dict.fromkeys(names, "button")
    return data

@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    getattr(session.config, "workeroutput", {{}})["cdp_unused"] = ["snapshots/../mine.ax.txt"]
"""
    )
    project.makepyfile("""
        def test_it(_cdp_test_settings):
            (folder := _cdp_test_settings.output / "downloads").mkdir(parents=True)
            (folder / "small").write_text("arrives")
            (folder / "large").write_text("x" * 1001)
    """)
    put(project, {"mine.ax.txt": b"mine", "snapshots/notes": b""})
    result = project.runpytest_subprocess(*workers(1), "--snapshot-update")
    assert [path.read_text() for path in project.path.glob("cdp-results/*/*/*")] == ["arrives"]
    assert not [*project.path.rglob("stray*"), *tmp_path.rglob("stray*")]
    assert (project.path / "mine.ax.txt").exists() and "mine.ax.txt" not in result.stdout.str()
    assert result.stdout.str().count("a worker's file was refused") == 5 and result.ret == 1
    result.stdout.fnmatch_lines(["cdp: */downloads/large stays on its worker: it is too large*"])


@pytest.mark.parametrize("machine", ["this", "another"])
def test_with_the_same_paths_only_another_machine_sends_files(project, machine):
    project.makeconftest(CONFTEST + (ANOTHER_MACHINE if machine == "another" else ""))
    project.makepyfile(test_it=BROWSING)
    result = project.runpytest_subprocess("-n1", "--snapshot-update", "-k", "fails")
    result.assert_outcomes(passed=1)
    assert len(list(project.path.glob("cdp-results/*/trace.html"))) == 1
    assert (project.path / "snapshots/test_it/test_fails.ax.txt").exists()
    carried = wire(project)["carried"]
    if machine == "this":
        assert carried == []
    else:
        assert {"trace.html", "root:test_it/test_fails.ax.txt"} <= set(carried)
