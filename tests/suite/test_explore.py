"""--cdp-explore: composed pages, their ids, and what a failure leaves."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from suite.faults.acting import MIDDLE, ClicksTheMiddleBlindly, InsertsAtTheEnd
from suite.faults.seeing import FallsBackOnTheFirstButton, FindsARefByItsName

from pytest_cdp import Refused
from pytest_cdp.harness import judging
from pytest_cdp.harness.driver import Snapshot, Unseen
from pytest_cdp.harness.drivers.builtin import PageDriver
from pytest_cdp.harness.explore.parts import CONTROLS, DISTURBANCES, PLACES
from pytest_cdp.harness.explore.scenes import Scene, scenes
from pytest_cdp.harness.explore.shrinking import charged_elsewhere, failure_of, shrunk
from pytest_cdp.harness.judging import FalseSuccess

QUICK = ("--cdp-isolation=context", "--cdp-screenshot=off")
FIRST = [
    "dialog-textarea-moved",
    "transform-shadow_root-field-rerendered",
    "closed_shadow_root-transform-checkbox-removed",
]
TESTS = Path(__file__).parents[1]


def outcomes(project):
    summary = json.loads((project.path / "cdp-results/summary.json").read_text())
    return {check["id"]: check["outcome"] for check in summary["checks"]}


def test_the_series_is_fixed_and_soon_has_every_part():
    assert list(map(str, scenes(3))) == FIRST
    many = scenes(2000)
    assert len(set(many)) == 2000 and many[:50] == scenes(50)
    assert {scene.control for scene in many[:50]} == set(CONTROLS)
    assert {scene.disturbance for scene in many[:50]} == set(DISTURBANCES)
    assert {place for scene in many[:50] for place in scene.places} == set(PLACES)


@pytest.mark.slow
def test_a_folder_with_no_tests_gets_the_pages(project):
    project.runpytest_subprocess("--cdp-explore=3", *QUICK).assert_outcomes(passed=3)
    assert outcomes(project) == {f"explore.page[{name}]": "pass" for name in FIRST}


def test_a_count_out_of_range_is_refused(project):
    result = project.runpytest("--cdp-explore=0")
    result.stderr.fnmatch_lines(["*--cdp-explore: expected 1 to 10000*"])


@pytest.mark.slow
def test_a_failure_is_shrunk_and_printed_as_a_check_that_tells_the_drivers_apart(
    project, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(TESTS), prepend=os.pathsep)
    scene = "transform-shadow_root-link-covered"
    folder = project.mkdir("checks")
    (folder / "test_any.py").write_text("async def test_any(cdp_driver): ...")
    (folder / "conftest.py").write_text(
        "import pytest\n"
        "from suite.faults import FAULTS\n"
        "@pytest.fixture\n"
        "def cdp_driver(cdp_page):\n"
        "    return FAULTS['ClicksTheMiddleBlindly'].driver(cdp_page)\n"
    )

    result = project.runpytest_subprocess("--cdp-explore=200", "-k", f"[{scene}]", *QUICK)

    assert outcomes(project) == {f"explore.page[{scene}]": "false-success"}
    result.stdout.fnmatch_lines(
        [
            "*Smallest page: button-covered. *['cover']*",
            "*check to keep*",
            "async def test_button_covered(*",
        ]
    )
    (kept,) = project.path.glob("cdp-results/*/smallest_check.py")
    (folder / "test_with_the_fault.py").write_text(kept.read_text())
    project.makepyfile(test_with_ours=kept.read_text())
    project.runpytest_subprocess("-k", "covered", *QUICK)
    assert outcomes(project) == {
        "with_the_fault.button_covered": "false-success",
        "with_ours.button_covered": "pass",
    }


class KeepsItsFirstLook(PageDriver):
    """It reads the page, and the places of its buttons, only when it navigates."""

    async def navigate(self, url):
        await self.page.goto(url)
        self.seen = await super().snapshot()
        self.point = await self.page.locator("button").first.evaluate(MIDDLE)

    async def snapshot(self):
        return self.seen

    async def click(self, ref):
        await self.page.mouse.click(*self.point)


class IgnoresStaleRefs(PageDriver):
    async def click(self, ref):
        with suppress(Refused):
            await super().click(ref)


@pytest.mark.cdp(isolation="context")
@pytest.mark.parametrize(
    ("fault", "scene"),
    [
        (ClicksTheMiddleBlindly, Scene("button", ("scroll_box",), "calm")),
        (ClicksTheMiddleBlindly, Scene("link", (), "covered_briefly")),
        (ClicksTheMiddleBlindly, Scene("checkbox", (), "disabled")),
        (ClicksTheMiddleBlindly, Scene("button", (), "hidden")),
        (FindsARefByItsName, Scene("button", ("frame",), "navigated")),
        (FallsBackOnTheFirstButton, Scene("button", (), "removed")),
        (IgnoresStaleRefs, Scene("button", (), "rerendered")),
        (KeepsItsFirstLook, Scene("button", (), "moved")),
        (KeepsItsFirstLook, Scene("button", (), "late")),
        (InsertsAtTheEnd, Scene("editor", (), "calm")),
    ],
    ids=lambda each: getattr(each, "__name__", str(each)),
)
async def test_each_disturbance_can_fail(cdp_page, monkeypatch, fault, scene):
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_EFFECT", 0.3)
    assert isinstance(await failure_of(scene, fault(cdp_page)), FalseSuccess | Unseen)


async def test_a_place_that_a_tool_cannot_see_into_is_charged_to_its_own_check(cdp_page):
    class SkipsFrames(PageDriver):
        async def snapshot(self):
            return (
                Snapshot("", []) if await self.page.evaluate("length") else await super().snapshot()
            )

    driver, scene = SkipsFrames(cdp_page), Scene("field", ("frame", "dialog"), "calm")
    smallest, failure = await shrunk(scene, await failure_of(scene, driver), driver)
    assert charged_elsewhere(smallest, failure) == "frames.same_origin"
    assert charged_elsewhere(Scene("button", ("dialog",), "calm"), failure) is None
