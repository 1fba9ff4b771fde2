"""pytest-playwright's fixtures. A plain test gets the plain API from them, and an async test the
async one."""

import asyncio
import inspect
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

import pytest

from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.threads import run_on
from pytest_cdp.playwright.async_api import async_playwright
from pytest_cdp.playwright.context import BrowserContext
from pytest_cdp.playwright.sync_api import sync_playwright
from pytest_cdp.playwright.translation import engine_of
from pytest_cdp.plugin import options
from pytest_cdp.plugin.announce import NOTICES
from pytest_cdp.plugin.look_ahead import next_needs_a_context
from pytest_cdp.plugin.playwright_suites import flags
from pytest_cdp.plugin.playwright_suites.artifacts import Artifacts
from pytest_cdp.sync.facade import Plain, unwrapped

Finish = Callable[[Any], Any]


class CreateContextCallback(Protocol):
    """The type of the `new_context` fixture."""

    def __call__(self, **options: Any) -> Any: ...


@pytest.fixture(scope="session")
def _cdp_is_async(request: pytest.FixtureRequest) -> bool:
    """The plugin gives async tests this parameter, so that a run can have tests of both kinds."""
    return getattr(request, "param", False)


@pytest.fixture(scope="session")
def _cdp_finish(request: pytest.FixtureRequest, _cdp_is_async: bool) -> Finish:
    """Gives the result of a call in either API."""
    if not _cdp_is_async:
        return lambda result: result
    loop: asyncio.AbstractEventLoop = request.getfixturevalue("_cdp_run_loop")
    return lambda result: run_on(loop, result) if inspect.isawaitable(result) else result


@pytest.fixture(scope="session")
def playwright(_cdp_is_async: bool, _cdp_finish: Finish) -> Iterator[Any]:
    started = _cdp_finish((async_playwright() if _cdp_is_async else sync_playwright()).start())
    yield started
    _cdp_finish(started.stop())


@pytest.fixture(scope="session")
def browser_name(request: pytest.FixtureRequest) -> str:
    # A unittest class takes no parameters.
    return getattr(request, "param", flags.browsers(request.config)[0])


@pytest.fixture(scope="session")
def is_chromium(browser_name: str) -> bool:
    return browser_name == "chromium"


@pytest.fixture(scope="session")
def is_firefox(browser_name: str) -> bool:
    return browser_name == "firefox"


@pytest.fixture(scope="session")
def is_webkit(browser_name: str) -> bool:
    return browser_name == "webkit"


@pytest.fixture(scope="session")
def browser_channel(pytestconfig: pytest.Config) -> Any:
    return pytestconfig.option.browser_channel


@pytest.fixture(scope="session")
def device(pytestconfig: pytest.Config) -> Any:
    return pytestconfig.option.device


@pytest.fixture(scope="session")
def browser_type(playwright: Any, browser_name: str) -> Any:
    return playwright[browser_name]


@pytest.fixture(scope="session")
def browser_type_launch_args(request: pytest.FixtureRequest) -> dict[str, Any]:
    given = request.config.option
    wanted = {"channel": given.browser_channel, "slow_mo": given.slowmo}
    chosen = {name: value for name, value in wanted.items() if value}
    return chosen | ({"headless": False} if given.headed else {}) | getattr(request, "param", {})


@pytest.fixture(scope="session")
def connect_options() -> dict[str, Any] | None:
    return None


@pytest.fixture(scope="session")
def launch_browser(
    browser_type: Any,
    browser_type_launch_args: dict[str, Any],
    connect_options: dict[str, Any] | None,
) -> Callable[..., Any]:
    if connect_options:
        return lambda **_more: browser_type.connect(**connect_options)
    return lambda **more: browser_type.launch(**browser_type_launch_args | more)


@pytest.fixture(scope="session")
def browser(launch_browser: Callable[[], Any], _cdp_finish: Finish) -> Iterator[Any]:
    launched = _cdp_finish(launch_browser())
    yield launched
    _cdp_finish(launched.close())


@pytest.fixture(scope="session")
def browser_context_args(
    pytestconfig: pytest.Config, playwright: Any, device: str | None, base_url: str | None
) -> Iterator[dict[str, Any]]:
    chosen = dict(playwright.devices[device]) if device else {}
    chosen |= {"base_url": base_url} if base_url else {}
    with tempfile.TemporaryDirectory(prefix="pytest-cdp-videos-") as folder:
        yield chosen | ({"record_video_dir": folder} if pytestconfig.option.video != "off" else {})


@pytest.fixture(scope="session")
def delete_output_dir(pytestconfig: pytest.Config) -> None:
    """Only for a suite that asks for it. Otherwise each test clears its own earlier files."""
    shutil.rmtree(pytestconfig.option.output, ignore_errors=True)


@pytest.fixture
def output_path(request: pytest.FixtureRequest) -> str:
    return str(options.settings_for(request.node, {}, None).output)


@pytest.fixture
def new_context(
    request: pytest.FixtureRequest,
    browser: Any,
    browser_context_args: dict[str, Any],
    output_path: str,
    _cdp_finish: Finish,
) -> Iterator[CreateContextCallback]:
    marker = request.node.get_closest_marker("browser_context_args")
    defaults = {**browser_context_args, **(marker.kwargs if marker else {})}
    artifacts = Artifacts(request.node, Path(output_path))
    if options.run_settings(request.config).user_data_dir:
        request.node.stash.setdefault(NOTICES, []).append(
            "Playwright's page and context fixtures keep nothing in --cdp-user-data-dir; "
            "use browser_type.launch_persistent_context"
        )

    def follow(context: BrowserContext) -> None:
        artifacts.follow(context)
        state = state_of(engine_of(context))
        if next_needs_a_context(request.node, state.settings):
            state.targets.prepare_context(state.settings)

    async def made_by_async(**more: Any) -> Any:
        follow(context := await browser.new_context(**defaults | more))
        return context

    def made_by_plain(**more: Any) -> Any:
        context = browser.new_context(**defaults | more)
        inner, bridge = unwrapped(context)
        bridge.call(lambda: follow(inner))
        return context

    if isinstance(browser, Plain):
        yield made_by_plain
        unwrapped(browser)[1].call(artifacts.finish)
    else:
        yield made_by_async
        _cdp_finish(artifacts.finish())


@pytest.fixture
def context(new_context: CreateContextCallback, _cdp_finish: Finish) -> Any:
    return _cdp_finish(new_context())


@pytest.fixture
def page(context: Any, _cdp_finish: Finish) -> Any:
    return _cdp_finish(context.new_page())
