"""The command line of `pytest-cdp bisect`, and what it prints."""

import argparse
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.text import did_you_mean, shorten
from pytest_cdp.cli.bisect.bench import Bench
from pytest_cdp.cli.bisect.packages import NpmPackage, Package, PypiPackage, is_prerelease
from pytest_cdp.cli.bisect.search import Search
from pytest_cdp.harness.driver import printable_lines


def main(name: str, arguments: Sequence[str]) -> int:
    options, for_pytest = _parser(name).parse_known_args(arguments)
    package: Package = options.package
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with tempfile.TemporaryDirectory(prefix="cdp-bisect-", ignore_cleanup_errors=True) as scratch:
        bench = Bench(package, options.cdp_tool, options.tests, for_pytest, Path(scratch))
        finding = Search(_between(package, options.good, options.bad), bench.run, _say).find()
    if finding is None:
        _say(f"\nNone of the chosen checks is worse on {options.bad} than on {options.good}.")
        return 1
    *skipped, bad = finding.candidates
    if skipped:
        _say(f"\nThe first bad release of {package.name} is {bad}, or one that was skipped:")
        _say(f"  {', '.join(skipped)}")
    else:
        _say(f"\nThe first bad release of {package.name} is {bad}.")
    _say(f"The last good one is {finding.last_good}. On {bad}:")
    for result in finding.worse:
        reason = shorten(result.detail.partition("\n")[0], 200)
        _say(f"  {result.id}: {result.verdict}. {reason}")
    return 0


def _parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Find the first release of a tool on which a check is worse.",
        epilog="Other options, such as -k PATTERN, go to pytest. Exits 1 if no check is worse "
        "on the bad release.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "--cdp-tool",
        action="append",
        required=True,
        help="a profile or a driver; repeat it for releases that the first does not fit",
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--npm", dest="package", type=NpmPackage, help="the tool's npm package")
    source.add_argument("--pypi", dest="package", type=PypiPackage, help="its Python package")
    add("--good", required=True, metavar="VERSION", help="a release without the fault")
    add("--bad", required=True, metavar="VERSION", help="a release with it")
    add(
        "--tests",
        action="append",
        default=[],
        metavar="PATH",
        help="checks of your own, in the place of the bundled suite",
    )
    return parser


def _between(package: Package, good: str, bad: str) -> list[str]:
    versions = package.versions()
    for version in (good, bad):
        if version not in versions:
            near = did_you_mean(version, versions, f" Its newest is {versions[-1]}.")
            raise SettingError(f"{package.name} has no release {version}.{near}")
    first, last = versions.index(good), versions.index(bad)
    if first >= last:
        raise SettingError(f"--good {good} must be an older release than --bad {bad}.")
    return [good, *(each for each in versions[first + 1 : last] if not is_prerelease(each)), bad]


def _say(text: str) -> None:
    print(printable_lines(text), flush=True)
