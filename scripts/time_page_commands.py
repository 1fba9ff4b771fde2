"""What a page command costs on a small page, beyond starting Python. Medians of mixed runs."""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 15
PAGE = "<title>Small</title><h1>Small</h1><label>Name <input></label><button>Go</button>"
CALLS = (
    ("tabs",),
    ("outline",),
    ("eval", "1"),
    ("wait", "h1"),
    ("html", "out.html"),
    ("shot", "out.png"),
    ("open", "page.html"),
    ("click", "button"),
    ("type", "input", "Ada"),
    ("press", "Tab"),
)


def timed(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and of the command's own CPU."""
    started, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu
    return time.perf_counter() - started, spent


def measure() -> None:
    ours = [str(Path(sys.executable).with_name("pytest-cdp"))]
    launched = json.loads(subprocess.check_output([*ours, "launch", "--port", "0", "--json"]))
    os.environ["PYTEST_CDP_PORT"] = str(launched["port"])
    commands = {"python": [sys.executable, "-c", "pass"]} | {c[0]: [*ours, *c] for c in CALLS}
    try:
        timed(commands["open"])
        rounds = [{name: timed(each) for name, each in commands.items()} for _ in range(ROUNDS)]
    finally:
        timed([*ours, "stop"])
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\ncommand   clock    CPU")
    for name in commands:
        bare, sign = (0, " ") if name == "python" else (1, "+")
        clock, cpu = (
            statistics.median(each[name][kind] - bare * each["python"][kind] for each in rounds)
            for kind in (0, 1)
        )
        print(f"{name:8} {clock:{sign}.3f} {cpu:{sign}.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("page.html").write_text(PAGE)
        # With bytecode, as an installed package has it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"XDG_STATE_HOME": folder, "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        measure()
