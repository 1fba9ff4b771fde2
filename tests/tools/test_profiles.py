"""Reading a profile, and reading replies by one."""

import json
import re

import pytest

from pytest_cdp import FileFormatError, ProtocolError, Refused
from pytest_cdp.harness.driver import Drift
from pytest_cdp.harness.drivers import replies
from pytest_cdp.harness.drivers.drift import find_drift, invalid, typed
from pytest_cdp.harness.drivers.placeholders import filled
from pytest_cdp.harness.drivers.profile import CallTemplate, Failure, Operation, Read
from pytest_cdp.harness.drivers.profile_file import read_profile
from pytest_cdp.harness.drivers.registry import PROFILES
from pytest_cdp.harness.drivers.replies import Answer

SMALLEST = """
command = ["café"]
[operations]
navigate = { tool = "go", arguments = { url = "{url}" } }
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return read_profile(tmp_path / "mine.toml", PROFILES)

    return read


@pytest.mark.parametrize("path", sorted(PROFILES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_shipped_profile_is_valid_and_names_its_tool(path):
    profile = read_profile(path, PROFILES)
    assert profile.name == path.stem and path.stem.startswith(profile.tool) and profile.install


def test_extending_replaces_whole_operations_and_single_settings(read):
    profile = read("""
        extends = "playwright-mcp-0.0.68"
        page.ref = "@{ref}"
        operations.click = { tool = "tap" }
    """)
    assert (profile.name, profile.tool) == ("mine", "playwright-mcp")
    assert profile.operations["click"].calls == [CallTemplate(tool="tap")]
    assert profile.operations["hover"].calls[0].arguments == {"ref": "{ref}"}
    assert profile.page.ref == "@{ref}" and profile.page.nodes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("command = [", "is not TOML"),
        ("timeout = 5", "command: Field required"),
        ("comand = 1" + SMALLEST, "comand: no such key here. Did you mean command?"),
        ("timeout = 5000" + SMALLEST, "timeout: Input should be less than 1000"),
        ('pid_files = ["/run/x.pid"]' + SMALLEST, "inside the tool's folder"),
        ('args = ["{endpont}"]' + SMALLEST, "Did you mean endpoint?"),
        ('extends = "mine.toml"', "extends itself"),
        ('extends = "playwright"', "Did you mean playwright-mcp?"),
        (SMALLEST.replace("{url}", "{ref}"), "navigate: {ref} is no placeholder here"),
        (SMALLEST.replace("navigate", "open_tab"), "every check needs it"),
        (SMALLEST + 'clik.tool = "x"', "no such operation. Did you mean click?"),
        (
            SMALLEST + "click = {}",
            "give one of `tool`, `resource`, `run`, `calls` and `unsupported`",
        ),
        (SMALLEST + 'back = { tool = "x", refused = "(" }', "not a regular expression"),
        (SMALLEST + 'tabs = { tool = "x", rows = "(.*)" }', "needs the groups url"),
        (SMALLEST + 'snapshot.tool = "x"', "page.nodes: give a pattern"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(FileFormatError, match=re.escape(message)) as caught:
        read(text)
    assert "mine.toml" in str(caught.value)


def test_placeholders_keep_types_and_are_filled_once():
    template = {"a": "{n}", "b": ["{n} px"], "c": "{none}", "d": "x => ({a: {text}}) {{n}}"}
    values = {"n": 5, "none": None, "text": "{n}"}
    assert filled(template, values) == {"a": 5, "b": ["5 px"], "d": "x => ({a: {n}}) {n}"}


def test_drift_covers_names_constants_and_types(read):
    profile = read(
        SMALLEST + 'back = { tool = "go", arguments = { to = "up" } }\ntabs.tool = "tab"'
    )
    schemas = {"go": {"properties": {"to": {"enum": ["back"]}}}, "tabs": {}}
    assert find_drift(profile, schemas) == {
        "navigate": ["navigate: go has no argument url (it has to)"],
        "back": ["back: go: argument to: 'up' is not one of ['back']"],
        "tabs": ["tabs: the tool has no tab (it has tabs)"],
    }
    schema = {"properties": {"id": {"type": "integer"}, "text": {"type": "string"}}}
    assert typed({"id": "4", "text": "4"}, schema) == {"id": 4, "text": "4"}
    assert invalid(schema, {"id": "e4"}) == "argument id: 'e4' is not of type 'integer'"


def test_a_failure_sent_as_json_is_a_refusal_unless_we_asked_wrongly():
    failure = Failure(ok="ok", message="error.message", protocol='"code": "usage"')

    def judge(**reply):
        replies.raise_for_failure(Answer(json.dumps(reply)), CallTemplate(tool="x"), failure)

    judge(ok=True, data={"ok": False})
    with pytest.raises(Refused, match=r"^covered$"):
        judge(ok=False, error={"code": "blocked", "message": "covered"})
    with pytest.raises(ProtocolError, match="no selector"):
        judge(ok=False, error={"code": "usage", "message": "no selector"})
    with pytest.raises(Drift, match="has no ok"):
        judge(success=False)


def test_a_value_is_found_by_path_pattern_or_file(tmp_path):
    def find(answer, **read):
        return replies.find(answer, [Read(**read)], tmp_path / "tool")

    assert find(Answer("", {"data": [{"value": "7"}]}), path="data.0.value").data == "7"
    assert find(Answer('{"data": null}'), path="data").data is None
    assert find(Answer('{"data": null}'), path="date") is None
    assert find(Answer("Result: [7]"), pattern="Result: (.*)").data == [7]
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool/page.yml").write_text("inside")
    (tmp_path / "private").write_text("outside")
    assert find(Answer("page.yml"), file=True).text == "inside"
    with pytest.raises(ProtocolError, match="outside its folder"):
        find(Answer("../private"), file=True)


def test_a_listing_of_another_shape_is_drift():
    operation = Operation(tool="tabs", fields={"url": "address"})
    found = replies.Extracted([{"address": "/a"}], is_text=False)
    assert replies.rows(found, operation, "url")[0]["url"] == "/a"
    with pytest.raises(Drift, match="no list with url"):
        replies.rows(found, Operation(tool="tabs"), "url")
