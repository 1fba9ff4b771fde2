"""`pytest-cdp launch` and `stop`."""

import argparse
import asyncio
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict

from pytest_cdp.api.opening import open_browser
from pytest_cdp.base.errors import LaunchError, NotFoundError
from pytest_cdp.base.settings import DEFAULT_PORT, Settings
from pytest_cdp.cli.options import BROWSER_SETTINGS, add_settings, given_settings
from pytest_cdp.cli.shell.state import StateFolder
from pytest_cdp.launcher import detached
from pytest_cdp.launcher.find import fallback_notice, find_browser
from pytest_cdp.launcher.process import wanted_port

_FILE = "launched.json"


def main(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"pytest-cdp {name}")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_settings(parser, port=f"The DevTools port (default {DEFAULT_PORT}).")
    if name == "launch":
        parser.description = "Start a browser that stays until `pytest-cdp stop`."
        add_settings(parser, *(each for each in BROWSER_SETTINGS if each != "port"))
    else:
        parser.description = "Stop the browser that `pytest-cdp launch` started, and no other."
    options = parser.parse_args(arguments)
    settings = given_settings(options)
    port = wanted_port(settings)
    with StateFolder(port).locked(settings.launch_timeout) if port else nullcontext():
        browser, said = _launch(settings, port) if name == "launch" else _stop(port)
    facts = {"port": browser.port, "pid": browser.pid, "launcher": browser.launcher}
    endpoint = {"endpoint": f"http://127.0.0.1:{browser.port}", "unit": browser.unit}
    print(json.dumps(facts | endpoint) if options.json else said.format(**facts))
    return 0


def _launch(settings: Settings, port: int) -> tuple[detached.DetachedBrowser, str]:
    if earlier := _launched_on(port):
        if earlier.is_running():
            raise LaunchError(
                f"A browser is running on port {port} already (pid {earlier.pid}). Use it, end it "
                f"with `pytest-cdp stop --port {port}`, or change --port."
            )
        _stop(port)
    browser = detached.start(settings)
    if notice := fallback_notice(settings, find_browser(settings)):
        print(f"Note: {notice}.", file=sys.stderr)
    try:
        StateFolder(browser.port).write(_FILE, asdict(browser))
        asyncio.run(_open_first_tab(browser.port))
    except BaseException:
        browser.stop()
        raise
    return browser, "The browser is running on port {port} (pid {pid}, launcher {launcher})."


async def _open_first_tab(port: int) -> None:
    attaching = Settings(endpoint=f"http://127.0.0.1:{port}")
    async with open_browser(attaching, existing_tabs=True) as browser:
        if not browser.pages:
            await browser.default_context.new_page()


def _stop(port: int) -> tuple[detached.DetachedBrowser, str]:
    if (browser := _launched_on(port)) is None:
        raise NotFoundError(
            f"`pytest-cdp launch` has started no browser on port {port}, and no other is ever "
            "stopped. Check --port."
        )
    said = "Stopped the browser on port {port}."
    if not browser.is_running():
        said = "The browser on port {port} had ended already."
    browser.stop()
    StateFolder(port).remove(_FILE)
    return browser, said


def _launched_on(port: int) -> detached.DetachedBrowser | None:
    folder = StateFolder(port)
    try:
        return detached.DetachedBrowser(**record) if (record := folder.read(_FILE)) else None
    except TypeError:
        raise folder.damaged(_FILE) from None
