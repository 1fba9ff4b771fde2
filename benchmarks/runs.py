"""Whole pytest runs: their time, and their memory."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from benchmarks.figures import Figure, in_turn
from benchmarks.pages import LOOPBACK_ONLY, MOST_ROWS
from tests.support.users import ordinary_user

TESTS = 50

# Each run loads what installing its own product brings along, and nothing of the other's.
_OURS = ["test_cdp.py", *(f"-p{name}" for name in (
    "cdp", "asyncio", "base_url", "html", "html_fixtures", "metadata", "syrupy",
))]  # fmt: skip
_THEIRS = ["test_playwright.py", "-pplaywright", "-pbase_url"]
_WORKERS = ["-pxdist", "-n2"]
_CONTESTANTS = {
    "process": _OURS,
    "no spare": [*_OURS, "--cdp-spare=off"],
    "workers": [*_OURS, *_WORKERS],
    "user": _OURS,
    "context": [*_OURS, "--cdp-isolation=context"],
    "context workers": [*_OURS, "--cdp-isolation=context", *_WORKERS],
    "dialect": ["test_playwright.py", *_OURS[1:], "--cdp-playwright"],
    "process floor": ["test_floor.py::test_process", "-pbase_url"],
    "workers floor": ["test_floor.py::test_process", "-pbase_url", *_WORKERS],
    "context floor": ["test_floor.py::test_context", "-pbase_url"],
    "playwright": _THEIRS,
    "playwright workers": [*_THEIRS, *_WORKERS],
    "playwright user": _THEIRS,
}
_MOST_MEGABYTES_FOR_AN_OUTLINE = 200

Meter = Callable[[subprocess.Popen[bytes]], float]


class Row(NamedTuple):
    name: str
    work: str
    goal: float | None = None
    against: str = "playwright"


_TIMED = [
    Row("process", f"{TESTS} login tests, a new process each", 0.65),
    Row("no spare", "With `--cdp-spare off`"),
    Row("workers", "With `-n 2` on both sides", 0.8, "playwright workers"),
    Row("user", "With an ordinary user on both sides, and our sandbox", 0.8, "playwright user"),
    Row("context", "With `--cdp-isolation context`", 0.5),
    Row("context workers", "With that, and `-n 2` on both sides", None, "playwright workers"),
    Row("dialect", "With Playwright's test file and `--cdp-playwright`", 0.55),
    Row("process floor", "Floor: a bare client, a process each"),
    Row("workers floor", "Floor: the same with `-n 2` on both sides", None, "playwright workers"),
    Row("context floor", "Floor: a bare client, a context each"),
]


def times(binary: str, url: str, rounds: int) -> list[Figure]:
    return _timed(_TIMED, binary, url, rounds)


def times_of_isolations(binary: str, url: str, rounds: int) -> list[Figure]:
    """The few rows for full Chromium, which takes twice as long and has one goal of its own."""
    process, *others = (row for row in _TIMED if row.name in ("process", "context", "dialect"))
    rows = [process._replace(goal=0.9), *(row._replace(goal=None) for row in others)]
    return _timed(rows, binary, url, rounds)


def _timed(rows: list[Row], binary: str, url: str, rounds: int) -> list[Figure]:
    names = [*(row.name for row in rows), *dict.fromkeys(row.against for row in rows)]
    seconds = _rounds(names, binary, url, rounds, _seconds)
    return [
        Figure(row.work, seconds[row.name], seconds[row.against], "s", row.goal) for row in rows
    ]


def memory(binary: str, url: str, rounds: int) -> list[Figure]:
    """In runs of its own, since looking at memory takes a core."""
    peaks = _rounds(["process", "context", "playwright"], binary, url, rounds, _peak_megabytes)
    theirs = peaks["playwright"]
    return [
        Figure(f"Peak memory of {TESTS} tests", peaks["process"], theirs, "MB", 0.7),
        Figure("With `--cdp-isolation context`", peaks["context"], theirs, "MB"),
    ]


def outline_memory(binary: str, url: str) -> list[Figure]:
    """One run each: the peak hardly varies, and Playwright takes minutes."""
    with _projects("long_table", url, ["process", "playwright"]) as projects:
        ours, theirs = (
            _run(name, project, binary, 1, _peak_without_browser)
            for name, project in projects.items()
        )
    work = f"Peak memory of pytest for the outline of {MOST_ROWS:,} rows"
    goal = round(_MOST_MEGABYTES_FOR_AN_OUTLINE / theirs, 3)
    return [Figure(work, [ours], [theirs], "MB", goal)]


def _account(name: str) -> dict[str, Any]:
    return ordinary_user() if name.endswith("user") else {}


@contextmanager
def _projects(tests: str, url: str, names: list[str]) -> Iterator[dict[str, Path]]:
    """For each contestant, a copy of the folder `tests` that it may write in."""
    with ExitStack() as stack:
        projects = {name: Path(stack.enter_context(TemporaryDirectory())) for name in names}
        for name, project in projects.items():
            shutil.copytree(Path(__file__).with_name(tests), project, dirs_exist_ok=True)
            (project / "pytest.ini").write_text(f"[pytest]\naddopts = --base-url={url}\n")
            os.chown(project, _account(name).get("user", -1), -1)
        yield projects


def _rounds(
    names: list[str], binary: str, url: str, rounds: int, meter: Meter
) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = {name: [] for name in names}
    with _projects("login", url, names) as projects:
        # To fill the caches of bytecode and files.
        for name in names:
            _run(name, projects[name], binary, 2, meter)
        for number in range(rounds):
            for name in in_turn(names, number):
                samples[name].append(_run(name, projects[name], binary, TESTS, meter))
    return samples


def _run(name: str, project: Path, binary: str, tests: int, meter: Meter) -> float:
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith("PYTEST_") and key != "PYTHONDONTWRITEBYTECODE"
    }
    environment = inherited | {
        "HOME": str(project),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_CDP_CHROMIUM": binary,
        "PYTEST_CDP_ARG": f"'{LOOPBACK_ONLY}'",
        "BENCH_BINARY": binary,
        "BENCH_FLAG": LOOPBACK_ONLY,
        "BENCH_TESTS": str(tests),
        "BENCH_ROWS": str(MOST_ROWS),
    }
    command = [sys.executable, "-m", "pytest", "-q", *_CONTESTANTS[name]]
    log = project / "output.txt"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command, cwd=project, env=environment, stdout=output, stderr=output, **_account(name)
        ) as run,
    ):
        measured = meter(run)
    if run.returncode or f"{tests} passed" not in log.read_text():
        raise SystemExit(f"The run of {name} did not pass:\n{log.read_text()}")
    return measured


def _seconds(run: subprocess.Popen[bytes]) -> float:
    start = time.perf_counter()
    run.wait()
    return time.perf_counter() - start


def _peak_megabytes(run: subprocess.Popen[bytes]) -> float:
    """Proportional set sizes, so that a page that processes share counts once."""
    root, peak = psutil.Process(run.pid), 0
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            tree = [root, *root.children(recursive=True)]
            peak = max(peak, sum(map(_proportional_size, tree)) + _profiles_in_memory())
    return peak / 1e6


def _peak_without_browser(run: subprocess.Popen[bytes]) -> float:
    """The kernel's record of the peak resident size of pytest, and of Playwright's driver."""
    root, peaks = psutil.Process(run.pid), {}
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess, OSError):
            for each in (
                root,
                *(child for child in root.children() if "run-driver" in child.cmdline()),
            ):
                status = Path(f"/proc/{each.pid}/status").read_text()
                if kilobytes := re.search(r"VmHWM:\s*(\d+)", status):
                    peaks[each.pid] = 1024 * int(kilobytes[1])
        time.sleep(0.01)
    return sum(peaks.values()) / 1e6


def _proportional_size(process: psutil.Process) -> int:
    try:
        return int(process.memory_full_info().pss)
    except psutil.Error:
        return 0


def _profiles_in_memory() -> int:
    """Our profiles take memory that belongs to no process; Playwright's is on disk."""
    total = 0
    for profile in Path("/dev/shm").glob("pytest-cdp-*"):
        for folder, _, names in os.walk(profile):
            for name in names:
                with suppress(OSError):
                    total += 512 * os.lstat(os.path.join(folder, name)).st_blocks
    return total
