"""`ignore=`, soft snapshots, and what a run does to earlier pending changes."""

import sys

import pytest

from pytest_cdp.snapshots.pending import Pending, pending_files

IGNORING = """
import asyncio, os, pytest
from pytest_cdp import NotFoundError, expect

N = os.environ["N"]
PAGE = f'''<title>Shop</title><nav>{"<a href=#>Item</a>" * int(N)}</nav><main><h1>Inbox 3 <b class=n>{N}</b></h1>
<p>Seen <time>{N} min</time> ago by <a href=#>Ann</a></p><div id=ad><p>Ad {N}</p><button>Buy {N}</button></div>
<h2><a href=#>Drafts <b class=n>{N}</b></a></h2><button>Cart <b class=n>{N}</b></button><a href=#><img class=n alt={N}>Me</a>
<table><tr><th>When<tr><td><div class=n>{N} days</div></table>
<iframe title=Chat srcdoc="<nav>Menu {N}</nav><p>Hello"></iframe></main>'''

async def test_async(cdp_page, ax_snapshot):
    heard = []
    cdp_page.on("console", lambda message: heard.append(message.text))
    await cdp_page.set_content(PAGE)
    await cdp_page.evaluate("n = 0; void setInterval(() => console.log(n++), 1)")
    ignore = ["#ad", ".n", cdp_page.locator("time"), ".absent"]
    assert await cdp_page.outline() == ax_snapshot(name="all", ignore=ignore)
    await expect(cdp_page).to_match_outline(ax_snapshot(name="all", ignore=ignore))
    assert await cdp_page.outline(interactive=True) == ax_snapshot(name="controls", ignore="#ad, .n")
    # No event was lost, or came out of its turn, while == had the connection.
    assert len(heard) > 5 and heard == [str(n) for n in range(len(heard))]

    outline = await cdp_page.outline()
    with pytest.raises(NotFoundError, match="can never match"):
        assert outline == ax_snapshot(ignore=["p["])
    await cdp_page.reload()
    with pytest.raises(NotFoundError, match="its page has been left"):
        assert outline == ax_snapshot

def test_plain(cdp_page_sync, ax_snapshot):
    page = cdp_page_sync
    page.set_content(PAGE)
    assert page.outline() == ax_snapshot(name="all", ignore=[page.locator("#ad, time"), ".n"])
    page.set_content("<nav><a href=#>Asked for</a></nav>")
    expect(page.locator("nav")).to_match_outline(ax_snapshot(name="menu"))
    with pytest.raises(TypeError, match="ignore takes locators and CSS selectors, not int"):
        ax_snapshot(ignore=[1])
"""
WITHOUT = """\
document "Shop"
  main
    heading "Inbox 3" level=1
    text "Seen ago by"
    link "Ann"
    heading "Drafts" level=2
      link "Drafts"
    button "Cart"
    link "Me"
    table
      row
        columnheader "When"
      row
        cell
    iframe "Chat"
      text "Hello"
"""
SOFT = """
import os, pytest
from pytest_cdp import expect

WORD = os.environ["WORD"]

async def test_three(cdp_page, ax_snapshot):
    await cdp_page.set_content(f"<button>{WORD} 1</button>")
    assert await cdp_page.outline() == ax_snapshot
    await cdp_page.goto(f"data:text/html,<button>{WORD} 2</button>")
    await expect(cdp_page).to_match_outline(ax_snapshot, timeout=0.1)
    await expect(cdp_page).to_have_screenshot(timeout=0.1)

@pytest.mark.parametrize("then", ["skip", "error"])
def test_then(ax_snapshot, then):
    assert f'button "{WORD}"' == ax_snapshot
    if WORD == "New":
        pytest.skip() if then == "skip" else {}["real"]

@pytest.fixture
def checked_last(ax_snapshot):
    yield
    assert f'link "{WORD}"' == ax_snapshot

def test_teardown(checked_last):
    pass
"""


