"""Only a test that ran whole and passed changes or loses a file."""

import pytest

TESTS = """
import os, pytest

TROUBLE = os.environ.get("TROUBLE")
page = f'document "{TROUBLE}"'

@pytest.fixture
def tidy():
    yield
    assert TROUBLE != "teardown"

def test_it(ax_snapshot, subtests, tidy):
    assert page == ax_snapshot
    with subtests.test():
        if TROUBLE == "skipped subtest":
            pytest.skip()
        assert page == ax_snapshot(name="part")
        assert TROUBLE != "failed subtest"
    if TROUBLE in ("skip", "xfail"):
        getattr(pytest, TROUBLE)()
    assert TROUBLE != "failure"
"""


def stored(project):
    return {path.name: path.read_text() for path in project.path.rglob("*.ax.txt")}


@pytest.mark.parametrize(
    "trouble", ["failure", "teardown", "skip", "xfail", "skipped subtest", "failed subtest"]
)
def test_a_test_in_trouble_keeps_its_files(project, monkeypatch, trouble):
    project.makepyfile(test_it=TESTS)
    project.runpytest("--snapshot-update")
    before = stored(project)
    assert len(before) == 2
    monkeypatch.setenv("TROUBLE", trouble)
    result = project.runpytest("--snapshot-update")
    assert stored(project) == before and "updated" not in result.stdout.str()
    result.stdout.fnmatch_lines(
        ["* not stored, since these tests did not pass in full:", "*::test_it"]
    )


def test_a_parameter_is_gone_only_if_another_of_its_test_passed(project, monkeypatch):
    project.makepyfile(
        test_it="""
        import os, pytest

        @pytest.mark.parametrize("name", os.environ["NAMES"].split())
        def test_It(ax_snapshot, name):
            assert "document" == ax_snapshot
    """
    )
    for names, files in (("a b", 2), ("", 2), ("a", 1)):
        monkeypatch.setenv("NAMES", names)
        assert project.runpytest("--snapshot-update").ret == 0
        assert len(stored(project)) == files


def test_one_name_holds_one_outline(project):
    project.makepyfile(
        test_it="""
        import pytest

        @pytest.mark.parametrize("second", ["main", "dialog"])
        def test_it(ax_snapshot, second):
            assert "main" == ax_snapshot(name="p")
            assert second == ax_snapshot(name="p")
    """
    )
    result = project.runpytest("--snapshot-update")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["E*@p.ax.txt cannot hold two outlines. Give each a name*"])
    assert stored(project) == {"test_it[main]@p.ax.txt": "main\n"}


@pytest.mark.parametrize("flag", ["--cdp-chromium", "--cdp-output", "--cdp-storage-state"])
def test_a_path_after_a_space_works_or_stops_the_run(project, tmp_path, flag):
    project.makepyfile(test_it="def test_it(ax_snapshot): assert 'main' == ax_snapshot")
    refused = project.runpytest("--snapshot-update", flag, tmp_path)
    assert refused.ret == pytest.ExitCode.USAGE_ERROR and stored(project) == {}
    assert f"Write {flag}={tmp_path}" in refused.stderr.str() and not any(tmp_path.iterdir())
    # In the project, or beside a test's path, it misleads nobody.
    assert project.runpytest("--snapshot-update", flag, project.mkdir("inside")).ret == 0
    assert project.runpytest("test_it.py", flag, tmp_path).ret == 0
    assert project.runpytest(f"{flag}={tmp_path}").ret == 0
