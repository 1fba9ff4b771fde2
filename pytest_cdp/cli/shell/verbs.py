"""What each page command does, and how its result is printed."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from pathlib import Path

from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.cli.shell.arguments import ACTIONS, MOVES
from pytest_cdp.operations.operator import Operator
from pytest_cdp.operations.watch import Closed, DialogAnswer
from pytest_cdp.tab.dialogs import Dialog


def ref_in(target: str | None) -> str | None:
    match = re.fullmatch(r"\s*(?:#?ref=)?([0-9]+)\s*", target or "")
    return match[1] if match else None


def _or_stdin(text: str) -> str:
    if text != "-":
        return text
    return sys.stdin.buffer.read().decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n")


def _named(operator: Operator, target: str) -> Locator:
    ref = ref_in(target)
    return operator.page.ref(ref) if ref else operator.page.locator(target)


def _target(operator: Operator, target: str | None) -> Locator | None:
    return None if target is None else _named(operator, target)


async def _outline(operator: Operator, options: Namespace) -> JSON:
    told = {}
    if url := options.url:
        told = await operator.goto(Path(url).resolve().as_uri() if os.path.isfile(url) else url)
    outline = await (_target(operator, options.target) or operator.page).outline(
        max_chars=0, interactive=options.interactive, depth=options.depth
    )
    return told | {"outline": str(outline)}


async def _go(operator: Operator, options: Namespace) -> JSON:
    return await operator.go(options.verb) | await operator.show()


async def _close(operator: Operator, _options: Namespace) -> JSON:
    await operator.watch.close(operator.page)
    return {}


async def _find(operator: Operator, options: Namespace) -> JSON:
    return await operator.find_text(options.text, exact=options.exact)


async def _act(operator: Operator, options: Namespace) -> JSON:
    if (accept := options.accept) is not None:
        operator.watch.answer = DialogAnswer(True, None if accept is True else accept, repeats=True)
    result, notes = await _action(operator, options), []
    for event in operator.watch.take_news():
        if isinstance(event, Dialog):
            notes.append(f"dialog {event}")
        elif isinstance(event, Page) and not event.is_closed():
            notes.append("a tab opened; see `pytest-cdp tabs`")
        elif isinstance(event, Closed) and event.page is not operator.page:
            notes.append(f"a tab closed itself: {event.page.url}")
    return result | {"notes": notes + ["the tab closed"] * operator.page.is_closed()}


def _action(operator: Operator, options: Namespace) -> Awaitable[JSON]:
    target = _target(operator, options.target)
    match options.verb:
        case "click":
            how = {
                "button": options.button,
                "double": options.double,
                "modifiers": options.modifier,
            }
            return (
                operator.click(target, **how) if target else operator.click_at(*options.at, **how)
            )
        case "type" | "fill":
            paste = options.verb == "fill"
            append = not paste and options.append
            # :focus would match each shadow host around the field too, and nothing in a frame.
            at_the_focus = options.target == ":focus" and (append or options.no_verify)
            return operator.type(
                None if at_the_focus else target,
                _or_stdin(options.text),
                append=append,
                submit=options.submit,
                paste=paste,
                verify=not options.no_verify,
            )
        case "press":
            return operator.press(target, options.key)
        case "scroll":
            return operator.scroll(target, options.dx, options.dy)
        case "consent":
            return operator.dismiss_consent(options.choice)
    assert target, "The parser requires one for the rest."
    match options.verb:
        case "select":
            return operator.select(target, options.options)
        case "upload":
            return operator.upload(target, options.files)
        case "drag":
            return operator.drag(target, _named(operator, options.onto))
    return operator.hover(target)


async def _wait(operator: Operator, options: Namespace) -> JSON:
    if options.glob is not None and options.state != "visible":
        raise SettingError("--state goes with a ref, a selector or --text, not with --url.")
    await operator.wait(
        _target(operator, options.target), options.text, options.glob, options.state
    )
    return {}


async def _eval(operator: Operator, options: Namespace) -> JSON:
    return await operator.evaluate(_or_stdin(options.script))


async def _shot(operator: Operator, options: Namespace) -> JSON:
    return await operator.screenshot(options.file, full_page=options.full_page)


async def _html(operator: Operator, options: Namespace) -> JSON:
    html = (await operator.html()).encode(errors="replace")
    return {"file": write_atomically(options.file, html).absolute()}


async def _cookies(operator: Operator, options: Namespace) -> JSON:
    if options.clear:
        await operator.page.clear_cookies()
    return {"value": await operator.page.cookies()}


async def _storage(operator: Operator, options: Namespace) -> JSON:
    file = options.file.absolute()
    if options.action == "load":
        await operator.page.load_storage_state(file)
        return {}
    return await operator.save_storage(
        file, all_origins=options.all_origins, indexed_db=options.indexed_db
    )


VERBS: dict[str, Callable[[Operator, Namespace], Awaitable[JSON]]] = {
    "open": _outline,
    "outline": _outline,
    **dict.fromkeys(MOVES, _go),
    **dict.fromkeys(ACTIONS, _act),
    "close": _close,
    "find": _find,
    "cookies": _cookies,
    "storage": _storage,
    "wait": _wait,
    "eval": _eval,
    "shot": _shot,
    "html": _html,
}


def as_text(told: JSON) -> str:
    """A result as people read it."""
    lines = [
        f"note: {printable(note)}" for note in (*told.get("notes", ()), *told.get("notices", ()))
    ]
    if (told.get("status") or 0) >= 400:
        lines.append(f"note: the server answered with status {told['status']}")
    if "moved" in told:
        lines.append("moved {x:g} to the right and {y:g} down".format_map(told["moved"]))
    if "pressed" in told:
        lines.append(printable(f"pressed {told['pressed']}") if told["pressed"] else "no banner")
    if "summary" in told:
        lines.append(told.get("changes") or told["summary"])
    if "new_refs" in told:
        lines += ["These have new refs:", told["new_refs"]]
    if "value" in told:
        lines.append(printable(json.dumps(told["value"], ensure_ascii=False)))
    if "file" in told:
        lines.append(printable(str(told["file"])))
    return "\n".join(filter(None, [*lines, told.get("outline")]))