def stored(project):
    return {path.name: path.read_bytes() for path in project.path.glob("snapshots/*/*")}


def waiting(project):
    changes = map(Pending.read, pending_files(project.path / "cdp-results"))
    return {each.snapshot.rpartition("/")[2]: each for each in changes}


def test_ignored_parts_are_neither_stored_nor_compared(project, monkeypatch):
    project.makeini("[pytest]\ncdp_ignore = nav")
    project.makepyfile(test_it=IGNORING)
    monkeypatch.setenv("N", "3")
    project.runpytest_subprocess("--snapshot-update", "-Werror").assert_outcomes(passed=2)
    assert {name: text.decode() for name, text in stored(project).items()} == {
        "test_async@all.ax.txt": WITHOUT,
        "test_async@controls.ax.txt": 'document "Shop"\n  link "Ann"\n  link "Drafts"\n  button "Cart"\n  link "Me"\n',
        "test_plain@all.ax.txt": WITHOUT,
        "test_plain@menu.ax.txt": 'navigation\n  link "Asked for"\n',
    }
    monkeypatch.setenv("N", "12")
    project.runpytest_subprocess("-Werror").assert_outcomes(passed=2)


@pytest.mark.slow
def test_soft_snapshots_give_all_changes_in_one_run(project, monkeypatch):
    project.makeini("[pytest]\ncdp_viewport = 200x100\ncdp_soft_snapshots = true")
    project.makepyfile(test_it=SOFT)
    monkeypatch.setenv("WORD", "Old")
    project.runpytest_subprocess("--snapshot-update").assert_outcomes(passed=4)
    before = stored(project)
    monkeypatch.setenv("WORD", "New")
    result = project.runpytest_subprocess("-n1")
    result.assert_outcomes(passed=1, failed=3, errors=1)
    result.stdout.fnmatch_lines(
        [
            "3 snapshots did not match.",
            '+   button "New 1"',
            '+   button "New 2"',
            "*test_three.shot.png differs*",
            "E*KeyError: 'real'",
            "*snapshot mismatches*",
            '+ button "New"',
            "6 changes to review (5 distinct): pytest-cdp review",
        ]
    )
    changes = waiting(project)
    assert changes.keys() == before.keys() and stored(project) == before
    # The picture is of the page at the mismatch, though the test has left that since.
    assert changes["test_three.ax.txt"].boxes[0][0] == "changed"
    assert project.run(sys.executable, "-m", "pytest_cdp", "review", "--accept").ret == 0
    project.runpytest_subprocess("-k", "not then").assert_outcomes(passed=2, deselected=2)


def test_a_run_takes_back_only_the_changes_of_tests_that_ran_or_are_gone(project, monkeypatch):
    tests = """
        import os, pytest

        @pytest.mark.parametrize("name", os.environ["NAMES"])
        def test_it(ax_snapshot, name):
            if name in os.environ.get("SKIP", ""):
                pytest.skip()
            assert name in os.environ.get("FIXED", "") or "button" == ax_snapshot
    """
    project.makepyfile(test_it=tests, test_other=tests.replace("test_it", "test_other"))

    def left_after(*arguments, **variables):
        with monkeypatch.context() as patch:
            for name, value in ({"NAMES": "abcd"} | variables).items():
                patch.setenv(name, value)
            project.runpytest(*arguments)
        return "".join(name[-9] for name in waiting(project))

    assert left_after() == "abcdabcd"
    assert left_after("test_it.py::test_it[a]", FIXED="a") == "bcdabcd"
    assert left_after("-k", "test_other and b]", FIXED="b") == "bcdacd"
    assert left_after("-x", "test_it.py", FIXED="a") == "bcdacd"
    assert left_after("test_it.py", NAMES="bc", SKIP="b") == "bcacd"
    (project.path / "test_other.py").unlink()
    assert left_after(NAMES="bc") == "bc"
    assert "test_other" not in (project.path / "cdp-results/snapshot-review.md").read_text()
