"""Many tests on a machine whose cores are all busy: the same results, and nothing piles up."""

import json
import os
import re
import shlex
import statistics
import subprocess
import sys

import pytest
from support.machine import FULL_SOAK, unclaimed_port
from support.users import ordinary_user

from pytest_cdp.launcher.process import port_is_free

pytestmark = pytest.mark.slow

TESTS_IN_A_ROUND = 10
RUNS = {
    "four workers": (["-n4"], 100 if FULL_SOAK else 4),
    "contexts": (["-n4", "--cdp-isolation=context"], 100 if FULL_SOAK else 0),
    "spares, as an ordinary user": ([], 32 if FULL_SOAK else 0),
}
SERVER = f"--cdp-server={shlex.quote(sys.executable)} -m http.server --bind 127.0.0.1 {{port}}"


@pytest.fixture
def busy_cores():
    # Each ends with its input, even if this run is killed.
    spin = "import select\nwhile not select.select([0], [], [], 0)[0]: sum(range(10**5))"
    count = os.cpu_count() if FULL_SOAK else 0
    hogs = [
        subprocess.Popen([sys.executable, "-c", spin], stdin=subprocess.PIPE) for _ in range(count)
    ]
    yield
    for hog in hogs:
        hog.communicate()


@pytest.mark.parametrize("run", [name for name, (_, rounds) in RUNS.items() if rounds])
def test_under_load(soak, busy_cores, run):
    options, rounds = RUNS[run]
    soak.setenv("SOAK_ROUNDS", str(rounds))
    account = ordinary_user() if "user" in run else {}
    if account:
        soak.hand_over(account["user"])
    soak.setenv("SOAK_PORT", str(unclaimed_port()))
    command = soak.command("load.py", "--cdp-port=0", "--tb=short", *options)
    command += ["-pin_rounds", "--cdp-playwright", SERVER]

    def run_pytest(*more):
        how = {"cwd": soak.path, "capture_output": True, "text": True, **account}
        return subprocess.run([*command, *more], **how).stdout

    assert f"{rounds} passed" in run_pytest("--snapshot-update", "-k", "test_picture")
    for file in soak.path.glob("notes-*"):
        file.unlink()
    output = run_pytest()
    unexpected = re.findall(r"(?m)^(?:FAILED|ERROR) (?!load.py::test_meant_to_fail).*", output)
    assert unexpected == [], output
    assert f"{rounds} failed, {rounds * (TESTS_IN_A_ROUND - 1)} passed" in output
    evidence = [json.loads(each.read_text()) for each in soak.path.glob("*/*/evidence.json")]
    assert [each["error"].split(":")[0] for each in evidence] == ["NotFoundError"] * rounds

    soak.assert_no_process_is_left()
    soak.assert_no_folder_is_left()
    print(f"\n{run}: {output.splitlines()[-1]}")
    for file in soak.path.glob("notes-*"):
        notes = [json.loads(line) for line in file.read_text().splitlines()]
        (port,) = {note["port"] for note in notes}
        assert port_is_free(port)
        assert_flat(notes)


def assert_flat(notes):
    # pytest holds the last failure, and through it one test's objects.
    assert max(note["objects"] for note in notes) <= 3
    assert max(note["browsers of the dialect"] for note in notes) <= 1
    # A plain test's loop, a spare's start and the site's connections come and go.
    assert max(note["descriptors"] for note in notes) <= notes[0]["descriptors"] + 15
    assert max(note["threads"] for note in notes) <= notes[0]["threads"] + 6
    if FULL_SOAK:
        # The last fifth against the second, by when nearly all has been imported.
        sizes, fifth = [note["megabytes"] for note in notes], len(notes) // 5
        early, late = statistics.median(sizes[fifth : 2 * fifth]), statistics.median(sizes[-fifth:])
        print(f"  {len(notes)} tests: {early:.1f} MB, then {late:.1f} MB")
        assert late <= 1.1 * early
