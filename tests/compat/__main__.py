"""Runs other projects' suites on Playwright, and then several times with --cdp-playwright.

It fails unless 98% of the tests that pass on Playwright pass in every run, and none is flaky.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

from compat.suites import SUITES
from support.junit import seconds_of_tests
from support.machine import LOOPBACK_ONLY, SHELL

REQUIRED_SHARE = 0.98
OUTPUT = Path("cdp-results/compat").absolute()
STORE = Path(sys.prefix, "suites")

# No test is tried again, even if it is marked as flaky. The empty ini file hides the project's own,
# which may ask for a window.
COMMON = ["-c", os.devnull, "--rootdir=.", "-p", "no:cacheprovider", "-p", "no:rerunfailures"]
COMMON += [
    "--timeout=180",
    "-W",
    "ignore",
    "--tb=short",
    "--dist=loadfile",
    "-o",
    "junit_family=xunit1",
]
THEIRS = ["-p", "no:cdp", "-p", "compat.same_browser"]
OURS = ["--cdp-playwright", f"--cdp-arg={LOOPBACK_ONLY}"]


def run(name, label, options):
    """Gives each test's seconds, or None if it did not pass. The log and the evidence are kept."""
    folder, stem = SUITES[name].folder(STORE), OUTPUT / f"{name}-{label}"
    report = Path(f"{stem}.xml")
    report.unlink(missing_ok=True)
    command = [sys.executable, "-m", "pytest", *COMMON, *options]
    command += [f"--junitxml={report}", f"--output={stem}", *SUITES[name].arguments(folder)]
    # In xdist's workers too, a folder of tests that is named `pytest` must not hide the package.
    variables = os.environ | {"PYTEST_CDP_CHROMIUM": SHELL, "PYTHONSAFEPATH": "1"}
    with open(f"{stem}.log", "w") as log:
        subprocess.run(command, cwd=folder, env=variables, stdout=log, stderr=subprocess.STDOUT)
    if not report.exists():
        sys.exit(f"pytest did not start. See {stem}.log.")
    return seconds_of_tests(report, node_id)


def node_id(case):
    classes = case.get("classname").split(".")[len(Path(case.get("file")).parts) :]
    return "::".join([case.get("file"), *classes, case.get("name")])


def compare(name, runs, workers):
    theirs = run(name, "playwright", [*THEIRS, f"-n{workers}"])
    expected = sorted(test for test, seconds in theirs.items() if seconds is not None)
    if not expected:
        sys.exit(f"No test of {name} passes on Playwright. See its log in {OUTPUT}.")
    # Most of the others need the internet, and would only wait for their timeouts again.
    # pytest deselects by prefix, so a test whose name begins an expected one's has to stay.
    others = (test for test in theirs if not any(each.startswith(test) for each in expected))
    left_out = [f"--deselect={test}" for test in others]
    ours = []
    for n in range(runs):
        # While a failing test waits, the others have the cores to themselves. So Playwright is
        # timed in a run without those, in the middle of ours.
        if n == runs // 2:
            timed = run(name, "playwright-timed", [*THEIRS, f"-n{workers}", *left_out])
        ours.append(run(name, f"run-{n + 1}", [*OURS, f"-n{workers}", *left_out]))
    passes = {test: sum(each.get(test) is not None for each in ours) for test in expected}
    steady = [test for test in expected if passes[test] == runs]
    flaky = sum(0 < count < runs for count in passes.values())
    print(
        f"{name}: {len(expected)} of {len(theirs)} tests pass on Playwright. "
        f"Of those, {len(steady)} pass in all {runs} runs, and {flaky} are flaky."
    )
    if both := [test for test in steady if timed.get(test) is not None]:
        ratios = [sum(map(each.get, both)) / sum(map(timed.get, both)) for each in ours]
        print(
            f"  They take {statistics.median(ratios):.2f} of Playwright's time "
            f"({min(ratios):.2f} to {max(ratios):.2f})."
        )
    for test in expected:
        if timed.get(test) is None:
            print(f"  passed 1 of 2 on Playwright: {test}")
    for test, count in passes.items():
        if count < runs:
            print(f"  passed {count} of {runs}: {test}")
    return len(steady) >= REQUIRED_SHARE * len(expected) and not flaky


parser = argparse.ArgumentParser(prog="make compat COMPAT=", description=__doc__)
parser.add_argument("--suite", action="append", choices=SUITES, help="The default is all.")
parser.add_argument("--runs", type=int, default=5)
parser.add_argument("--workers", type=int, default=2)
given = parser.parse_args()
OUTPUT.mkdir(parents=True, exist_ok=True)
held = [compare(name, given.runs, given.workers) for name in given.suite or SUITES]
print(f"The logs and the evidence are in {OUTPUT}.")
sys.exit(not all(held))
