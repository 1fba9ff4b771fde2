"""The command line and the environment that Chromium gets."""

import os
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import snap_folder
from pytest_cdp.launcher.home import furnish

# Nothing can listen on port 0, so what is sent there fails at once.
_NOWHERE = "http://127.0.0.1:0"

_QUIET = (
    # Full Chromium asks these services whatever else is turned off.
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
    f"--component-updater=url-source={_NOWHERE}",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-breakpad",
    "--disable-sync",
    "--disable-quic",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
)
TEXT_FLAGS = (
    # The shell would hint fonts more than full Chromium does, and lay text out differently.
    "--font-render-hinting=slight",
    # Otherwise the pixels of a letter's edge depend on the screen.
    "--disable-lcd-text",
)
INSTANT_SCROLLING = "--disable-smooth-scrolling"
# So that full Chromium and the headless shell, in front or behind, treat a page alike.
_PREDICTABLE = (
    # Unbranded builds would run every experiment that is being tested.
    "--disable-field-trial-config",
    "--site-per-process",
    "--disable-back-forward-cache",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    INSTANT_SCROLLING,
    "--allow-pre-commit-input",
    "--force-color-profile=srgb",
    *TEXT_FLAGS,
    # Otherwise the pixels at an edge depend on what was drawn there before.
    "--disable-partial-raster",
    "--lang=en-US",
    # Also turns off the password prompts, which swallow input.
    "--enable-automation",
)
_WITH_A_MOUSE = (
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,"
    "primaryPointerType=4,availablePointerTypes=4"
)
FRAME_PER_DOCUMENT = "RenderDocument"
_DISABLED_FEATURES = (
    # Parts of the browser's own window, which take a third of its start.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "InitialWebUI",
    "WebUIReloadButton",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    # These call home.
    "AutofillServerCommunication",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "Translate",
    # These make up requests, or hold input back after a navigation.
    "HttpsUpgrades",
    "PaintHolding",
    # This holds a page's timers back for a frame after each click or key.
    "DeferRendererTasksAfterInput",
    # Building a compositor for each document takes time.
    FRAME_PER_DOCUMENT,
)
_ENABLED_FEATURES = (
    # The CSS property with which a picture snapshot holds a GIF at its first frame.
    "CSSImageAnimation",
    # One process fewer to start.
    "NetworkServiceInProcess2",
)
_ABOUT_DRAWING = re.compile(r"--(.*gpu|use-(gl|angle|vulkan))")
_ROOMY_SHARED_MEMORY = 512 * 2**20


class Tweaks(NamedTuple):
    """What Playwright's `launch` can ask for beyond our settings."""

    environment: Mapping[str, str] | None = None
    """In place of this process's variables."""
    without: Collection[str] = ()
    """Flags of ours to leave out, and features that we are to leave on."""


NO_TWEAKS = Tweaks()


def has_roomy_shared_memory() -> bool:
    """Containers often have a /dev/shm of 64 MB, which crashes tabs."""
    if not os.access("/dev/shm", os.W_OK):
        return False
    space = os.statvfs("/dev/shm")
    return space.f_bavail * space.f_frsize >= _ROOMY_SHARED_MEMORY


def proxy_rules(settings: Settings) -> tuple[str, str] | None:
    """The proxy and what bypasses it. Loopback is no exception, as it is by default.

    Allowed hosts get a dead proxy, to stop what request interception cannot see: sockets,
    service workers and preconnects.
    """
    if settings.proxy:
        return settings.proxy["server"], f"<-loopback>,{settings.proxy.get('bypass', '')}"
    if settings.allow_host:
        return _NOWHERE, ",".join(("<-loopback>", *settings.allow_host))
    return None


