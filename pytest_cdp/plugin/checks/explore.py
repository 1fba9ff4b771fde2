"""The test module that --cdp-explore adds to a run. Its name gives its checks their ids."""

from contextlib import suppress

import pytest

from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.driver import Driver, Unsupported
from pytest_cdp.harness.explore.parts import CONTROLS
from pytest_cdp.harness.explore.scenes import Scene, scenes
from pytest_cdp.harness.explore.shrinking import charged_elsewhere, failure_of, shrunk
from pytest_cdp.plugin.options import run_settings


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    needs = pytest.mark.cdp_needs
    metafunc.parametrize(
        "scene",
        [
            pytest.param(each, id=str(each), marks=needs(CONTROLS[each.control].operation))
            for each in scenes(run_settings(metafunc.config).explore or 0)
        ],
    )


@pytest.mark.cdp_needs("navigate", "snapshot", "refs")
async def test_page(
    cdp_driver: Driver, scene: Scene, request: pytest.FixtureRequest, _cdp_test_settings: Settings
) -> None:
    """An action on a page composed from these parts has its effect or is refused, as is right."""
    __tracebackhide__ = True
    if not (failure := await failure_of(scene, cdp_driver)):
        return
    smallest, failure = await shrunk(scene, failure, cdp_driver)
    if check := charged_elsewhere(smallest, failure):
        raise Unsupported(
            f"the tool does not see into a {smallest.places[0]}, which is charged to {check}"
        )
    # Not named test_*.py, so that no later run collects it by accident.
    file, source = _cdp_test_settings.output / "smallest_check.py", smallest.check()
    with suppress(OSError):  # The summary says once that the folder cannot be written.
        write_atomically(file, source)
    request.node.add_report_section("call", "check to keep", f"# Also in {file}\n{source}")
    failure.args = (f"Smallest page: {smallest}. {failure}",)
    raise failure.with_traceback(None)
