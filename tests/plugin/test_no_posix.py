"""Windows, as far as a Python on Linux can be made to look like it."""

import os
import sys

import pytest

WITHOUT_POSIX = """
import os, sys, subprocess, asyncio, concurrent.futures.thread, random, threading

for name in ("uname", "geteuid", "killpg", "register_at_fork", "statvfs", "waitid", "O_DIRECTORY"):
    delattr(os, name)
sys.modules["fcntl"] = None
"""
TESTS = """
from pytest_cdp import Outline, expect, sync

async def test_async(cdp_page): pass
def test_plain(cdp_page_sync): pass
async def test_check(cdp_driver): pass

def test_other(ax_snapshot):
    assert Outline.parse("document") == ax_snapshot
"""


@pytest.fixture
def windows(project, monkeypatch):
    folder = project.mkdir("site")
    (folder / "sitecustomize.py").write_text(WITHOUT_POSIX)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return project


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_fixtures_say_so_and_other_tests_run(windows, workers):
    windows.makepyfile(TESTS)
    result = windows.runpytest_subprocess(workers, "--snapshot-update", "-rN")
    result.assert_outcomes(passed=1, errors=3)
    assert result.stdout.str().count("LaunchError: This platform (linux) is not supported") == 3


def test_the_commands_say_so(windows):
    doctor = windows.run(sys.executable, "-m", "pytest_cdp", "doctor")
    doctor.stdout.fnmatch_lines(["FAIL  platform This platform * is not supported*WSL*"])
    assert doctor.ret == 1
    for command in ("launch", "tabs", "install"):
        refused = windows.run(sys.executable, "-m", "pytest_cdp", command)
        assert refused.ret == 2 and "is not supported" in refused.stderr.str()
