"""A frame, and what a page has in common with one."""

from typing import Any

from pytest_cdp.api import frame as ours
from pytest_cdp.base.errors import NavigationError, WaitTimeout
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.finders import Finders
from pytest_cdp.playwright.js_handle import Evaluating
from pytest_cdp.playwright.listening import Expecting, expected
from pytest_cdp.playwright.selector_calls import SelectorCalls
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts, as_seconds
from pytest_cdp.playwright.translation import translated, untranslated
from pytest_cdp.tab.navigation import LOAD_STATES


class FrameMethods(Evaluating):
    """What pages and frames have for navigating, waiting and running scripts."""

    _timeouts: Timeouts

    @property
    def url(self) -> str:
        return str(self._engine.url)

    async def goto(
        self,
        url: str,
        *,
        timeout: Milliseconds | None = None,
        wait_until: str | None = None,
        referer: str | None = None,
    ) -> Any:
        until = self._until(wait_until, timeout)
        try:
            return translated(await self._engine.goto(url, referer=referer, **until))
        except (NavigationError, WaitTimeout) as error:
            # Suites know these errors by Playwright's words.
            opening = "Cannot navigate to invalid URL. " * ("is not a whole URL" in str(error))
            log = f'navigating to "{masked_url(url, 2000)}", waiting until "{until["wait_until"]}"'
            error.args = (f"{opening}{error}\nCall log:\n  - {log}",)
            raise

    def expect_navigation(
        self,
        *,
        url: UrlMatch | None = None,
        wait_until: str | None = None,
        timeout: Milliseconds | None = None,
    ) -> Expecting:
        until = self._until(wait_until, timeout)
        manager = self._engine.expect_navigation(url, **until)
        return expected(manager, "framenavigated", until["timeout"])

    async def set_content(
        self, html: str, *, timeout: Milliseconds | None = None, wait_until: str | None = None
    ) -> None:
        await self._engine.set_content(html, **self._until(wait_until, timeout))

    async def wait_for_load_state(
        self, state: str | None = None, *, timeout: Milliseconds | None = None
    ) -> None:
        seconds = self._timeouts.navigation(timeout)
        await self._engine.wait_for_load_state(_load_state("state", state), timeout=seconds)

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: str | None = None, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.wait_for_url(url, **self._until(wait_until, timeout))

    async def wait_for_timeout(self, timeout: Milliseconds) -> None:
        await self._engine.wait_for_timeout(as_seconds(timeout))

    async def wait_for_function(
        self,
        expression: str,
        *,
        arg: Any = None,
        timeout: Milliseconds | None = None,
        polling: Milliseconds | str | None = None,
    ) -> Any:
        polling = "raf" if polling is None else polling
        handle = await self._engine.wait_for_function(
            expression,
            untranslated(arg),
            polling=polling if isinstance(polling, str) else as_seconds(polling),
            as_handle=True,
            timeout=self._timeouts.seconds(timeout),
        )
        return translated(handle)

    async def title(self) -> str:
        return str(await self._engine.title())

    async def content(self, *, include_shadow: bool | None = None) -> str:
        return str(await self._engine.content(include_shadow=bool(include_shadow)))

    async def add_script_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        type: str | None = None,
    ) -> Any:
        added = self._engine.add_script_tag(
            url=url, path=path, content=content, type=type, timeout=self._timeouts.navigation()
        )
        return translated(await added)

    async def add_style_tag(
        self, *, url: str | None = None, path: StrPath | None = None, content: str | None = None
    ) -> Any:
        added = self._engine.add_style_tag(
            url=url, path=path, content=content, timeout=self._timeouts.navigation()
        )
        return translated(await added)

    def _until(self, state: str | None, timeout: Milliseconds | None) -> dict[str, Any]:
        return {
            "wait_until": _load_state("wait_until", state),
            "timeout": self._timeouts.navigation(timeout),
        }


class Frame(FrameMethods, Finders, SelectorCalls, of=ours.Frame):
    _engine: ours.Frame

    def __init__(self, engine: ours.Frame) -> None:
        super().__init__(engine)
        self._timeouts = self.page._timeouts  # noqa: SLF001

    @property
    def name(self) -> str:
        return self._engine.name

    @property
    def page(self) -> Any:
        return translated(self._engine.page)

    @property
    def parent_frame(self) -> Any:
        return translated(self._engine.parent_frame)

    @property
    def child_frames(self) -> Any:
        return translated(self._engine.child_frames)

    def is_detached(self) -> bool:
        return self._engine.is_detached()

    async def frame_element(self) -> Any:
        return translated(await self._engine.frame_element())

    def __repr__(self) -> str:
        return repr(self._engine)


def _load_state(parameter: str, state: str | None) -> str:
    if state is not None and state not in LOAD_STATES:
        raise Error(f"{parameter}: expected one of (load|domcontentloaded|networkidle|commit)")
    return state or "load"
