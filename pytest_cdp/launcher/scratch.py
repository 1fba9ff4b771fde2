"""A browser's temporary folder. Its owner locks it, so an unlocked one is a killed run's."""

import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.posix import try_lock
from pytest_cdp.launcher import process_group
from pytest_cdp.launcher.flags import has_roomy_shared_memory

_PREFIX = "pytest-cdp-"
_NAME_PATTERN = _PREFIX + "[0-9a-f]" * 12
# Chromium puts a socket under TMPDIR, and aborts when that path has 63 characters or more.
_LONGEST_PARENT = 62 - len(_PREFIX) - 13


class Scratch:
    def __init__(self, parent: Path | None = None) -> None:
        if parent:
            parent.mkdir(parents=True, exist_ok=True)
        parents = [parent] if parent else _parents()
        if not parents:
            raise LaunchError(
                "There is no folder for the browser's profile. Set TMPDIR to a writable "
                f"folder whose path has at most {_LONGEST_PARENT} characters."
            )
        while True:
            self.path = parents[0] / f"{_PREFIX}{secrets.token_hex(6)}"
            self.path.mkdir(mode=0o700)
            # Another run's sweep can get here before our lock does.
            if (lock := _lock(self.path)) is not None:
                self._lock = lock
                return

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        process_group.release(self._lock)


def sweep(also: Path | None = None) -> None:
    """Remove the folders that killed runs left."""
    for parent in filter(None, (*_parents(), also)):
        for folder in parent.glob(_NAME_PATTERN):
            with suppress(OSError):
                if folder.lstat().st_uid == os.geteuid() and (lock := _lock(folder)) is not None:
                    shutil.rmtree(folder, ignore_errors=True)
                    process_group.release(lock)


def _parents() -> list[Path]:
    places = [*(["/dev/shm"] if has_roomy_shared_memory() else []), tempfile.gettempdir(), "/tmp"]
    return [
        Path(place)
        for place in dict.fromkeys(places)
        if len(os.fsencode(place)) <= _LONGEST_PARENT and os.access(place, os.W_OK)
    ]


def _lock(folder: Path) -> int | None:
    """The descriptor that holds the folder's lock; None if it is gone or another's."""
    try:
        descriptor = process_group.hold(
            os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        )
    except FileNotFoundError:
        return None
    if try_lock(descriptor) and folder.exists():
        return descriptor
    process_group.release(descriptor)
    return None
