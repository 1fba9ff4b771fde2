"""Observations as parts of pytest's reports, which is how they reach xdist's controller too."""

import base64
import os
from typing import Any
from urllib.parse import quote

import pytest
import pytest_html

from pytest_cdp.base.html import render
from pytest_cdp.base.text import indent, shorten
from pytest_cdp.evidence.observation import LISTS, Observation
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.outline.budget import cut
from pytest_cdp.plugin.xdist.places import arrived, controller

_LAST_STEPS = 8
_LAST_LINES = 4
_LAST_SERVER_LINES = 15
_OUTLINE_CHARACTERS = 1000


def attach(
    item: pytest.Item, report: pytest.TestReport, recorder: Recorder, reported: set[int]
) -> None:
    """Add the observations that no earlier report of the test has had."""
    report.__dict__["cdp_used"] = True
    fresh = [each for index, each in enumerate(recorder.observations) if index not in reported]
    reported.update(range(len(recorder.observations)))
    for observation in fresh:
        if observation.data["error"]:
            title = "cdp evidence teardown" if report.when == "teardown" else "cdp evidence"
            report.sections.append((title, _short_form(observation, item)))
    if page := controller(item.config).page:
        # pytest-html shows its own log below these, where a long page would bury the error.
        errors = [each.data["error"] for each in fresh if each.data["error"]]
        parts = [render("error.html", error=each) for each in errors] + list(map(_as_html, fresh))
        extras = list(map(pytest_html.extras.html, parts))
        if report.when == "teardown":
            extras += [
                pytest_html.extras.url(quote(os.path.relpath(path, page.parent)), path.name)
                for path in (arrived(item, each) for each in recorder.recordings)
            ]
        report.__dict__["extras"] = [*getattr(report, "extras", ()), *extras]


def attach_pictures(
    item: pytest.Item, report: pytest.TestReport, changes: list[dict[str, Any]]
) -> None:
    """Add each changed picture to the HTML report, right after the error."""
    if controller(item.config).page:
        shown = [render("picture_change.html", **each) for each in changes if each["picture"]]
        extras = list(getattr(report, "extras", ()))
        extras[1:1] = map(pytest_html.extras.html, shown)
        report.__dict__["extras"] = extras


def _short_form(observation: Observation, item: pytest.Item) -> str:
    steps = [shorten(line, 200) for line in observation.step_lines()]
    parts = ["Steps:", indent(_last(steps, _LAST_STEPS))] if steps else []
    for tab in observation.data["tabs"]:
        parts.append(f"Tab {tab['number']}: {shorten(tab['url'], 200)}")
        # A miss shows the outline in its own message.
        if tab["outline"] and indent(tab["outline"][:200]) not in observation.data["error"]:
            lines = [shorten(line, 160) for line in tab["outline"].split("\n")]
            parts.append(indent(cut(lines, _OUTLINE_CHARACTERS)))
        for key, heading in LISTS.items():
            if firsts := [shorten(entry.split("\n")[0], 200) for entry in tab[key]]:
                parts += [f"{heading}:", indent(_last(firsts, _LAST_LINES))]
    if server := [shorten(line, 200) for line in observation.data["server"]]:
        parts += ["Server:", indent(_last(server, _LAST_SERVER_LINES))]
    if observation.files:
        file, start = arrived(item, observation.files[0]), controller(item.config).places.start
        parts.append(f"In full: {file.relative_to(start) if file.is_relative_to(start) else file}")
    return "\n".join(parts)


def _last(lines: list[str], most: int) -> str:
    earlier = [f"... {len(lines) - most} earlier"] if len(lines) > most else []
    return "\n".join(earlier + lines[-most:])


def _as_html(observation: Observation) -> str:
    return render(
        "observation.html",
        label=observation.data["label"],
        steps=observation.step_lines(),
        server=observation.data["server"],
        tabs=observation.data["tabs"],
        pictures={
            name: base64.b64encode(png).decode() for name, png in observation.pictures.items()
        },
        lists=LISTS,
    )
