"""The table of checks by tools, for a terminal, as Markdown and as HTML."""

import re
from collections import Counter
from typing import NamedTuple

from pytest_cdp.base.html import render
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.harness.results.summary import Summary
from pytest_cdp.harness.results.verdicts import OUTCOMES, Result

_NOT_RUN = "-"
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$@#!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


class MatrixRow(NamedTuple):
    id: str
    claim: str
    results: list[Result | None]

    @property
    def verdicts(self) -> list[str]:
        return [each.verdict if each else _NOT_RUN for each in self.results]


class Matrix:
    def __init__(self, summary: Summary) -> None:
        columns = [summary.results(facts.profile) for facts in summary.tools]
        claims = {check.id: check.claim for check in summary.checks}
        self.titles = [printable(facts.title) for facts in summary.tools]
        self.chromium = ", ".join(sorted({f.chromium for f in summary.tools if f.chromium}))
        self.rows = [
            MatrixRow(printable(name), printable(claim), [column.get(name) for column in columns])
            for name, claim in claims.items()
        ]
        counts = [Counter(each.outcome for each in column.values()) for column in columns]
        self.totals = {
            outcome: [str(count[outcome]) for count in counts]
            for outcome in OUTCOMES
            if any(count[outcome] for count in counts)
        }

    def lines(self, *, passes: bool = True) -> list[str]:
        """Without `passes`, a check that every tool passed is only counted."""
        rows = [row for row in self.rows if passes or set(row.verdicts) != {"pass"}]
        table = [["check", *self.titles], *([row.id, *row.verdicts] for row in rows)]
        table += [[f"total {outcome}", *counts] for outcome, counts in self.totals.items()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]

    def markdown(self) -> str:
        titles = list(map(_escaped, self.titles))
        lines = [f"Chromium {_escaped(self.chromium)}", ""] if self.chromium else []
        lines += _table(["Verdict", *titles], [[k, *counts] for k, counts in self.totals.items()])
        rows = [
            [_escaped(row.id), _escaped(row.claim), *map(_cell, row.results)] for row in self.rows
        ]
        lines += ["", *_table(["Check", "Claim", *titles], rows)]
        return "\n".join(lines) + "\n"

    def html(self) -> str:
        return render("matrix.html", matrix=self, shorten=shorten)


def _cell(result: Result | None) -> str:
    if result is None:
        return _NOT_RUN
    return f"**{result.verdict}**" if result.failed else result.verdict


def _table(heading: list[str], rows: list[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows)]


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))