def browser_command(
    program: Sequence[str],
    settings: Settings,
    port: int,
    scratch: Path,
    *,
    lifeline: bool,
    tweaks: Tweaks = NO_TWEAKS,
) -> tuple[list[str], dict[str, str]]:
    """The command line and its environment, with `scratch` made ready as the browser's HOME.

    With a `lifeline`, the browser ends when we do.
    """
    profile = settings.user_data_dir or scratch / "profile"
    flags = browser_flags(settings, port, profile, tweaks.without)
    furnish(scratch)
    command = [*program, *["--remote-debugging-pipe"] * lifeline, *flags]
    environment = browser_environment(scratch, command, tweaks.environment)
    if snap_folder(program[0]):
        # A snap has a /tmp of its own, and its folder's path can be too long for a socket.
        environment["TMPDIR"] = "/tmp"
    return command, environment


def browser_flags(
    settings: Settings, port: int, profile: Path, without: Collection[str] = ()
) -> list[str]:
    disabled = [feature for feature in _DISABLED_FEATURES if feature not in without]
    # Chromium reads only the last of each of these, so the user's are merged with ours.
    features = {"--disable-features=": disabled, "--enable-features=": _ENABLED_FEATURES}
    merged = [
        prefix
        + ",".join([*ours, *(f.removeprefix(prefix) for f in settings.arg if f.startswith(prefix))])
        for prefix, ours in features.items()
    ]
    flags = [
        f"--remote-debugging-port={port}",
        f"--user-data-dir={profile}",
        "--window-size={},{}".format(*settings.viewport),
        *merged,
        *_QUIET,
        *_PREDICTABLE,
    ]
    if not settings.headed:
        flags.append("--headless")
        flags += _drawing_flags(settings)
        if not settings.user_data_dir:
            # The headless shell then keeps its profile in memory. Full Chromium ignores it.
            flags.append("--incognito")
    if not settings.has_touch:
        flags.append(_WITH_A_MOUSE)
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    if not has_roomy_shared_memory():
        flags.append("--disable-dev-shm-usage")
    if settings.profile_directory:
        flags.append(f"--profile-directory={settings.profile_directory}")
    if rules := proxy_rules(settings):
        flags += [f"--proxy-server={rules[0]}", f"--proxy-bypass-list={rules[1]}"]
    elif not any(flag.startswith("--proxy-") for flag in settings.arg):
        # Not --no-proxy-server, which the headless shell does not know.
        flags.append("--proxy-server=direct://")
    flags += [flag for flag in settings.arg if not flag.startswith(tuple(features))]
    return [flag for flag in flags if flag not in without]


def _drawing_flags(settings: Settings) -> list[str]:
    """WebGL still works with these, in software, as it does headless in any case."""
    if any(map(_ABOUT_DRAWING.match, settings.arg)):
        return []
    # The GPU's own process is worth its start for its sandbox, and for a clean exit. On Linux,
    # one that draws in software has started threads by the time it would enter that sandbox,
    # and Chromium then leaves it outside.
    may_be_sandboxed = os.geteuid() != 0 and "--no-sandbox" not in settings.arg
    if (may_be_sandboxed and sys.platform != "linux") or settings.user_data_dir:
        return ["--disable-gpu"]
    return ["--disable-gpu", "--in-process-gpu", "--no-unsandboxed-zygote"]


def browser_environment(
    scratch: Path, command: Sequence[str], given: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Chromium writes under HOME and TMPDIR whatever its profile is, so it gets its own."""
    environment = dict(os.environ if given is None else given)
    display_key = Path(os.path.expanduser("~/.Xauthority"))
    if os.path.exists(display_key):
        environment.setdefault("XAUTHORITY", str(display_key))
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        environment.pop(name, None)
    if "--in-process-gpu" in command:
        # The GPU's thread sets this for a moment. If that adds a variable, the environment
        # moves in memory, and a thread that is reading it crashes: one start in 700.
        environment.setdefault("VK_ICD_FILENAMES", os.devnull)
    return environment | {"HOME": str(scratch), "TMPDIR": str(scratch), "LANGUAGE": "en_US"}
