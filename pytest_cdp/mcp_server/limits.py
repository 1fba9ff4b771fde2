"""What the user allowed at the start. No tool call changes it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pytest_cdp.base.errors import LaunchError, SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.launcher.find import find_browser
from pytest_cdp.mcp_server.errors import NotAllowed

# Chromium's own pages can read any file and change where it writes.
_ORDINARY_URL = re.compile(r"(https?|data|blob):|about:(blank|srcdoc)([?#]|$)", re.IGNORECASE)
_FILE_URL = re.compile("file:", re.IGNORECASE)


class Limits:
    def __init__(
        self, settings: Settings, folders: Iterable[Path], binaries: Iterable[str], max_chars: int
    ) -> None:
        self.max_chars = max_chars
        self._here = Path.cwd()
        named = [folder.expanduser() for folder in folders]
        if missing := [folder for folder in named if not folder.is_dir()]:
            raise SettingError(f"--allow-dir {missing[0]} is not a folder.")
        # Some clients start their servers in /, which nobody means to allow.
        working = [self._here] if self._here != self._here.parent else []
        listed = (*working, settings.output, *named)
        self.folders = list(dict.fromkeys(folder.resolve() for folder in listed))
        commands = [find_browser(settings.updated({"chromium": [each]})) for each in binaries]
        for headed in (False, True):
            with suppress(LaunchError):
                commands.append(find_browser(settings.updated({"headed": headed})))
        self.binaries = {command[0]: command for command in commands}

    def path(self, given: str, *suffixes: str) -> Path:
        """The real path, with links followed. A suffix keeps a slip from replacing other files."""
        path = Path(os.path.realpath(self._here / os.path.expanduser(given)))
        if not any(map(path.is_relative_to, self.folders)):
            raise NotAllowed(
                f"{printable(shorten(given, 200))} is outside the allowed folders: "
                f"{', '.join(map(str, self.folders))}. The user can add one with --allow-dir."
            )
        if suffixes and path.suffix.lower() not in suffixes:
            raise ValueError(f"The path must end in {' or '.join(suffixes)}.")
        return path

    def url(self, given: str) -> str:
        """A file's URL is written anew, so that the browser opens the very path we checked."""
        if _ORDINARY_URL.match(given):
            return given
        parts = urlsplit(given)
        if not _FILE_URL.match(given) or parts.netloc not in ("", "localhost"):
            raise NotAllowed(
                f"{printable(shorten(given, 200))} may not be opened. There are http, https, "
                "data, about:blank, and file URLs under the allowed folders."
            )
        path = self.path(unquote(parts.path, errors="surrogateescape"))
        rest = parts._replace(scheme="", netloc="", path="").geturl()
        return path.as_uri() + "/" * path.is_dir() + rest

    def forbids_file(self, url: str) -> bool:
        if not _FILE_URL.match(url):
            return False
        try:
            self.url(url)
        except (NotAllowed, ValueError):
            return True
        return False

    def binary(self, name: str) -> tuple[str, ...]:
        """By its path or its file name."""
        for path, command in self.binaries.items():
            if name in (path, Path(path).name):
                return command
        raise NotAllowed(
            f"{printable(shorten(name, 200))} is not among the browsers configured at the start: "
            f"{', '.join(self.binaries) or 'none'}. The user can add one with --allow-binary."
        )
