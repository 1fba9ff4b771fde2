"""Hands over to a command. Each is imported only when it runs, to keep a call quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from pytest_cdp.base.errors import CDPError

# Each command's module and summary. The module has `main(name, arguments) -> int`.
COMMANDS = {
    "review": ("review", "accept or reject the snapshot changes of the last run"),
}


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
    name = parser.parse_args(given[:1] or ["--help"]).command
    try:
        status: int = import_module(f"pytest_cdp.cli.{COMMANDS[name][0]}").main(name, given[1:])
    except (CDPError, OSError) as error:
        print(f"pytest-cdp {name}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
