"""The tools behind `cdp_driver`. A check is a test that uses it; it runs once for each tool."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base.errors import CDPError
from pytest_cdp.plugin import options
from pytest_cdp.plugin.checks.run import ToolRun
from pytest_cdp.plugin.loops import entered
from pytest_cdp.plugin.snapshots.usage import usage_of, views_root

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from pytest_cdp.base.settings import Settings
    from pytest_cdp.harness.driver import Driver
    from pytest_cdp.harness.drivers.tool import Tool
    from pytest_cdp.harness.views import ToolViews
    from pytest_cdp.plugin.checks.check import Check

_RUN = pytest.StashKey[ToolRun]()
_CHECK: pytest.StashKey[Check] = pytest.StashKey()


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    run = config.stash[_RUN] = ToolRun(config)
    config.pluginmanager.register(run)
    try:
        run.verify_settings()
    except CDPError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(
    session: pytest.Session, items: list[pytest.Item]
) -> Generator[None, None, None]:
    """Composed pages join the run before -k and -m choose from it."""
    if session.config.stash[_RUN].settings.explore:
        # Beside the run's first check, they get the `cdp_driver` of its conftest, if there is one.
        checks = (item for item in items if "cdp_driver" in getattr(item, "fixturenames", ()))
        module = next((check.getparent(pytest.Module) for check in checks), None)
        composed = pytest.Module.from_parent(
            (module and module.parent) or session,
            path=Path(__file__).with_name("explore.py"),
            nodeid="explore.py",
        )
        items += session.genitems(composed)
    return (yield)


@pytest.hookimpl(trylast=True)
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "cdp_driver" not in metafunc.fixturenames:
        return
    run = metafunc.config.stash[_RUN]
    if run.settings.tool and "_cdp_tool" in metafunc.fixturenames:
        metafunc.parametrize("_cdp_tool", list(run.tools), indirect=True)
    if run.settings.repeat > 1:
        metafunc.fixturenames.append("_cdp_attempt")
        attempts = range(1, run.settings.repeat + 1)
        metafunc.parametrize("_cdp_attempt", attempts, indirect=True, ids=lambda n: f"run{n}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if isinstance(item, pytest.Function) and "cdp_driver" in item.fixturenames:
        from pytest_cdp.plugin.checks.check import Check

        item.stash[_CHECK] = Check(item, item.config.stash[_RUN])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    if _CHECK not in item.stash:
        return (yield)
    with item.stash[_CHECK].watching():
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> None:
    __tracebackhide__ = True
    if check := pyfuncitem.stash.get(_CHECK, None):
        check.raise_obstacle()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[Any]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if check := item.stash.get(_CHECK, None):
        check.report(report, call)
        if call.when == "teardown":
            del item.stash[_CHECK]
    return report


@pytest.fixture
def _cdp_attempt() -> None:
    """Only there to be parametrized by --cdp-repeat."""


@pytest.fixture
def _cdp_tool(request: pytest.FixtureRequest) -> Tool:
    tools = request.config.stash[_RUN].tools
    if not hasattr(request, "param") and len(tools) > 1:
        pytest.fail("With several tools, cdp_driver must be an argument of the test.", False)
    return tools[getattr(request, "param", next(iter(tools)))]


@pytest.fixture
def _cdp_tool_driver(
    request: pytest.FixtureRequest,
    _cdp_tool: Tool,
    _cdp_test_settings: Settings,
    _cdp_loop: AbstractEventLoop,
) -> Iterator[Driver]:
    from pytest_cdp.harness.driver import OWN_BROWSER, RESTART, Driver
    from pytest_cdp.harness.drivers.builtin import LaunchingDriver, PageDriver
    from pytest_cdp.harness.drivers.registry import BuiltIn
    from pytest_cdp.harness.drivers.tool import STDERR
    from pytest_cdp.harness.site.positions import Positions

    settings, check = _cdp_test_settings, request.node.stash.get(_CHECK, None)
    if isinstance(_cdp_tool, BuiltIn) and check and {OWN_BROWSER, RESTART} & {*check.needs}:
        with entered(_cdp_loop, LaunchingDriver(settings)) as launching:
            yield launching
        return
    if isinstance(_cdp_tool, BuiltIn):
        page = request.getfixturevalue("cdp_page")
        _cdp_tool.facts.chromium = request.getfixturevalue("cdp_browser").version
        yield PageDriver(page, patience=None) if settings.live else PageDriver(page)
        return
    request.getfixturevalue("_cdp_pool").drop()
    (settings.output / STDERR).unlink(missing_ok=True)
    worker = options.worker_number(request.config)
    with ExitStack() as stack:
        try:
            opening = _cdp_tool.open(settings, worker, check.needs if check else ())
            driver = stack.enter_context(entered(_cdp_loop, opening))
            if _cdp_tool.acts_by_points:
                site = request.getfixturevalue("cdp_site")
                site.positions = driver.positions = Positions()  # type: ignore[attr-defined]
        except Exception as error:
            if not check:
                raise
            # Raised in place of the check's body, it is a verdict and not a broken fixture.
            check.obstacle, driver = error, Driver()
        yield driver


@pytest.fixture
def cdp_tool_views(request: pytest.FixtureRequest, cdp_driver: Driver) -> ToolViews:
    """Compares the tool's own view of a page with its file under snapshots/tools/."""
    from pytest_cdp.harness.views import ToolViews, views_folder
    from pytest_cdp.snapshots.files import FOLDER

    profile = request.node.stash[_CHECK].facts.profile
    folder = views_folder(views_root(request.node) / FOLDER, profile, request.path)
    return ToolViews(cdp_driver, folder, store=usage_of(request.node).views)
