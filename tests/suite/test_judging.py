"""The judges cannot be talked into a pass."""

import asyncio
from collections import deque

import pytest

from pytest_cdp import Refused
from pytest_cdp.harness import judging
from pytest_cdp.harness.judging import (
    FalseError,
    FalseSuccess,
    is_refused,
    takes_effect,
    takes_effect_or_is_refused,
)
from pytest_cdp.harness.site.site import PracticeSite

pytestmark = pytest.mark.asyncio


@pytest.fixture(autouse=True)
def _short_wait_for_an_effect(monkeypatch):
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_EFFECT", 0.05)


async def tool(effect=None, refuses=False, after=None):
    if after:
        asyncio.get_running_loop().call_later(after, effect)
    elif effect:
        effect()
    if refuses:
        raise Refused("no")


@pytest.mark.parametrize(
    ("live", "change"),
    [
        ([], lambda it: it.append("click")),
        (set(), lambda it: it.add("click")),
        (deque(), lambda it: it.append("click")),
        ({"clicks": []}, lambda it: it["clicks"].append("click")),
        (([], object()), lambda it: it[0].append("click")),
    ],
)
async def test_a_refusal_is_held_against_a_collection_that_changes_in_place(live, change):
    with pytest.raises(FalseError, match="click"):
        await is_refused(tool(lambda: change(live), refuses=True), lambda: live)


async def test_a_view_of_a_dict_is_live_too():
    values = {}
    with pytest.raises(FalseError, match="pin"):
        await is_refused(tool(lambda: values.update(pin=1), refuses=True), values.keys)


@pytest.mark.parametrize(
    "judge", [is_refused, lambda *given: takes_effect_or_is_refused(*given, [1])]
)
async def test_an_effect_that_comes_after_the_refusal_counts(judge):
    seen = []
    with pytest.raises(FalseError):
        await judge(tool(lambda: seen.append(1), refuses=True, after=0.3), lambda: list(seen))


async def test_a_true_refusal_passes_whatever_is_observed(monkeypatch):
    monkeypatch.setattr(judging, "SECONDS_AFTER_A_REFUSAL", 0.05)
    steady = [object(), {"a": (1, {2})}, {"pin": 1}.values(), None]
    await is_refused(tool(refuses=True), lambda: steady)
    with pytest.raises(FalseSuccess):
        await is_refused(tool(), lambda: steady)


async def test_an_effect_is_seen_in_a_live_list():
    seen = []
    await takes_effect(tool(lambda: seen.append(1)), lambda: seen, [1])
    with pytest.raises(FalseError):
        await takes_effect(tool(lambda: seen.append(2), refuses=True), lambda: seen, [1, 2])
    with pytest.raises(FalseSuccess):
        await takes_effect_or_is_refused(tool(), lambda: seen, [1, 2, 3])


async def test_a_script_is_run_in_the_newest_steered_page(cdp_page, cdp_site: PracticeSite):
    for name in ("one", "two"):
        await cdp_page.goto(cdp_site.url(f"/checks/landing?name={name}&steered=1"))
        await cdp_site.run_in_page("note('heading',\n document.querySelector('h1').textContent)")
    assert cdp_site.record.notes("heading") == ["Landed: one", "Landed: two"]
    with pytest.raises(ValueError, match="threw ReferenceError: nothing is not defined"):
        await cdp_site.run_in_page("nothing.remove()")
