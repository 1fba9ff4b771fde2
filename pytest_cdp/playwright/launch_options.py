"""The keywords of `launch`, as settings of ours."""

import os
from collections.abc import Mapping
from typing import Any

from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import INSTALL_ADVICE, find_named
from pytest_cdp.launcher.flags import FRAME_PER_DOCUMENT, INSTANT_SCROLLING, TEXT_FLAGS, Tweaks
from pytest_cdp.playwright.context_options import checked_proxy
from pytest_cdp.playwright.errors import Error, unsupported
from pytest_cdp.playwright.timeouts import limit

KEYWORDS = frozenset((
    "args", "artifacts_dir", "channel", "chromium_sandbox", "downloads_path", "env",
    "executable_path", "headless", "ignore_default_args", "proxy", "slow_mo", "timeout",
    # We handle no signal, and the browser ends with this process whatever ends that.
    "handle_sighup", "handle_sigint", "handle_sigterm",
    # Playwright too applies these to Firefox alone.
    "firefox_user_prefs",
))  # fmt: skip

_CHANNELS = {
    "chromium": ("chromium", "chromium-browser", "chrome"),
    "chromium-headless-shell": ("chromium-headless-shell", "chrome-headless-shell"),
    "chrome": ("google-chrome-stable", "google-chrome", "chrome"),
    "chrome-beta": ("google-chrome-beta",),
    "chrome-dev": ("google-chrome-unstable",),
    "msedge": ("microsoft-edge-stable", "microsoft-edge"),
}


def as_launch(options: Mapping[str, Any], run: Settings) -> tuple[dict[str, Any], Tweaks]:
    """`options` has no None. A browser that `run` names wins over a channel."""
    flags = list(options.get("args", ()))
    if any(not flag.startswith("-") for flag in flags):
        raise Error("Arguments can not specify page to be opened. Open it with page.goto().")
    if (without := options.get("ignore_default_args") or ()) is True:
        raise unsupported("ignore_default_args=True", "List the flags to leave out.")
    headed = not options["headless"] if "headless" in options else run.headed
    # Without the first, a page that uses WebGL logs a warning, and suites assert a quiet console.
    defaults = ["--enable-unsafe-swiftshader", *["--hide-scrollbars"] * (not headed)]
    defaults += ["--no-sandbox"] * (not options.get("chromium_sandbox"))
    given: dict[str, Any] = {"headed": headed, "arg": [*defaults, *run.arg, *flags]}
    if program := options.get("executable_path"):
        if not os.path.exists(program):
            raise Error(f"Failed to launch chromium because executable doesn't exist at {program}")
        given["chromium"] = [os.path.abspath(program)]
    elif (channel := options.get("channel")) and not run.chromium:
        given["chromium"] = [_program_of(channel)]
    if "timeout" in options:
        given["launch_timeout"] = limit(options["timeout"])
    if "proxy" in options:
        given["proxy"] = checked_proxy(options["proxy"])
    variables = options.get("env")
    # Suites assert sizes in pixels, so text must be drawn as it is on Playwright. Their pages
    # also count on a smooth scroll to take its time, and on a new document to know nothing of
    # where the pointer was left.
    without = [*without, *TEXT_FLAGS, INSTANT_SCROLLING, FRAME_PER_DOCUMENT]
    return given, Tweaks(variables and {k: str(v) for k, v in variables.items()}, without)


def _program_of(channel: str) -> str:
    if channel not in _CHANNELS:
        raise unsupported(f"the channel {channel!r}", "Name the program with --cdp-chromium.")
    if program := find_named(_CHANNELS[channel]):
        return program
    branded = "Install it, or name a program with --cdp-chromium."
    advice = INSTALL_ADVICE if channel.startswith("chromium") else branded
    raise Error(f"The browser of the channel {channel!r} was not found. {advice}")
