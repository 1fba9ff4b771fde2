"""A few checks against the real Playwright MCP. `make matrix` runs all, against every tool."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "tests/tools/node_modules/.bin/playwright-mcp"

VERDICTS = {
    "demo.1_extraction": "pass",
    "demo.6_session_storage": "fail",
    "demo.9_perceive_and_act": "pass",
    "files.upload_several": "pass",
    "perception.password_is_masked": "fail",
    "refs.stale_after_cross_site_navigation": "pass",
    "views.page[frames]": "pass",
}


@pytest.mark.skipif(not PROGRAM.exists(), reason="`make test` installs it")
def test_it_passes_and_fails_what_it_is_known_to(project, summary, outcomes):
    shutil.copytree(ROOT / "suites", project.path / "suites")
    shutil.copytree(ROOT / "snapshots/tools", project.path / "snapshots/tools")
    chosen = " or ".join(check.partition(".")[2].rstrip("]") for check in VERDICTS)

    result = project.runpytest_subprocess(
        "--cdp-tool=playwright-mcp", f"--cdp-tool-command=playwright-mcp={PROGRAM}", "-k", chosen
    )

    assert outcomes() == VERDICTS
    assert "new tool view" not in result.stdout.str()
    (tool,) = summary()["tools"]
    assert (tool["version"], tool["drift"]) == ("0.0.86", [])
    assert (
        "clear text" in summary()["by"]["perception.password_is_masked", "playwright-mcp"]["detail"]
    )
