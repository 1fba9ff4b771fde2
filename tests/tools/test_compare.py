"""`pytest-cdp compare`."""

import json

import pytest

from pytest_cdp.cli import main as cli


def run_of(tool="pw", profile=None, facts=None, **checks):
    entries = [
        {"id": name, "tool": tool, "profile": profile}
        | (check if isinstance(check, dict) else {"outcome": check})
        for name, check in checks.items()
    ]
    tools = [{"tool": tool, "profile": profile} | facts] if facts else []
    return {"format": 1, "checks": entries, "tools": tools}


@pytest.fixture
def compare(tmp_path, capsys):
    def compare(*runs):
        paths = [tmp_path / "old.json", tmp_path / "new.json"]
        for path, run in zip(paths, runs, strict=True):
            path.write_bytes(run if isinstance(run, bytes) else json.dumps(run).encode())
        status = cli.main(["compare", *map(str, paths)])
        return status, "".join(capsys.readouterr())

    return compare


@pytest.mark.parametrize(
    "now", ["fail", "false-success", "false-error", "unsupported", "flaky", "error"]
)
def test_a_pass_that_became_anything_else_is_a_regression(compare, now):
    status, said = compare(run_of(a="pass"), run_of(a=now))
    assert status == 1 and f"Regressions (1)\n    a: pass -> {now}\n" in said


POLICY = {"outcome": "fail", "policy": ["opacity"]}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (POLICY, "false-success"),
        (POLICY, "fail"),
        (POLICY, POLICY | {"policy": ["opacity", "focus"]}),
        ("fail", "false-success"),
        ("fail", "false-error"),
        ("fail", "error"),
        ("flaky", "fail"),
        ("unsupported", "fail"),
    ],
)
def test_any_verdict_that_got_worse_is_a_regression(compare, better, worse):
    assert compare(run_of(a=better), run_of(a=worse))[0] == 1
    assert compare(run_of(a=worse), run_of(a=better))[0] == 0


def test_a_pass_that_vanished_is_one_too_also_with_its_whole_tool(compare):
    for new in (run_of(b="pass"), run_of("other", a="pass"), run_of()):
        status, said = compare(run_of(a="pass"), new)
        assert status == 1 and "a: pass -> vanished" in said


def test_other_changes_are_listed_and_are_no_regression(compare):
    cost = {"outcome": "pass", "characters": 1000, "duration": 1}
    old = run_of(a="fail", b="false-success", c="fail", big=cost, same=cost)
    bigger, near = cost | {"characters": 2000, "duration": 2.5}, cost | {"characters": 1200}
    assert compare(old, run_of(a="pass", b="fail", d="fail", big=bigger, same=near)) == (
        0,
        """pw -> pw
  Fixes (1)
    a: fail -> pass
  Vanished (1)
    c: fail -> vanished
  Other changes of verdict (1)
    b: false-success -> fail
  New checks (1)
    d: fail
  Size and time (2)
    big: 1,000 -> 2,000 characters
    big: 1.0 -> 2.5 s

0 regressions, 1 fix.
""",
    )


def test_versions_of_one_tool_compare_with_their_schemas(compare):
    def schema(required, **properties):
        return {"properties": properties, "required": [required]}

    text, number = {"type": "string", "description": "Old words"}, {"type": "number"}
    old = {"click": schema("ref", ref=text, x=text, note=text), "install": {}}
    text = text | {"description": "New words"}
    new = {"click": schema("target", target=text, x=number, note=text, y=number), "find": {}}
    status, said = compare(
        run_of("pw", "pw-1", {"version": "1", "schemas": old}, a="false-success"),
        run_of("pw", None, {"version": "2", "schemas": new}, a="pass"),
    )
    assert status == 0
    assert [line.strip() for line in said.splitlines()][:9] == [
        "pw-1 -> pw 2",
        "Fixes (1)",
        "a: false-success -> pass",
        "Schemas (5)",
        "click: argument ref renamed to target",
        "click: argument x was optional string, is now optional number",
        "click: argument y added, optional number",
        "find: added",
        "install: removed",
    ]


def test_a_file_from_windows_reads_alike_and_text_stays_text(compare):
    run = run_of(**{"é\x1b[2J": "pass"})
    saved = json.dumps(run, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    assert compare(saved, run)[0] == 0
    assert "é\\u001b[2J: pass -> vanished" in compare(saved, run_of())[1]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"", "it is empty"),
        (b"\xff\x00", "not UTF-8"),
        ([], 'no "format"'),
        ({"format": 2, "checks": []}, "format 2"),
        ({"format": 1, "checks": {}}, "not a list"),
        ({"format": 1, "checks": [{"id": "a", "tool": "t"}]}, 'checks[0] has no "outcome"'),
        (run_of(a="passed"), "unknown outcome 'passed'"),
        (run_of(a={"outcome": "pass", "duration": "1 s"}), "checks[0].duration is '1 s'"),
        ({"format": 1, "checks": run_of(a="pass")["checks"] * 2}, "has a 2 times"),
    ],
)
def test_a_bad_file_is_named(compare, bad, message):
    status, said = compare(run_of(a="pass"), bad)
    assert status == 2 and "new.json" in said and message in said
