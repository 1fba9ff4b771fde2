"""A tab, as tests see it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pytest_cdp.actions import Scrolled
from pytest_cdp.api.expecting import EventInfo, expecting
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.input import Keyboard, Mouse
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.navigating import Navigating
from pytest_cdp.api.traffic import Traffic
from pytest_cdp.api.window import Window
from pytest_cdp.base.errors import NotFoundError, TargetClosedError, WaitTimeout
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import TextMatch, describe_match, printable, quote, shorten, squash
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.evaluate import Interrupted, evaluate
from pytest_cdp.dom.perceive import Source
from pytest_cdp.dom.query import ByRef
from pytest_cdp.dom.refs import normal_ref
from pytest_cdp.evidence.observation import Observation
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab import consent, navigation
from pytest_cdp.tab.diagnostics import Diagnostics
from pytest_cdp.tab.human_check import human_check
from pytest_cdp.tab.journal import StepRecord
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.settle import settling
from pytest_cdp.tab.steps import action, step
from pytest_cdp.tab.storage import state
from pytest_cdp.tab.storage.cookies import Cookie
from pytest_cdp.tab.storage.state_file import write_state
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.context import BrowserContext

Ref = Node | str | int


class Page(Finders, Navigating, Traffic):
    """Timeouts are in seconds, and default to the `timeout` setting."""

    def __init__(self, tab: Tab, context: "BrowserContext", opener: "Page | None" = None) -> None:
        super().__init__(tab)
        self.id: str = tab.id
        """Chromium's id of the tab."""
        self.context: BrowserContext = context
        self.opener: Page | None = opener
        self.keyboard: Keyboard = Keyboard(tab)
        self.mouse: Mouse = Mouse(tab)
        self.window: Window = Window(tab)
        self.diagnostics: Diagnostics = tab.diagnostics

    # Scripts and popups

    async def set_content(self, html: str, *, timeout: float | None = None) -> None:
        """Replace the document with this HTML, at the same URL, and wait until it has loaded."""
        async with step(self._tab, timeout, "set the content"):
            await self.send("Page.setDocumentContent", {"frameId": self.id, "html": html})
            await self.wait_for_function("document.readyState === 'complete'", timeout=timeout)

    async def wait_for_function(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Evaluate until the value is truthy, and return it."""
        async with step(self._tab, timeout, f"wait until {_gist(expression)}") as seconds:

            async def attempt() -> Any:
                with suppress(Interrupted):
                    value = await evaluate(self._tab.session, expression, arg, None, truth=True)
                    if value is not None:
                        return value
                raise NotYet(f"{shorten(expression)!r} did not become true", WaitTimeout)

            return await retry(attempt, seconds)

    def expect_popup(
        self, predicate: Callable[["Page"], object] | None = None, *, timeout: float | None = None
    ) -> AbstractAsyncContextManager[EventInfo["Page"]]:
        """The popup comes with its first document ready."""

        async def ready(popup: Page, seconds: float) -> None:
            with suppress(TargetClosedError):
                await navigation.first_document(popup._tab, seconds)

        return expecting(self._tab, "popup", "popup", predicate, timeout, ready)

    # Seeing

    async def title(self) -> str:
        return await self._ask("title")

    async def content(self) -> str:
        return await self._ask("content")

    async def _ask(self, function: str) -> str:
        async with step(self._tab) as seconds:
            return str(await retry(lambda: self._tab.main.document.call(function), seconds))

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """The value of an expression, or of a function called with `arg`. Promises are awaited."""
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
        async with step(self._tab, timeout) as seconds:
            whole = await retry(lambda: take_outline(self._tab), seconds)
        return whole.view(max_chars=max_chars, interactive=interactive, depth=depth, urls=urls)

    async def find_by_text(
        self, text: TextMatch, *, exact: bool = False, timeout: float | None = None
    ) -> Node:
        """The outline node that shows the text, with a ref even if it is no control."""

        async def attempt() -> Node:
            outline = (await take_outline(self._tab)).view(urls=False)
            if node := outline.showing(text, exact=exact):
                return self._with_ref(node)

            async def instead() -> str:
                return outline.instead(None, text)

            raise NotYet(f"The page does not show {describe_match(text)}", NotFoundError, instead)

        async with step(self._tab, timeout, f"find the text {describe_match(text)}") as seconds:
            return await retry(attempt, seconds)

    def _with_ref(self, node: Node) -> Node:
        if node.ref is None and isinstance(node.source, Source):
            node.ref = self._tab.context.refs.ref_for(*node.source)
        return node

    async def screenshot(
        self, *, path: StrPath | None = None, full_page: bool = False, timeout: float | None = None
    ) -> bytes:
        """A PNG, unless `path` ends in .jpg or .webp."""
        async with step(self._tab, timeout) as seconds:
            return await screenshot(self._tab, path, full_page, seconds)

    async def observe(self, label: str) -> Observation:
        """Record what a failure would, for all open tabs, in the output folder and the report."""
        async with step(self._tab, None, f"observe {quote(label)}"):
            return await self.context._recorder.observe(label)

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
        """Given a node, it also refuses the element once its role or name has changed."""
        if not isinstance(ref, Node):
            return self._then(ByRef(normal_ref(ref)), f"#ref={normal_ref(ref)}")
        if (number := self._with_ref(replace(ref)).ref) is None:
            raise NotFoundError(f"{ref} has no ref. Take a node from an outline of the page.")
        return self._then(
            ByRef(number, (ref.role, ref.name)), shorten(ref.line(refs=False)) + f" #ref={number}"
        )

    async def click_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Click, let the page settle, and return its outline."""
        return await self.act_on(ref, lambda target: target.click(timeout=timeout))

    async def type_ref(
        self, ref: Ref, text: str, clear: bool = True, *, timeout: float | None = None
    ) -> Outline:
        """Type with real keys, let the page settle, and return its outline."""
        return await self.act_on(
            ref, lambda target: target.type(text, clear=clear, timeout=timeout)
        )

    async def hover_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Hover, let the page settle, and return its outline."""
        return await self.act_on(ref, lambda target: target.hover(timeout=timeout))

    async def act_on(
        self,
        ref: Ref | Locator | None,
        act: Callable[[Locator], Awaitable[object]],
        *,
        timeout: float | None = None,
    ) -> Outline:
        """Any action on a ref, a locator or (None) the page, settled, with the outline after it.

        If the action closes the tab, that outline is empty.
        """
        ref = self.locator(":root") if ref is None else ref
        target = ref if isinstance(ref, Locator) else self.ref(ref)
        async with step(self._tab, timeout) as seconds:
            frame = (await retry(target._search.one, seconds)).document.frame
            acted = False
            try:
                async with settling(self._tab, frame):
                    await act(target)
                    acted = True
                return await self.outline()
            except TargetClosedError:
                if not acted:
                    raise
                return Outline([])

    async def scroll(
        self, dx: float = 0, dy: float = 0, *, timeout: float | None = None
    ) -> Scrolled:
        """Scroll the page with the wheel, and say how far it moved."""
        return await Locator(self._tab, (), "the page").scroll(dx, dy, timeout=timeout)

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

    # The session

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        return await self.context.cookies(urls)

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        await self.context.add_cookies(cookies)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        await self.context.clear_cookies(name=name, domain=domain, path=path)

    async def save_storage_state(self, path: StrPath, *, all_origins: bool = False) -> JSON:
        """Save the cookies and web storage of the current site, or of all, and return them."""
        async with step(self._tab, None, f"save the storage state to {path}") as seconds:
            saved = await state.capture(self._tab, self.context._hidden_tab, all_origins, seconds)
        write_state(path, saved)
        return saved

    async def load_storage_state(self, path: StrPath) -> None:
        """Add a saved state to this tab's, once: what a page then removes stays removed."""
        async with step(self._tab, None, f"load the storage state from {path}") as seconds:
            await state.restore(self._tab, self.context._hidden_tab, path, seconds)

    # The tab

    @property
    def viewport_size(self) -> dict[str, int]:
        return dict(zip(("width", "height"), self._tab.viewport, strict=True))

    async def set_viewport_size(self, viewport_size: Mapping[str, int]) -> None:
        async with step(self._tab):
            self._tab.viewport = self._tab.settings.updated({"viewport": viewport_size}).viewport
            await self._tab.reconfigure()

    async def bring_to_front(self) -> None:
        await self.send("Page.bringToFront")

    def is_closed(self) -> bool:
        return self._tab.closed

    async def close(self) -> None:
        await self._tab.close()

    async def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """A DevTools command to this tab."""
        async with step(self._tab, timeout) as seconds:
            return await self._tab.session.send(method, params, timeout=seconds)

    def __repr__(self) -> str:
        return f"<Page {printable(shorten(self.url, 200))}>"


def _gist(script: str) -> str:
    return shorten(squash(script))
