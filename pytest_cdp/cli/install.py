"""`pytest-cdp install`: a browser where there is none."""

import argparse
import sys
from collections.abc import Sequence

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.posix import require_posix
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import Settings
from pytest_cdp.cli.trial import try_browser
from pytest_cdp.launcher import download
from pytest_cdp.launcher.find import programs_in
from pytest_cdp.launcher.packages import NoPackage, install_package

_BAR_WIDTH = 30


def main(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Get a browser, unless one is there: the system's package where that is a "
        "real Chromium, else Chrome for Testing into your cache.",
    )
    parser.add_argument(
        "--download", action="store_true", help="get Chrome for Testing, whatever is there"
    )
    parser.add_argument(
        "--index", default=download.INDEX, metavar="URL", help="a mirror of its list of versions"
    )
    options = parser.parse_args(arguments)
    require_posix()
    if not options.download and (found := _working_browser()):
        print(f"A browser is there already: {found}")
    else:
        if options.download or not _from_package():
            _from_download(options.index)
        print(f"Ready: {_try()}")
    if named := resolve().chromium:
        print(f"PYTEST_CDP_CHROMIUM is set, so tests use {named[0]}. Unset it to use this one.")
    return 0


def _try() -> str:
    """The browser that tests would find, if PYTEST_CDP_CHROMIUM were not set."""
    trial = try_browser(Settings(arg=resolve().arg))
    for notice in trial.notices:
        print(f"Note: {notice}.")
    return trial.browser


def _working_browser() -> str | None:
    try:
        return _try()
    except CDPError:
        return None


def _from_package() -> bool:
    print("No working browser was found. Trying the system's package.", flush=True)
    try:
        install_package()
        if not _working_browser():
            raise NoPackage("the package gave no working browser")
    except NoPackage as reason:
        print(f"No package: {reason}.", flush=True)
        return False
    return True


def _from_download(index: str) -> None:
    release = download.stable_release(index)
    if any(programs_in(release.folder)):
        print(f"Chrome for Testing {release.version} is in {release.folder} already.")
    else:
        print(f"Downloading Chrome for Testing {release.version} to {release.folder}", flush=True)
        bar = _ProgressBar()
        try:
            download.download(release, bar.show)
        finally:
            bar.end_line()


class _ProgressBar:
    """Redrawn in a terminal. A log gets a line for each tenth."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown = ("", 0)
        self._line_is_open = False

    def show(self, name: str, done: int, size: int | None) -> None:
        steps = 100 if self._live else 10
        step = steps * done // (size or 10**8)
        if (name, step) == self._shown:
            return
        if name != self._shown[0]:
            self.end_line()
        self._shown, self._line_is_open = (name, step), self._live
        line = f"{done / 1e6:.1f} MB"
        if size:
            bar = "#" * (_BAR_WIDTH * done // size)
            line = f"[{bar:{_BAR_WIDTH}}] {100 * done // size:3}% of {size / 1e6:.1f} MB"
        sys.stderr.write(f"\r{name:25} {line}" if self._live else f"{name:25} {line}\n")
        sys.stderr.flush()

    def end_line(self) -> None:
        if self._line_is_open:
            print(file=sys.stderr)
        self._line_is_open = False
