"""Snapshot files through real runs. Most use parsed outlines, which need no browser."""

import codecs
import json
import shutil
import sys

import pytest

from pytest_cdp import expect

SHOP = """
import os, pytest
from pytest_cdp import Outline

def page(name):
    return Outline.parse(f'document\\n  button "{name}{os.environ.get("EDIT", "")}" #ref=1')

def test_a(ax_snapshot):
    assert not os.environ.get("FAIL")
    assert page("a") == ax_snapshot
    assert page("second") == ax_snapshot
    assert page("named") == ax_snapshot(name="cart")

@pytest.mark.parametrize("name", ["a/b", "ab", "AB"])
def test_p(ax_snapshot, name):
    if os.environ.get("SKIP"):
        pytest.skip()
    assert page(name) == ax_snapshot

class TestGroup:
    def test_c(self, ax_snapshot):
        assert page("c") == ax_snapshot
"""
OTHER = """
from pytest_cdp import Outline

def test_o(ax_snapshot, snapshot):
    assert Outline.parse("document") == ax_snapshot
    assert 1 == snapshot
"""


def files(project):
    home = project.path / "snapshots"
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in home.rglob("*.ax.txt")}


def review(project, *arguments, answers=b""):
    return project.run(sys.executable, "-m", "pytest_cdp", "review", *arguments, stdin=answers)


@pytest.fixture
def shop(project):
    """Runs are in this process, which is quicker, unless they need workers."""
    project.makepyfile(**{"e2e/test_shop": SHOP, "e2e/test_other": OTHER})
    project.runpytest("--snapshot-update").assert_outcomes(passed=6)
    return project


@pytest.mark.slow
def test_one_readable_file_each_and_parallel_updates_equal_serial_ones(shop):
    stored = files(shop)
    assert len(stored) == 8
    assert stored["e2e/test_shop/test_a@cart.ax.txt"] == b'document\n  button "named"\n'
    assert {"e2e/test_shop/test_a.1.ax.txt", "e2e/test_shop/test_p[ab].ax.txt"} < stored.keys()
    shutil.rmtree(shop.path / "snapshots")
    shop.runpytest_subprocess("--snapshot-update", "-n2").assert_outcomes(passed=6)
    assert files(shop) == stored
    assert shop.runpytest().ret == 0


@pytest.mark.parametrize(
    ("arguments", "variable", "folder"),
    [
        (["e2e/test_shop.py::test_a"], "", "."),
        (["e2e/test_shop.py::test_p[ab]"], "", "."),
        (["--ignore=e2e/test_shop.py"], "", "."),
        (["-k", "test_c"], "", "."),
        (["--deselect=e2e/test_shop.py::test_a"], "", "."),
        (["test_other.py"], "", "e2e"),
        (["-x"], "FAIL", "."),
        ([], "SKIP", "."),
    ],
)
def test_an_update_never_deletes_a_live_snapshot(shop, monkeypatch, arguments, variable, folder):
    stored, theirs = files(shop), shop.path / "e2e/__snapshots__/test_other.ambr"
    monkeypatch.setenv(variable or "UNUSED", "1")
    monkeypatch.chdir(shop.path / folder)
    result = shop.runpytest("--snapshot-update", *arguments)
    assert result.ret == (variable == "FAIL") and "unused" not in result.stdout.str()
    assert files(shop) == stored and theirs.exists()


@pytest.mark.parametrize("top", ["import pytest; pytest.importorskip('absent')", "syntax error"])
def test_a_module_that_cannot_be_collected_keeps_its_files(shop, top):
    stored = files(shop)
    shop.makepyfile(**{"e2e/test_shop": top})
    shop.runpytest("--snapshot-update", "--continue-on-collection-errors")
    assert files(shop) == stored


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_unused_files_are_reported_and_deleted_only_after_a_green_update(
    shop, monkeypatch, workers
):
    shop.makepyfile(
        **{"e2e/test_shop": SHOP.replace('assert page("named")', "# ").replace(', "ab"', "")}
    )
    (shop.path / "e2e/test_other.py").unlink()
    (notes := shop.path / "snapshots/e2e/notes.txt").write_text("mine")
    stored = files(shop)
    unused = [
        "e2e/test_other/test_o.ax.txt",
        "e2e/test_shop/test_a@cart.ax.txt",
        "e2e/test_shop/test_p[ab].ax.txt",
    ]
    result = shop.runpytest("--snapshot-warn-unused")
    assert [line.strip() for line in result.outlines if "  snapshots/" in line] == [
        f"snapshots/{n}" for n in unused
    ]
    with monkeypatch.context() as patch:
        patch.setenv("FAIL", "1")
        shop.runpytest("--snapshot-update")
    assert files(shop) == stored
    shop.runpytest_subprocess("--snapshot-update", workers)
    assert sorted(stored.keys() - files(shop).keys()) == unused and notes.exists()


