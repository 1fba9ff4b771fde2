"""`pytest-cdp check`: the bundled suite, run from any folder and writing only there."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.cli.bundle import bundle_home
from pytest_cdp.snapshots.files import BUNDLED

_USAGE = """usage: pytest-cdp check [PYTEST OPTIONS]

Run the bundled capability suite. Results go to cdp-results/ in the current folder.
Choose checks with -k, and a tool with --cdp-tool. --snapshot-update stores a tool's
views here, and never changes the suite's own snapshots. pytest's options follow.
"""


def main(_name: str, arguments: Sequence[str]) -> int:
    given = [*arguments, *os.environ.get("PYTEST_ADDOPTS", "").split()]
    # The plugin keeps an installed suite's snapshots from being rewritten, but not a checkout's.
    if bundle_home() != BUNDLED and any(each.startswith("--snapshot-update") for each in given):
        raise SettingError(
            f"This is an editable install, so --snapshot-update would write in {bundle_home()}. "
            "Run `pytest suites/ --snapshot-update` there."
        )
    if {"-h", "--help"} & set(arguments):
        print(_USAGE, flush=True)
    with tempfile.TemporaryDirectory(prefix="cdp-check-", ignore_cleanup_errors=True) as scratch:
        return _run([*pytest_command(Path(scratch)), *arguments])


def pytest_command(scratch: Path) -> list[str]:
    """It reads no ini file, conftest or module of the project that it happens to be run in."""
    home, here = bundle_home(), Path.cwd()
    ini = {
        "cache_dir": here / ".pytest_cache" / "pytest-cdp",
        "cdp_output": here / Settings.output,
        "asyncio_default_fixture_loop_scope": "function",
    }
    return [
        *(sys.executable, "-P", "-m", "pytest", str(home / "suites")),
        f"--config-file={os.devnull}",
        # So that a check's id is the same on every machine.
        f"--rootdir={home}",
        f"--confcutdir={home / 'suites'}",
        f"--basetemp={scratch / 'tmp'}",
        "--import-mode=importlib",
        *(f"--override-ini={key}={value}" for key, value in ini.items()),
    ]


def _run(command: list[str]) -> int:
    with subprocess.Popen(command, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}) as run:
        # Ctrl-C reaches pytest too, which then has its browsers to close and its summary to print.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: run.terminate())
    return run.returncode if run.returncode >= 0 else 128 - run.returncode
