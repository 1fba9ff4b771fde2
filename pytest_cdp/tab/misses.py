"""What to say when a locator finds nothing: what is there instead, where it was looking."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_cdp.base.text import counted
from pytest_cdp.dom.query import Found, Resolver
from pytest_cdp.dom.script import DOCUMENT
from pytest_cdp.dom.steps import InPage, IntoFrame, Step, frame_path
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.tab import Tab

_MOST_PLACES = 5


async def what_is_there(
    tab: Tab, resolver: Resolver, steps: tuple[Step, ...], written: Sequence[str]
) -> str:
    """The end of the message. `written` has the locator as far as each step."""
    failed = await _first_to_fail(resolver, steps)
    if failed is None:
        return ""  # It has come since the last attempt.
    searched = failed
    while searched and _only_chooses(steps[searched]):
        searched -= 1
    step, told = steps[searched], ""
    if searched < failed:
        candidates = await resolver.resolve(steps[:failed])
        matches = counted(len(candidates.keys), "element")
        told = f"\n{written[failed - 1]} matches {matches}:\n{await candidates.listed()}"
    elif written[failed] != written[-1]:
        told = f"\nAlready {written[failed]} matches nothing."
    role = step.arguments["role"] if isinstance(step, InPage) and step.kind == "role" else None
    if isinstance(step, InPage) and role and searched == failed:
        told += await _hidden_matches(resolver, steps[:failed], step)
    before = steps[:searched]
    if isinstance(step, InPage) and step.kind == "or":
        before = frame_path(before)
    outline = await _outline_of(tab, await resolver.resolve(before))
    hints = [each.hint for each in steps[searched : failed + 1] if isinstance(each, InPage)]
    hint = next(filter(None, reversed(hints)), None)
    place = f"Outline of {written[len(before) - 1]}" if before else "Outline"
    told += outline.instead(role, hint, place)
    if outline.find_all("iframe") and not isinstance(steps[failed], IntoFrame):
        told += "\nWhat is in an iframe is found through frame_locator()."
    return told


async def _first_to_fail(resolver: Resolver, steps: tuple[Step, ...]) -> int | None:
    # What comes before an `or` may match nothing and still not be the reason.
    last_or = max(
        (i for i, step in enumerate(steps) if isinstance(step, InPage) and step.kind == "or"),
        default=0,
    )
    for index in range(last_or, len(steps)):
        if not (await resolver.resolve(steps[: index + 1])).keys:
            return index
    return None


def _only_chooses(step: Step) -> bool:
    return isinstance(step, IntoFrame) or (isinstance(step, InPage) and step.is_filter)


async def _hidden_matches(resolver: Resolver, before: tuple[Step, ...], step: InPage) -> str:
    wanted = step.arguments["wanted"] | {"include_hidden": True}
    found = await resolver.resolve(
        (*before, replace(step, arguments=step.arguments | {"wanted": wanted}))
    )
    if not found.keys:
        return ""
    return (
        f"\nHidden or behind a modal, and found with include_hidden=True:\n{await found.listed()}"
    )


async def _outline_of(tab: Tab, place: Found) -> Outline:
    if list(place.keys) == [DOCUMENT] and place.document is tab.main.document:
        return await take_outline(tab, urls=False)
    parts = [await take_outline(tab, each, urls=False) for each in place.elements[:_MOST_PLACES]]
    return Outline([root for part in parts for root in part.roots])
