"""What loading the plugin, and comparing outlines of 10,000 lines, cost. In CPU time."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pytest_cdp import Outline

PAIRS = 31


def pytest_run(folder: str, *options: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:playwright", "-p", "no:django"]
    cached = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }
    subprocess.run([*command, *options], cwd=folder, env=cached, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def loading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_plain.py").write_text("def test_plain(): assert True\n")
        pairs = [(pytest_run(folder), pytest_run(folder, "-p", "no:cdp")) for _ in range(PAIRS)]
    extra = statistics.median(ours - without for ours, without in pairs)
    base = statistics.median(without for _, without in pairs)
    print(f"Loading: {extra * 1000:+.0f} ms on {base * 1000:.0f} ms, ratio {1 + extra / base:.2f}")


def comparing() -> None:
    def table(cell: str) -> str:
        row = '\n  row\n    cell "Order {0}"\n    link "Item"\n    button "' + cell + '"'
        return "table" + "".join(map(row.format, range(2500)))

    old = table("Refund")
    changes = {"one row": old.replace("Order 1200", "Other"), "every row": table("Return")}
    for name, new in changes.items():
        start = time.process_time()
        str(Outline.parse(new).stored().diff(Outline.parse(old).stored()))
        print(f"Comparing 10,000 lines, {name} changed: {time.process_time() - start:.2f} s")


loading()
comparing()