def test_files_as_windows_and_editors_save_them(shop):
    for number, path in enumerate(sorted((shop.path / "snapshots").rglob("*.ax.txt"))):
        text = path.read_text()
        path.write_bytes(
            [
                text.replace("\n", "\r\n").encode(),
                codecs.BOM_UTF8 + text.encode(),
                text.rstrip().encode(),
                (text.replace("\n", " \n") + "\n").encode("utf-16"),
            ][number % 4]
        )
    saved = files(shop)
    shop.runpytest().assert_outcomes(passed=6)
    shop.runpytest("--snapshot-update")
    assert files(shop) == saved


def test_a_damaged_file_is_named_and_can_be_updated(shop):
    stored = files(shop)
    (shop.path / "snapshots/e2e/test_shop/test_a.ax.txt").write_text("document\n<<<<<<< HEAD\n")
    shop.runpytest().stdout.fnmatch_lines(["E*Line 2 of *test_a.ax.txt*merge conflict*"])
    shop.runpytest("--snapshot-update")
    assert files(shop) == stored


def test_a_test_outside_the_root_has_a_folder(project, tmp_path):
    (outside := tmp_path / "test_far.py").write_text(
        OTHER.replace(", snapshot", "").replace("assert 1 ==", "#")
    )
    project.runpytest("--snapshot-update", f"--rootdir={project.path}", outside).assert_outcomes(
        passed=1
    )
    (name,) = files(project)
    assert name.startswith("_outside/")


def test_masks(project, monkeypatch):
    project.makeini("[pytest]\ncdp_mask =\n  uuid\n  (?<=Order )\\d+")
    project.makepyfile(
        test_m="""
        import os, uuid
        from pytest_cdp import Outline

        def test_m(ax_snapshot):
            n = os.environ["N"]
            page = Outline.parse(f'text "{uuid.uuid4()} Order {n} on 2024-01-0{n}"\\nlink "{os.environ["LINK"]}"')
            assert page == ax_snapshot(mask=["date"])
    """
    )
    monkeypatch.setenv("N", "1")
    monkeypatch.setenv("LINK", "a")
    project.runpytest("--snapshot-update")
    assert files(project) == {
        "test_m/test_m.ax.txt": b'text "<uuid> Order <masked> on <date>"\nlink "a"\n'
    }
    monkeypatch.setenv("N", "2")
    project.runpytest().assert_outcomes(passed=1)
    monkeypatch.setenv("LINK", "b")
    changes = [
        line for line in project.runpytest().outlines if line.startswith(("E       -", "E       +"))
    ]
    assert changes == ['E       - link "a"', 'E       + link "b"']
    project.runpytest(
        "--cdp-mask=uuid", "--cdp-mask=(?<=Order )\\d+", "--cdp-mask=^[ab]$"
    ).assert_outcomes(passed=1)


def test_a_long_mismatch_is_shown_whole_in_colour_with_the_next_command(project):
    project.makepyfile(
        test_l="""
        import os
        from pytest_cdp import Outline

        def test_l(ax_snapshot):
            links = "".join(f'\\n    link "{n}"' for n in range(30 if os.path.exists("snapshots") else 1))
            assert Outline.parse("document\\n  main" + links) == ax_snapshot, "My words"
    """
    )
    project.runpytest("--snapshot-update")
    result = project.runpytest_subprocess("--color=yes", "--cdp-output=out")
    result.stdout.fnmatch_lines(
        [
            "*My words*",
            "*snapshots/test_l/test_l.ax.txt differs (- stored, + now): 29 nodes added*",
            "*    main*",
            '*\x1b[[]32m+     link "29"*',
            "*Next: pytest-cdp review --output out *",
        ]
    )


@pytest.fixture
def pending(shop, monkeypatch):
    monkeypatch.setenv("EDIT", "!")
    shop.runpytest().assert_outcomes(passed=1, failed=5)
    return shop


