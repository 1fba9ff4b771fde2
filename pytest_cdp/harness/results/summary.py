"""summary.json: a run's results, in a format that other programs read."""

import json
import math
from collections import Counter
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self, TypeVar, get_args, get_origin

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import composed, parse_json, read_text, write_atomically
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.harness.results.verdicts import OUTCOMES, Result

FORMAT = 1
FILE = "summary.json"

_NAMES = ("id", "tool", "profile")


@dataclass
class ToolFacts:
    """What a run learned about a tool: an entry of `tools` in the summary."""

    tool: str
    profile: str = ""
    version: str = ""
    chromium: str = ""
    """Empty for a tool that starts its own browser."""
    browser: str = ""
    """The path of the Chromium that another tool was attached to."""
    drift: list[str] = field(default_factory=list)
    schemas: dict[str, Any] = field(default_factory=dict)
    """The arguments of each of its calls, as JSON Schema."""

    @property
    def title(self) -> str:
        if self.version and not self.profile.endswith(self.version):
            return f"{self.profile} {self.version}"
        return self.profile


_Entry = TypeVar("_Entry", Result, ToolFacts)


@dataclass
class Summary:
    checks: list[Result]
    tools: list[ToolFacts]

    def __post_init__(self) -> None:
        described = {facts.profile for facts in self.tools}
        ran = {check.profile: check.tool for check in self.checks}
        self.tools += [ToolFacts(ran[name], name) for name in ran if name not in described]

    def results(self, profile: str) -> dict[str, Result]:
        return {check.id: check for check in self.checks if check.profile == profile}

    def counterpart(self, tool: str, profile: str) -> ToolFacts | None:
        """What to compare a profile with: itself, or else another version of the same tool."""
        versions = [facts for facts in self.tools if facts.tool == tool]
        versions.sort(key=lambda facts: (facts.profile != profile, facts.profile != tool))
        return versions[0] if versions else None

    def write(self, path: Path) -> None:
        write_atomically(path, json.dumps({"format": FORMAT} | asdict(self), indent=1) + "\n")

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls._parse(parse_json(read_text(path)))
        except FileFormatError:
            raise
        except OSError as error:
            problem = str(error.strerror)
        except ValueError as error:
            problem = printable(str(error))
        raise FileFormatError(
            f"Cannot read {path} as a summary: {problem}. Give the {FILE} from a run's output."
        )

    @classmethod
    def _parse(cls, data: object) -> Self:
        if not isinstance(data, dict) or "format" not in data or "checks" not in data:
            raise ValueError('it has no "format" and "checks"')
        if data["format"] != FORMAT:
            raise ValueError(f"it has format {data['format']!r}; this pytest-cdp reads {FORMAT}")
        checks = _entries(Result, "checks", data["checks"])
        for check in checks:
            if check.outcome not in OUTCOMES:
                raise ValueError(f"{check.id} has the unknown outcome {check.outcome!r}")
        for (name, profile), count in Counter((c.id, c.profile) for c in checks).items():
            if count > 1:
                raise ValueError(f"it has {name} {count} times for {profile}")
        return cls(checks, _entries(ToolFacts, "tools", data.get("tools", [])))


def _entries(kind: type[_Entry], key: str, listed: object) -> list[_Entry]:
    """Keys that we do not know are passed over, so that the format can grow."""
    if not isinstance(listed, list):
        raise ValueError(f'"{key}" is not a list')
    entries = []
    for number, entry in enumerate(listed):
        if not isinstance(entry, dict):
            raise ValueError(f"{key}[{number}] is not an object")
        values: dict[str, Any] = {}
        for each in fields(kind):
            value = entry.get(each.name)
            if value is None and each.name in ("id", "tool", "outcome"):
                raise ValueError(f'{key}[{number}] has no "{each.name}"')
            if value is not None:
                if not _is_a(value, each.type):
                    raise ValueError(f"{key}[{number}].{each.name} is {shorten(repr(value))}")
                values[each.name] = composed(value) if each.name in _NAMES else value
        values["profile"] = values.get("profile") or values["tool"]
        entries.append(kind(**values))
    return entries


def _is_a(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is_a(each, get_args(kind)[0]) for each in value)
    if kind in (int, float):
        return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return isinstance(value, get_origin(kind) or kind)
