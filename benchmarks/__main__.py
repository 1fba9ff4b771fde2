"""Prints the tables of docs/performance.md."""

import argparse
import asyncio
from importlib.metadata import version
from pathlib import Path

from benchmarks import operations, pages, pictures, reading, runs
from benchmarks.figures import HEADER, Figure
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.site.server import Server
from pytest_cdp.launcher.find import browser_version, find_browser

PARTS = ("time", "operations", "reading", "pictures", "memory", "outline-memory")
BINARIES = ("shell", "full")


def measure(part: str, binary: str, url: str, rounds: int, is_shell: bool) -> list[Figure]:
    """Full Chromium has a goal for the first figure alone."""
    if part == "time":
        return runs.times(binary, url, rounds, (0.75, 0.5) if is_shell else (0.9, None))
    if part == "memory":
        return runs.memory(binary, url, min(rounds, 3), 0.8 if is_shell else None)
    if part == "pictures":
        return asyncio.run(pictures.figures(binary, url, rounds)) if is_shell else []
    if part == "outline-memory":
        return runs.outline_memory(binary, url)
    figures = reading.figures if part == "reading" else operations.figures
    found = asyncio.run(figures(binary, url, rounds))
    for figure in () if is_shell else found:
        figure.goal = None
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--binary", choices=BINARIES, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    peers = ("playwright", "pytest-playwright", "zendriver")
    print(", ".join(f"{name} {version(name)}" for name in peers))
    server = Server(pages.answer)
    url = f"http://127.0.0.1:{server.port}"
    try:
        for kind in given.binary or BINARIES:
            command = find_browser(Settings(headed=kind == "full"))
            print(f"\n{Path(command[0]).name} {browser_version(command)}\n\n{HEADER}", flush=True)
            for part in given.part or PARTS:
                for figure in measure(part, command[0], url, given.rounds, kind == "shell"):
                    print(figure.row(), flush=True)
    finally:
        server.stop()


main()
