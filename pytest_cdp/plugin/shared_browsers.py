"""Browsers that outlive a test. Each test still gets evidence and recordings of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import pytest

from pytest_cdp.base.threads import run_on, running_loop
from pytest_cdp.plugin import options
from pytest_cdp.plugin.announce import NOTICES
from pytest_cdp.plugin.failures import WATCHED, clear_earlier_run, watch
from pytest_cdp.plugin.ineffective import INEFFECTIVE
from pytest_cdp.plugin.loops import entered
from pytest_cdp.plugin.tracebacks import plainly
from pytest_cdp.tab import runner

if TYPE_CHECKING:
    from pytest_cdp.api.browser import Browser


class _Shared:
    def __init__(self, browser: Browser, from_fixture: Mapping[str, object]) -> None:
        self.browser = browser
        self.loop = asyncio.get_running_loop()
        self.from_fixture = from_fixture
        self.told: set[str] = set()
        """Its notices that an earlier test has reported."""

    @property
    def is_reachable(self) -> bool:
        can_run = self.loop.is_running() or not (self.loop.is_closed() or running_loop())
        return can_run and self.browser.is_connected()


_SHARED = pytest.StashKey[list[_Shared]]()


@contextmanager
def opened(
    config: pytest.Config,
    from_fixture: Mapping[str, object],
    base_url: str | None,
    loop: asyncio.AbstractEventLoop,
) -> Iterator[Browser]:
    """The browser of a session fixture. The usual port is left to the tests' own browsers."""
    from pytest_cdp.api.opening import open_browser

    with ExitStack() as stack:
        with plainly():
            settings = replace(options.session_settings(config, from_fixture, base_url), port=0)
            browser = stack.enter_context(entered(loop, open_browser(settings)))
            if runner.current:
                run_on(loop, runner.current.adopt(browser, from_fixture))
        yield browser


async def share(item: pytest.Item, browser: Browser, from_fixture: Mapping[str, object]) -> None:
    """`item` is the test during which the browser has started."""
    shared = _Shared(browser, from_fixture)
    item.config.stash.setdefault(_SHARED, []).append(shared)
    await _begin(item, shared)


async def _begin(item: pytest.Item, shared: _Shared) -> None:
    from pytest_cdp.api.wrapper import state_of

    settings = options.settings_for(item, shared.from_fixture, None)
    if others := len(item.stash.get(WATCHED, [])):
        settings = replace(settings, output=settings.output / f"browser-{others + 1}")
    clear_earlier_run(settings)
    recorder = state_of(shared.browser).recorder
    await recorder.start_over(settings)
    watch(item, recorder, shared.loop, settings)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    # A test with a browser of its own has the folder for that one's files.
    if "cdp_browser" not in getattr(item, "fixturenames", ()):
        for shared in item.config.stash.get(_SHARED, []):
            if shared.is_reachable:
                with plainly():
                    run_on(shared.loop, _begin(item, shared))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    try:
        yield
    finally:
        if browsers := item.config.stash.get(_SHARED, None):
            for shared in browsers:
                _end(item, shared)
            browsers[:] = [each for each in browsers if each.browser.is_connected()]


def _end(item: pytest.Item, shared: _Shared) -> None:
    from pytest_cdp.api.wrapper import state_of

    targets, recorder, _ = state_of(shared.browser)
    if shared.is_reachable and recorder.is_used:
        run_on(shared.loop, recorder.finish())
    notices = [each for each in shared.browser.notices if each not in shared.told]
    shared.told.update(notices)
    item.stash.setdefault(NOTICES, []).extend(notices)
    item.stash.setdefault(INEFFECTIVE, []).extend(targets.journal.ineffective)
    targets.journal.ineffective.clear()
