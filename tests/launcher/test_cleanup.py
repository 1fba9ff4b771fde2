"""However pytest ends, its browser does, and its folder goes at the latest with the next run."""

import signal
import subprocess
import sys

import pytest
from support.machine import FULL, SHELL, needs_full, scratch_of, survivors, wait_until

TEST = """
import asyncio, os, pathlib, time

async def test_stuck(cdp_browser, cdp_page):
    asyncio.ensure_future(cdp_page.evaluate("for (;;);", timeout=99))
    if os.environ["FORK"] and not os.fork():
        while not os.path.exists("done"):
            time.sleep(0.05)
        os._exit(0)
    pathlib.Path("pid.new").write_text(str(cdp_browser.pid))
    os.rename("pid.new", "pid")
    await asyncio.sleep(99)

async def test_next(cdp_page):
    assert await cdp_page.evaluate("1") == 1
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "binary", "fork"),
    [
        ("SIGINT", SHELL, ""),
        ("SIGTERM", SHELL, ""),
        ("SIGKILL", SHELL, "fork"),
        pytest.param("SIGKILL", FULL, "", marks=needs_full),
    ],
)
def test_a_signal_leaves_nothing(project, monkeypatch, name, binary, fork):
    project.makepyfile(TEST)
    monkeypatch.setenv("FORK", fork)
    command = [sys.executable, "-m", "pytest", f"--cdp-chromium={binary}", "-k", "test_stuck"]
    # A shell's background jobs inherit an ignored SIGINT.
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            wait_until((project.path / "pid").exists, 60)
            pid = int((project.path / "pid").read_text())
            scratch = scratch_of(pid)
            assert len(survivors(pid, scratch)) > 2
            run.send_signal(getattr(signal, name))
            run.wait(30)
            wait_until(lambda: not survivors(pid, scratch), 5)
            if name != "SIGINT":
                project.runpytest_subprocess("-k", "test_next").assert_outcomes(passed=1)
            assert not scratch.exists()
        finally:
            (project.path / "done").touch()
            run.kill()


async def test_a_sweep_spares_a_running_browser(cdp_browser):
    sweep = "from pytest_cdp.launcher.scratch import sweep; sweep()"
    subprocess.run([sys.executable, "-c", sweep], check=True)
    assert scratch_of(cdp_browser.pid).is_dir()
