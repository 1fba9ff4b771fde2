"""A tab."""

from typing import Any

from pytest_cdp.api import page as ours
from pytest_cdp.playwright.document import DocumentMethods
from pytest_cdp.playwright.finders import Finders
from pytest_cdp.playwright.listening import Listening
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

    async def close(self) -> None:
        await self._engine.close()
