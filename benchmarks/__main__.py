"""Prints the tables of docs/performance.md."""

import argparse
import asyncio
from importlib.metadata import version
from pathlib import Path

from benchmarks import catalogue, operations, pages, pictures, reading, runs, tuning
from benchmarks.figures import HEADER, Figure
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.site.server import Server
from pytest_cdp.launcher.find import browser_version, find_browser

# What each binary gets unless parts are named.
BINARIES = {
    "shell": (
        "time",
        "operations",
        "memory",
        "tuning",
        "reading",
        "outline-memory",
        "pictures",
        "catalogue",
    ),
    "full": ("isolations", "operations", "memory"),
}
PARTS = (*BINARIES["shell"], "isolations")


def measure(part: str, binary: str, url: str, rounds: int) -> list[Figure]:
    if part == "time":
        return runs.times(binary, url, rounds)
    if part == "isolations":
        return runs.times_of_isolations(binary, url, min(rounds, 3))
    if part == "memory":
        return runs.memory(binary, url, min(rounds, 3))
    if part == "outline-memory":
        return runs.outline_memory(binary, url)
    if part == "catalogue":
        return catalogue.figures(binary)
    in_this_process = {
        "operations": operations.figures,
        "reading": reading.figures,
        "pictures": pictures.figures,
        "tuning": tuning.figures,
    }
    return asyncio.run(in_this_process[part](binary, url, rounds))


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
            for part in given.part or BINARIES[kind]:
                for figure in measure(part, command[0], url, given.rounds):
                    # The other parts' goals are set for the headless shell.
                    if kind != "shell" and part != "isolations":
                        figure.goal = None
                    print(figure.row(), flush=True)
    finally:
        server.stop()


main()
