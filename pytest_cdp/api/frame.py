"""A frame, and what a page has in common with one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TYPE_CHECKING, Any, Literal

from pytest_cdp.api.expecting import EventInfo
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.js_handle import (
    JSHandle,
    described,
    element_handles,
    gist,
    run_script,
    without_handles,
)
from pytest_cdp.base import clock
from pytest_cdp.base.errors import NotFoundError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import retry
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.dom import tags
from pytest_cdp.dom.element import frame_element
from pytest_cdp.dom.evaluate import wait_for_truth
from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.frame import Frame as FrameState
from pytest_cdp.dom.realm import Realm
from pytest_cdp.network.messages import Response
from pytest_cdp.network.urls import UrlMatch, absolute, describe_url_match
from pytest_cdp.tab import navigation
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.element_handle import ElementHandle
    from pytest_cdp.api.page import Page


class FrameMethods(Finders):
    """The methods that `Page` and `Frame` have for navigating, waiting and running scripts."""

    @property
    def _frame(self) -> FrameState:
        return self._search.top

    @property
    def url(self) -> str:
        """The address that it shows."""
        return self._frame.url

    async def goto(
        self,
        url: str,
        *,
        wait_until: str = "load",
        referer: str | None = None,
        timeout: float | None = None,
    ) -> Response | None:
        """Open a URL, which may be relative to the base URL, and wait for `wait_until`.

        That is `commit`, `domcontentloaded`, `load` or `networkidle`. Returns the response whatever
        its status, or None for a fragment or `about:blank`. Raises `NavigationError` if no answer
        comes.
        """
        whole = absolute(url, self.url if url.startswith("#") else self._tab.settings.base_url)
        async with step(self._tab, timeout, f"goto {masked_url(whole, 200)}") as seconds:
            return await navigation.goto(
                self._tab, whole, wait_until, seconds, self._frame, referer
            )

    def expect_navigation(
        self, url: UrlMatch | None = None, *, wait_until: str = "load", timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo[Response | None]]:
        """Wait for a navigation in the `with` block, to `url` if that is given.

        Its value is the response, or None if the document stays, as with `history.pushState`.
        """
        return self._expecting_navigation(url, navigation.checked_state(wait_until), timeout)

    @asynccontextmanager
    async def _expecting_navigation(
        self, url: UrlMatch | None, state: str, timeout: float | None
    ) -> AsyncIterator[EventInfo[Response | None]]:
        tab, seconds = self._tab, self._tab.settings.deadline(timeout)

        async def wait() -> Response | None:
            if watching.done() and not watching.exception():
                return watching.result()
            async with step(tab, timeout, "wait for a navigation"):
                return await watching

        with tab.frames.events.collecting("move") as moves:
            watching = asyncio.create_task(
                navigation.next_one(tab, self._frame, moves, url, state, seconds)
            )
            try:
                yield EventInfo(wait, watching.done)
                await wait()
            finally:
                watching.cancel()
                await asyncio.gather(watching, return_exceptions=True)

    async def wait_for_load_state(
        self, state: str = "load", *, timeout: float | None = None
    ) -> None:
        """Wait until the document has reached one of the states that `goto` takes."""
        async with step(self._tab, timeout, f"wait for {state}") as seconds:
            deadline = clock.now() + seconds
            await navigation.wait_for_state(self._tab, self._frame, state, deadline, seconds)

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Wait until the URL matches, and the document has reached `wait_until`."""
        title = f"wait for the URL {describe_url_match(url)}"
        async with step(self._tab, timeout, title) as seconds:
            await navigation.wait_for_url(self._tab, self._frame, url, wait_until, seconds)

    async def set_content(
        self, html: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Replace the document with this HTML, and wait as `goto` does.

        The URL stays, and so do the page's globals and timers.
        """
        async with step(self._tab, timeout, "set the content") as seconds:
            await navigation.set_content(self._tab, self._frame, html, wait_until, seconds)

    async def wait_for_function(
        self,
        expression: str,
        arg: Any = None,
        *,
        polling: float | Literal["raf"] | None = None,
        as_handle: bool = False,
        timeout: float | None = None,
    ) -> Any:
        """Evaluate a script again and again until its value is truthy, and return that value.

        `polling` is the seconds between two tries, or `"raf"` for a try at each animation frame.
        With `as_handle`, it returns a `JSHandle`.
        """
        if isinstance(polling, str) and polling != "raf":
            raise ValueError(f"Unknown polling option: {polling}. Give a duration, or 'raf'.")
        interval = None if isinstance(polling, str) else polling
        if interval is not None and not interval > 0:
            raise ValueError(f"Cannot poll with non-positive interval: {polling!r}.")
        # With scripts turned off, a page calls nothing back at its frames.
        in_page = polling == "raf" and self._tab.settings.java_script_enabled
        given = without_handles(arg)
        async with step(self._tab, timeout, f"wait until {gist(expression)}") as seconds:
            value = await wait_for_truth(
                self._realm,
                expression,
                given,
                seconds,
                polling=interval,
                in_page=in_page,
                as_handle=as_handle,
            )
            return await described(self._tab, value) if as_handle else value

    async def wait_for_timeout(self, timeout: float) -> None:
        """Let this many seconds pass. A wait for a condition is quicker, and fails less often."""
        async with step(self._tab, None, f"wait for {timeout:g} s"):
            await self._tab.changes.until(lambda: False, timeout)

    async def title(self) -> str:
        """The document's title."""
        return await self._ask(lambda document: document.script.title())

    async def content(self, *, include_shadow: bool = False) -> str:
        """The document's HTML as it is now. `include_shadow` adds its open shadow roots."""

        async def with_shadow_roots(document: Document) -> str:
            return str((await document.world.call("contentWithShadowRoots", []))["value"])

        if include_shadow:
            return await self._ask(with_shadow_roots)
        return await self._ask(lambda document: document.script.content())

    async def _ask(self, question: Callable[[Document], Awaitable[str]]) -> str:
        async with step(self._tab) as seconds:
            navigation.ensure_attached(self._frame)
            return await retry(lambda: question(self._frame.document), seconds)

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Run JavaScript in the document, and return its value. A promise is awaited.

        The script is an expression, statements, or a function, which is called with `arg`.
        """
        async with step(self._tab, timeout, f"evaluate {gist(expression)}") as seconds:
            return await run_script(self._tab, self._frame, expression, arg, seconds)

    async def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the page. A node gives an `ElementHandle`."""
        async with step(self._tab, timeout, f"evaluate {gist(expression)}") as seconds:
            handle: JSHandle = await run_script(
                self._tab, self._frame, expression, arg, seconds, as_handle=True
            )
            return handle

    async def add_script_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        type: str | None = None,
        timeout: float | None = None,
    ) -> "ElementHandle":
        """Add a `<script>` from a URL, a file or text, and wait until it has loaded.

        `type="module"` makes it a module.
        """
        return await self._add_tag(tags.script_tag(url, path, content, type), timeout)

    async def add_style_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        timeout: float | None = None,
    ) -> "ElementHandle":
        """Add a style sheet from a URL, a file or text, and wait until it has loaded."""
        return await self._add_tag(tags.style_tag(url, path, content), timeout)

    async def _add_tag(self, tag: tags.Tag, timeout: float | None) -> "ElementHandle":
        async with step(self._tab, timeout, f"add a <{tag['name']}>") as seconds:
            handle = await described(self._tab, await tags.add(self._realm(), tag, seconds))
        element = handle.as_element()
        assert element
        return element

    def _realm(self) -> Realm:
        return Realm.of(self._frame, as_playwright=self._tab.as_playwright)


