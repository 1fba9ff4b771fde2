"""`pytest-cdp mcp`: the options of the MCP server."""

import argparse
import asyncio
import importlib.util
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pytest_cdp.base.errors import SettingError
from pytest_cdp.cli.options import BROWSER_SETTINGS, add_settings, given_settings
from pytest_cdp.mcp_server.defaults import LEAST_CHARS
from pytest_cdp.mcp_server.limits import Limits
from pytest_cdp.mcp_server.workspace import Workspace
from pytest_cdp.outline.outline import DEFAULT_BUDGET


def main(name: str, arguments: Sequence[str]) -> int:
    options = _parser(name).parse_args(arguments)
    if options.max_chars < LEAST_CHARS:
        raise SettingError(f"--max-chars must be at least {LEAST_CHARS}.")
    settings = given_settings(options)
    # The usual port is left to tests and the page commands.
    settings = replace(settings, port=settings.port or 0)
    limits = Limits(settings, options.allow_dir, options.allow_binary, options.max_chars)
    workspace = Workspace(settings, limits)
    if importlib.util.find_spec("mcp") is None:
        raise SettingError("The server needs the mcp extra: pip install 'path/to/pytest-cdp[mcp]'.")
    from pytest_cdp.mcp_server.server import serve

    asyncio.run(serve(workspace))
    return 0


def _parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Serve the page object to an MCP client over stdio.",
        epilog="Other settings come from their PYTEST_CDP_* variables.",
    )
    parser.add_argument(
        "--allow-dir",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER",
        help="A folder that tools may read and write, beside the working and output folders.",
    )
    parser.add_argument(
        "--allow-binary",
        action="append",
        default=[],
        metavar="PATH",
        help="A browser that browser_open may choose, beside the usual ones.",
    )
    parser.add_argument(
        "--max-chars",
        type=int,
        default=DEFAULT_BUDGET,
        help="The most characters in a reply (default %(default)s).",
    )
    add_settings(
        parser,
        *(each for each in BROWSER_SETTINGS if each != "port"),
        *("endpoint", "output", "timeout", "base_url", "allow_host", "pace", "video", "trace"),
        port="The DevTools port; a free one if unset.",
    )
    return parser
