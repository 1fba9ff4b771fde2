"""The search for the first release on which a check is worse than on the good one."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.text import counted
from pytest_cdp.cli.bisect.bench import Unusable
from pytest_cdp.harness.results.verdicts import Result

Run = Callable[[str, Collection[str]], dict[str, Result]]

_RUNS_OF_THE_BAD = 3
_RUNS_FOR_A_FLAKY_FAULT = 6


class Finding(NamedTuple):
    last_good: str
    candidates: Sequence[str]
    """The first release that was seen to be bad comes last, after those that were skipped."""
    worse: Sequence[Result]
    """What got worse on that last one."""


class Search:
    """`versions` go from the good one to the bad one."""

    def __init__(self, versions: Sequence[str], run: Run, say: Callable[[str], None]) -> None:
        self._versions = versions
        self._run = run
        self._say = say
        self._good: dict[str, Result] = {}
        self._suspects: set[str] = set()
        self._is_flaky = False
        self._worse: dict[str, list[Result]] = {}

    def find(self) -> Finding | None:
        """None if nothing is worse on the bad release."""
        versions = self._versions
        self._compare_the_ends()
        if not self._suspects:
            return None
        low, high, skipped = 0, len(versions) - 1, set[int]()
        while untried := [n for n in range(low + 1, high) if n not in skipped]:
            middle = untried[len(untried) // 2]
            self._say(f"Trying {versions[middle]}, of {counted(len(untried), 'release')} left")
            try:
                is_bad = self._is_bad(versions[middle])
            except Unusable as why:
                self._say(f"  {versions[middle]} is skipped. {why}")
                skipped.add(middle)
            else:
                self._say(f"  {versions[middle]} is {'bad' if is_bad else 'good'}")
                low, high = (low, middle) if is_bad else (middle, high)
        return Finding(versions[low], versions[low + 1 : high + 1], self._worse[versions[high]])

    def _compare_the_ends(self) -> None:
        good = version = self._versions[0]
        try:
            self._say(f"Trying {good}, the good release")
            results = self._run(good, ())
            self._good = {name: each for name, each in results.items() if each.outcome != "error"}
            version = self._versions[-1]
            self._say(f"Trying {version}, the bad release")
            times: Counter[str] = Counter()
            for _ in range(_RUNS_OF_THE_BAD):
                times.update(self._worse_on(version))
                self._suspects = set(times)
            steady = {name for name, count in times.items() if count == _RUNS_OF_THE_BAD}
            self._suspects, self._is_flaky = steady or set(times), bool(times) and not steady
            for name in sorted(self._suspects):
                self._say(f"  {name} is worse in {times[name]} of {_RUNS_OF_THE_BAD} runs")
            version = good
            if self._is_flaky and self._is_bad(good):
                raise SettingError(f"Those checks are flaky on {good} too. Give an older --good.")
        except Unusable as why:
            raise SettingError(
                f"{version} cannot be checked. {why}\n"
                "Give another version, or add a --cdp-tool with a profile that fits it."
            ) from None

    def _is_bad(self, version: str) -> bool:
        if self._is_flaky:
            return any(self._worse_on(version) for _ in range(_RUNS_FOR_A_FLAKY_FAULT))
        if not self._worse_on(version):
            return False
        # One failure may be the machine's doing, so it takes two out of three.
        self._say("  worse; running it again")
        return any(self._worse_on(version) for _ in range(2))

    def _worse_on(self, version: str) -> list[str]:
        results = self._run(version, self._suspects)
        worse = [
            results[name]
            for name in sorted(results.keys() & (self._suspects or self._good))
            if results[name].outcome != "error" and results[name].is_worse_than(self._good[name])
        ]
        if worse:
            self._worse[version] = worse
        return [each.id for each in worse]
