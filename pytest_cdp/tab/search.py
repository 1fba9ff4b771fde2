"""One search for a locator's elements, and what to say when it finds none."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from pytest_cdp.base.errors import NotFoundError, StaleRefError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.text import TextMatch
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.query import ByRole, ByScript, Found, IntoFrame, Step, ambiguity, resolve
from pytest_cdp.dom.script import Script
from pytest_cdp.input.target import Target
from pytest_cdp.outline.outline import Outline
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

    def then(self, written: str, *steps: Step) -> "Search":
        """A search that goes on from this one's matches."""
        return Search(self.tab, (*self.steps, *steps), self.described(written))

    def described(self, written: str) -> str:
        return f"{self.description}.{written}" if self.description else written

    async def all(self) -> Found:
        return await resolve(self.steps, self.tab.main, self.tab.context.refs)

    async def in_every_frame(self) -> list[Element]:
        """The matches in each document of the tab, as if the search began there."""
        frames = [each for each in self.tab.main.with_descendants() if not each.failed]
        found = [await resolve(self.steps, each, self.tab.context.refs) for each in frames]
        return [element for each in found for element in each.elements]

    async def one_or_none(self) -> Element | None:
        found = await self.all()
        if len(found.keys) > 1:
            raise await ambiguity(self.description, found)
        return found.elements[0] if found.keys else None

    async def one(self) -> Element:
        if element := await self.one_or_none():
            return element
        raise NotYet(f"Nothing matches {self.description}", NotFoundError, self.what_is_there)

    async def visible(self) -> Element:
        element = await self.one()
        if why := await element.why_hidden():
            raise NotYet(f"{self.description} is {why}")
        return element

    async def present(self) -> Element | None:
        """For questions about absence, to which a stale ref is an answer."""
        try:
            return await self.one_or_none()
        except StaleRefError:
            return None

    async def ask(self, question: Callable[[Script], Awaitable[T]]) -> T:
        return await question((await self.one()).script)

    async def texts(self) -> list[str]:
        found = await self.all()
        return await found.document.script.inner_texts(found.keys)

    async def outline(self) -> Outline:
        return await take_outline(self.tab, await self.one())

    def target(self, seconds: float) -> Target:
        return Target(self.description, self.one, seconds, StepWitness(self.tab))

    async def what_is_there(self) -> str:
        role: str | None = None
        name: TextMatch | None = None
        for step in self.steps:
            if isinstance(step, ByRole):
                role, name = step.role, step.name
            elif isinstance(step, ByScript) and step.hint:
                role, name = None, step.hint
        outline = (await take_outline(self.tab)).view(urls=False)
        entered = any(isinstance(step, IntoFrame) for step in self.steps)
        has_frames = not entered and outline.find_all("iframe")
        advice = "\nWhat is in an iframe is found through frame_locator()." if has_frames else ""
        return outline.instead(role, name) + advice
