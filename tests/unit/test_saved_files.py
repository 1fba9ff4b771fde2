"""Files as Windows and editors save them: the same result, or a message that names the cause."""

import asyncio
import json
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import pytest

from pytest_cdp import Driver, FileFormatError, Outline
from pytest_cdp.base.files import read_text
from pytest_cdp.harness.driver import Snapshot
from pytest_cdp.harness.drivers.profile_file import read_profile
from pytest_cdp.harness.drivers.registry import PROFILES
from pytest_cdp.harness.results.summary import Summary
from pytest_cdp.harness.views import ToolViews
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.tab.storage.state_file import read_state

OUTLINE = 'document "Shop"\n  main\n    list\n      link "Café"\n  button "Pay"\n'
PROFILE = """name = "café"
command = [
  "serve",
]
[operations]
navigate = { tool = "go", arguments = { url = "{url}" } }
"""
ITEMS = [{"name": "drink", "value": "café"}]
STATE = {"origins": [{"origin": "http://a.test", "localStorage": ITEMS}]}
BASELINE = {"format": 1, "checks": [{"id": "café", "tool": "t", "outcome": "pass", "duration": 2}]}
PENDING = {
    "format": 1,
    "test": "t.py::test_a",
    "module": "t.py",
    "snapshot": "snapshots/t/test_a.ax.txt",
    "old": None,
    "new": OUTLINE,
}


class Showing(Driver):
    async def snapshot(self):
        return Snapshot(OUTLINE, [])


def as_json(data):
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def snapshot_in(path):
    return f"{Outline.parse(read_text(path), str(path))}\n"


def profile_in(path):
    profile = read_profile(path, PROFILES)
    return profile.name, list(profile.command), list(profile.operations)


def baseline_in(path):
    return [(check.id, check.outcome) for check in Summary.read(path).checks]


def view_in(path, update=False):
    views = ToolViews(Showing(), path.parent, update=update)
    asyncio.run(views.assert_unchanged("a"))
    return views.files[path]


class Kind(NamedTuple):
    file: str
    text: str
    read: Callable
    value: object


KINDS = {
    "snapshot": Kind("a.ax.txt", OUTLINE, snapshot_in, OUTLINE),
    "state": Kind(
        "a.json", as_json(STATE), lambda p: read_state(p).origins[0]["localStorage"], ITEMS
    ),
    "profile": Kind("a.toml", PROFILE, profile_in, ("café", ["serve"], ["navigate"])),
    "baseline": Kind("a.json", as_json(BASELINE), baseline_in, [("café", "pass")]),
    "view": Kind("a.view.txt", OUTLINE, view_in, "same"),
    "pending": Kind("a.pending.json", as_json(PENDING), lambda p: Pending.read(p).new, OUTLINE),
}
JSON = ("state", "baseline", "pending")


def indented(text, old, new):
    return re.sub(rf"(?m)^({old})+", lambda match: match[0].replace(old, new), text)


SAVED = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: f" \n{text}\n  \n",
    "no final newline": lambda text: text.rstrip(),
    "tabs": lambda text: indented(text, "  ", "\t"),
    "wider": lambda text: indented(text, "  ", "    "),
    "tabs for four": lambda text: indented(text, "    ", "\t"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16 with no bom": lambda text: text.replace("é", "e").encode("utf-16-le"),
    "empty": lambda text: "",
    "cut in a word": lambda text: text[: text.index("é")],
    "cut in a character": lambda text: text[: text.index("é") + 1].encode()[:-1],
    "cut utf-16": lambda text: text.encode("utf-16")[:-1],
}
MESSAGES = {
    "latin-1": r"line \d+: not UTF-8",
    "utf-16 with no bom": "not UTF-8",
    "empty": "is empty",
    "cut in a word": "cut short",
    "cut in a character": "cut short",
    "cut utf-16": "cut short",
    ("snapshot", "cut in a word"): "Line 4 .* check its quotes",
    ("snapshot", "tabs for four"): "Line 3 .* tabs and spaces are mixed",
    ("view", "cut in a word"): "ends early",
    **{("view", how): "only in indentation" for how in ("tabs", "wider", "tabs for four")},
}
# These have tests of their own, below.
APART = {("snapshot", "empty"), ("snapshot", "nfd"), ("state", "nfd"), ("pending", "nfd")}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    ("name", "how"), [(name, how) for name in KINDS for how in SAVED if (name, how) not in APART]
)
def test_the_same_value_or_the_cause(tmp_path, name, how):
    kind = KINDS[name]
    path = save(tmp_path / kind.file, SAVED[how](kind.text))
    if message := MESSAGES.get((name, how), MESSAGES.get(how)):
        with pytest.raises((FileFormatError, AssertionError), match=message) as error:
            kind.read(path)
        assert kind.file in str(error.value)
    else:
        assert kind.read(path) == kind.value


