"""A scene is one choice of parts. It writes the check that goes with it."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pytest_cdp.harness.explore.parts import (
    CONTROLS,
    DIALOG_SCRIPT,
    DISTURBANCES,
    PLACES,
    SPOT_SCRIPT,
    Outcome,
)

T = TypeVar("T")

_DEPTHS = (1, 2, 2, 3, 3)


@dataclass(frozen=True)
class Scene:
    control: str
    places: tuple[str, ...]
    """From the outside in."""
    disturbance: str

    def __str__(self) -> str:
        return "-".join((*self.places, self.control, self.disturbance))

    @property
    def is_possible(self) -> bool:
        return self.disturbance != "disabled" or CONTROLS[self.control].can_be_disabled

    @property
    def outcome(self) -> Outcome:
        disturbance = DISTURBANCES[self.disturbance]
        clicks = CONTROLS[self.control].operation == "click"
        return (not clicks and disturbance.without_pointer) or disturbance.outcome

    def smaller(self) -> Iterator["Scene"]:
        """The scenes that have one part less, or a plainer one."""
        for index in range(len(self.places)):
            yield replace(self, places=self.places[:index] + self.places[index + 1 :])
        if self.disturbance != "calm":
            yield replace(self, disturbance="calm")
        if self.control != "button":
            yield replace(self, control="button")

    def documents(self) -> dict[str, str]:
        """The HTML by path, the control's document first and the page itself last."""
        control = CONTROLS[self.control].html
        target = control.format(id="target", name="Target")
        if self.disturbance == "late":
            target = f"<template>{target}</template>"
        html = (
            f'<the-spot style="display: block; position: relative">{target}</the-spot>\n'
            f"<div>{control.format(id='neighbour', name='Neighbour')}</div>"
        )
        scripts, documents = [SPOT_SCRIPT], dict[str, str]()
        for name in reversed(self.places):
            place, path = PLACES[name].html, f"/frame-{len(documents) + 1}"
            if "{path}" in place:
                documents[path] = _document(scripts, html)
                scripts, html = [], place.format(path=path + "?steered=1" * (len(documents) == 1))
            else:
                html = place.format(inside=f"\n{html}\n")
            if name == "dialog" and DIALOG_SCRIPT not in scripts:
                scripts.append(DIALOG_SCRIPT)
        return documents | {"/page": _document(scripts, html)}

    def check(self) -> str:
        """The source of a test module. It is what runs, and what a failure prints to be kept."""
        documents, control = self.documents(), CONTROLS[self.control]
        needs = ", ".join(
            f'"{each}"' for each in ("navigate", "snapshot", "refs", control.operation)
        )
        pages = "".join(f'    "{path}": """\n{html}\n""",\n' for path, html in documents.items())
        body = "".join(f"    {line}\n" for line in self._steps(framed=len(documents) > 1))
        judges = ", ".join(sorted(["site_sees", self.outcome]))
        return (
            "import functools\n\nimport pytest\n\n"
            f"from pytest_cdp.harness.judging import {judges}\n\n"
            f"PAGES = {{\n{pages}}}\n\n\n"
            f"@pytest.mark.cdp_needs({needs})\n"
            f"async def {self.function}(cdp_driver, cdp_site):\n{body}"
        )

    @property
    def function(self) -> str:
        return "test_" + str(self).replace("-", "_")

    def _steps(self, framed: bool) -> Iterator[str]:
        control, disturbance = CONTROLS[self.control], DISTURBANCES[self.disturbance]
        where = "".join(f", in the {place}" for place in reversed(self.places))
        claim = (
            f"The {self.control}{where} ({self.disturbance}): {control.operation} {self.outcome}"
        )
        look = f'target = (await cdp_driver.snapshot()).ref("{control.role}", "Target")'
        disturb = [f"await cdp_site.run_in_page({disturbance.script!r})"] * bool(disturbance.script)
        loaded = 'await site_sees(lambda: len(cdp_site.record.notes("loaded")), {})'
        if self.disturbance == "navigated":
            disturb.append(loaded.format(2))
        argument = f', "{control.argument}"' if control.argument else ""
        effect = "target" + (f"={control.argument}" if control.argument else "")

        yield f'"""{claim.replace("_", " ")}."""'
        yield "for path, html in PAGES.items():"
        yield "    cdp_site.add_page(path, html)"
        yield f'await cdp_driver.navigate(cdp_site.url("/page{"" if framed else "?steered=1"}"))'
        yield loaded.format(1)
        yield from [*disturb, look] if disturbance.before_the_look else [look, *disturb]
        yield f"action = cdp_driver.{control.operation}(target{argument})"
        yield 'used = functools.partial(cdp_site.record.notes, "used")'
        if self.outcome == "is_refused":
            yield "await is_refused(action, used)"
        elif control.argument:
            # Only the last edit counts, since tools get there in different steps.
            yield f'await {self.outcome}(action, lambda: used()[-1:], ["{effect}"])'
            yield 'assert all(each.startswith("target=") for each in used()), used()'
        else:
            yield f'await {self.outcome}(action, used, ["{effect}"])'


def _document(scripts: Sequence[str], html: str) -> str:
    return "\n".join(["<script>", *scripts, "</script>", html] if scripts else [html])


def scenes(count: int) -> list[Scene]:
    """The first `count` of a fixed series, so that a larger run holds all of a smaller one."""
    found: dict[Scene, None] = {}
    for seed in itertools.count():
        if len(found) == count:
            break
        if (scene := _scene(seed)).is_possible:
            found[scene] = None
    return list(found)


def _scene(seed: int) -> Scene:
    # Not `random`, whose choices may differ between versions of Python.
    dice = iter(hashlib.sha256(str(seed).encode()).digest())

    def pick(choices: Sequence[T]) -> T:
        return choices[next(dice) % len(choices)]

    places = tuple(pick(list(PLACES)) for _ in range(pick(_DEPTHS)))
    return Scene(pick(list(CONTROLS)), places, pick(list(DISTURBANCES)))
