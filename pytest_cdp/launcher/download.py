"""Chrome for Testing, into the user's cache. A version is there whole or not at all."""

import http.client
import json
import platform
import stat
import sys
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from pytest_cdp.base.errors import CDPError, FileFormatError, NotFoundError
from pytest_cdp.base.text import printable
from pytest_cdp.launcher.find import VERSION, download_cache, programs_in

INDEX = (
    "https://googlechromelabs.github.io/chrome-for-testing/"
    "last-known-good-versions-with-downloads.json"
)

Progress = Callable[[str, int, int | None], None]
"""Hears a file's name, its bytes so far, and its size if that is known."""

_PRODUCTS = ("chrome-headless-shell", "chrome")
_PLATFORMS = {
    ("linux", "x86_64"): "linux64",
    ("linux", "aarch64"): "linux-arm64",
    ("darwin", "arm64"): "mac-arm64",
    ("darwin", "x86_64"): "mac-x64",
}
_SILENT_SECONDS = 30
_LARGEST_INDEX = 2**22


class Release(NamedTuple):
    version: str
    archives: dict[str, str]
    """Their URLs, by product."""

    @property
    def folder(self) -> Path:
        return download_cache() / self.version


def platform_name() -> str:
    machine = (sys.platform, platform.machine())
    return _PLATFORMS.get(machine, "-".join(machine))


def stable_release(index: str) -> Release:
    with _fetching(index) as response:
        text = response.read(_LARGEST_INDEX)
    try:
        stable = json.loads(text)["channels"]["Stable"]
        archives = {
            product: urljoin(index, build["url"])
            for product in _PRODUCTS
            for build in stable["downloads"].get(product, ())
            if build["platform"] == platform_name()
        }
        # It becomes a folder's name.
        if not VERSION.fullmatch(stable["version"]):
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError):
        raise FileFormatError(
            f"{index} is not a list of Chrome for Testing's versions. Check --index, and whether "
            "a proxy answers in its place."
        ) from None
    if not archives:
        raise NotFoundError(
            f"Chrome for Testing has no build for {platform_name()}. Install a Chromium "
            "yourself, and name it with PYTEST_CDP_CHROMIUM."
        )
    return Release(stable["version"], archives)


def download(release: Release, progress: Progress) -> None:
    download_cache().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=download_cache()) as staging:
        unpacked = Path(staging, "unpacked")
        for product, url in release.archives.items():
            archive = Path(staging, f"{product}.zip")
            _save(url, archive, progress)
            try:
                _unpack(archive, unpacked)
            except (zipfile.BadZipFile, zlib.error, EOFError) as error:
                raise FileFormatError(f"{url} is damaged: {error}. Run this again.") from None
        if not any(programs_in(unpacked)):
            raise FileFormatError("The archives hold no browser. Check --index.")
        if release.folder.exists():
            release.folder.rename(Path(staging, "replaced"))
        unpacked.rename(release.folder)


@contextmanager
def _fetching(url: str) -> Iterator[http.client.HTTPResponse]:
    if urlsplit(url).scheme not in ("http", "https"):
        raise CDPError(f"{printable(url)} is not an http or https URL. Check --index.")
    try:
        with urllib.request.urlopen(url, timeout=_SILENT_SECONDS) as response:
            yield response
    except (OSError, http.client.HTTPException) as error:
        raise CDPError(
            f"Cannot download {printable(url)}: {printable(str(error))}. Nothing was installed. "
            "Check the network (HTTPS_PROXY is honoured), or name a mirror with --index."
        ) from None


def _save(url: str, path: Path, progress: Progress) -> None:
    with _fetching(url) as response, path.open("wb") as file:
        size = response.length
        while piece := response.read1(2**18):
            file.write(piece)
            progress(path.name, file.tell(), size)
        if size is not None and file.tell() < size:
            raise ConnectionError(f"it ended after {file.tell()} of {size} bytes")


def _unpack(archive: Path, folder: Path) -> None:
    """zipfile restores neither the executable bit nor links, and a macOS app needs both."""
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            path, mode = Path(opened.extract(entry, folder)), entry.external_attr >> 16
            if stat.S_ISLNK(mode):
                target = path.read_text()
                path.unlink()
                path.symlink_to(target)
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise zipfile.BadZipFile(f"its link {entry.filename!r} leads out of it")
            elif mode & stat.S_IXUSR:
                path.chmod(0o755)
