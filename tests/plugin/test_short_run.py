"""One user's run that touches each of our dependencies. `make test-lowest` relies on it."""

import json
import sys

import pytest

TESTS = """
import os, pytest
from pytest_cdp import expect

@pytest.fixture
async def form(cdp_page, cdp_site):
    await cdp_page.goto(cdp_site.url("/login"))
    return cdp_page

@pytest.mark.asyncio(loop_scope="module")
async def test_async(form, ax_snapshot):
    await form.get_by_label("Username").fill(os.environ.get("NAME", "first"))
    assert await form.outline() == ax_snapshot

def test_plain(cdp_page_sync, ax_snapshot, snapshot):
    cdp_page_sync.set_content("<p>At 12:30")
    expect(cdp_page_sync).to_match_outline(ax_snapshot(name="late", mask="time"))
    assert snapshot == 1
"""


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_update_fail_and_review(project, monkeypatch, workers):
    project.makeini("[pytest]\ncdp_viewport = 400x300\nfilterwarnings = error")
    project.makepyfile(test_it=TESTS)
    unused = project.path / "snapshots/test_it/test_gone.ax.txt"
    unused.parent.mkdir(parents=True)
    unused.write_text("document\n")
    project.runpytest_subprocess("--snapshot-update", workers).assert_outcomes(passed=2)
    assert sorted(path.name for path in unused.parent.iterdir()) == [
        "test_async.ax.txt",
        "test_plain@late.ax.txt",
    ]

    monkeypatch.setenv("NAME", "second")
    result = project.runpytest_subprocess(workers, "--html=report.html")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(['E*+     textbox "Username" value="second"', "*cdp evidence*"])
    assert "data:image/png" in (project.path / "report.html").read_text()
    (pending,) = project.path.glob("cdp-results/pending/*")
    assert json.loads(pending.read_text())["screenshot"]
    assert project.run(sys.executable, "-m", "pytest_cdp", "review", "--accept").ret == 0
    assert 'value="second"' in unused.with_name("test_async.ax.txt").read_text()
