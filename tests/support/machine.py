"""Browsers, ports and processes of this machine."""

import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

from pytest_cdp import LaunchError
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import find_browser

# Whatever a test or a fault of ours asks for, these browsers reach only this machine.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *localhost"
# For what is expected to be refused.
SHORT = 0.3
# `make soak` runs tests/soak at its full size.
FULL_SOAK = os.environ.get("SOAK") == "full"


def _binary(headed):
    try:
        return find_browser(Settings(headed=headed))[0]
    except LaunchError:
        return None


SHELL, FULL = _binary(headed=False), _binary(headed=True)
needs_full = pytest.mark.skipif(FULL is None, reason="no full Chromium is installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def unclaimed_port():
    """Below the range that the system hands out, so that it stays free, as does the next one."""
    return 20000 + free_port() % 10000


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not true after {seconds} s"
        time.sleep(0.02)
    return value


def processes():
    """The live ones, as (pid, group, command line)."""
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "pid=,pgid=,stat=,args="], capture_output=True, text=True
    )
    rows = (line.split(None, 3) for line in listing.stdout.splitlines())
    return [(int(row[0]), int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")]


def flags_of(pid):
    return next(line for each, _, line in processes() if each == pid).split()


def scratch_of(pid):
    flag = next(flag for flag in flags_of(pid) if flag.startswith("--user-data-dir="))
    return Path(flag.partition("=")[2]).parent


def survivors(pid, scratch):
    """A browser's processes: its group, and the crash handlers that leave the group."""
    return [row for row in processes() if row[1] == pid or str(scratch) in row[2]]


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
