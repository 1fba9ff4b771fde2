"""What each page command takes, and what it asks of the page."""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.operations.result import aftermath, jsonable
from pytest_cdp.outline.outline import DEFAULT_BUDGET

_TARGET = "a ref from an outline, as 4 or '#ref=4', or a CSS selector"


class Call(NamedTuple):
    page: Page
    options: Namespace
    secrets: Secrets

    def find(self, target: str) -> Locator:
        return self.page.ref(target) if ref_in(target) else self.page.locator(target)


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


async def _outline(call: Call) -> JSON:
    page, options, told = call.page, call.options, {}
    if options.url:
        is_file = os.path.isfile(options.url)
        response = await page.goto(Path(options.url).resolve().as_uri() if is_file else options.url)
        told["status"] = response and response.status
    outline = await (call.find(options.target) if options.target else page).outline(
        max_chars=0, interactive=options.interactive, depth=options.depth
    )
    return told | {"outline": str(outline)}


async def _act(call: Call, act: Callable[[Locator], Awaitable[object]]) -> JSON:
    page, target, accept = call.page, call.options.target, call.options.accept
    if accept is not None:
        page.on("dialog", lambda dialog: dialog.accept(None if accept is True else accept))
    popups: list[Page] = []
    page.on("popup", popups.append)
    # A tab behind another draws no frames, and an action waits for one.
    await page.bring_to_front()
    before = await page.outline()
    after = await page.act_on(call.find(target) if target else None, act)
    notes = [f"dialog {dialog}" for dialog in page.dialogs]
    notes += ["a tab opened; see `pytest-cdp tabs`"] * len(popups)
    notes += ["the tab closed"] * page.is_closed()
    return aftermath(before, after) | {"notes": notes}


async def _click(call: Call) -> JSON:
    button, count = call.options.button, 1 + call.options.double
    return await _act(call, lambda it: it.click(button=button, click_count=count))


async def _type(call: Call) -> JSON:
    text = _or_stdin(call.options.text)

    async def type_it(field: Locator) -> None:
        await field.type(text, clear=not call.options.append)
        if call.options.submit:
            await call.page.keyboard.press("Enter")

    return await _act(call, type_it)


async def _press(call: Call) -> JSON:
    key, keyboard = call.options.key, call.page.keyboard
    return await _act(call, lambda it: (it if call.options.target else keyboard).press(key))


async def _wait(call: Call) -> JSON:
    page, options = call.page, call.options
    if options.target is not None:
        await call.find(options.target).wait_for(state=options.state)
    elif options.state != "visible":
        raise SettingError("--state goes with a ref or a selector, not with --text or --url.")
    elif options.text is not None:
        await page.find_by_text(options.text)
    else:
        await page.wait_for_url(options.glob)
    return {}


async def _eval(call: Call) -> JSON:
    value = await call.page.evaluate(_or_stdin(call.options.script))
    return {"value": jsonable(value, call.secrets)}


async def _shot(call: Call) -> JSON:
    await call.page.bring_to_front()
    await call.page.screenshot(path=call.options.file, full_page=call.options.full_page)
    return {"file": call.options.file.absolute()}


async def _html(call: Call) -> JSON:
    html = call.secrets.scrub(await call.page.content(), keep_public=True)
    return {"file": write_atomically(call.options.file, html.encode(errors="replace")).absolute()}


VERBS: dict[str, Callable[[Call], Awaitable[JSON]]] = {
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
