"""What each page command takes."""

from argparse import ArgumentParser
from pathlib import Path

from pytest_cdp.base.terms import Terms
from pytest_cdp.outline.outline import DEFAULT_BUDGET

TERMS = Terms(
    force="--force",
    unverified="--no-verify",
    type_blindly="`pytest-cdp type --no-verify :focus TEXT`",
    fill="`pytest-cdp fill`",
    type="`pytest-cdp type`",
    press="`pytest-cdp press`",
    check="`pytest-cdp click`",
    select="`pytest-cdp select`",
    upload="`pytest-cdp upload`",
    outline_a_part="`pytest-cdp outline --within`",
    narrow_down="Give a ref, or a narrower selector.",
)

MOVES = ("back", "forward", "reload")
_FORCIBLE = ("click", "type", "fill", "select", "hover", "drag")
ACTIONS = (*_FORCIBLE, "press", "upload", "scroll", "consent")
_TARGET = "a ref from an outline, as 4 or '#ref=4', or a CSS selector"


def add_arguments(name: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.set_defaults(target=None, url=None, new_tab=False, interactive=False, depth=None)
    parser.set_defaults(verb=name, force=False, brief=False, max_chars=DEFAULT_BUDGET)
    if name in ("type", "fill", "select", "upload", "hover", "drag"):
        add("target", help=_TARGET)
    _add_own(name, parser)
    if name in ("open", "outline"):
        add("url", nargs="?" if name == "outline" else None, help="a URL, or a file's path")
        add("-i", "--interactive", action="store_true", help="only the controls")
        add("--depth", type=int, help="only this many levels")
    if name in ("open", "outline", *MOVES, *ACTIONS):
        add("--max-chars", type=int, default=DEFAULT_BUDGET, help="the budget; 0 for none")
    if name in ("open", *MOVES, *ACTIONS):
        add("--brief", action="store_true", help="print only a summary")
    if name in _FORCIBLE:
        add("--force", action="store_true", help="do not wait for the target to be ready")
    if name in ACTIONS:
        add("--accept", nargs="?", const=True, metavar="TEXT", help="say OK to a dialog")


def _add_own(name: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    match name:
        case "open":
            add("--new-tab", action="store_true", help="leave the current tab as it is")
        case "outline":
            add("--within", dest="target", help=f"only this part: {_TARGET}")
        case "find":
            add("text")
            add("--exact", action="store_true", help="the whole text, in this case")
        case "click":
            where = parser.add_mutually_exclusive_group(required=True)
            where.add_argument("target", nargs="?", help=_TARGET)
            where.add_argument(
                "--at", nargs=2, type=float, metavar=("X", "Y"), help="a point of the viewport"
            )
            add("--double", action="store_true", help="click twice")
            add("--button", choices=("left", "middle", "right"), default="left")
            add("--modifier", action="append", default=[], help="a key to hold, as Shift")
        case "type" | "fill":
            add("text", help="- reads it from stdin, which keeps a password out of the history")
            add("--submit", action="store_true", help="then press Enter")
            add("--no-verify", action="store_true", help="do not read the text back")
            if name == "type":
                add("--append", action="store_true", help="keep what the field holds")
        case "select":
            add("options", nargs="+", metavar="option", help="a label or a value")
        case "upload":
            add("files", nargs="+", metavar="file", type=Path)
        case "drag":
            add("onto", help=f"where to drop it: {_TARGET}")
        case "scroll":
            add("dy", type=float, help="pixels down; negative for up")
            add("--dx", type=float, default=0, help="pixels to the right")
            add("--on", dest="target", help=f"the box around this: {_TARGET}")
        case "consent":
            add("choice", nargs="?", choices=("reject", "accept"), default="reject")
        case "press":
            add("key", help="as Enter or Control+a")
            add("--on", dest="target", help=f"focus this first: {_TARGET}")
        case "wait":
            what = parser.add_mutually_exclusive_group(required=True)
            what.add_argument("target", nargs="?", help=_TARGET)
            what.add_argument("--text", help="a text that the page is to show")
            what.add_argument("--url", dest="glob", help="a glob for the URL, as '**/done'")
            add("--state", choices=("visible", "hidden", "attached", "detached"), default="visible")
        case "eval":
            add("script", help="an expression, statements or a function; - reads it from stdin")
        case "shot":
            add("file", type=Path)
            add("--full-page", action="store_true", help="also what is scrolled out of sight")
        case "html":
            add("file", type=Path)
        case "cookies":
            add("--clear", action="store_true", help="remove them all")
        case "storage":
            add("action", choices=("save", "load"))
            add("file", type=Path)
            add("--all-origins", action="store_true", help="save other sites' state too")
            add("--indexed-db", action="store_true", help="save IndexedDB too")
