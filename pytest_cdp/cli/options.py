"""Settings as flags of a command."""

import argparse
from typing import Any

from pytest_cdp.base import parsers
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import (
    OPTIONS,
    Settings,
    flag_name,
    parse_settings,
)

BROWSER_SETTINGS = (
    "chromium", "arg", "port", "headed", "launcher", "launch_timeout", "user_data_dir", "viewport",
)  # fmt: skip


def add_settings(parser: argparse.ArgumentParser, *names: str, **helps: str) -> None:
    """Each is also taken as pytest spells it, since errors name it that way."""
    for name in (*names, *helps):
        option = OPTIONS[name]
        how: dict[str, Any] = {"action": "append" if option.repeatable else "store"}
        if option.parse is parsers.boolean:
            how = {"action": "store_true"}
        described = helps.get(name, option.help)
        parser.add_argument(_flag(name), dest=name, default=None, help=described, **how)
        parser.add_argument(flag_name(name), dest=name, default=None, help=argparse.SUPPRESS, **how)


def given_settings(options: argparse.Namespace) -> Settings:
    flags = {k: v for k, v in vars(options).items() if k in OPTIONS and v is not None}
    return resolve(flags=parse_settings(flags, _flag))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
