"""Runs other projects' suites on Playwright once, and then several times with --cdp-playwright.

It fails unless 98% of the tests that pass on Playwright pass in every run, and none is flaky.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

from compat.suites import SUITES
from support.machine import LOOPBACK_ONLY, SHELL

REQUIRED_SHARE = 0.98
OUTPUT = Path("cdp-results/compat").absolute()
STORE = Path(sys.prefix, "suites")

# No test is tried again, even if it is marked as flaky. The empty ini file hides the project's own,
# which may ask for a window.
COMMON = ["-c", os.devnull, "--rootdir=.", "-p", "no:cacheprovider", "-p", "no:rerunfailures"]
COMMON += ["--timeout=180", "-W", "ignore", "--tb=short", "--dist=loadfile"]
THEIRS = ["-p", "no:cdp", "-p", "compat.same_browser"]
OURS = ["--cdp-playwright", f"--cdp-arg={LOOPBACK_ONLY}"]


def run(name, label, options):
    """Gives the tests that passed, and the seconds. The log and the evidence are kept."""
    folder, stem = SUITES[name].folder(STORE), OUTPUT / f"{name}-{label}"
    command = [sys.executable, "-P", "-m", "pytest", *COMMON, *options]
    command += [f"--junitxml={stem}.xml", f"--output={stem}", *SUITES[name].arguments(folder)]
    variables = os.environ | {"PYTEST_CDP_CHROMIUM": SHELL}
    Path(f"{stem}.xml").unlink(missing_ok=True)
    started = time.monotonic()
    with open(f"{stem}.log", "w") as log:
        subprocess.run(command, cwd=folder, env=variables, stdout=log, stderr=subprocess.STDOUT)
    if not Path(f"{stem}.xml").exists():
        sys.exit(f"pytest did not start. See {stem}.log.")
    return passed_in(f"{stem}.xml"), time.monotonic() - started


def passed_in(report):
    outcomes = {}
    for case in ElementTree.parse(report).iter("testcase"):
        test = f"{case.get('classname')}::{case.get('name')}"
        is_clean = all(each.tag not in ("error", "failure", "skipped") for each in case)
        outcomes[test] = outcomes.get(test, True) and is_clean
    return {test for test, is_clean in outcomes.items() if is_clean}


def compare(name, runs, workers):
    expected, their_seconds = run(name, "playwright", [*THEIRS, f"-n{workers}"])
    ours = [run(name, f"run-{n}", [*OURS, f"-n{workers}"]) for n in range(1, runs + 1)]
    passes = {test: sum(test in passed for passed, _ in ours) for test in sorted(expected)}
    steady = sum(count == runs for count in passes.values())
    flaky = sum(0 < count < runs for count in passes.values())
    ratio = sum(seconds for _, seconds in ours) / runs / their_seconds
    print(
        f"{name}: {steady} of the {len(expected)} tests that pass on Playwright pass in all {runs} "
        f"runs, and {flaky} are flaky. A run takes {ratio:.2f} of Playwright's {their_seconds:.0f} s."
    )
    for test, count in passes.items():
        if count < runs:
            print(f"  passed {count} of {runs}: {test}")
    return bool(expected) and steady >= REQUIRED_SHARE * len(expected) and not flaky


parser = argparse.ArgumentParser(prog="make compat COMPAT=", description=__doc__)
parser.add_argument("--suite", action="append", choices=SUITES, help="The default is all.")
parser.add_argument("--runs", type=int, default=5)
parser.add_argument("--workers", type=int, default=2)
given = parser.parse_args()
OUTPUT.mkdir(parents=True, exist_ok=True)
held = [compare(name, given.runs, given.workers) for name in given.suite or SUITES]
print(f"The logs and the evidence are in {OUTPUT}.")
sys.exit(not all(held))