class Frame(FrameMethods):
    """A page's top frame or an `<iframe>`, from `page.frames`. It lasts through its navigations."""

    def __init__(self, tab: Tab, frame: FrameState) -> None:
        super().__init__(Search(tab, frame=frame if frame.parent else None))

    @property
    def name(self) -> str:
        """The `name` of its element, as it was when the document loaded."""
        return self._frame.name

    @property
    def page(self) -> "Page":
        """The page that it is in."""
        page: Page = self._tab.public
        return page

    @property
    def parent_frame(self) -> "Frame | None":
        """The frame that it is in, or was in. None for the top frame."""
        parent = self._frame.parent
        return parent.public if parent else None

    @property
    def child_frames(self) -> list["Frame"]:
        """The frames directly inside it, oldest first."""
        return [each.public for each in self._frame.children if not each.detached]

    def is_detached(self) -> bool:
        """Whether its element has left the page."""
        return self._frame.detached

    async def frame_element(self) -> "ElementHandle":
        """The `<iframe>` or `<frame>` that shows it."""

        async def attempt() -> "ElementHandle":
            if self._frame.detached:
                raise NotFoundError("Frame has been detached.")
            if not self._frame.parent:
                raise NotFoundError("The top frame has no element.")
            return (await element_handles(self._tab, [await frame_element(self._frame)]))[0]

        async with step(self._tab) as seconds:
            return await retry(attempt, seconds)

    def __repr__(self) -> str:
        return f"<Frame name={self.name} url={self._tab.context.journal.secrets.scrub(self.url)!r}>"
