"""The system's own Chromium package, where that is a real browser."""

import os
import re
import shutil
import subprocess

_APT = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
_OTHERS = {
    "dnf": ["install", "-y", "chromium"],
    "pacman": ["-S", "--needed", "--noconfirm", "chromium"],
    "apk": ["add", "chromium"],
    "zypper": ["--non-interactive", "install", "chromium"],
}


class NoPackage(Exception):
    """Says why the system cannot supply a browser."""


def install_package() -> None:
    """The package manager speaks to the user's terminal itself, and so does sudo."""
    if shutil.which("apt-get"):
        _install_with_apt()
    elif manager := next(filter(shutil.which, _OTHERS), None):
        _as_root([manager, *_OTHERS[manager]])
    else:
        raise NoPackage("this system has no package manager that is known to carry Chromium")


def _install_with_apt() -> None:
    if not _is_offered("chromium"):
        # A fresh container has no package lists.
        _as_root([*_APT, "update", "-qq"])
    if not _is_offered("chromium"):
        raise NoPackage("apt has no Chromium, or only one that installs a snap")
    names = ["chromium", *filter(_is_offered, ["chromium-headless-shell"])]
    _as_root([*_APT, "install", "-y", "--no-install-recommends", *names])


def _is_offered(package: str) -> bool:
    """Ubuntu's package only installs a snap, which containers cannot run."""
    try:
        policy = subprocess.run(
            ["apt-cache", "policy", package],
            capture_output=True,
            text=True,
            env=os.environ | {"LC_ALL": "C"},
        )
    except OSError:
        return False
    candidate = re.search(r"Candidate: (\d\S*)", policy.stdout)
    return candidate is not None and "snap" not in candidate[1]


def _as_root(command: list[str]) -> None:
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            raise NoPackage("a package needs root, and there is no sudo")
        command = ["sudo", *command]
    if status := subprocess.run(command).returncode:
        raise NoPackage(f"`{' '.join(command)}` exited with status {status}")
