"""Seeded faults at random moments. Each costs at most its own test, which says why."""

import json
import random
import re
import subprocess
import time
from xml.etree import ElementTree

import pytest
from support.machine import FULL_SOAK, unclaimed_port, wait_until

from pytest_cdp import Outline

pytestmark = pytest.mark.slow

CAUSES = {
    "browser killed": r"signal 9",
    "renderer killed": r"(tab|frame)'s process crashed or was killed",
    "browser stopped": r"is stopped \(SIGSTOP\)",
    "socket cut": r"connection to the browser was cut",
    "output unwritable": r"cdp-results.*--cdp-output",
}
# With the 30 killed runs below, 200 in all.
SEEDS = {"process": range(17), "context": range(17, 34)} if FULL_SOAK else {"process": range(2)}
KILLED_RUNS = range(30 if FULL_SOAK else 2)


def assert_files_are_whole(folder):
    for file in folder.glob("*results*/**/*.json"):
        assert json.loads(file.read_text()), file
    for file in folder.glob("*results*/**/*.png"):
        assert file.read_bytes().endswith(b"IEND\xaeB`\x82"), file


@pytest.mark.parametrize("isolation", SEEDS)
@pytest.mark.parametrize("fault", CAUSES)
def test_a_fault_costs_at_most_its_own_test(soak, fault, isolation):
    seeds = list(SEEDS[isolation])
    soak.setenv("SOAK_FAULT", fault)
    soak.setenv("SOAK_SEEDS", json.dumps(seeds))
    command = soak.command(
        "faulted.py", f"--cdp-port={unclaimed_port()}", f"--cdp-isolation={isolation}",
        "--cdp-timeout=5", "--cdp-launch-timeout=10", "--junitxml=junit.xml", "--tb=short",
    )  # fmt: skip
    output = subprocess.run(command, capture_output=True, text=True, timeout=45 * len(seeds)).stdout
    assert (soak.path / "struck").read_text().split() == list(map(str, seeds)), output
    failures = {}
    cases = list(ElementTree.parse(soak.path / "junit.xml").iter("testcase"))
    assert len(cases) == 2 * len(seeds), output
    for case in cases:
        for each in case:
            if each.tag in ("failure", "error"):
                failures.setdefault(case.get("name"), []).append(each.get("message"))
    wrong = {
        name: messages
        for name, messages in failures.items()
        if "witness" in name or not all(re.search(CAUSES[fault], each, re.S) for each in messages)
    }
    assert not wrong, json.dumps(wrong, indent=1)
    soak.assert_no_process_is_left()
    soak.assert_no_folder_is_left()
    assert_files_are_whole(soak.path)
    slowest = max(float(case.get("time")) for case in cases)
    failed = len(failures)
    print(f"\n{fault}, {isolation}: {len(seeds)} faults, {failed} failed, slowest {slowest:.0f} s")


def test_a_killed_run_leaves_no_process_and_no_damaged_file(soak):
    def start(word, *options):
        soak.setenv("SOAK_WORD", word)
        (soak.path / "begun").unlink(missing_ok=True)
        run = subprocess.Popen(soak.command("writing.py", *options), stdout=subprocess.DEVNULL)
        wait_until((soak.path / "begun").exists, 60)
        return run, time.monotonic()

    run, begun = start("First", "--snapshot-update")
    assert run.wait(60) == 1
    seconds, killed = time.monotonic() - begun, 0
    for seed in KILLED_RUNS:
        chance = random.Random(seed)
        run, _ = start(f"Word{seed}", *chance.choice([[], ["--snapshot-update"]]))
        try:
            run.wait(chance.uniform(0, seconds))
        except subprocess.TimeoutExpired:
            run.kill()
            killed += run.wait() < 0
        soak.assert_no_process_is_left()
        assert_files_are_whole(soak.path)
        snapshots = list(soak.path.glob("snapshots/**/*.ax.txt"))
        assert [len(Outline.parse(s.read_text()).find_all("text")) for s in snapshots] == [300] * 3
    assert start("Last")[0].wait(60) == 1
    soak.assert_no_folder_is_left()
    print(f"\npytest killed: {killed} of {len(KILLED_RUNS)} runs before their end")
