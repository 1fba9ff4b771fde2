"""What an ordinary user's Chromium keeps in its sandbox, on Linux."""

import os
import pwd
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.machine import LOOPBACK_ONLY, SHELL, processes

from pytest_cdp import connect
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher import flags
from pytest_cdp.launcher.startup import start_failure

pytestmark = [
    pytest.mark.asyncio,
    pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc"),
]

WEBGL = "document.createElement('canvas').getContext('webgl') !== null"


@contextmanager
def users_browser(monkeypatch, *more):
    """Gives its process group and its URL. Only the browser changes its user, not pytest."""
    user = os.geteuid() or pwd.getpwnam("nobody").pw_uid
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.chown(home, user, -1)
        with monkeypatch.context() as patch:
            patch.setattr(os, "geteuid", lambda: user)
            settings = Settings(arg=(LOOPBACK_ONLY, *more))
            command = [SHELL, *flags.browser_flags(settings, 0, Path(home, "profile"))]
        how = {"env": flags.browser_environment(Path(home), command), "user": user, "cwd": home}
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, process_group=0, **how
        ) as browser:
            try:
                for line in browser.stderr:
                    if start_failure(command, "", line).sandbox_denied:
                        pytest.skip("this machine denies Chromium its sandbox")
                    if url := re.search(r"ws://\S+", line):
                        break
                yield browser.pid, url[0]
            finally:
                os.killpg(browser.pid, signal.SIGKILL)


def sandboxed(group, kind):
    """For each process of that kind, whether it has more seccomp filters than we have."""

    def filters(pid):
        return int(
            re.search(r"Seccomp_filters:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
        )

    pids = [pid for pid, its, line in processes() if its == group and f"--type={kind}" in line]
    return [filters(pid) > filters("self") for pid in pids]


async def test_pages_are_in_the_sandbox_and_the_gpu_has_no_process(monkeypatch):
    with users_browser(monkeypatch) as (group, url):
        async with connect(url) as browser:
            assert await (await browser.new_page()).evaluate(WEBGL)
            assert set(sandboxed(group, "renderer")) == {True}
            assert sandboxed(group, "gpu-process") == []


async def test_a_gpu_process_would_have_no_sandbox(monkeypatch):
    """If a new Chromium fails this, the GPU should get its process back; see launcher/flags.py."""
    with users_browser(monkeypatch, "--disable-gpu") as (group, url):
        async with connect(url) as browser:
            assert await (await browser.new_page()).evaluate(WEBGL)
            assert sandboxed(group, "gpu-process") == [False]
