"""The CPU time to compare two PNG files of 1366x768, beside Playwright's JavaScript comparator."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import playwright

import pytest_cdp
from benchmarks.figures import Figure, in_turn
from benchmarks.pages import LOOPBACK_ONLY
from pytest_cdp.snapshots.difference import Difference
from pytest_cdp.snapshots.picture import Picture

_CALLS = 9
_DRIVER = Path(playwright.__file__).with_name("driver")
# Their Python package has no such call, but ships the code. Node's start is not timed.
_THEIRS = """
const [bundle, calls, ...files] = process.argv.slice(1);
const compare = require(bundle).utils.getComparator("image/png");
const [stored, now] = files.map((file) => require("fs").readFileSync(file));
for (let n = 0; n < calls; n++) {
  const start = process.cpuUsage();
  compare(now, stored);
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1000);
}
"""
_COLUMNS = "document.body.style.columns = 4; document.body.style.margin = '8px'"
# By name: the script that makes the second picture, and whether that is a change.
_EDITS = {
    "no change": ("", False),
    "one word changed": ("document.querySelector('a').textContent = 'Other'", True),
    "all text in another colour": ("document.body.style.color = '#a00'", True),
    "all moved by 3 pixels": ("document.body.style.marginLeft = '11px'", True),
}


async def figures(binary: str, url: str, rounds: int) -> list[Figure]:
    found = []
    async with pytest_cdp.launch(chromium=binary, port=0, arg=[LOOPBACK_ONLY]) as browser:
        page = await browser.new_page()
        with tempfile.TemporaryDirectory() as folder:
            stored, now = Path(folder, "stored.png"), Path(folder, "now.png")
            for name, (edit, differs) in _EDITS.items():
                await page.goto(f"{url}/table?rows=120")
                await page.evaluate(_COLUMNS)
                # A stored file is never the same bytes as a new picture, since we write it anew.
                Picture(await page.screenshot()).image.save(stored)
                await page.evaluate(edit or "0")
                await page.screenshot(path=now)
                found.append(_figure(name, stored, now, differs, rounds))
    return found


def _figure(name: str, stored: Path, now: Path, differs: bool, rounds: int) -> Figure:
    def ours() -> list[float]:
        times = []
        for _ in range(_CALLS):
            start = time.process_time()
            difference = Difference(Picture.read(stored, "stored"), Picture.read(now, "now"), 0.02)
            times.append(1000 * (time.process_time() - start))
            assert bool(difference.count) == differs and difference.total == 1366 * 768
        return times

    def theirs() -> list[float]:
        bundle = _DRIVER / "package/lib/coreBundle.js"
        command = [_DRIVER / "node", "-e", _THEIRS, bundle, str(_CALLS), stored, now]
        return list(map(float, subprocess.check_output(command).split()))

    players = {"ours": ours, "playwright": theirs}
    ms: dict[str, list[float]] = {each: [] for each in players}
    for number in range(rounds):
        for each in in_turn(list(players), number):
            ms[each].append(statistics.median(players[each]()))
    return Figure(f"Comparing two pictures, {name}", ms["ours"], ms["playwright"], "ms")
