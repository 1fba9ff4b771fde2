"""What a check's ending says about the tool."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from pytest_cdp.base.text import shorten
from pytest_cdp.harness.driver import Drift, Refused, ToolBroke, Unsupported, printable_lines
from pytest_cdp.harness.judging import FalseError, FalseSuccess, PolicyFailure

OUTCOMES = ("pass", "fail", "false-success", "false-error", "flaky", "unsupported", "error")

# From the best to the worst. An `error` hides what the tool would have done, so it is worse than
# a plain failure; but a tool that misreports is worse than one that cannot be checked.
_BADNESS = (
    *("pass", "policy", "unsupported", "flaky", "fail", "error"),
    *("false-error", "false-success"),
)

# The first that fits. Anything else is the harness's or the profile's doing.
_BY_ERROR: list[tuple[type[BaseException], str]] = [
    (Unsupported, "unsupported"),
    (FalseSuccess, "false-success"),
    (FalseError, "false-error"),
    (AssertionError, "fail"),
    (Refused, "fail"),
    (ToolBroke, "fail"),
]


@dataclass(frozen=True)
class Result:
    """One check against one tool: an entry of `checks` in the summary."""

    id: str
    tool: str
    outcome: str
    profile: str = ""
    """The name that the tool was run by. Profiles of one tool are its versions."""
    claim: str = ""
    detail: str = ""
    policy: list[str] = field(default_factory=list)
    """The points of policy that it failed on, if it failed on nothing else."""
    drift: bool = False
    duration: float = 0
    characters: int = 0
    attempts: list[str] = field(default_factory=list)
    steps: str = ""
    """The path of its steps file, from the output folder."""

    @property
    def verdict(self) -> str:
        return self.outcome + (" (policy)" if self.policy else " (drift)" if self.drift else "")

    @property
    def failed(self) -> bool:
        return self.outcome not in ("pass", "unsupported")

    @property
    def badness(self) -> int:
        return _BADNESS.index("policy" if self.policy and self.outcome == "fail" else self.outcome)

    def is_worse_than(self, old: "Result") -> bool:
        """Whether going from `old` to this is a regression."""
        if self.outcome == "error":
            return old.outcome != "error"
        if old.outcome == "flaky" and self.failed:
            # One more run that fails as earlier ones did is no news. A whole series of them is.
            seen = max(map(_BADNESS.index, {"fail", *old.attempts} & {*_BADNESS}))
            worst = max([self.badness, *map(_BADNESS.index, {*self.attempts} & {*_BADNESS})])
            return worst > seen or (self.badness > old.badness and len(self.attempts) != 1)
        if self.policy and old.policy:
            return not {*self.policy} <= {*old.policy}
        return self.badness > old.badness


def judged(result: Result, error: BaseException | None) -> Result:
    if error is None:
        return replace(result, outcome="pass")
    outcome = next((name for kind, name in _BY_ERROR if isinstance(error, kind)), "error")
    said = str(error)
    if isinstance(error, Refused):
        said = f"The tool refused: {said}"
    elif outcome == "error" or not said:
        said = f"{type(error).__name__}: {said}"
    return replace(
        result,
        outcome=outcome,
        detail=printable_lines(shorten(said, 1000)),
        policy=error.points if isinstance(error, PolicyFailure) else [],
        drift=isinstance(error, Drift),
    )


def combined(attempts: Sequence[Result]) -> Result:
    """One result for a check's repeats: the worst, or flaky if only some of them passed."""
    outcomes = [each.outcome for each in attempts]
    others = [each for each in attempts if each.outcome != "pass"] or attempts
    worst = max(others, key=lambda each: (each.badness, each.verdict))
    if len(others) < len(attempts):
        passes = f"Passed {outcomes.count('pass')} of {len(attempts)}."
        worst = replace(worst, outcome="flaky", detail=f"{passes} {worst.detail}", policy=[])
    return replace(
        worst,
        attempts=outcomes,
        duration=round(median(each.duration for each in attempts), 3),
        characters=round(median(each.characters for each in attempts)),
    )
