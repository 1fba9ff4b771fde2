"""A tab, as tests see it."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cdp.actions import Scrolled
from pytest_cdp.api import pausing
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.input import Keyboard, Mouse, Touchscreen
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.window import Window
from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.callbacks import Handler, Predicate, settled
from pytest_cdp.base.errors import NotFoundError, TargetClosedError
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import (
    TextMatch,
    describe_match,
    printable,
    quote,
    shorten,
    squash,
)
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.evaluate import evaluate, wait_for_truth
from pytest_cdp.dom.perceive import Source, with_backend_id
from pytest_cdp.dom.refs import normal_ref
from pytest_cdp.dom.script import Script
from pytest_cdp.dom.steps import ByRef
from pytest_cdp.evidence.har import write_har
from pytest_cdp.evidence.observation import Observation
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.network.messages import Request, Response
from pytest_cdp.network.routes import Route, Rule, without_rules
from pytest_cdp.network.urls import UrlMatch, absolute, describe_url_match, url_matches
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab import consent, navigation
from pytest_cdp.tab.diagnostics import Diagnostics
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download
from pytest_cdp.tab.human_check import human_check
from pytest_cdp.tab.journal import StepRecord
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.screenshot import format_for, screenshot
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


class Page(Finders, Wrapper[Tab]):
    """A tab, from the `cdp_page` fixture or `new_page()`."""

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

    def __init__(self, tab: Tab, recorder: Recorder) -> None:
        Finders.__init__(self, Search(tab))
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

    # Navigating and waiting

    @property
    def url(self) -> str:
        """The address that the tab shows."""
        return self._tab.main.url

    async def goto(
        self, url: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Open a URL, which may be relative to the base URL, and wait for `wait_until`.

        That is `commit`, `domcontentloaded`, `load` or `networkidle`. Returns the response whatever
        its status, or None for a fragment or `about:blank`. Raises `NavigationError` if no answer
        comes.
        """
        whole = absolute(url, self.url if url.startswith("#") else self._tab.settings.base_url)
        async with step(self._tab, timeout, f"goto {masked_url(whole, 200)}") as seconds:
            return await navigation.goto(self._tab, whole, wait_until, seconds)

    async def reload(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Load the page again, and wait as `goto` does."""
        async with step(self._tab, timeout, "reload") as seconds:
            return await navigation.reload(self._tab, wait_until, seconds)

    async def go_back(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Go to the previous page of the history. Raises `NavigationError` if there is none."""
        async with step(self._tab, timeout, "go back") as seconds:
            return await navigation.traverse(self._tab, -1, wait_until, seconds)

    async def go_forward(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Go to the next page of the history. Raises `NavigationError` if there is none."""
        async with step(self._tab, timeout, "go forward") as seconds:
            return await navigation.traverse(self._tab, 1, wait_until, seconds)

    async def wait_for_load_state(
        self, state: str = "load", *, timeout: float | None = None
    ) -> None:
        """Wait until the document has reached one of the states that `goto` takes."""
        async with step(self._tab, timeout, f"wait for {state}") as seconds:
            await navigation.wait_for_state(self._tab, state, seconds, seconds)

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Wait until the tab's URL matches, and its document has reached `wait_until`."""
        title = f"wait for the URL {describe_url_match(url)}"
        async with step(self._tab, timeout, title) as seconds:
            await navigation.wait_for_url(self._tab, url, wait_until, seconds)

    async def set_content(self, html: str, *, timeout: float | None = None) -> None:
        """Replace the document with this HTML, and wait until it has loaded.

        The URL stays, and so do the page's globals and timers.
        """
        async with step(self._tab, timeout, "set the content") as seconds:
            await navigation.set_content(self._tab, html, seconds)

    async def wait_for_function(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Evaluate a script again and again until its value is truthy, and return that value."""
        async with step(self._tab, timeout, f"wait until {_gist(expression)}") as seconds:
            return await wait_for_truth(self._tab.session, expression, arg, seconds)

    # Seeing

    async def title(self) -> str:
        """The document's title."""
        return await self._ask(Script.title)

    async def content(self) -> str:
        """The document's HTML as it is now."""
        return await self._ask(Script.content)

    async def _ask(self, question: Callable[[Script], Awaitable[str]]) -> str:
        async with step(self._tab) as seconds:
            return await retry(lambda: question(self._tab.main.document.script), seconds)

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Run JavaScript in the page, and return its value. A promise is awaited.

        The script is an expression, statements, or a function, which is called with `arg`.
        """
        async with step(self._tab, timeout, f"evaluate {_gist(expression)}") as seconds:
            return await evaluate(self._tab.session, expression, arg, seconds)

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

    async def screenshot(
        self, *, path: StrPath | None = None, full_page: bool = False, timeout: float | None = None
    ) -> bytes:
        """Take a picture, and save it if `path` is given. It is a PNG, unless `path` ends in `.jpg`
        or `.webp`.
        """
        async with step(self._tab, timeout) as seconds:
            image = await screenshot(
                self._tab.main, seconds, format=format_for(path), full_page=full_page
            )
        if path is not None:
            write_atomically(path, image)
        return image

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

    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        The events are `close`, `console`, `crash`, `dialog`, `download`, `pageerror`, `popup`,
        `request`, `requestfailed`, `requestfinished` and `response`.
        """
        self._tab.handlers.add(event, handler)

    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
        self._tab.handlers.add(event, handler, once=True)

    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
        self._tab.handlers.remove(event, handler)

    @property
    def dialogs(self) -> list[Dialog]:
        """The newest 200 dialogs that the tab has opened, oldest first."""
        return list(self._tab.dialogs.seen)

    @property
    def downloads(self) -> list[Download]:
        """The downloads that the tab has started, oldest first."""
        return list(self._tab.downloads)

    def expect_popup(
        self, predicate: Predicate["Page"] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo["Page"]]:
        """Wait for a popup that the `with` block opens. It comes with its first document ready."""

        async def ready(popup: Page, seconds: float) -> None:
            with suppress(TargetClosedError):
                await navigation.first_document(state_of(popup), seconds)

        return expecting(self._tab, "popup", "popup", predicate, timeout, ready)

    def expect_download(
        self, predicate: Predicate[Download] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Download]]:
        """Wait for a download that the `with` block starts."""
        return expecting(self._tab, "download", "download", predicate, timeout)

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

    async def save_har(self, path: StrPath, *, content: bool = True) -> Path:
        """Write the tab's requests as HAR, with the bodies that Chromium still has."""
        async with step(self._tab):
            context, exchanges = self._tab.context, self._tab.network.exchanges
            redact = not context.settings.keep_credentials
            return await write_har(path, exchanges, context.journal, content=content, redact=redact)

    async def route(
        self, url: UrlMatch, handler: Handler[Route], *, times: int | None = None
    ) -> None:
        """Have `handler` abort, change or fulfil the requests that match, at most `times` times.

        The newest route that matches gets the request. While there is a route, the cache and
        service workers are bypassed.
        """
        async with step(self._tab):
            self._tab.rules.append(Rule(url, handler, times))
            await self._tab.reconfigure()

    async def unroute(self, url: UrlMatch, handler: Handler[Route] | None = None) -> None:
        """Remove the tab's routes for this URL match, or only the one with this handler."""
        async with step(self._tab):
            self._tab.rules = without_rules(self._tab.rules, url, handler)
            await self._tab.reconfigure()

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
        return dict(zip(("width", "height"), self._tab.viewport, strict=True))

    async def set_viewport_size(self, viewport_size: Mapping[str, int]) -> None:
        """Give this tab another `width` and `height`."""
        async with step(self._tab):
            self._tab.viewport = self._tab.settings.updated({"viewport": viewport_size}).viewport
            await self._tab.reconfigure()

    async def bring_to_front(self) -> None:
        """Make this the active tab of its window."""
        async with step(self._tab):
            await self._tab.bring_to_front()

    def is_closed(self) -> bool:
        """Whether the tab has been closed, by the test or by its page."""
        return self._tab.closed

    async def close(self) -> None:
        """Close the tab, also if it has crashed or hangs."""
        await self._tab.close()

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


def _gist(script: str) -> str:
    return masked_url(squash(script), 80)
