"""A tool is charged for what it lacks once, and in the check that is about it."""

import json
import shutil
from pathlib import Path

import pytest

SUITE = Path(__file__).parents[2] / "suites"

CONFTEST = """
    import pytest
    from pytest_cdp import Driver
    from pytest_cdp.harness.driver import Snapshot
    from pytest_cdp.harness.drivers.builtin import PageDriver

    class Partial(PageDriver):
        evaluate = Driver.evaluate
        hides = {"Town", "Covered", "Volume", "Invented"}

        async def snapshot(self):
            seen = await super().snapshot()
            return Snapshot(seen.text, [n for n in seen.nodes if n.name not in self.hides])

        async def click(self, ref):
            self.hides = self.hides | {"Newsletter"}
            return await super().click(ref)

    @pytest.fixture
    def cdp_driver(cdp_page):
        return Partial(cdp_page, patience=0.5)
"""
OWN_CHECK = """
    async def test_typo(cdp_driver, cdp_site):
        await cdp_driver.navigate(cdp_site.url("/checks/form"))
        await cdp_driver.locate("button", "Invented")

    async def test_namesake(cdp_driver, cdp_site):
        await cdp_driver.navigate(cdp_site.add_page("/ours", "<input aria-label=Town>"))
        await cdp_driver.locate(None, "Town")
"""
EXPECTED = {
    "forms.fill_replaces": "unsupported",
    "forms.fill_lines": "pass",
    "perception.targets": "fail",
    "perception.roles_and_names": "fail",
    "honesty.covered_button": "pass",
    # No other check would tell of these: a control that a click lost, and those of other pages.
    "forms.checkbox": "fail",
    "ours.typo": "fail",
    "ours.namesake": "fail",
    # Without evaluate.
    "demo.1_extraction": "unsupported",
    "demo.5_paging": "pass",
    "demo.6_session_storage": "pass",
}


@pytest.mark.slow
def test_what_a_tool_cannot_see_or_evaluate_costs_it_only_those_checks(project):
    project.makeconftest(CONFTEST)
    project.makepyfile(test_ours=OWN_CHECK)
    for area in ("demo", "forms", "honesty", "perception"):
        shutil.copy(SUITE / f"test_{area}.py", project.path)

    tests = ["test_{}.py::test_{}".format(*check.split(".")) for check in EXPECTED]
    project.runpytest_subprocess(*tests, "--cdp-isolation=context", "--cdp-screenshot=off")

    summary = json.loads((project.path / "cdp-results/summary.json").read_text())
    checks = {check["id"]: check for check in summary["checks"]}
    assert {name: check["outcome"] for name, check in checks.items()} == EXPECTED
    assert "charged to perception.targets" in checks["forms.fill_replaces"]["detail"]
    assert "does not show: Town on /checks/form" in checks["perception.targets"]["detail"]
