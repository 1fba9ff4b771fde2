"""What each page command takes, and how its result is printed."""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from pathlib import Path

from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.operations.operator import Operator
from pytest_cdp.operations.watch import DialogAnswer
from pytest_cdp.outline.outline import DEFAULT_BUDGET
from pytest_cdp.tab.dialogs import Dialog

_TARGET = "a ref from an outline, as 4 or '#ref=4', or a CSS selector"


def ref_in(target: str | None) -> str | None:
    match = re.fullmatch(r"\s*(?:#?ref=)?([0-9]+)\s*", target or "")
    return match[1] if match else None


def add_arguments(name: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.set_defaults(target=None, url=None, new_tab=False, interactive=False, depth=None)
    if name in ("open", "outline"):
        add("url", nargs="?" if name == "outline" else None, help="a URL, or a file's path")
        add("-i", "--interactive", action="store_true", help="only the controls")
        add("--depth", type=int, help="only this many levels")
    if name in ("open", "outline", "click", "type", "press"):
        add("--max-chars", type=int, default=DEFAULT_BUDGET, help="the budget; 0 for none")
    if name == "open":
        add("--new-tab", action="store_true", help="leave the current tab as it is")
    elif name == "outline":
        add("--within", dest="target", help=f"only this part: {_TARGET}")
    elif name == "click":
        add("target", help=_TARGET)
        add("--double", action="store_true", help="click twice")
        add("--button", choices=("left", "middle", "right"), default="left")
    elif name == "type":
        add("target", help=_TARGET)
        add("text", help="- reads it from stdin, which keeps a password out of the history")
        add("--append", action="store_true", help="keep what the field holds")
        add("--submit", action="store_true", help="then press Enter")
    elif name == "press":
        add("key", help="as Enter or Control+a")
        add("--on", dest="target", help=f"focus this first: {_TARGET}")
    elif name == "wait":
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("target", nargs="?", help=_TARGET)
        what.add_argument("--text", help="a text that the page is to show")
        what.add_argument("--url", dest="glob", help="a glob for the URL, as '**/done'")
        add("--state", choices=("visible", "hidden", "attached", "detached"), default="visible")
    elif name == "eval":
        add("script", help="an expression, statements or a function; - reads it from stdin")
    elif name in ("shot", "html"):
        add("file", type=Path)
        if name == "shot":
            add("--full-page", action="store_true", help="also what is scrolled out of sight")
    if name in ("click", "type", "press"):
        add("--accept", nargs="?", const=True, metavar="TEXT", help="say OK to a dialog")


def _or_stdin(text: str) -> str:
    if text != "-":
        return text
    return sys.stdin.buffer.read().decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n")


def _target(operator: Operator, options: Namespace) -> Locator | None:
    ref = ref_in(options.target)
    return operator.find(ref, None if ref else options.target)


async def _outline(operator: Operator, options: Namespace) -> JSON:
    told = {}
    if url := options.url:
        told = await operator.goto(Path(url).resolve().as_uri() if os.path.isfile(url) else url)
    outline = await (_target(operator, options) or operator.page).outline(
        max_chars=0, interactive=options.interactive, depth=options.depth
    )
    return told | {"outline": str(outline)}


async def _with_notes(operator: Operator, options: Namespace, acting: Awaitable[JSON]) -> JSON:
    if (accept := options.accept) is not None:
        operator.watch.answer = DialogAnswer(True, None if accept is True else accept, repeats=True)
    result, notes = await acting, []
    for event in operator.watch.take_news():
        if isinstance(event, Dialog):
            notes.append(f"dialog {event}")
        elif isinstance(event, Page):
            notes.append("a tab opened; see `pytest-cdp tabs`")
    return result | {"notes": notes + ["the tab closed"] * operator.page.is_closed()}


async def _click(operator: Operator, options: Namespace) -> JSON:
    target = _target(operator, options)
    assert target, "The parser requires one."
    clicking = operator.click(target, button=options.button, double=options.double)
    return await _with_notes(operator, options, clicking)


async def _type(operator: Operator, options: Namespace) -> JSON:
    target, text = _target(operator, options), _or_stdin(options.text)
    typing = operator.type(target, text, append=options.append, submit=options.submit)
    return await _with_notes(operator, options, typing)


async def _press(operator: Operator, options: Namespace) -> JSON:
    pressing = operator.press(_target(operator, options), options.key)
    return await _with_notes(operator, options, pressing)


async def _wait(operator: Operator, options: Namespace) -> JSON:
    if options.glob is not None and options.state != "visible":
        raise SettingError("--state goes with a ref, a selector or --text, not with --url.")
    await operator.wait(_target(operator, options), options.text, options.glob, options.state)
    return {}


async def _eval(operator: Operator, options: Namespace) -> JSON:
    return await operator.evaluate(_or_stdin(options.script))


async def _shot(operator: Operator, options: Namespace) -> JSON:
    return await operator.screenshot(options.file, full_page=options.full_page)


async def _html(operator: Operator, options: Namespace) -> JSON:
    html = (await operator.html()).encode(errors="replace")
    return {"file": write_atomically(options.file, html).absolute()}


VERBS: dict[str, Callable[[Operator, Namespace], Awaitable[JSON]]] = {
    "open": _outline,
    "outline": _outline,
    "click": _click,
    "type": _type,
    "press": _press,
    "wait": _wait,
    "eval": _eval,
    "shot": _shot,
    "html": _html,
}


def as_text(told: JSON) -> str:
    """A result as people read it."""
    lines = [f"note: {printable(note)}" for note in told.get("notes", ())]
    if (told.get("status") or 0) >= 400:
        lines.append(f"note: the server answered with status {told['status']}")
    if "changes" in told:
        lines.append(told["changes"] or told["summary"])
    if "new_refs" in told:
        lines += ["These have new refs:", told["new_refs"]]
    if "value" in told:
        lines.append(printable(json.dumps(told["value"], ensure_ascii=False)))
    if "file" in told:
        lines.append(printable(str(told["file"])))
    return "\n".join(filter(None, [*lines, told.get("outline")]))
