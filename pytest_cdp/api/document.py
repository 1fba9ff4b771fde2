"""What a page and a frame both do with the document that they show."""

from collections.abc import Awaitable, Callable
from typing import Any

from pytest_cdp.api.finders import Finders
from pytest_cdp.base.retry import retry
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import (
    squash,
)
from pytest_cdp.dom.evaluate import evaluate, wait_for_truth
from pytest_cdp.dom.script import Script
from pytest_cdp.network.messages import Response
from pytest_cdp.network.urls import UrlMatch, absolute, describe_url_match
from pytest_cdp.tab import navigation
from pytest_cdp.tab.steps import step


class DocumentMethods(Finders):
    """The methods that `Page` and `Frame` have for navigating, waiting and running scripts."""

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


def _gist(script: str) -> str:
    return masked_url(squash(script), 80)
