"""A tab, as tests see it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cdp.actions import Scrolled
from pytest_cdp.api import pausing
from pytest_cdp.api.aria_snapshots import AriaSnapshots
from pytest_cdp.api.clock import Clock
from pytest_cdp.api.devtools import PageTools
from pytest_cdp.api.document import DocumentMethods
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.api.file_chooser import FileChooser, announce_file_choosers
from pytest_cdp.api.input import Keyboard, Mouse, Touchscreen
from pytest_cdp.api.js_handle import JSHandle, logged_values
from pytest_cdp.api.listening import Listening
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.locator_handlers import LocatorHandlers
from pytest_cdp.api.routing import Routing
from pytest_cdp.api.screenshots import PageScreenshots
from pytest_cdp.api.scripting import Scripting
from pytest_cdp.api.web_socket import WebSocket, announce_web_sockets
from pytest_cdp.api.web_storage import WebStorage
from pytest_cdp.api.window import Window
from pytest_cdp.api.worker import Worker, publish_workers
from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.callbacks import Handler, Predicate, settled
from pytest_cdp.base.errors import CDPError, NotFoundError, TargetClosedError
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.settings import SYSTEM, parse_settings
from pytest_cdp.base.text import (
    TextMatch,
    describe_match,
    printable,
    quote,
    shorten,
)
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.perceive import Source, with_backend_id
from pytest_cdp.dom.refs import normal_ref
from pytest_cdp.dom.steps import ByRef
from pytest_cdp.evidence.har import write_har
from pytest_cdp.evidence.observation import Observation
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.network.messages import Request, Response
from pytest_cdp.network.urls import UrlMatch, describe_url_match, url_matches
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab import consent, navigation, pdf
from pytest_cdp.tab.console import filtered
from pytest_cdp.tab.diagnostics import ConsoleMessage, Diagnostics, PageError
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download
from pytest_cdp.tab.human_check import human_check
from pytest_cdp.tab.journal import StepRecord
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.settle import settling
from pytest_cdp.tab.steps import action, step
from pytest_cdp.tab.storage import state
from pytest_cdp.tab.storage.cookies import Cookie
from pytest_cdp.tab.storage.state_file import write_state
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.context import BrowserContext

Ref = Node | str | int


class Page(
    AriaSnapshots,
    PageTools,
    PageScreenshots,
    DocumentMethods,
    Listening,
    LocatorHandlers,
    Routing,
    Scripting,
    Wrapper[Tab],
):
    """A tab, from the `cdp_page` fixture or `new_page()`."""

    _state: Tab
    id: str
    """Chromium's id of the tab."""
    context: "BrowserContext"
    """The context that it belongs to."""
    opener: "Page | None"
    """The page that opened it, if it is a popup."""
    keyboard: Keyboard
    """Keys that go to whatever has the focus."""
    mouse: Mouse
    """The mouse, by coordinates."""
    touchscreen: Touchscreen
    """The touchscreen, by coordinates."""
    window: Window
    """The window that it is in."""
    diagnostics: Diagnostics
    """Its console messages, uncaught errors and failed requests."""
    local_storage: WebStorage
    """The `localStorage` of the origin that it is at."""
    session_storage: WebStorage
    """Its `sessionStorage` for that origin."""

    def __init__(self, tab: Tab, recorder: Recorder) -> None:
        DocumentMethods.__init__(self, Search(tab))
        Listening.__init__(self, tab.handlers, tab)
        Wrapper.__init__(self, tab)
        self._recorder = recorder
        self.id = tab.id
        self.context = tab.context.public
        self.opener = tab.opener.public if tab.opener else None
        self.keyboard = Keyboard(tab)
        self.mouse = Mouse(tab)
        self.touchscreen = Touchscreen(tab)
        self.window = Window(tab)
        self.diagnostics = tab.diagnostics
        self.local_storage = WebStorage(self, "localStorage")
        self.session_storage = WebStorage(self, "sessionStorage")
        publish_workers(tab)
        announce_web_sockets(tab)
        announce_file_choosers(tab)

    @property
    def clock(self) -> Clock:
        """Its context's clock, which sets the date and runs timers."""
        return self.context.clock

    # Seeing

    async def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline:
        """The page as a tree of roles and names, with refs to act on.

        `max_chars` cuts only its `str()`. `interactive` keeps only the controls, `depth` only that
        many levels below the top, and `urls` adds each link's address.
        """
        async with step(self._tab, timeout) as seconds:
            whole = await retry(lambda: take_outline(self._tab, urls=urls), seconds)
        return whole.view(max_chars=max_chars, interactive=interactive, depth=depth)

    async def find_by_text(
        self, text: TextMatch, *, exact: bool = False, timeout: float | None = None
    ) -> Node:
        """The outline node that shows the text, with a ref even if it is no control."""

        async def attempt() -> Node:
            outline = (await take_outline(self._tab)).view(urls=False)
            if node := outline.showing(text, exact=exact):
                return self._with_ref(await with_backend_id(node))

            async def instead() -> str:
                return outline.instead(None, text)

            raise NotYet(f"The page does not show {describe_match(text)}", NotFoundError, instead)

        async with step(self._tab, timeout, f"find the text {describe_match(text)}") as seconds:
            return await retry(attempt, seconds)

    def _with_ref(self, node: Node) -> Node:
        if node.ref is None and isinstance(node.source, Source):
            node.ref = node.source.ref(self._tab.context.refs)
        return node

    async def pdf(
        self,
        *,
        path: StrPath | None = None,
        format: str | None = None,
        width: str | float | None = None,
        height: str | float | None = None,
        margin: Mapping[str, str | float] | None = None,
        landscape: bool = False,
        scale: float = 1,
        page_ranges: str = "",
        print_background: bool = False,
        prefer_css_page_size: bool = False,
        display_header_footer: bool = False,
        header_template: str = "",
        footer_template: str = "",
        outline: bool = False,
        tagged: bool = False,
        timeout: float | None = None,
    ) -> bytes:
        """Print the page as PDF, and save that if `path` is given.

        `format` is a paper such as `A4`, and `Letter` unless given. A length is pixels, or a text
        in `px`, `in`, `cm` or `mm`. `margin` has `top`, `right`, `bottom` and `left`.
        """
        options = pdf.paper(format, width, height, margin or {}) | {
            "landscape": landscape,
            "scale": scale,
            "pageRanges": page_ranges,
            "printBackground": print_background,
            "preferCSSPageSize": prefer_css_page_size,
            "displayHeaderFooter": display_header_footer,
            "headerTemplate": header_template,
            "footerTemplate": footer_template,
            "generateDocumentOutline": outline,
            "generateTaggedPDF": tagged,
        }
        async with step(self._tab, timeout, "print as PDF") as seconds:
            printed = await pdf.print_to_pdf(self._tab.session, options, seconds)
        if path is not None:
            write_atomically(path, printed)
        return printed

    async def observe(self, label: str) -> Observation:
        """Record for all open tabs what a failure would, in the output folder and the report."""
        async with step(self._tab, None, f"observe {quote(label)}"):
            return await self._recorder.observe(label)

    async def pause(self) -> None:
        """Hold the test and its timeouts until a person lets it go on.

        A window shows the locator of the element under the pointer. Headless, it prints the
        commands that look at the page, and raises if there is no terminal to wait at.
        """
        async with step(self._tab, None, "pause"):
            await pausing.pause(self._tab)

    @property
    def steps(self) -> list[StepRecord]:
        """What has been done in this tab, oldest first."""
        journal = self._tab.context.journal
        scrub = journal.secrets.scrub
        own = (each for each in journal.steps if each.tab == self._tab.number)
        return [
            replace(each, title=scrub(each.title), error=each.error and scrub(each.error))
            for each in own
        ]

    # Acting by ref

    def ref(self, ref: Ref) -> Locator:
        """A locator for a node of an outline, or for its ref.

        It raises `StaleRefError` once the element is gone. Given a node, it also does so once the
        element's role or name has changed.
        """
        if not isinstance(ref, Node):
            return self._then(f"#ref={normal_ref(ref)}", ByRef(normal_ref(ref)))
        if (number := self._with_ref(replace(ref)).ref) is None:
            raise NotFoundError(f"{ref} has no ref. Take a node from an outline of the page.")
        return self._then(
            shorten(ref.line(refs=False)) + f" #ref={number}", ByRef(number, (ref.role, ref.name))
        )

    async def click_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Click, let the page settle, and return its outline."""
        return await self.act_on(ref, lambda target: target.click(timeout=timeout), timeout=timeout)

    async def type_ref(
        self, ref: Ref, text: str, clear: bool = True, *, timeout: float | None = None
    ) -> Outline:
        """Type with real keys, let the page settle, and return its outline."""
        return await self.act_on(
            ref, lambda target: target.type(text, clear=clear, timeout=timeout), timeout=timeout
        )

    async def hover_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Hover, let the page settle, and return its outline."""
        return await self.act_on(ref, lambda target: target.hover(timeout=timeout), timeout=timeout)

    async def act_on(
        self,
        ref: Ref | Locator | None,
        act: Handler[Locator],
        *,
        timeout: float | None = None,
    ) -> Outline:
        """Call `act` with a locator, let the page settle, and return the page's outline.

        `ref` is a ref, a locator, or None for the whole page. If the action closes the tab, the
        outline is empty.
        """
        ref = self.locator(":root") if ref is None else ref
        target = ref if isinstance(ref, Locator) else self.ref(ref)
        async with step(self._tab, timeout) as seconds:
            frame = (await retry(state_of(target).one, seconds)).document.frame
            acted = False
            try:
                async with settling(self._tab, frame):
                    await settled(act(target))
                    acted = True
                return await self.outline(timeout=timeout)
            except TargetClosedError:
                if not acted:
                    raise
                return Outline([])

    async def scroll(
        self, dx: float = 0, dy: float = 0, *, timeout: float | None = None
    ) -> Scrolled:
        """Scroll the page with the wheel, and return how far it moved."""
        return await Locator(Search(self._tab, (), "the page")).scroll(dx, dy, timeout=timeout)

    async def dismiss_consent(
        self, choice: str = "reject", *, wait: float = 1, timeout: float | None = None
    ) -> str | None:
        """Press `reject` or `accept` on a consent banner that shows within `wait` seconds.

        Returns the caption that it pressed, or None if there was no banner.
        """
        async with action(self._tab, f"{choice} consent", timeout) as seconds:
            return await consent.dismiss_consent(self._tab, choice, wait, seconds)

    async def human_check(self, *, wait: float | None = None) -> str | None:
        """The CAPTCHA or bot wall that the page shows, or None.

        With `wait`, a person at the browser has that many seconds to pass it.
        """
        async with step(self._tab):
            return await human_check(self._tab, wait)

    # Events

    @property
    def dialogs(self) -> list[Dialog]:
        """The newest 200 dialogs that the tab has opened, oldest first."""
        return list(self._tab.dialogs.seen)

    @property
    def downloads(self) -> list[Download]:
        """The downloads that the tab has started, oldest first."""
        return list(self._tab.downloads)

    @property
    def workers(self) -> list[Worker]:
        """The web workers that it is running. Service workers belong to the context."""
        return [worker.public for worker in self._tab.workers]

    async def console_messages(self, *, filter: str = "since-navigation") -> list[ConsoleMessage]:
        """What the current document has logged. With `filter="all"`, earlier documents' too."""
        return filtered(self._tab.problems.console, filter, self._tab)

    def console_args(self, message: ConsoleMessage) -> list[JSHandle]:
        """The values that a message was logged with, if a handler or `expect_*` was listening."""
        return logged_values(message)

    async def clear_console_messages(self) -> None:
        """Forget the console messages so far."""
        self._tab.problems.console.clear()

    async def page_errors(self, *, filter: str = "since-navigation") -> list[PageError]:
        """What the current document has not caught. With `filter="all"`, earlier documents' too."""
        return filtered(self._tab.problems.errors, filter, self._tab)

    async def clear_page_errors(self) -> None:
        """Forget the errors so far. They no longer count for `--cdp-fail-on-page-error`."""
        self._tab.problems.errors.clear()

    def expect_console_message(
        self, predicate: Predicate[ConsoleMessage] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[ConsoleMessage]]:
        """Wait for a message that is logged in the `with` block."""
        return expecting(self._tab, "console", "console message", predicate, timeout)

    def expect_worker(
        self, predicate: Predicate[Worker] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Worker]]:
        """Wait for a web worker that the `with` block starts."""
        return expecting(self._tab, "worker", "worker", predicate, timeout)

    def expect_popup(
        self, predicate: Predicate["Page"] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo["Page"]]:
        """Wait for a popup that the `with` block opens. It comes with its first document ready."""
        return expecting(self._tab, "popup", "popup", predicate, timeout, when_ready)

    def expect_download(
        self, predicate: Predicate[Download] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Download]]:
        """Wait for a download that the `with` block starts."""
        return expecting(self._tab, "download", "download", predicate, timeout)

    def expect_file_chooser(
        self, predicate: Predicate[FileChooser] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[FileChooser]]:
        """Wait for a file chooser that the `with` block opens."""
        return expecting(self._tab, "filechooser", "file chooser", predicate, timeout)

    def expect_request(
        self,
        url_or_predicate: TextMatch | Predicate[Request],
        *,
        timeout: float | None = None,
    ) -> AbstractAsyncContextManager[EventInfo[Request]]:
        """Wait for a request of the `with` block that matches a glob, a pattern or a function."""
        return self._expect_message("request", url_or_predicate, timeout)

    def expect_response(
        self,
        url_or_predicate: TextMatch | Predicate[Response],
        *,
        timeout: float | None = None,
    ) -> AbstractAsyncContextManager[EventInfo[Response]]:
        """Wait for a response in the `with` block that matches a glob, a pattern or a function."""
        return self._expect_message("response", url_or_predicate, timeout)

    def expect_request_finished(
        self, predicate: Predicate[Request] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Request]]:
        """Wait for a request whose response comes to its end in the `with` block."""
        return expecting(self._tab, "requestfinished", "finished request", predicate, timeout)

    def expect_websocket(
        self, predicate: Predicate[WebSocket] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[WebSocket]]:
        """Wait for a WebSocket that the `with` block opens."""
        return expecting(self._tab, "websocket", "WebSocket", predicate, timeout)

    def _expect_message(
        self, event: str, wanted: TextMatch | Predicate[Any], timeout: float | None
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        def matches(message: Request | Response) -> object:
            if isinstance(wanted, str | re.Pattern):
                return url_matches(wanted, message.url, self._tab.settings.base_url)
            return wanted(message)

        what = f"{event} that matches {describe_url_match(wanted)}"
        return expecting(self._tab, event, what, matches, timeout)

    # The network

    def requests(
        self,
        url: UrlMatch | None = None,
        *,
        method: str | None = None,
        resource_type: str | Sequence[str] | None = None,
        status: int | None = None,
        content_type: str | None = None,
    ) -> list[Request]:
        """The tab's requests that match all that is given, out of its newest 5,000."""
        return self._tab.network.matching(url, method, resource_type, status, content_type)

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """Send these headers with this tab's requests, on top of the context's extra ones."""
        own = parse_settings({"extra_http_headers": headers})["extra_http_headers"] or {}
        self._tab.context.keep_secret(own)
        async with step(self._tab):
            self._tab.extra_headers = own
            await self._tab.reconfigure()

    async def save_har(self, path: StrPath, *, content: bool = True) -> Path:
        """Write the tab's requests as HAR, with the bodies that Chromium still has."""
        async with step(self._tab):
            context, exchanges = self._tab.context, self._tab.network.exchanges
            redact = not context.settings.keep_credentials
            return await write_har(path, exchanges, context.journal, content=content, redact=redact)

    # Cookies and storage

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """The same as `page.context.cookies`."""
        return await self.context.cookies(urls)

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """The same as `page.context.add_cookies`."""
        await self.context.add_cookies(cookies)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """The same as `page.context.clear_cookies`."""
        await self.context.clear_cookies(name=name, domain=domain, path=path)

    async def save_storage_state(
        self, path: StrPath, *, all_origins: bool = False, indexed_db: bool = False
    ) -> JSON:
        """Save the cookies and web storage of the current site to a file, and return them.

        With `all_origins`, it saves every cookie, and the storage of every origin that a tab has
        shown. With `indexed_db`, it saves IndexedDB too. What it leaves out is named in
        `browser.notices`.
        """
        async with step(self._tab, None, f"save the storage state to {path}") as seconds:
            saved = await state.capture(
                self._tab, seconds, all_origins=all_origins, indexed_db=indexed_db
            )
        write_state(path, saved)
        return saved

    async def load_storage_state(self, path: StrPath) -> None:
        """Add a saved state to this tab's. What a page removes afterwards stays removed."""
        async with step(self._tab, None, f"load the storage state from {path}") as seconds:
            await state.restore(self._tab, path, seconds)

    # The tab

    @property
    def viewport_size(self) -> dict[str, int]:
        """The `width` and `height` of the page, in CSS pixels."""
        if not self._tab.has_viewport:
            raise CDPError("With no_viewport, the size is the window's. Use page.window.bounds().")
        return dict(zip(("width", "height"), self._tab.viewport, strict=True))

    async def set_viewport_size(self, viewport_size: Mapping[str, int]) -> None:
        """Give this tab another `width` and `height`."""
        async with step(self._tab):
            self._tab.viewport = self._tab.settings.updated({"viewport": viewport_size}).viewport
            self._tab.emulated["no_viewport"] = False
            if self._tab.as_playwright:
                self._tab.emulated["screen"] = None
            await self._tab.reconfigure()

    async def emulate_media(
        self,
        *,
        media: str | None = None,
        color_scheme: str | None = None,
        reduced_motion: str | None = None,
        forced_colors: str | None = None,
        contrast: str | None = None,
    ) -> None:
        """Change what this tab's media queries see. What is not given stays as it is.

        `media` is `screen`, `print` or `system`. The others take the values of their settings.
        """
        if media not in (None, "screen", "print", SYSTEM):
            raise ValueError(f"{media!r} is not a medium. There are: screen, print, {SYSTEM}.")
        given = {
            "color_scheme": color_scheme,
            "reduced_motion": reduced_motion,
            "forced_colors": forced_colors,
            "contrast": contrast,
        }
        changes = parse_settings({name: value for name, value in given.items() if value})
        async with step(self._tab):
            self._tab.emulated |= changes
            self._tab.media = media or self._tab.media
            await self._tab.reconfigure()

    async def request_gc(self) -> None:
        """Have the page collect its garbage, as a test for a leak needs."""
        async with step(self._tab):
            await self._tab.collect_garbage()

    async def bring_to_front(self) -> None:
        """Make this the active tab of its window."""
        async with step(self._tab):
            await self._tab.bring_to_front()

    def is_closed(self) -> bool:
        """Whether the tab has been closed, by the test or by its page."""
        return self._tab.closed

    async def close(self, *, run_before_unload: bool = False, reason: str | None = None) -> None:
        """Close the tab, also if it has crashed or hangs. Calls that this ends name the `reason`.

        With `run_before_unload` the page is only asked to close, and may open a dialog about it.
        """
        if run_before_unload and not self._tab.session.ended:
            self._tab.ask_to_close()
        else:
            await self._tab.close(reason)

    async def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """Send a DevTools command to this tab, and return its result."""
        async with step(self._tab, timeout) as seconds:
            return await self._tab.session.send(method, params, timeout=seconds)

    def __repr__(self) -> str:
        return (
            f"<Page {printable(shorten(self._tab.context.journal.secrets.scrub(self.url), 200))}>"
        )


async def when_ready(new: Page, seconds: float) -> None:
    with suppress(TargetClosedError):
        await navigation.first_document(state_of(new), seconds)
