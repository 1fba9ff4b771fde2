"""What an action is aimed at."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pytest_cdp.base.errors import NotActionableError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element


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


@dataclass(frozen=True)
class Target:
    name: str
    find: Callable[[], Awaitable[Element]]
    """One search. Every attempt searches again, since pages replace their elements."""
    seconds: float
    witness: Witness
    force: bool | None = None
    """Whether the checks before the input are skipped; None if the caller has no such choice."""

    async def find_in_view(self) -> Element:
        """For input that needs no pointer, whose aim would find out about a hidden frame."""
        element = await self.find()
        if why := await element.why_frame_hidden():
            raise self.not_yet(why)
        return element

    @property
    def way_out(self) -> str:
        """The end of the message of a refusal that `force` would lift."""
        return f" To act all the same, pass {terms.get().force}." if self.force is False else ""

    def not_yet(self, why: str, *, forcible: bool = False) -> NotYet:
        async def way_out() -> str:
            return self.way_out

        return NotYet(f"{self.name} is {printable(why)}", detail=way_out if forcible else None)

    def accept(self, answer: JSON) -> JSON:
        """Our script's answer, unless it says `why` not, for now or (`never`) for good."""
        if "why" not in answer:
            return answer
        why = answer["why"]
        if instead := answer.get("instead"):
            why += f"; use {getattr(terms.get(), instead)}"
        if answer.get("never"):
            raise NotActionableError(f"{self.not_yet(why)}.")
        raise self.not_yet(why, forcible=answer.get("forcible", False))
