"""The public fixtures. Each imports what it needs when it is used."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base.threads import run_on
from pytest_cdp.plugin import options, shared_browsers
from pytest_cdp.plugin.announce import NOTICES
from pytest_cdp.plugin.failures import clear_earlier_run, watch
from pytest_cdp.plugin.look_ahead import next_need
from pytest_cdp.plugin.loops import entered, is_async
from pytest_cdp.plugin.tracebacks import plainly

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from pytest_cdp import sync
    from pytest_cdp.api.browser import Browser
    from pytest_cdp.api.page import Page
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.harness.driver import Driver
    from pytest_cdp.harness.site.site import Site
    from pytest_cdp.plugin.browser_pool import BrowserPool
    from pytest_cdp.plugin.snapshots.ax_snapshot import AxSnapshot
    from pytest_cdp.sync.bridge import Bridge


@pytest.fixture(scope="session")
def cdp_settings() -> dict[str, Any]:
    """Override this to give settings. Markers, flags and PYTEST_CDP_* variables win over it."""
    return {}


@pytest.fixture
def _cdp_test_settings(
    request: pytest.FixtureRequest, cdp_settings: dict[str, Any], base_url: str | None
) -> Settings:
    with plainly():
        return options.settings_for(request.node, cdp_settings, base_url)


@pytest.fixture(scope="session")
def _cdp_pool(request: pytest.FixtureRequest) -> Iterator[BrowserPool]:
    from pytest_cdp.plugin.browser_pool import BrowserPool

    with closing(BrowserPool(options.worker_number(request.config))) as pool:
        yield pool


@pytest.fixture
def cdp_browser(
    request: pytest.FixtureRequest,
    _cdp_test_settings: Settings,
    _cdp_loop: AbstractEventLoop,
    _cdp_pool: BrowserPool,
) -> Iterator[Browser]:
    """A Chromium process and profile for this test alone; or see --cdp-isolation."""
    from pytest_cdp.api.wrapper import state_of

    clear_earlier_run(_cdp_test_settings)
    opening = _cdp_pool.open(_cdp_test_settings, next_need(request.node, _cdp_test_settings))
    with ExitStack() as stack:
        with plainly():
            browser = stack.enter_context(entered(_cdp_loop, opening))
        watch(request.node, state_of(browser).recorder, _cdp_loop, _cdp_test_settings)
        yield browser
    request.node.stash.setdefault(NOTICES, []).extend(browser.notices)


@pytest.fixture
def cdp_page(
    request: pytest.FixtureRequest, cdp_browser: Browser, _cdp_loop: AbstractEventLoop
) -> Page:
    """A blank tab in this test's own browser."""
    _refuse_plain_test(request, "cdp_page")
    with plainly():
        return run_on(_cdp_loop, cdp_browser.new_page())


@pytest.fixture
def cdp_browser_sync(
    request: pytest.FixtureRequest, cdp_browser: Browser, _cdp_bridge: Bridge
) -> sync.Browser:
    """`cdp_browser` for a plain `def` test."""
    from pytest_cdp.sync.facade import plain

    if is_async(request.node) or "cdp_page" in request.node.fixturenames:
        pytest.fail(
            "A test is either async, with cdp_page and cdp_browser, or a plain `def`, with "
            "cdp_page_sync and cdp_browser_sync. This one mixes the two.",
            pytrace=False,
        )
    browser: sync.Browser = plain(cdp_browser, _cdp_bridge)
    return browser


@pytest.fixture
def cdp_page_sync(cdp_browser_sync: sync.Browser) -> sync.Page:
    """`cdp_page` for a plain `def` test."""
    with plainly():
        return cdp_browser_sync.new_page()


@pytest.fixture(scope="session")
def cdp_session_browser(
    request: pytest.FixtureRequest,
    cdp_settings: dict[str, Any],
    base_url: str | None,
    _cdp_run_loop: AbstractEventLoop,
) -> Iterator[Browser]:
    """One Chromium for the whole run, for module- and session-wide async fixtures."""
    with shared_browsers.opened(request.config, cdp_settings, base_url, _cdp_run_loop) as browser:
        yield browser


@pytest.fixture(scope="session")
def cdp_session_browser_sync(
    request: pytest.FixtureRequest, cdp_settings: dict[str, Any], base_url: str | None
) -> Iterator[sync.Browser]:
    """`cdp_session_browser` for plain `def` fixtures and tests."""
    from pytest_cdp.sync.bridge import Bridge
    from pytest_cdp.sync.facade import plain

    with (
        closing(Bridge()) as bridge,
        shared_browsers.opened(request.config, cdp_settings, base_url, bridge.loop) as browser,
    ):
        yield plain(browser, bridge)


@pytest.fixture
def ax_snapshot(request: pytest.FixtureRequest, _cdp_test_settings: Settings) -> AxSnapshot:
    """Compares an outline with its file under snapshots/."""
    from pytest_cdp.plugin.snapshots.ax_snapshot import AxSnapshot

    return AxSnapshot.for_test(request.node, _cdp_test_settings)


@pytest.fixture
def cdp_site(request: pytest.FixtureRequest, _cdp_test_settings: Settings) -> Iterator[Site]:
    """The practice site, on loopback, with a record of what reaches it in this test."""
    from pytest_cdp.harness.site.site import LiveSite, PracticeSite

    if _cdp_test_settings.live and request.node.get_closest_marker("cdp_live"):
        yield LiveSite()
        return
    with closing(PracticeSite()) as site:
        yield site


@pytest.fixture
def cdp_driver(request: pytest.FixtureRequest, _cdp_tool_driver: Driver) -> Driver:
    """The browser tool under test, behind the driver contract."""
    _refuse_plain_test(request, "cdp_driver")
    return _cdp_tool_driver


def _refuse_plain_test(request: pytest.FixtureRequest, fixture: str) -> None:
    """Its calls would never be awaited, and it would pass having done nothing."""
    if fixture in inspect.signature(request.function).parameters and not is_async(request.node):
        pytest.fail(
            f"{fixture} is async: write this test with `async def`, or use cdp_page_sync.",
            pytrace=False,
        )
