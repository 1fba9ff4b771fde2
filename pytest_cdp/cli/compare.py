"""`pytest-cdp compare`: what changed between two runs of the suite."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.harness.results.comparison import compare, totals
from pytest_cdp.harness.results.summary import FILE, Summary


def main(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Print regressions, fixes, and changes of schemas, size and time.",
        epilog="Exits 1 if a verdict of OLD got worse in NEW, and 2 on a bad file.",
    )
    for each in ("old", "new"):
        parser.add_argument(each, type=Path, metavar=each.upper(), help=f"a {FILE}, or its folder")
    options = parser.parse_args(arguments)
    old, new = (
        Summary.read(path / FILE if path.is_dir() else path) for path in (options.old, options.new)
    )
    compared = compare(old, new)
    for changes in compared:
        print("\n".join(changes.lines()), end="\n\n")
    print(totals(compared))
    return 1 if any(changes.regressions for changes in compared) else 0
