"""What `sync_playwright()` gives: the async start, with an event loop in a thread of its own."""

from contextlib import closing
from typing import Any

from pytest_cdp.playwright import browser_type
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.sync.facade import plain


class PlaywrightContextManager:
    def __init__(self) -> None:
        self._async = browser_type.PlaywrightContextManager()
        self._bridge: Bridge | None = None

    def start(self) -> Any:
        self._bridge = bridge = Bridge()
        playwright = plain(bridge.call(self._async.start), bridge)
        playwright.stop = lambda: self.__exit__(None, None, None)
        return playwright

    def __enter__(self) -> Any:
        return self.start()

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        bridge, self._bridge = self._bridge, None
        if bridge:
            with closing(bridge):
                bridge.call(lambda: self._async.__aexit__(kind, error, trace))
