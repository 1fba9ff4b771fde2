"""`pytest-cdp doctor`: what this machine lacks, and what to do about it."""

import argparse
import importlib.util
import os
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pytest_cdp.base.errors import CDPError, LaunchError
from pytest_cdp.base.posix import require_posix
from pytest_cdp.base.settings import Settings
from pytest_cdp.cli.options import add_settings, given_settings
from pytest_cdp.cli.trial import described, try_browser
from pytest_cdp.launcher import systemd
from pytest_cdp.launcher.find import find_browser
from pytest_cdp.launcher.process import port_is_free, wanted_port

_EXTRAS = {
    "mcp": ("mcp", "pytest-cdp mcp and --cdp-tool"),
    "pixels": ("PIL", "to_have_screenshot"),
    "video": ("av", "--cdp-video"),
}


class Finding(NamedTuple):
    subject: str
    verdict: Literal["ok", "note", "FAIL"]
    """Tests run in spite of a note."""
    text: str
    remedy: str = ""


def main(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Check the browser, its sandbox, the port, systemd and the extras. "
        "The status is 1 if tests could not run.",
    )
    add_settings(parser, "chromium", "arg", "port", "headed", "launcher", "launch_timeout")
    settings, failed = given_settings(parser.parse_args(arguments)), False
    for finding in _findings(settings):
        lines = [*finding.text.split("\n"), *filter(None, [finding.remedy])]
        print(f"{finding.verdict:5} {finding.subject:8} " + ("\n" + " " * 15).join(lines))
        failed |= finding.verdict == "FAIL"
    return int(failed)


def _findings(settings: Settings) -> Iterator[Finding]:
    try:
        require_posix()
    except LaunchError as error:
        yield Finding("platform", "FAIL", str(error))
        return
    yield from _browser(settings)
    yield _port(settings)
    yield _systemd(settings)
    for extra, (module, use) in _EXTRAS.items():
        if importlib.util.find_spec(module):
            yield Finding(extra, "ok", "the extra is installed")
        else:
            remedy = f"pip install 'path/to/pytest-cdp[{extra}]'"
            yield Finding(extra, "note", f"the extra is missing; it is for {use}", remedy)


def _browser(settings: Settings) -> Iterator[Finding]:
    untried = Finding("sandbox", "note", "not tried, since no browser starts")
    try:
        trial = try_browser(settings)
    except CDPError as error:
        if isinstance(error, LaunchError) and error.sandbox_denied:
            yield Finding("browser", "ok", described(settings))
            yield Finding("sandbox", "FAIL", str(error))
        else:
            yield from (Finding("browser", "FAIL", str(error)), untried)
        return
    yield Finding("browser", "ok", f"{trial.browser} starts and opens a tab")
    for notice in trial.notices:
        yield Finding("browser", "note", notice, "Name that browser to skip the first attempt.")
    if "--no-sandbox" in (*find_browser(settings), *settings.arg):
        remedy = "Leave that flag out, unless you trust every page that you open."
        yield Finding("sandbox", "note", "off, by --no-sandbox", remedy)
    elif os.geteuid() == 0:
        remedy = "Run as another user, unless you trust every page that you open."
        yield Finding("sandbox", "note", "off, since Chromium has none for root", remedy)
    else:
        yield Finding("sandbox", "ok", "on")


def _port(settings: Settings) -> Finding:
    port = wanted_port(settings)
    if port_is_free(port):
        return Finding("port", "ok", f"{port} is free" if port else "any free one is taken")
    remedy = f"Free it (pytest-cdp stop --port {port}, if launch started it), or change --cdp-port."
    if settings.port is None:
        return Finding("port", "note", f"{port} is in use, so tests take a free one", remedy)
    return Finding("port", "FAIL", f"{port} is in use, and was set explicitly", remedy)


def _systemd(settings: Settings) -> Finding:
    if settings.launcher == "direct":
        return Finding("systemd", "ok", "not used, since the launcher is direct")
    if (problem := systemd.why_unavailable()) is None:
        return Finding("systemd", "ok", "a user manager answers, and browsers run in its units")
    remedy = "To use it, start a user manager: loginctl enable-linger"
    if settings.launcher == "systemd":
        return Finding("systemd", "FAIL", problem, f"{remedy}. Or use --cdp-launcher auto.")
    return Finding("systemd", "note", f"browsers are started directly: {problem}", remedy)
