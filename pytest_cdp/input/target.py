"""What an action is aimed at."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.script import Errand


class Typed(NamedTuple):
    text: str
    secret: bool = False
    """It goes into a password field."""
    public: bool = False
    """The page shows this very text anyway."""
    before: str = ""
    """What it is added to."""


class Witness(Protocol):
    """Hears of an action just before its input is sent."""

    async def aimed(self, element: Element) -> None: ...

    def typed(self, typed: Typed) -> None: ...

    def had_no_effect(self, why: str) -> None:
        """Raises, except in Playwright's dialect, which goes on as Playwright would."""


@dataclass(frozen=True)
class Target:
    name: str
    find: Callable[[], Awaitable[Element]]
    """One search. Every attempt searches again, since pages replace their elements."""
    seconds: float
    witness: Witness
    force: bool | None = None
    """Whether the checks before the input are skipped; None if the caller has no such choice."""
    find_for: Callable[[Errand], Awaitable[Element]] | None = None
    """The same search, if it can run an errand on its match and so save a call."""

    async def find_in_view(self, errand: Errand | None = None) -> Element:
        """For input that needs no pointer, whose aim would find out about a hidden frame."""
        element = await (self.find_for(errand) if errand and self.find_for else self.find())
        if why := await element.why_frame_hidden():
            raise self.not_yet(why)
        return element

    @property
    def way_out(self) -> str:
        """The end of the message of a refusal that `force` would lift."""
        offered = self.force is False and not as_playwright.get()
        return f" To act all the same, pass {terms.get().force}." if offered else ""

    def not_yet(self, why: str, *, forcible: bool = False, phrase: str | None = None) -> NotYet:
        """`phrase` is Playwright's for the same reason, which its suites look for."""

        async def detail() -> str:
            if not (phrase and as_playwright.get()):
                return self.way_out * forcible
            lines = [f"waiting for {self.name}", *phrase.split("\n")]
            return "\nCall log:" + "".join(f"\n  - {printable(line)}" for line in lines)

        return NotYet(f"{self.name} is {printable(why)}", detail=detail)

    def accept(self, answer: JSON) -> JSON:
        """Our script's answer, unless it says `why` not, for now or (`never`) for good."""
        if "why" not in answer:
            return answer
        why = answer["why"]
        if instead := answer.get("instead"):
            why += f"; use {getattr(terms.get(), instead)}"
        if answer.get("never"):
            raise refusal(f"{self.not_yet(why)}.", answer.get("phrase"))
        raise self.not_yet(why, forcible=answer.get("forcible", False), phrase=answer.get("phrase"))


def refusal(message: str, phrase: str | None) -> NotActionableError:
    """In Playwright's dialect it opens with Playwright's `phrase`, which suites look for."""
    opening = f"Error: {printable(phrase)}\n" if phrase and as_playwright.get() else ""
    return NotActionableError(opening + message)