@pytest.mark.parametrize("name", JSON)
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: f"// mine\n{text}", "line 1, column 1: JSON has no comments"),
        (lambda text: text.replace("\n}", ",\n}"), "no comma after the last item"),
        (lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1), "line 2.* merge conflict"),
        (lambda text: text.removesuffix("}\n"), "cut short"),
        (lambda text: text + "x", "Extra data"),
        (lambda text: "[" * 200_000, "nested too deeply"),
    ],
    ids=["comment", "comma", "conflict", "unclosed", "stray key press", "deep"],
)
def test_json_edited_by_hand(tmp_path, name, edit, message):
    kind = KINDS[name]
    with pytest.raises(FileFormatError, match=message):
        kind.read(save(tmp_path / kind.file, edit(kind.text)))


def test_a_baseline_has_only_real_numbers(tmp_path):
    path = save(tmp_path / "a.json", as_json(BASELINE).replace(": 2", ": NaN"))
    with pytest.raises(FileFormatError, match=r"checks\[0\].duration is nan"):
        Summary.read(path)


def test_a_stored_value_is_the_sites_own_and_keeps_its_accents_as_they_are(tmp_path):
    path = save(tmp_path / "a.json", SAVED["nfd"](as_json(STATE)))
    assert KINDS["state"].read(path)[0]["value"] == "cafe\u0301"


def test_an_update_mends_a_view_that_cannot_be_read(tmp_path):
    path = save(tmp_path / "a.view.txt", SAVED["latin-1"](OUTLINE))
    assert view_in(path, update=True) == "written" and path.read_text("utf-8") == OUTLINE


def test_a_pending_change_applies_whatever_its_accents_and_further_keys(tmp_path):
    data = PENDING | {"old": SAVED["nfd"](OUTLINE), "new": "document\n", "remark": "mine"}
    stored = save(tmp_path / PENDING["snapshot"], OUTLINE)
    Pending.read(save(tmp_path / "a.json", as_json(data))).accept(tmp_path)
    assert stored.read_text() == "document\n"
    del data["old"]
    with pytest.raises(FileFormatError, match='it has no "old"'):
        Pending.read(save(tmp_path / "a.json", as_json(data)))


def test_snapshots_in_a_run(project):
    project.makepyfile(
        test_it=f"""
        import pytest
        from pytest_cdp import Outline

        @pytest.mark.parametrize("name", ["nfd", "changed", "empty", "latin"])
        def test_it(ax_snapshot, name):
            assert Outline.parse({OUTLINE!r}) == ax_snapshot
        """
    )
    apart = SAVED["nfd"](OUTLINE)
    contents = {"nfd": apart, "changed": apart.replace("Pay", "Buy"), "empty": ""}
    for name, content in (contents | {"latin": SAVED["latin-1"](OUTLINE)}).items():
        save(project.path / f"snapshots/test_it/test_it[{name}].ax.txt", content)
    result = project.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=3)
    result.stdout.fnmatch_lines(
        [
            "E*changed?.ax.txt differs (- stored, + now): 1 node changed",
            "E*empty?.ax.txt is empty. The page has:",
            "E* snapshots/test_it/test_it?latin?.ax.txt, line 4: not UTF-8.*",
        ]
    )
