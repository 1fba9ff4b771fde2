"""Whole pytest runs: their time, and their memory."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.figures import Figure, in_turn
from benchmarks.pages import LOOPBACK_ONLY, MOST_ROWS

TESTS = 50

# Each run loads what installing its own product brings along, and nothing of the other's.
_OURS = ["test_cdp.py", *(f"-p{name}" for name in (
    "cdp", "asyncio", "base_url", "html", "html_fixtures", "metadata", "syrupy",
))]  # fmt: skip
_CONTESTANTS = {
    "process": _OURS,
    "context": [*_OURS, "--cdp-isolation=context"],
    "no spare": [*_OURS, "--cdp-spare=off"],
    "gpu process": [*_OURS, f"--cdp-arg={LOOPBACK_ONLY}", "--cdp-arg=--disable-gpu"],
    "floor": ["test_floor.py", *_OURS[1:], "--cdp-isolation=context"],
    "playwright": ["test_playwright.py", "-pplaywright", "-pbase_url"],
}
_MOST_MEGABYTES_FOR_AN_OUTLINE = 200

Meter = Callable[[subprocess.Popen[bytes]], float]


def times(binary: str, url: str, rounds: int, goals: tuple[float, float | None]) -> list[Figure]:
    seconds = _rounds(list(_CONTESTANTS), binary, url, rounds, _seconds)
    works = [
        ("process", f"{TESTS} login tests, a new process each", goals[0]),
        ("no spare", "With `--cdp-spare off`", None),
        ("gpu process", "With a GPU process, as under the sandbox", None),
        ("context", "With `--cdp-isolation context`", goals[1]),
        ("floor", "Floor: a context each and the two page loads, no input", None),
    ]
    return [Figure(work, seconds[n], seconds["playwright"], "s", goal) for n, work, goal in works]


def memory(binary: str, url: str, rounds: int, goal: float | None) -> list[Figure]:
    """In runs of its own, since looking at memory takes a core."""
    peaks = _rounds(["process", "context", "playwright"], binary, url, rounds, _peak_megabytes)
    theirs = peaks["playwright"]
    return [
        Figure(f"Peak memory of {TESTS} tests", peaks["process"], theirs, "MB", goal),
        Figure("With `--cdp-isolation context`", peaks["context"], theirs, "MB"),
    ]


def outline_memory(binary: str, url: str) -> list[Figure]:
    """One run each: the peak hardly varies, and Playwright takes minutes."""
    with _project("long_table", url) as project:
        ours, theirs = (
            _run(name, project, binary, 1, _peak_without_browser)
            for name in ("process", "playwright")
        )
    work = f"Peak memory of pytest for the outline of {MOST_ROWS:,} rows"
    goal = round(_MOST_MEGABYTES_FOR_AN_OUTLINE / theirs, 3)
    return [Figure(work, [ours], [theirs], "MB", goal)]


@contextmanager
def _project(name: str, url: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        project = shutil.copytree(Path(__file__).with_name(name), Path(folder, name))
        (project / "pytest.ini").write_text(f"[pytest]\nbase_url = {url}\n")
        yield project


def _rounds(
    names: list[str], binary: str, url: str, rounds: int, meter: Meter
) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = {name: [] for name in names}
    with _project("login", url) as project:
        # To fill the caches of bytecode and files.
        for name in names:
            _run(name, project, binary, 2, meter)
        for number in range(rounds):
            for name in in_turn(names, number):
                samples[name].append(_run(name, project, binary, TESTS, meter))
    return samples


def _run(name: str, project: Path, binary: str, tests: int, meter: Meter) -> float:
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith("PYTEST_") and key != "PYTHONDONTWRITEBYTECODE"
    }
    environment = inherited | {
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
            command, cwd=project, env=environment, stdout=output, stderr=output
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
