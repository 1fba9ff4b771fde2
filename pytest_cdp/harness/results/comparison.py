"""What changed between two runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_cdp.base.text import counted, printable, shorten
from pytest_cdp.harness.results.schemas import schema_changes
from pytest_cdp.harness.results.summary import Summary, ToolFacts
from pytest_cdp.harness.results.verdicts import Result

# A change is marked from this ratio and this difference on. Times are the noisier.
_MARKED_SIZE = (1.25, 500)
_MARKED_TIME = (2, 1.0)


@dataclass
class ToolChanges:
    """For one tool."""

    title: str
    regressions: list[str] = field(default_factory=list)
    fixes: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    """Checks that did not pass before. One that did is a regression."""
    other: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    schemas: list[str] = field(default_factory=list)
    cost: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        sections = {
            "Regressions": self.regressions,
            "Fixes": self.fixes,
            "Vanished": self.vanished,
            "Other changes of verdict": self.other,
            "New checks": self.new,
            "Schemas": self.schemas,
            "Size and time": self.cost,
        }
        lines = []
        for heading, entries in sections.items():
            if entries:
                lines += [f"  {heading} ({len(entries)})", *(f"    {each}" for each in entries)]
        return [printable(line) for line in (self.title, *(lines or ["  No changes"]))]

    def note(self, old: Result | None, new: Result | None) -> None:
        if old and new:
            change = f"{new.id}: {old.verdict} -> {new.verdict}"
            if old.outcome == new.outcome == "pass":
                self.cost += _cost_changes(old, new)
            elif new.is_worse_than(old):
                reason = shorten(new.detail.partition("\n")[0], 160)
                self.regressions.append(f"{change}. {reason}" if reason else change)
            elif old.verdict != new.verdict:
                (self.fixes if new.outcome == "pass" else self.other).append(change)
        elif old:
            listed = self.regressions if old.outcome == "pass" else self.vanished
            listed.append(f"{old.id}: {old.verdict} -> vanished")
        elif new:
            self.new.append(f"{new.id}: {new.verdict}")


def compare(old: Summary, new: Summary, *, whole: bool = True) -> list[ToolChanges]:
    """Unless `new` is a `whole` run, what it lacks has not vanished."""
    pairs: list[tuple[ToolFacts | None, ToolFacts | None]] = [
        (old.counterpart(facts.tool, facts.profile), facts) for facts in new.tools
    ]
    if whole:
        pairs += [(each, None) for each in old.tools if not new.counterpart(each.tool, "")]
    compared = []
    for before, after in pairs:
        changes = ToolChanges(_title(before, after))
        was = old.results(before.profile) if before else {}
        now = new.results(after.profile) if after else {}
        for name in sorted(was.keys() | now.keys() if whole else now):
            changes.note(was.get(name), now.get(name))
        if before is None:
            changes.new = [f"all {len(now)} of this tool's"]
        if before and after and before.schemas and after.schemas:
            changes.schemas += schema_changes(before.schemas, after.schemas)
        compared.append(changes)
    return compared


def totals(compared: list[ToolChanges]) -> str:
    fixes = sum(len(each.fixes) for each in compared)
    regressions = counted(sum(len(each.regressions) for each in compared), "regression")
    return f"{regressions}, {fixes} {'fix' if fixes == 1 else 'fixes'}."


def _title(before: ToolFacts | None, after: ToolFacts | None) -> str:
    title = f"{before.title if before else 'not run'} -> {after.title if after else 'not run'}"
    if before and after and before.chromium and after.chromium not in ("", before.chromium):
        title += f" (Chromium {before.chromium} -> {after.chromium})"
    return title


def _cost_changes(old: Result, new: Result) -> Iterator[str]:
    if _is_marked(old.characters, new.characters, *_MARKED_SIZE):
        yield f"{new.id}: {old.characters:,} -> {new.characters:,} characters"
    if _is_marked(old.duration, new.duration, *_MARKED_TIME):
        yield f"{new.id}: {old.duration:.1f} -> {new.duration:.1f} s"


def _is_marked(old: float, new: float, ratio: float, difference: float) -> bool:
    low, high = sorted((old, new))
    # A summary need not have the figure, which then reads as 0.
    return low > 0 and high >= low * ratio and high - low >= difference
