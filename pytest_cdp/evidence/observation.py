"""The state of all open tabs at one moment, and the steps that led there."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.markdown import block, code
from pytest_cdp.base.retry import retry
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.journal import Journal
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.tab import Tab

FORMAT = 1
LISTS = {
    "page_errors": "Page errors",
    "failed_requests": "Failed requests",
    "console": "Console",
    "dialogs": "Dialogs",
    "problems": "Not captured",
}

_SECONDS = 4
_MOST_LINES = 200


@dataclass
class Observation:
    """The state of all open tabs at one moment, from `page.observe()`."""

    data: JSON
    """What its JSON file holds: the steps so far, and each tab's outline and problems."""
    pictures: dict[str, bytes] = field(repr=False)
    """The screenshots as PNG, by the file names that `data` gives for them."""
    files: list[Path] = field(default_factory=list)
    """The files that it was written to."""

    def write(self, folder: Path, name: str) -> None:
        """Write it to `folder`, as `<name>.md`, `<name>.json` and the pictures."""
        contents: dict[str, str | bytes] = {
            f"{name}.md": self.markdown(),
            f"{name}.json": json.dumps(self.data, indent=2) + "\n",
            **self.pictures,
        }
        self.files = [
            write_atomically(folder / file, content) for file, content in contents.items()
        ]

    def step_lines(self) -> list[str]:
        """A line of text for each step."""
        many = any(step["tab"] != 1 for step in self.data["steps"])
        line = "{at:6.2f} s  " + "tab {tab}: " * many + "{title}  [{outcome}]"
        return [line.format(**step) for step in self.data["steps"]]

    def markdown(self) -> str:
        """All of it as a Markdown page."""
        parts = [f"# {code(self.data['label'])}", self.data["time"]]
        if self.data["error"]:
            parts += ["## Error", block(self.data["error"])]
        parts += ["## Steps", block("\n".join(self.step_lines()) or "none")]
        if self.data.get("server"):
            parts += ["## Server", block("\n".join(self.data["server"]))]
        for tab in self.data["tabs"]:
            parts.append(f"## Tab {tab['number']}: {code(tab['url'])}")
            if tab["screenshot"]:
                parts.append(f"![Tab {tab['number']}](<{tab['screenshot']}>)")
            if tab["outline"] is not None:
                parts += ["### Outline", block(tab["outline"])]
            for key, heading in LISTS.items():
                if tab[key]:
                    parts += [f"### {heading}", block("\n".join(tab[key]))]
        return "\n\n".join(parts) + "\n"


async def observe(
    journal: Journal,
    label: str,
    name: str,
    *,
    error: str | None = None,
    pictures: bool = True,
    server: Callable[[], list[str]] = list,
    earlier: Container[int] = (),
) -> Observation:
    """Within a deadline, and never raising for a page: what cannot be had is listed instead.

    `earlier` has the ids of those of the tabs' `entries` that belong to earlier tests.
    """
    steps = [
        {
            "title": step.title,
            "tab": step.tab,
            "at": round(step.started - journal.started, 3),
            "duration": step.duration and round(step.duration, 3),
            "outcome": step.outcome,
        }
        for step in journal.steps
    ]
    shots: dict[str, bytes] = {}

    async def state(tab: Tab) -> JSON:
        found = _what_is_known(tab, earlier)
        looks = [_or_problem(found, "outline", retry(lambda: take_outline(tab), _SECONDS))]
        if pictures:
            looks.append(_or_problem(found, "screenshot", screenshot(tab.main, _SECONDS)))
        outline, *shot = await asyncio.gather(*looks)
        found["outline"] = None if outline is None else str(outline.view(urls=False))
        if shot and shot[0]:
            found["screenshot"] = f"{name}-tab-{tab.number}.png"
            shots[found["screenshot"]] = shot[0]
        return found

    tabs = await asyncio.gather(*(state(tab) for tab in journal.tabs))
    scrub = journal.secrets.scrub_json
    data = {
        "format": FORMAT,
        "label": scrub(label),
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "error": scrub(error),
        "steps": scrub(steps),
        "server": scrub(last_lines(server())),
        "tabs": [scrub(tab) | {"screenshot": tab["screenshot"]} for tab in tabs],
    }
    return Observation(data, shots)


def entries(tab: Tab) -> dict[str, Sequence[object]]:
    """What a tab has logged, by its key in the evidence."""
    diagnostics = tab.diagnostics
    return {
        "console": diagnostics.console,
        "page_errors": diagnostics.errors,
        "failed_requests": diagnostics.failed_requests,
        "dialogs": list(tab.dialogs.seen),
    }


def _what_is_known(tab: Tab, earlier: Container[int]) -> JSON:
    """Without asking the page, which may be past answering."""
    lists = {
        key: [getattr(each, "stack", None) or str(each) for each in log if id(each) not in earlier]
        for key, log in entries(tab).items()
    }
    return {
        "number": tab.number,
        "url": printable(tab.main.url),
        "screenshot": None,
        "problems": [],
    } | {key: last_lines(lines) for key, lines in lists.items()}


def last_lines(lines: list[str]) -> list[str]:
    return ["... earlier ones are left out"] * (len(lines) > _MOST_LINES) + lines[-_MOST_LINES:]


async def _or_problem(found: JSON, what: str, look: Awaitable[Any]) -> Any:
    try:
        return await asyncio.wait_for(look, _SECONDS)
    except TimeoutError:
        found["problems"].append(f"{what}: the page did not answer in {_SECONDS} s")
    except CDPError as error:
        found["problems"].append(f"{what}: {printable(str(error))}")
    return None
