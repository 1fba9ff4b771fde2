"""The bundled suite through our MCP server, and through Playwright MCP."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.pages import LOOPBACK_ONLY
from tests.support.junit import seconds_of_tests

_ROOT = Path(__file__).parents[1]
_PROGRAMS = (_ROOT / "tests/tools/node_modules/.bin", Path(sys.executable).parent)


def figures(binary: str) -> list[Figure]:
    """One run each, on two workers, since Playwright MCP takes many minutes."""
    ours, our_checks = _run("pytest-cdp", binary)
    theirs, their_checks = _run("playwright-mcp", binary)
    # A check that fails may wait for a timeout, which says nothing about speed.
    both = our_checks.keys() & their_checks.keys()
    if not both:
        raise SystemExit("No check passed through both servers.")
    our_sum, their_sum = (sum(each[name] for name in both) for each in (our_checks, their_checks))
    return [
        Figure(
            "The suite through our MCP server, against Playwright MCP", [ours], [theirs], "s", 0.6
        ),
        Figure(f"Only the {len(both)} tests that both pass", [our_sum], [their_sum], "s", 0.6),
    ]


def _run(tool: str, binary: str) -> tuple[float, dict[str, float]]:
    """The seconds of the whole run, and of each test that passed."""
    path = os.pathsep.join([*map(str, _PROGRAMS), os.environ["PATH"]])
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        command = [sys.executable, "-m", "pytest", "suites", "-n2", "--dist=worksteal"]
        command += [f"--cdp-tool={tool}"]
        command += [f"--cdp-chromium={binary}", f"--cdp-arg={LOOPBACK_ONLY}"]
        command += [f"--cdp-output={folder}/results", f"--junitxml={report}"]
        start = time.perf_counter()
        run = subprocess.run(
            command, cwd=_ROOT, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        seconds = time.perf_counter() - start
        if run.returncode not in (0, 1):
            raise SystemExit(f"The run with {tool} broke off:\n{run.stdout}{run.stderr}")
        each_test = seconds_of_tests(
            report, lambda case: f"{case.get('classname')}.{case.get('name')}".replace(tool, "")
        )
    return seconds, {name: spent for name, spent in each_test.items() if spent is not None}
