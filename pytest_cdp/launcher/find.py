"""Which browser to run."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.posix import require_posix
from pytest_cdp.base.settings import Settings

INSTALL_ADVICE = (
    "Run `pytest-cdp install`, or install Chromium yourself (Debian: apt-get install chromium "
    "chromium-headless-shell; macOS: brew install --cask google-chrome), or name a browser with "
    "--cdp-chromium or PYTEST_CDP_CHROMIUM."
)

T = TypeVar("T")

VERSION = re.compile(r"[0-9]+(\.[0-9]+){3}")

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome")
_PACKAGE_FOLDERS = (
    "/usr/lib/chromium",
    "/usr/lib/chromium-browser",
    "/usr/lib64/chromium-browser",
    "/opt/google/chrome",
    "/snap/bin",
)
_MAC_APPS = ("Chromium", "Google Chrome", "Google Chrome for Testing", "Google Chrome Canary")

OLDEST_SUPPORTED = 134
"""Before this version, Chromium does not tell when a navigation starts."""

# The browsers that this machine has denied their sandbox, by their real paths.
_without_sandbox: dict[str, str] = {}


class UnsupportedBrowser(LaunchError):
    pass


def find_browser(settings: Settings) -> tuple[str, ...]:
    """The command that starts the browser: the setting, or the best of the usual places."""
    require_posix()
    if settings.chromium:
        program, *arguments = settings.chromium
        found = shutil.which(program)
        if found is None:
            problem = "is not an executable file" if os.path.exists(program) else "was not found"
            raise LaunchError(f"The browser {program!r} {problem}. {INSTALL_ADVICE}")
        if settings.headed and Path(found).name in _SHELLS:
            raise LaunchError(
                f"{found} is a headless shell and has no window to show. "
                "Name a full Chromium with --cdp-chromium, or leave out --cdp-headed."
            )
        return (_behind_wrapper(os.path.abspath(found)), *arguments)
    # The shell has no named profiles, and lays a profile out in a way of its own.
    shell_will_do = not (settings.headed or settings.user_data_dir)
    places = _usual_places(_SHELLS + _BROWSERS if shell_will_do else _BROWSERS)
    denied = None
    for program in map(_behind_wrapper, filter(None, map(shutil.which, places))):
        if os.path.realpath(program) not in _without_sandbox:
            return (program,)
        denied = denied or program
    if denied:
        return (denied,)
    raise LaunchError(f"No Chromium was found on PATH or in the usual places. {INSTALL_ADVICE}")


def find_named(names: tuple[str, ...]) -> str | None:
    """The first of these programs that is in one of the usual places."""
    return next(filter(None, map(shutil.which, _usual_places(names))), None)


def first_that_starts(settings: Settings, start: Callable[[tuple[str, ...]], T]) -> T:
    """Call `start` with the best browser. If that gets no sandbox, go on to the next best.

    Ubuntu, for one, allows the sandbox only to the browsers that its AppArmor rules name.
    """
    while True:
        command = find_browser(settings)
        try:
            return start(command)
        except LaunchError as error:
            if settings.chromium or not error.sandbox_denied:
                raise
            _without_sandbox[os.path.realpath(command[0])] = command[0]
            if os.path.realpath(find_browser(settings)[0]) in _without_sandbox:
                # None is left, and a later start may have other flags.
                _without_sandbox.clear()
                raise


def fallback_notice(settings: Settings, command: tuple[str, ...]) -> str | None:
    if settings.chromium or not _without_sandbox:
        return None
    denied = " and ".join(_without_sandbox.values())
    return f"this machine denies {denied} its sandbox, so {command[0]} is used"


def require_supported(version: str, browser: str) -> None:
    if VERSION.fullmatch(version) and int(version.partition(".")[0]) < OLDEST_SUPPORTED:
        raise UnsupportedBrowser(
            f"{browser} is Chromium {version}, and pytest-cdp needs {OLDEST_SUPPORTED} or later. "
            "Update it, or get a new one with `pytest-cdp install --download`."
        )


def snap_folder(program: str) -> Path | None:
    """If the program is or starts a snap: the one folder that the snap may write and we can see."""
    real = Path(program).resolve()
    text = real.read_text(errors="replace") if _is_script(real) else ""
    # /snap/bin/chromium is a link to the snap command, and Ubuntu's own script calls that link.
    if real.name == "snap":
        name = Path(program).name
    elif found := re.search(r"/snap/bin/([\w-]+)|\bsnap run ([\w-]+)", f"{program}\n{text}"):
        name = found[1] or found[2]
    else:
        return None
    return Path.home() / "snap" / name.partition(".")[0] / "common"


def download_cache() -> Path:
    """Where `pytest-cdp install` puts a browser, in a folder named after its version."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual)
    return Path(cache).absolute() / "pytest-cdp" / "browsers"


def downloaded_versions() -> list[Path]:
    """Their folders, newest first."""
    try:
        folders = [each for each in download_cache().iterdir() if VERSION.fullmatch(each.name)]
    except OSError:
        return []
    return sorted(folders, key=lambda each: [*map(int, each.name.split("."))], reverse=True)


def programs_in(folder: Path, names: tuple[str, ...] = _SHELLS + _BROWSERS) -> Iterator[Path]:
    """The browsers in a folder into which Chrome for Testing's archives were unpacked."""
    for name in names:
        yield from folder.glob(f"*/{name}")
    yield from folder.glob("*/*.app/Contents/MacOS/Google Chrome for Testing")


def _usual_places(names: tuple[str, ...]) -> Iterator[str]:
    # A download comes first: it is made where the system's own browser does not work.
    for version in downloaded_versions():
        yield from map(str, programs_in(version, names))
    for name in names:
        yield name
        yield from (f"{folder}/{name}" for folder in _PACKAGE_FOLDERS)
    if sys.platform == "darwin":
        for app in _MAC_APPS:
            for folder in (Path("/Applications"), Path.home() / "Applications"):
                yield f"{folder}/{app}.app/Contents/MacOS/{app}"


def _behind_wrapper(program: str) -> str:
    """The real binary, if `program` is a distribution's script.

    Such a script adds flags from the system's configuration, even a profile or a port.
    """
    script = Path(program).resolve()
    if not _is_script(script):
        return program
    prefix = script.parent.parent
    candidates = [
        prefix / library / package / script.stem
        for library in ("lib", "lib64")
        for package in ("chromium", "chromium-browser")
    ]
    if script.name == "google-chrome":
        candidates.append(script.with_name("chrome"))
    real = (each for each in candidates if shutil.which(each) and not _is_script(each))
    return str(next(real, program))


def _is_script(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"#!"
    except OSError:
        return False


def browser_version(command: tuple[str, ...]) -> str:
    try:
        return _version_of(command, os.stat(command[0]).st_mtime_ns)
    except OSError:
        return "unknown"


@functools.cache
def _version_of(command: tuple[str, ...], _changed_at: int) -> str:
    try:
        answer = subprocess.run(
            [*command, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=5
        )
    except (OSError, subprocess.TimeoutExpired):
        return "unknown"
    version = VERSION.search(answer.stdout.decode(errors="replace"))
    return version[0] if version else "unknown"
