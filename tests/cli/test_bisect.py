"""`pytest-cdp bisect`, on releases that pip really installs from a folder."""

import zipfile
from pathlib import Path

import pytest

from pytest_cdp.base.errors import SettingError
from pytest_cdp.cli.bisect.bench import Unusable
from pytest_cdp.cli.bisect.search import Search
from pytest_cdp.harness.results.verdicts import Result

PROGRAM = """
import sys, urllib.request
if {version} == 3:
    sys.exit("Cannot find module 'left-pad'")
if sys.argv[1] == "go":
    urllib.request.build_opener(urllib.request.ProxyHandler(dict())).open(sys.argv[2])
else:
    print(2 if {version} < 5 else 3)
"""
PROFILE = """
command = ["{python}", "-m", "tiny_tool"]
[operations]
navigate = { run = ["go", "{url}"] }
evaluate = { run = ["eval", "{function}"] }
"""
CHECK = """
async def test_sum(cdp_driver):
    assert await cdp_driver.evaluate("() => 1 + 1") == 2
"""


@pytest.fixture
def bisect(shell):
    for version in range(1, 6):
        with zipfile.ZipFile(shell.folder / f"tiny_tool-{version}-py3-none-any.whl", "w") as wheel:
            info = f"tiny_tool-{version}.dist-info"
            wheel.writestr("tiny_tool.py", PROGRAM.format(version=version))
            wheel.writestr(
                f"{info}/METADATA", f"Metadata-Version: 2.1\nName: tiny-tool\nVersion: {version}\n"
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")
    (shell.folder / "tiny.toml").write_text(PROFILE)
    (shell.folder / "test_own.py").write_text(CHECK)
    shell.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(shell.folder)}
    given = ("bisect", "--cdp-tool=tiny.toml", "--pypi=tiny-tool", "--tests=test_own.py")
    return lambda good, bad: shell.run(*given, "--good", good, "--bad", bad)


@pytest.mark.slow
def test_it_names_the_first_bad_release_and_skips_one_that_cannot_start(bisect, shell):
    result = bisect(1, 5)
    assert result.returncode == 0, result.stderr
    assert "3 is skipped" in result.stdout and "left-pad" in result.stdout
    assert "first bad release of tiny-tool is 5.\nThe last good one is 4." in result.stdout
    assert "own.sum: fail" in result.stdout
    assert not list(Path(shell.folder).glob("cdp-results"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("good", "bad", "message"), [(1, 9, "has no release 9"), (4, 2, "must be an older release")]
)
def test_bad_versions_are_refused_before_any_install(bisect, good, bad, message):
    result = bisect(good, bad)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def search(**releases):
    """Each release is the outcomes of its runs in turn: p, f, or x if it cannot be run."""
    left = {version: list(runs) for version, runs in releases.items()}

    def run(version, _only):
        outcome = left[version].pop(0) if len(left[version]) > 1 else left[version][0]
        if outcome == "x":
            raise Unusable("It is broken.")
        return {"it": Result("it", "tool", {"p": "pass", "f": "fail"}[outcome])}

    finding = Search(list(releases), run, lambda _: None).find()
    return finding and list(finding.candidates)


@pytest.mark.parametrize(
    ("releases", "candidates"),
    [
        ({"a": "p", "b": "p", "c": "f", "d": "f", "e": "f"}, ["c"]),
        ({"a": "p", "b": "fp", "c": "f"}, ["c"]),
        ({"a": "p", "b": "pppfp", "c": "pfp"}, ["b"]),
        ({"a": "p", "b": "p", "c": "x", "d": "f"}, ["c", "d"]),
        ({"a": "f", "b": "f"}, None),
    ],
    ids=["plain", "one hiccup", "a flaky fault", "skipped beside it", "never good"],
)
def test_the_search(releases, candidates):
    assert search(**releases) == candidates


@pytest.mark.parametrize(
    ("releases", "message"),
    [({"a": "p", "b": "x"}, "b cannot be checked"), ({"a": "pf", "b": "fp"}, "flaky on a too")],
)
def test_ends_that_prove_nothing(releases, message):
    with pytest.raises(SettingError, match=message):
        search(**releases)
