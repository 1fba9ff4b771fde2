"""What running a browser needs of the system. Everything else must work without it."""

import os
import sys

from pytest_cdp.base.errors import LaunchError

_NEEDED = ("geteuid", "killpg", "register_at_fork", "statvfs", "uname")


def require_posix() -> None:
    if sys.platform == "win32" or not all(hasattr(os, name) for name in _NEEDED):
        raise LaunchError(
            f"This platform ({sys.platform}) is not supported: pytest-cdp runs browsers only on "
            "POSIX systems, such as Linux and macOS. On Windows, use WSL or a container."
        )


def try_lock(descriptor: int) -> bool:
    """Lock a file or a folder until the descriptor is closed. False if another process has it."""
    import fcntl  # Windows has no such module.

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
