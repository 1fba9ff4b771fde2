"""A tab."""

from typing import Any

from pytest_cdp.api import page as ours
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.base.text import TextMatch
from pytest_cdp.playwright.document import DocumentMethods
from pytest_cdp.playwright.finders import Finders
from pytest_cdp.playwright.listening import Expecting, Listening, Translating, expected
from pytest_cdp.playwright.routing import Routing
from pytest_cdp.playwright.scripting import Scripting
from pytest_cdp.playwright.selector_calls import SelectorCalls
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts
from pytest_cdp.playwright.translation import translated


class Page(DocumentMethods, Finders, SelectorCalls, Listening, Routing, Scripting, of=ours.Page):
    _engine: ours.Page

    def __init__(self, engine: ours.Page) -> None:
        super().__init__(engine)
        self._timeouts = Timeouts(translated(engine.context)._timeouts)  # noqa: SLF001

    @property
    def context(self) -> Any:
        return translated(self._engine.context)

    @property
    def keyboard(self) -> Any:
        return translated(self._engine.keyboard)

    @property
    def mouse(self) -> Any:
        return translated(self._engine.mouse)

    @property
    def touchscreen(self) -> Any:
        return translated(self._engine.touchscreen)

    def set_default_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.default = timeout

    def set_default_navigation_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.for_navigation = timeout

    def expect_console_message(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_console_message", "console", predicate, timeout)

    def expect_download(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_download", "download", predicate, timeout)

    def expect_file_chooser(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_file_chooser", "filechooser", predicate, timeout)

    def expect_popup(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_popup", "popup", predicate, timeout)

    def expect_request_finished(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_request_finished", "requestfinished", predicate, timeout)

    def expect_websocket(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_websocket", "websocket", predicate, timeout)

    def expect_worker(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("expect_worker", "worker", predicate, timeout)

    def expect_request(
        self, url_or_predicate: TextMatch | Callback, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect_message("request", url_or_predicate, timeout)

    def expect_response(
        self, url_or_predicate: TextMatch | Callback, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect_message("response", url_or_predicate, timeout)

    def _expect_message(
        self, event: str, wanted: TextMatch | Callback, timeout: Milliseconds | None
    ) -> Expecting:
        seconds = self._timeouts.seconds(timeout)
        expect = getattr(self._engine, f"expect_{event}")
        manager = expect(Translating(wanted) if callable(wanted) else wanted, timeout=seconds)
        return expected(manager, f"Page.expect_{event}", event, seconds)

    @property
    def viewport_size(self) -> dict[str, int] | None:
        return self._engine.viewport_size

    async def set_viewport_size(self, viewport_size: dict[str, int]) -> None:
        await self._engine.set_viewport_size(viewport_size)

    async def bring_to_front(self) -> None:
        await self._engine.bring_to_front()

    def is_closed(self) -> bool:
        return self._engine.is_closed()

    async def close(self) -> None:
        await self._engine.close()
