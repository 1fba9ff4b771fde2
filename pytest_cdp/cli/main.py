"""Hands over to a command. Each is imported only when it runs, to keep a call quick."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from pytest_cdp.base.errors import CDPError

# Each command's module and summary. The module has `main(name, arguments) -> int`.
COMMANDS = {
    "check": ("check", "run the bundled capability suite; takes pytest's options"),
    "install": ("install", "get a browser where there is none"),
    "doctor": ("doctor", "check this machine, with a remedy for each problem"),
    "docs": ("docs", "print a page of the manual"),
    "review": ("review", "accept or reject the snapshot changes of the last run"),
    "compare": ("compare", "show what changed between two runs of the suite"),
    "bisect": ("bisect.main", "find the release of a tool that broke a check"),
    "mcp": ("mcp", "serve the page object to an MCP client over stdio"),
    "launch": ("launch", "start a browser that stays"),
    "stop": ("launch", "stop the browser that launch started"),
    "tabs": ("shell.main", "list the tabs of a running browser"),
    "open": ("shell.main", "go to a URL, and print its outline"),
    "back": ("shell.main", "go back, and print the outline"),
    "forward": ("shell.main", "go forward, and print the outline"),
    "reload": ("shell.main", "reload, and print the outline"),
    "close": ("shell.main", "close a tab"),
    "outline": ("shell.main", "print the outline of a tab, or of a URL"),
    "find": ("shell.main", "print the node that shows a text, with a ref"),
    "click": ("shell.main", "click a ref, a selector or a point, and print what changed"),
    "type": ("shell.main", "type into a field, and print what changed"),
    "fill": ("shell.main", "enter a field's text or value all at once, and print what changed"),
    "select": ("shell.main", "choose options of a select, and print what changed"),
    "upload": ("shell.main", "give files to a file input or chooser, and print what changed"),
    "hover": ("shell.main", "move the mouse over an element, and print what changed"),
    "drag": ("shell.main", "drag one element onto another, and print what changed"),
    "scroll": ("shell.main", "scroll the page or a box, and print what changed"),
    "consent": ("shell.main", "answer a cookie banner, and print what changed"),
    "press": ("shell.main", "press a key or a chord, and print what changed"),
    "wait": ("shell.main", "wait for an element, a text or a URL"),
    "eval": ("shell.main", "print the value of a script, as JSON"),
    "shot": ("shell.main", "save a screenshot"),
    "html": ("shell.main", "save the page's HTML"),
    "cookies": ("shell.main", "list the cookies, or clear them"),
    "storage": ("shell.main", "save cookies and web storage to a file, or load them"),
}


class _Version(argparse.Action):
    """argparse's own would make every command pay for reading the package's metadata."""

    def __call__(self, parser: argparse.ArgumentParser, *_given: object, **_more: object) -> None:
        from importlib.metadata import version

        print(f"pytest-cdp {version('pytest-cdp')}")
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(
        prog="pytest-cdp",
        usage="pytest-cdp COMMAND [--help] ...",
        epilog="commands:\n"
        + "\n".join(f"  {name:9} {text}" for name, (_, text) in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    name = parser.parse_args(given[:1] or ["--help"]).command
    if name == "check":
        # It writes only to the current folder, and bytecode would go beside our own files.
        sys.dont_write_bytecode = True
    try:
        status: int = _loaded(COMMANDS[name][0]).main(name, given[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (CDPError, OSError, ValueError) as error:
        print(f"pytest-cdp {name}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _loaded(name: str) -> ModuleType:
    """Imports make no garbage, so the collector is kept from them, now and at the exit."""
    gc.disable()
    try:
        return import_module(f"pytest_cdp.cli.{name}")
    finally:
        gc.freeze()
        gc.enable()