def test_review_accepts_rejects_and_skips_singly(pending):
    before = files(pending)
    listed = review(pending, "--list").outlines
    assert len(listed) == 5 and listed[1].split("\t") == [
        "snapshots/e2e/test_shop/test_a.ax.txt",
        "e2e/test_shop.py::test_a",
        "1 node changed",
    ]
    result = review(pending, answers=b"r\nwhat\na\ns\nq\n")
    result.stdout.fnmatch_lines(
        [
            '-   button "a"',
            '+   button "a!"',
            "*Accepted*test_a.ax.txt",
            "*3 changes still pending.",
        ]
    )
    assert files(pending) == before | {"e2e/test_shop/test_a.ax.txt": b'document\n  button "a!"\n'}
    assert review(pending, "--list").outlines == listed[2:]


def test_review_by_name_and_of_all(pending):
    before = files(pending)
    assert review(pending, "--accept", "test_").ret == 2 and files(pending) == before
    review(pending, "--reject", "test_a", "TestGroup::test_c")
    review(pending, "--accept", "test_p[a/b]")
    assert sum(b"!" in text for text in files(pending).values()) == 1
    assert review(pending, "--accept").ret == 0
    pending.runpytest("-k", "test_p").assert_outcomes(passed=3, deselected=3)
    assert list((pending.path / "cdp-results").rglob("*.*")) == []


@pytest.mark.slow
def test_pending_changes_can_be_brought_from_another_machine(shop, monkeypatch, tmp_path):
    shutil.copytree(shop.path, here := tmp_path / "here")
    monkeypatch.setenv("EDIT", "!")
    shop.runpytest_subprocess("-n2", "--cdp-output", tmp_path / "artifact")
    before = files(shop)
    monkeypatch.chdir(here / "e2e")
    assert review(shop, "--output", tmp_path / "artifact", "--accept").ret == 0
    assert (
        "a!" in (here / "snapshots/e2e/test_shop/test_a.ax.txt").read_text()
        and files(shop) == before
    )


def test_review_overwrites_nothing_that_it_did_not_show(pending):
    (edited := pending.path / "snapshots/e2e/test_shop/test_a.ax.txt").write_text(
        'button "edited"\n'
    )
    path = sorted((pending.path / "cdp-results/pending").iterdir())[0]
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"snapshot": "snapshots/../x.ax.txt"})
    )
    result = review(pending, "--accept")
    assert result.ret == 2 and edited.read_text() == 'button "edited"\n'
    assert not (pending.path / "x.ax.txt").exists()
    result.stderr.fnmatch_lines(["*not a snapshot's path*", "*has changed since this run*"])


LIVE = """
import os
from pytest_cdp import expect

async def test_live(cdp_page, ax_snapshot):
    extra = os.environ.get("EXTRA", "")
    await cdp_page.set_content(
        "<h1>Loading</h1><p style='height: 900px'></p><input aria-label=Q autofocus>" + extra
        + "<script>setTimeout(() => document.querySelector('h1').textContent = 'Ready', 300)</script>"
    )
    await expect(cdp_page).to_match_outline(ax_snapshot, timeout=2 if extra else 30)

async def test_clock(cdp_page, ax_snapshot):
    await cdp_page.set_content("<p id=p></p><script>setInterval(() => p.textContent = Date.now(), 50)</script>")
    await expect(cdp_page).to_match_outline(ax_snapshot, timeout=1)
"""


@pytest.mark.slow
async def test_to_match_outline_and_the_review_page(project, monkeypatch, cdp_page):
    project.makepyfile(test_live=LIVE)
    result = project.runpytest_subprocess("--snapshot-update")
    result.stdout.fnmatch_lines(["E*The outline kept changing*"])
    assert files(project) == {
        "test_live/test_live.ax.txt": b'document\n  heading "Ready" level=1\n  textbox "Q"\n'
    }
    project.runpytest_subprocess("-k", "not clock").assert_outcomes(passed=1, deselected=1)
    place = "position: absolute; left: 683px; top: 0; width: 200px; height: 50px"
    monkeypatch.setenv("EXTRA", f"<button style='{place}'>&lt;img src=x&gt;</button>")
    project.runpytest_subprocess("-k", "not clock").assert_outcomes(failed=1, deselected=1)

    await cdp_page.goto((project.path / "cdp-results/snapshot-review.html").as_uri())
    await expect(cdp_page.locator("ins")).to_have_text('button "<img src=x>"')
    share = await cdp_page.locator(".box.added").evaluate("""box => {
        const picture = box.parentNode.querySelector('img');
        return [box.offsetLeft, box.offsetWidth].map(px => px / picture.width * picture.naturalWidth)
    }""")
    assert share == pytest.approx([683, 200], abs=4)
    assert [request.resource_type for request in cdp_page.requests()] == ["document"]
