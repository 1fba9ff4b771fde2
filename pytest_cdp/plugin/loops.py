"""Async tests with no marker, and our fixtures on the test's own event loop."""

import asyncio
import inspect
import warnings
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import AbstractAsyncContextManager, closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import pytest
import pytest_asyncio

from pytest_cdp.base.posix import require_posix
from pytest_cdp.base.threads import run_on, running_loop
from pytest_cdp.plugin.tracebacks import plainly

if TYPE_CHECKING:
    from pytest_cdp.sync.bridge import Bridge

T = TypeVar("T")

_OUR_FIXTURES = frozenset({"_cdp_test_settings", "cdp_settings", "cdp_site", "ax_snapshot"})
_ON_THE_RUNS_LOOP = frozenset({"_cdp_run_loop", "_cdp_is_async"})


@pytest.hookimpl(tryfirst=True)
def pytest_configure() -> None:
    # pytest-asyncio warns while this is unset, and -W error would then end the run over a plugin
    # that only we brought in.
    warnings.filterwarnings("ignore", '.*"asyncio_default_fixture_loop_scope" is unset')


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_pycollect_makeitem() -> Generator[None, object, object]:
    """Innermost, so that pytest-asyncio finds the marker when it looks."""
    made = yield
    for item in made if isinstance(made, list) else [made]:
        if (
            isinstance(item, pytest.Function)
            and inspect.iscoroutinefunction(item.obj)
            and not is_anyio(item)
        ):
            marker = item.get_closest_marker("asyncio")
            if _ON_THE_RUNS_LOOP.intersection(item.fixturenames) and not (marker and marker.kwargs):
                item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)
            elif _OUR_FIXTURES.intersection(item.fixturenames) and not marker:
                item.add_marker("asyncio")
    return made


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> None:
    """pytest-asyncio 1.0 runs a test on the loop that was set up last, whatever its marker says."""
    loop = pyfuncitem.funcargs.get("_cdp_loop")
    if isinstance(loop, asyncio.AbstractEventLoop) and not loop.is_running():
        asyncio.set_event_loop(loop)


def uses_browser(item: pytest.Item) -> bool:
    return "_cdp_loop" in getattr(item, "fixturenames", ())


def shares_browser(item: pytest.Item) -> bool:
    names = getattr(item, "fixturenames", ())
    return "cdp_session_browser_sync" in names or not _ON_THE_RUNS_LOOP.isdisjoint(names)


def is_anyio(item: pytest.Function) -> bool:
    return "anyio_backend" in item.fixturenames


def loop_scope_of(item: pytest.Item) -> Any:
    marker = item.get_closest_marker("asyncio")
    chosen = marker and (marker.kwargs.get("loop_scope") or marker.kwargs.get("scope"))
    return chosen or item.config.getini("asyncio_default_test_loop_scope")


def _loop_fixture(scope: Any) -> object:
    @pytest_asyncio.fixture(loop_scope=scope, name=f"_cdp_{scope}_loop")
    async def loop() -> asyncio.AbstractEventLoop:
        return asyncio.get_running_loop()

    return loop


# A fixture's loop scope is fixed where it is defined, so there is one for each.
_cdp_function_loop = _loop_fixture("function")
_cdp_class_loop = _loop_fixture("class")
_cdp_module_loop = _loop_fixture("module")
_cdp_package_loop = _loop_fixture("package")
_cdp_session_loop = _loop_fixture("session")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _cdp_run_loop() -> asyncio.AbstractEventLoop:
    return asyncio.get_running_loop()


@pytest.fixture
async def _cdp_anyio_loop(anyio_backend_name: str) -> AsyncIterator[asyncio.AbstractEventLoop]:
    if anyio_backend_name != "asyncio":
        pytest.skip(f"pytest-cdp runs on asyncio, not on {anyio_backend_name}")
    # anyio keeps its loop for as long as a fixture like this one is suspended.
    yield asyncio.get_running_loop()


@pytest.fixture
def _cdp_bridge() -> Iterator["Bridge"]:
    from pytest_cdp.sync.bridge import Bridge

    with plainly():
        bridge = Bridge()
    with closing(bridge):
        yield bridge


@pytest.fixture
def _cdp_loop(request: pytest.FixtureRequest) -> asyncio.AbstractEventLoop:
    """The browser's loop: an async test's own, which stands still between the test's phases,
    or for a plain test one in a background thread."""
    with plainly():
        require_posix()
    item = request.node
    if not is_async(item) and "cdp_page" not in item.fixturenames:
        bridge: Bridge = request.getfixturevalue("_cdp_bridge")
        return bridge.loop
    if running_loop():
        pytest.fail(
            "An event loop is already running in this thread, so no async test can run. "
            "pytest-playwright's plain fixtures leave one, from their first test to the end of "
            "the run. Write this test with `def` and cdp_page_sync, or run the two apart.",
            pytrace=False,
        )
    kind = "anyio" if is_anyio(item) else loop_scope_of(item)
    loop: asyncio.AbstractEventLoop = request.getfixturevalue(f"_cdp_{kind}_loop")
    return loop


def is_async(item: pytest.Function) -> bool:
    return any(map(inspect.iscoroutinefunction, (item.function, inspect.unwrap(item.function))))


@contextmanager
def entered(
    loop: asyncio.AbstractEventLoop, manager: AbstractAsyncContextManager[T]
) -> Iterator[T]:
    """`async with`, for a plain fixture."""
    value = run_on(loop, manager.__aenter__())
    try:
        yield value
    finally:
        run_on(loop, manager.__aexit__(None, None, None))
