"""A tab."""

from collections.abc import Mapping
from typing import Any, Self

from pytest_cdp.api import page as ours
from pytest_cdp.api.page import Ref
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.callbacks import Callback
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.text import TextMatch
from pytest_cdp.network.messages import exchange_of
from pytest_cdp.playwright.aria_snapshots import AriaSnapshots
from pytest_cdp.playwright.console import as_error
from pytest_cdp.playwright.context_options import checked_headers, preferences
from pytest_cdp.playwright.devtools import PageTools
from pytest_cdp.playwright.document import DocumentMethods
from pytest_cdp.playwright.finders import Finders
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.listening import Expecting, Listening, Translating, expected
from pytest_cdp.playwright.locator_handlers import LocatorHandlers
from pytest_cdp.playwright.routing import Routing
from pytest_cdp.playwright.screenshots import PageScreenshots
from pytest_cdp.playwright.scripting import Scripting
from pytest_cdp.playwright.selector_calls import SelectorCalls
from pytest_cdp.playwright.timeouts import NO_LIMIT, Milliseconds, Timeouts
from pytest_cdp.playwright.translation import translated

_MOST_REQUESTS = 100


class Page(
    AriaSnapshots,
    PageTools,
    PageScreenshots,
    DocumentMethods,
    Finders,
    SelectorCalls,
    Listening,
    LocatorHandlers,
    Routing,
    Scripting,
    of=ours.Page,
):
    _engine: ours.Page
    _owns_context = False
    """It came from `browser.new_page()`, and so its context closes with it."""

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

    @property
    def clock(self) -> Any:
        return translated(self._engine.clock)

    @property
    def local_storage(self) -> Any:
        return translated(self._engine.local_storage)

    @property
    def session_storage(self) -> Any:
        return translated(self._engine.session_storage)

    @property
    def workers(self) -> Any:
        return translated(self._engine.workers)

    async def opener(self) -> Any:
        opener = self._engine.opener
        return None if opener is None or opener.is_closed() else translated(opener)

    async def console_messages(self, *, filter: str | None = None) -> Any:
        return translated(await self._engine.console_messages(**given(filter=filter)))

    async def clear_console_messages(self) -> None:
        await self._engine.clear_console_messages()

    async def page_errors(self, *, filter: str | None = None) -> list[Any]:
        return list(map(as_error, await self._engine.page_errors(**given(filter=filter))))

    async def clear_page_errors(self) -> None:
        await self._engine.clear_page_errors()

    async def requests(self) -> Any:
        made = self._engine.requests()
        seen = [each for each in made if exchange_of(each).counts_for_playwright]
        return translated(seen[-_MOST_REQUESTS:])

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        await self._engine.set_extra_http_headers(checked_headers(headers))

    async def emulate_media(
        self,
        *,
        media: str | None = None,
        color_scheme: str | None = None,
        reduced_motion: str | None = None,
        forced_colors: str | None = None,
        contrast: str | None = None,
    ) -> None:
        wanted = given(
            media=media,
            color_scheme=color_scheme,
            reduced_motion=reduced_motion,
            forced_colors=forced_colors,
            contrast=contrast,
        )
        await self._engine.emulate_media(**preferences(wanted))

    async def pdf(
        self,
        *,
        path: StrPath | None = None,
        format: str | None = None,
        width: str | float | None = None,
        height: str | float | None = None,
        margin: Mapping[str, str | float] | None = None,
        landscape: bool | None = None,
        scale: float | None = None,
        page_ranges: str | None = None,
        print_background: bool | None = None,
        prefer_css_page_size: bool | None = None,
        display_header_footer: bool | None = None,
        header_template: str | None = None,
        footer_template: str | None = None,
        outline: bool | None = None,
        tagged: bool | None = None,
    ) -> bytes:
        options = {name: value for name, value in locals().items() if name != "self"}
        return await self._engine.pdf(**given(**options), timeout=NO_LIMIT)

    async def request_gc(self) -> None:
        await self._engine.request_gc()

    async def pause(self) -> None:
        tab = state_of(self._engine)
        if tab.settings.headed:
            await self._engine.pause()
        else:
            notice = "page.pause() went on at once, as on Playwright; to stop, use --headed"
            tab.context.targets.notices[notice] = None

    def set_default_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.default = timeout

    def set_default_navigation_timeout(self, timeout: Milliseconds | None) -> None:
        self._timeouts.for_navigation = timeout

    def expect_console_message(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("console", predicate, timeout)

    def expect_download(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("download", predicate, timeout)

    def expect_file_chooser(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("filechooser", predicate, timeout)

    def expect_popup(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("popup", predicate, timeout)

    def expect_request_finished(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("requestfinished", predicate, timeout)

    def expect_websocket(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("websocket", predicate, timeout)

    def expect_worker(
        self, predicate: Callback | None = None, *, timeout: Milliseconds | None = None
    ) -> Expecting:
        return self._expect("worker", predicate, timeout)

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
        manager = expect(
            Translating(event, wanted) if callable(wanted) else wanted, timeout=seconds
        )
        return expected(manager, event, seconds)

    @property
    def viewport_size(self) -> dict[str, int] | None:
        return self._engine.viewport_size if state_of(self._engine).has_viewport else None

    async def set_viewport_size(self, viewport_size: dict[str, int]) -> None:
        await self._engine.set_viewport_size(viewport_size)

    async def bring_to_front(self) -> None:
        await self._engine.bring_to_front()

    def is_closed(self) -> bool:
        return self._engine.is_closed()

    async def close(
        self, *, reason: str | None = None, run_before_unload: bool | None = None
    ) -> None:
        if self._owns_context and not run_before_unload:
            await self.context.close(reason=reason)
        else:
            await self._engine.close(reason=reason, run_before_unload=bool(run_before_unload))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_failure: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"<Page url={self._engine.url!r}>"

    # What our own API has for reading a page, beside Playwright's calls

    @property
    def diagnostics(self) -> Any:
        return self._engine.diagnostics

    @property
    def steps(self) -> Any:
        return self._engine.steps

    async def outline(
        self,
        *,
        max_chars: int | None = None,
        interactive: bool | None = None,
        depth: int | None = None,
        urls: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> Any:
        options = given(max_chars=max_chars, interactive=interactive, depth=depth, urls=urls)
        return await self._engine.outline(**options, timeout=self._timeouts.seconds(timeout))

    def ref(self, ref: Ref) -> Any:
        return translated(self._engine.ref(ref))

    async def observe(self, label: str) -> Any:
        return await self._engine.observe(label)
