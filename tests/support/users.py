"""Running a program as somebody other than root, for whom Chromium has its sandbox."""

import functools
import os
import pwd
import subprocess
import sys
from typing import Any


@functools.cache
def ordinary_user() -> dict[str, Any]:
    """Arguments for `subprocess.Popen`. There are none if we are such a user already."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    account: dict[str, Any] = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    try:
        subprocess.run([sys.executable, "-c", "import pytest_cdp"], check=True, **account)
    except (PermissionError, subprocess.CalledProcessError):
        raise RuntimeError(
            f"The user nobody cannot run {os.path.realpath(sys.executable)} or read this project. "
            "Remove .venv, and give make a Python that everybody can read: PYTHON=/usr/bin/python3."
        ) from None
    return account
