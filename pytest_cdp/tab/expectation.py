"""Looking at a page again and again, until a claim about it holds."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CDPError, NotFoundError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.dom.matchers import Matchers
from pytest_cdp.outline.aria_snapshot import as_yaml
from pytest_cdp.tab.locator_handlers import clear_the_way
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab


class Seen(NamedTuple):
    """What one look found."""

    holds: bool | None
    """None if the element is of a kind that the claim cannot be about."""
    words: str
    """They follow "but" in a failure."""
    actual: object = None
    secret: bool = False
    """It is a password field, so what was expected must not be shown either."""
    obstacle: str = ""
    """What kept us from looking."""


class Claim(NamedTuple):
    words: str
    """They follow "to" in a failure."""
    look: Callable[[], Awaitable[Seen]]


@dataclass
class Expectation:
    """What `expect()` was given."""

    tab: Tab
    part: Search | None
    """What of the page it is about, if not all of it."""
    message: str | None = None
    negated: bool = False
    last: Seen | None = field(default=None, init=False)
    """What the latest look found, unless it found no element."""

    @property
    def subject(self) -> str:
        return self.part.description if self.part else "the page"

    @property
    def prefix(self) -> str:
        return f"{self.message}\n" if self.message else ""

    def opposite(self) -> "Expectation":
        return replace(self, negated=not self.negated)

    async def wait(self, claim: Claim, timeout: float | None, *, holds: bool = True) -> None:
        wanted = bool(holds) != self.negated
        words = f"{self.subject} {'' if wanted else 'not '}to {claim.words}"
        failed = f"{self.prefix}Expected {words}, but"

        async def attempt() -> None:
            try:
                await clear_the_way(self.tab, deadline)
            except NotYet as failure:
                self.last = Seen(None, str(failure), obstacle=str(failure))
                raise NotYet(f"{failed} the way was not clear. {failure}", AssertionError) from None
            try:
                self.last = seen = await claim.look()
            except NotYet as failure:
                self.last = None
                why = "nothing matches" if failure.error is NotFoundError else "it kept changing"
                raise NotYet(f"{failed} {why}", AssertionError, failure.detail) from None
            if seen.holds is not wanted:
                raise NotYet(f"{failed} {seen.words}", AssertionError)

        async with step(self.tab, timeout, f"expect {words}") as seconds:
            deadline = clock.now() + seconds
            await retry(attempt, seconds)

    async def markup(self) -> str | None:
        """For a failure: the start of the one element that it is about."""
        with suppress(CDPError):
            if self.part and (element := await self.part.present()):
                return printable(await Matchers.of(element).markup())
        return None

    async def aria_snapshot(self) -> str:
        """For a failure: that of its element if that shows anything, or else of the page."""
        for search in filter(None, (self.part, Search(self.tab))):
            with suppress(CDPError):
                if nodes := await Matchers.of(await search.one()).aria_nodes():
                    return shorten(as_yaml(nodes), 4000)
        return ""
