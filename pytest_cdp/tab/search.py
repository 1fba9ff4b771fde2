"""One search for a locator's elements."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from pytest_cdp.base import clock
from pytest_cdp.base.errors import NotFoundError, StaleRefError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.query import Found, Resolver, ambiguity
from pytest_cdp.dom.script import Errand, Script
from pytest_cdp.dom.steps import ByElement, InPage, IntoFrame, Step, frame_path
from pytest_cdp.input.target import Target, refusal
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.locator_handlers import clear_the_way
from pytest_cdp.tab.misses import what_is_there
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.steps import StepWitness
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")


@dataclass(frozen=True)
class Search:
    tab: Tab
    steps: tuple[Step, ...] = ()
    description: str = ""
    """The locator as its author wrote it, for messages."""
    written: tuple[str, ...] = ()
    """The description as far as each step."""
    frame: Frame | None = None
    """Where it starts, if not in the tab's top frame."""
    selectors: tuple[str, ...] = ()
    """For each call that made it, the selector that was given, or else the call."""

    @property
    def top(self) -> Frame:
        return self.frame or self.tab.main

    @property
    def is_handle(self) -> bool:
        return len(self.steps) == 1 and isinstance(self.steps[0], ByElement)

    def then(self, written: str, *steps: Step, selector: str = "") -> "Search":
        """A search that goes on from this one's matches."""
        whole = self.described(written)
        # A selector can make several steps, and what was written cannot be cut between them.
        parts = [f"part {number} of {whole}" for number in range(1, len(steps))]
        so_far = (*self.written, *parts, whole)
        selectors = (*self.selectors, selector or written)
        return Search(self.tab, (*self.steps, *steps), whole, so_far, self.frame, selectors)

    def into_frame(self, description: str) -> "Search":
        """A search that goes on in the frame that this one's match shows."""
        owner = description.removesuffix(".content_frame")
        into = IntoFrame(self.description if self.tab.as_playwright else owner)
        written = (*self.written, description)
        selectors = (*self.selectors, "internal:control=enter-frame")
        return Search(self.tab, (*self.steps, into), description, written, self.frame, selectors)

    def described(self, written: str) -> str:
        return f"{self.description}.{written}" if self.description else written

    def with_other(self, written: str, kind: str, other: "Search", **more: object) -> "Search":
        """Go on with a step that takes another locator, for which `written` has a gap."""
        use, path = written.format("..."), frame_path(other.steps)
        if other.tab is not self.tab:
            raise ValueError(f"{use} takes a locator of the same page.")
        if other.top is not self.top:
            raise ValueError(f"{use} takes a locator that starts in the same frame.")
        # One that starts anew at each match need not say again which frame that is in.
        must_say = kind in ("and", "or") and not self.tab.as_playwright
        if (path or must_say) and path != frame_path(self.steps):
            raise ValueError(
                f"{use} takes a locator of the same frame, and {other.description} is not in "
                f"the frame of {self.description or 'the page'}."
            )
        step = InPage(kind, more, other.steps[len(path) :])
        return self.then(written.format(other.description), step)

    @property
    def _resolver(self) -> Resolver:
        tab = self.tab
        return Resolver(self.top, tab.context.refs, tab.settings.outline_reader, tab.as_playwright)

    async def all(self, errand: Errand | None = None) -> Found:
        return await self._resolver.resolve(self.steps, errand)

    async def all_for_script(self) -> Found:
        """For these, Playwright runs every registered engine in the page's own world."""
        resolver = replace(self._resolver, isolating=not self.tab.as_playwright)
        return await resolver.resolve(self.steps)

    async def in_every_frame(self) -> list[Element]:
        """The matches in each document of the tab, as if the search began there."""
        frames = [each for each in self.tab.main.with_descendants() if not each.failed]
        found = [await replace(self._resolver, top=each).resolve(self.steps) for each in frames]
        return [element for each in found for element in each.elements]

    async def one_or_none(self, errand: Errand | None = None) -> Element | None:
        found = await self.all(errand)
        if len(found.keys) > 1:
            raise await ambiguity(self.description, found, self.tab.context.refs)
        return found.elements[0] if found.keys else None

    async def one(self, errand: Errand | None = None) -> Element:
        if element := await self.one_or_none(errand):
            return await self._still_attached(element) if self.is_handle else element
        raise NotYet(f"Nothing matches {self.description}", NotFoundError, self.what_is_there)

    async def _still_attached(self, node: Element) -> Element:
        """A handle cannot search again, so it fails at once. A text stands for its element."""
        if key := await node.script.element_key():
            return Element(node.document, key)
        raise refusal(
            f"{self.description} has left the page. A locator would find what took its place.",
            "Element is not attached to the DOM",
        )

    async def visible(self) -> Element:
        element = await self.one()
        if why := await element.why_hidden():
            raise NotYet(f"{self.description} is {why}")
        return element

    async def present(self) -> Element | None:
        """For questions about absence, to which a stale ref is an answer."""
        try:
            element = await self.one_or_none()
        except StaleRefError:
            return None
        if element and self.is_handle:
            key = await element.script.element_key()
            return Element(element.document, key) if key else None
        return element

    async def for_reading(self) -> Element:
        """A handle's node can still be read after it has left the page."""
        if self.is_handle:
            return replace((await self.all()).elements[0], even_removed=True)
        return await self.one()

    async def ask(self, question: Callable[[Script], Awaitable[T]]) -> T:
        return await question((await self.for_reading()).script)

    async def texts(self) -> list[str]:
        found = await self.all()
        return await found.document.script.inner_texts(found.keys)

    async def outline(self) -> Outline:
        return await take_outline(self.tab, await self.one())

    def target(self, seconds: float, *, force: bool | None = None) -> Target:
        deadline = clock.now() + seconds

        async def find(errand: Errand | None = None) -> Element:
            if not force:
                await clear_the_way(self.tab, deadline)
            return await self.one(errand)

        return Target(self.description, find, seconds, StepWitness(self.tab), force, find_for=find)

    async def what_is_there(self) -> str:
        return await what_is_there(self.tab, self._resolver, self.steps, self.written)
