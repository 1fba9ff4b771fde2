"""The page commands: one call to a running browser's tab, with the result on stdout."""

import argparse
import asyncio
import io
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from pytest_cdp.api.opening import open_browser
from pytest_cdp.base.errors import CDPError, NotFoundError, SettingError, WaitTimeout
from pytest_cdp.base.settings import DEFAULT_PORT, Settings
from pytest_cdp.base.terms import terms
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.cdp.endpoint import NoBrowser, running_on
from pytest_cdp.cli.main import COMMANDS
from pytest_cdp.cli.options import add_settings, given_settings
from pytest_cdp.cli.shell.arguments import TERMS, add_arguments
from pytest_cdp.cli.shell.state import StateFolder
from pytest_cdp.cli.shell.verbs import VERBS, as_text, ref_in
from pytest_cdp.cli.shell.visit import Visit
from pytest_cdp.launcher.process import wanted_port
from pytest_cdp.operations.operator import Operator
from pytest_cdp.operations.result import OUTLINE_KEYS, briefly, without_secrets
from pytest_cdp.operations.watch import Watch
from pytest_cdp.outline.budget import cut

# These give no refs, so they run beside other calls: a wait may be for what another one does.
_LOOKING_ONLY = ("wait", "eval", "shot", "html")
_SECONDS_FOR_OTHER_CALLS = 60


def main(name: str, arguments: Sequence[str]) -> int:
    options = _parser(name).parse_args(arguments)
    if options.max_chars < 0:
        raise SettingError("--max-chars takes a positive number, or 0 for no limit.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    terms.set(TERMS._replace(takes_refs=name not in _LOOKING_ONLY))
    # Each call would overwrite the last one's recordings.
    settings = replace(
        given_settings(options), screenshot="off", video="off", trace="off", har="off"
    )
    try:
        text = _in_running_browser(name, options, settings)
    except NoBrowser:
        if name != "outline" or not options.url:
            raise
        text = asyncio.run(_in_own_browser(options, settings))
    if text:
        print(text)
    return 0


def _parser(name: str) -> argparse.ArgumentParser:
    summary = COMMANDS[name][1]
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    add_arguments(name, parser)
    parser.add_argument("--tab", help="a number from `tabs`, an id, or a part of a URL or title")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_settings(parser, "timeout", port=f"The browser's DevTools port (default {DEFAULT_PORT}).")
    return parser


def _in_running_browser(name: str, options: argparse.Namespace, settings: Settings) -> str:
    port = wanted_port(settings)
    folder, running = StateFolder(port), running_on(port, settings.timeout)
    if name in _LOOKING_ONLY:
        try:
            return asyncio.run(_in_tab(name, options, settings, Visit(folder, running)))
        except CDPError as error:
            # A miss shows an outline, with refs that no later call would know.
            error.args = (re.sub(r" #ref=\d+$", "", str(error), flags=re.MULTILINE),)
            raise
    with folder.locked(_SECONDS_FOR_OTHER_CALLS):
        # The call that we waited for may have opened a tab.
        visit = Visit(folder, running_on(port, settings.timeout))
        try:
            if name == "tabs":
                return _tabs(visit, options)
            return asyncio.run(_in_tab(name, options, settings, visit))
        finally:
            visit.save()


def _tabs(visit: Visit, options: argparse.Namespace) -> str:
    if options.tab is not None:
        visit.current = visit.choose(options.tab, None)
    if options.json:
        return json.dumps([visit.describe(tab) for tab in visit.tabs])
    return "\n".join(map(visit.line, visit.tabs))


async def _in_tab(name: str, options: argparse.Namespace, settings: Settings, visit: Visit) -> str:
    tab = None if options.new_tab else visit.choose(options.tab, ref_in(options.target))
    if tab is None and not options.url:
        raise NotFoundError("The browser has no tab. Open one with `pytest-cdp open URL`.")
    if options.url:
        visit.current = tab
    try:
        async with visit.page(settings, tab) as page:
            return await _run(
                name,
                options,
                Operator(page, Watch(), visit.secrets, settings.timeout, force=options.force),
            )
    except WaitTimeout as error:
        if not error.unanswered:
            raise
        # Chromium lets only a session that was there before a dialog answer it.
        raise WaitTimeout(
            f"{error} The tab may show a dialog that opened between calls, or be in a loop. "
            "Answer it in the window, or leave the page with `pytest-cdp open URL`."
        ) from None


async def _in_own_browser(options: argparse.Namespace, settings: Settings) -> str:
    async with open_browser(replace(settings, port=0)) as browser:
        operator = Operator(await browser.new_page(), Watch(), browser.secrets, settings.timeout)
        return await _run("outline", options, operator)


async def _run(name: str, options: argparse.Namespace, operator: Operator) -> str:
    told: JSON = await VERBS[name](operator, options)
    told = without_secrets(
        {"url": operator.page.url} | (briefly(told) if options.brief else told), operator.secrets
    )
    for key in told.keys() & OUTLINE_KEYS:
        told[key] = cut(told[key].split("\n"), options.max_chars)
    return json.dumps(told, default=str) if options.json else as_text(told)
