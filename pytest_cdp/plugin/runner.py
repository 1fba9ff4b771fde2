"""The running test, as `to_have_screenshot`, `page.pause()` and pdb reach it."""

from __future__ import annotations

import faulthandler
import signal
from asyncio import AbstractEventLoop
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base import clock
from pytest_cdp.base.threads import running_loop
from pytest_cdp.plugin import compat, options, shared_browsers
from pytest_cdp.plugin.failures import WATCHED, at_work, observe_failure
from pytest_cdp.tab import runner

if TYPE_CHECKING:
    from pytest_cdp.api.browser import Browser
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.tab.picture_waits import PictureSnapshot, Tolerance

_TIMER = pytest.StashKey[tuple[Any, float]]()
"""On a test: pytest-timeout's settings for it, and when its timer was set."""


class RunningTest:
    def __init__(self, item: pytest.Item) -> None:
        self._item = item

    def picture(self, name: str | None, tolerance: Tolerance) -> PictureSnapshot:
        from pytest_cdp.snapshots.picture import require_pillow

        require_pillow()
        from pytest_cdp.plugin.snapshots.picture_snapshot import PictureFile

        # A test that brings its own browser has none of our fixtures.
        fixtures = getattr(self._item, "funcargs", None) or {}
        settings = fixtures.get("_cdp_test_settings") or options.settings_for(self._item, {}, None)
        return PictureFile(self._item, settings, name, tolerance)

    @property
    def loop(self) -> AbstractEventLoop | None:
        """That of its browser, if it has one from our fixtures."""
        watched = self._item.stash.get(WATCHED, None)
        return watched[-1].loop if watched else None

    def launch_settings(self) -> tuple[Settings, int]:
        config = self._item.config
        return options.run_settings(config), options.worker_number(config)

    async def adopt(self, browser: Browser, from_fixture: Mapping[str, object]) -> None:
        await shared_browsers.share(self._item, browser, from_fixture)

    async def failing(self, error: BaseException) -> None:
        for watched in at_work(self._item):
            if watched.loop is running_loop():
                await observe_failure(watched.recorder, "call", error)

    @contextmanager
    def paused(self) -> Iterator[None]:
        if self._item.config.pluginmanager.has_plugin("faulthandler"):
            faulthandler.cancel_dump_traceback_later()
        with self._timeout_held(), compat.terminal_uncaptured(self._item.config):
            yield

    @contextmanager
    def _timeout_held(self) -> Iterator[None]:
        """Afterwards the test has as much of pytest-timeout's time left as it had before."""
        item = self._item
        if _TIMER not in item.stash:
            yield
            return
        # Its hooks would set a signal's handler, which the plain API's thread may not do.
        if left := signal.setitimer(signal.ITIMER_REAL, 0)[0]:
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, left)
            return
        settings, started = item.stash[_TIMER]
        left = max(started + settings.timeout - clock.now(), 1)
        item.config.hook.pytest_timeout_cancel_timer(item=item)
        try:
            yield
        finally:
            rest = settings._replace(timeout=left)
            item.config.hook.pytest_timeout_set_timer(item=item, settings=rest)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    outer, runner.current = runner.current, RunningTest(item)
    try:
        return (yield)
    finally:
        runner.current = outer


def pytest_enter_pdb(pdb: object) -> None:
    if isinstance(runner.current, RunningTest) and (loop := runner.current.loop):
        from pytest_cdp.plugin.debugger import teach_await

        teach_await(pdb, loop)


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_timeout_set_timer(item: pytest.Item, settings: Any) -> None:
    item.stash[_TIMER] = settings, clock.now()


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_timeout_cancel_timer(item: pytest.Item) -> None:
    if _TIMER in item.stash:
        del item.stash[_TIMER]
