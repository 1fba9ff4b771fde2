"""The DevTools names that our source uses, and the functions of our script that it calls."""

import ast
import re
from pathlib import Path

import pytest_cdp
from pytest_cdp.cdp.endpoint import get_json
from pytest_cdp.dom import script, world
from pytest_cdp.playwright import lacking

PACKAGE = Path(pytest_cdp.__file__).parent
BELOW_THE_API = ("actions.py", "cdp", "dom", "evidence", "input", "launcher", "network", "tab")
# The members of Playwright's classes, which errors name, are spelled like the protocol's.
NAMING_A_MEMBER = r'\b(raising_as|error_for)\("[\w.]+"\)'


def names_in(source):
    """With the parts of f-strings, so that a name which is put together shows up as a broken one."""
    tree = ast.parse(re.sub(NAMING_A_MEMBER, r"\1()", source))
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    looks_like_one = r"[A-Z][A-Za-z]+\.([a-z][A-Za-z]*)?|\.(en|dis)able"
    return {text for text in texts if isinstance(text, str) and re.fullmatch(looks_like_one, text)}


USED = {
    path.relative_to(PACKAGE): names
    for path in PACKAGE.rglob("*.py")
    if (names := names_in(path.read_text("utf-8")) - lacking.INSTEAD.keys())
}


def test_protocol_names_stay_below_the_api():
    assert {path: names for path, names in USED.items() if path.parts[0] not in BELOW_THE_API} == {}


def test_the_browser_has_every_method_and_event_that_we_use(cdp_browser_sync):
    offered = {
        f"{domain['domain']}.{member['name']}"
        for domain in get_json(cdp_browser_sync.endpoint, "/json/protocol", 10)["domains"]
        for member in (*domain.get("commands", ()), *domain.get("events", ()))
    }
    used = set().union(*USED.values())
    assert {"Page.navigate", "Network.responseReceived", "DOM.enable"} <= used
    assert used - offered == set()
    assert names_in('send("Page.navigat"); on(f"Network.{event}")') - offered == {
        "Page.navigat",
        "Network.",
    }


def test_every_script_file_is_listed():
    assert sorted(world.FILES) == sorted(path.name for path in PACKAGE.glob("dom/scripts/*"))


async def test_our_script_has_every_function_that_python_calls(cdp_page):
    source = Path(script.__file__).read_text("utf-8")
    called = set(re.findall(r'self\._(?:call\w*|on_element|invoke)\(\s*"(\w+)"', source))
    offered = set(
        await cdp_page.evaluate(f"() => {{ {world.source()}; return Object.keys(cdp()) }}")
    )
    assert {"title", "readBack", "aim"} <= called and called - offered == set()
