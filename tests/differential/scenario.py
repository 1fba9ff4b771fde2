"""What a scenario is. It is written once, and runs on our page and on Playwright's."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field

RAISES = "raises"


@dataclass(frozen=True)
class Scenario:
    name: str
    html: str
    run: Callable
    """Given the page, and the server if it takes a second argument. Its result is compared."""
    settings: dict = field(default_factory=dict)

    async def outcome(self, page, web, errors):
        """What it returned or that it raised, and what the page logged meanwhile."""
        web.pages |= {"/": self.html, "/next": "<title>Next</title><h1>Next</h1>"}
        await page.goto(web.url())
        wanted = len(inspect.signature(self.run).parameters)
        try:
            result = await self.run(*(page, web)[:wanted])
        except errors:
            result = RAISES
        return result, await page.evaluate("window.seen ?? null")


def scenario(listed, html="", **settings):
    def add(run):
        listed.append(Scenario(run.__name__, html, run, settings))

    return add


async def value_of(member):
    """For what is an attribute on one side, and a method on the other."""
    member = member() if callable(member) else member
    return await member if inspect.isawaitable(member) else member
