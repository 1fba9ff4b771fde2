"""Samples from interleaved rounds, as rows of a Markdown table."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

HEADER = "| Work | Ours | Against | Ratio | Goal |\n|---|---|---|---|---|"


@dataclass
class Figure:
    """The nth of `ours` and the nth of `theirs` come from the same round."""

    work: str
    ours: Sequence[float]
    theirs: Sequence[float]
    unit: str
    goal: float | None = None

    def row(self) -> str:
        ratios = [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        ratio, goal = statistics.median(ratios), ""
        if self.goal is not None:
            goal = f"{self.goal:g}, {'met' if ratio <= self.goal else '**missed**'}"
        ours, theirs = (
            f"{_digits(statistics.median(each))} {self.unit}" for each in (self.ours, self.theirs)
        )
        spread = f"{_digits(min(ratios), 2)} to {_digits(max(ratios), 2)}"
        return f"| {self.work} | {ours} | {theirs} | {_digits(ratio, 2)} ({spread}) | {goal} |"


def in_turn(names: Sequence[str], round_number: int) -> list[str]:
    """Each round starts with another contestant, so that none always follows the same one."""
    first = round_number % len(names)
    return [*names[first:], *names[:first]]


def _digits(value: float, count: int = 3) -> str:
    return f"{value:,.0f}" if value >= 10 ** (count - 1) else f"{value:#.{count}g}"
