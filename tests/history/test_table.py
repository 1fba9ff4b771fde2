"""The table of real bugs agrees with the docs, the suite and the pinned versions."""

import json
from pathlib import Path

from history.bugs import BUGS, row

ROOT = Path(__file__).parents[2]


def test_the_docs_give_the_table():
    assert "\n".join(map(row, BUGS)) in (ROOT / "docs/history.md").read_text("utf-8")


def test_each_check_and_each_version_is_there():
    for area, name in (bug.check.split(".") for bug in BUGS):
        assert f"def test_{name}(" in (ROOT / f"suites/test_{area}.py").read_text("utf-8")
    pinned = json.loads((ROOT / "tests/history/package.json").read_text())["dependencies"]
    used = {
        f"{bug.tool}-{version}" for bug in BUGS for version in (bug.faulty, bug.good) if version
    }
    assert set(pinned) == used
