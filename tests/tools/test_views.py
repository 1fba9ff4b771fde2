"""A tool's own view of a page, under snapshots/tools/."""

import sys

import pytest

VIEW = """
async def test_view(cdp_driver, cdp_tool_views):
    await cdp_tool_views.assert_unchanged("shop")

def test_other():
    pass
"""


def test_a_view_is_new_then_stored_then_reviewed(project, faulty):
    project.makepyfile(test_it=VIEW)
    tool, page = faulty(), project.path / "page"
    stored = project.path / "snapshots/tools/faulty/test_it/shop.view.txt"
    page.write_text('link "http://127.0.0.1:4711/" #ref=1\nbutton "Café" #ref=2', "utf-8")

    new = project.runpytest_subprocess(tool)
    new.assert_outcomes(passed=2)
    new.stdout.fnmatch_lines(["1 new tool view; --snapshot-update stores them."])
    assert not stored.exists()

    project.runpytest_subprocess(tool, "--snapshot-update").assert_outcomes(passed=2)
    assert stored.read_text("utf-8") == 'link "http://127.0.0.1/"\nbutton "Café"\n'

    # Other refs, another port and a checkout on Windows are no change; the role is.
    stored.write_bytes(stored.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    page.write_text('link "http://127.0.0.1:80/" #ref=8\ngeneric "Café" #ref=9', "utf-8")
    changed = project.runpytest_subprocess(tool)
    changed.assert_outcomes(passed=1, failed=1)
    changed.stdout.fnmatch_lines(
        ['E        link "http://127.0.0.1/"', 'E*-button "Café"', 'E*+generic "Café"'],
        consecutive=True,
    )
    assert project.run(sys.executable, "-m", "pytest_cdp", "review", "--accept").ret == 0
    assert stored.read_text("utf-8") == 'link "http://127.0.0.1/"\ngeneric "Café"\n'


@pytest.mark.slow
def test_only_a_module_that_ran_whole_is_pruned_and_only_for_the_tools_that_ran(project, faulty):
    skipping = VIEW + "    import pytest; pytest.skip()"
    project.makepyfile(test_it=VIEW, test_skips=skipping)
    (project.path / "page").write_text("text")
    owners = ("faulty/test_it", "faulty/test_skips", "faulty/test_elsewhere", "other/test_it")
    unused, *kept = files = [project.path / f"snapshots/tools/{o}/old.view.txt" for o in owners]
    for path in files:
        path.parent.mkdir(parents=True)
        path.write_text("old\n")

    project.runpytest_subprocess(faulty(), "--snapshot-update", "-k", "view")
    assert unused.exists()

    result = project.runpytest_subprocess(faulty(), "--snapshot-update", "-n", "2")
    result.stdout.fnmatch_lines(["Deleted the unused snapshots/tools/faulty/test_it/old.view.txt"])
    assert not unused.exists() and unused.with_name("shop.view.txt").exists()
    assert all(path.exists() for path in kept)


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_a_changed_view_waits_for_review(project, faulty, workers):
    project.makepyfile(test_it=VIEW)
    stored = project.path / "snapshots/tools/faulty/test_it/shop.view.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text('main\n  button "Pay"\n')
    (project.path / "page").write_text('main\n  generic "<b>Pay"\n  link "Help"')

    run = project.runpytest_subprocess(faulty(), workers)
    run.stdout.fnmatch_lines(["1 change to review: pytest-cdp review"])
    page = (project.path / "cdp-results/snapshot-review.html").read_text()
    assert "<ins>  generic &#34;&lt;b&gt;Pay&#34;</ins>" in page

    review = project.run(sys.executable, "-m", "pytest_cdp", "review", stdin=b"a\n")
    review.stdout.fnmatch_lines(
        ["*shop.view.txt: 1 line added, 1 line changed", '-  button "Pay"', '+  link "Help"']
    )
    assert stored.read_text() == 'main\n  generic "<b>Pay"\n  link "Help"\n'
