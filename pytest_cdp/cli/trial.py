"""Finding out whether a browser works, by using it."""

import asyncio
import shlex
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pytest_cdp.api.opening import open_browser
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import browser_version, find_browser


class Trial(NamedTuple):
    browser: str
    """Its command and version."""
    notices: list[str]


def try_browser(settings: Settings) -> Trial:
    """Start it and read a tab, on any port and without systemd. Raises a CDPError if that fails."""
    with tempfile.TemporaryDirectory() as output:
        alone = replace(settings, port=0, launcher="direct", endpoint=None, user_data_dir=None)
        notices = asyncio.run(_open_a_tab(replace(alone, output=Path(output))))
    return Trial(described(settings), notices)


def described(settings: Settings) -> str:
    command = find_browser(settings)
    return f"{shlex.join(command)} {browser_version(command)}"


async def _open_a_tab(settings: Settings) -> list[str]:
    async with open_browser(settings) as browser:
        await (await browser.new_page()).outline()
        return browser.notices
