"""The part of Page that goes places."""

import time

from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.network.messages import Response
from pytest_cdp.network.urls import UrlMatch, absolute, describe_url_match, url_matches
from pytest_cdp.tab import navigation
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab


class Navigating:
    _tab: Tab

    @property
    def url(self) -> str:
        return self._tab.main.url

    async def goto(
        self, url: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Returns the response, whatever its status; None for a fragment or about:blank."""
        whole = absolute(url, self.url if url.startswith("#") else self._tab.settings.base_url)
        async with step(self._tab, timeout, f"goto {shorten(whole, 200)}") as seconds:
            return await navigation.goto(self._tab, whole, wait_until, seconds)

    async def reload(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        async with step(self._tab, timeout, "reload") as seconds:
            return await navigation.reload(self._tab, wait_until, seconds)

    async def go_back(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        async with step(self._tab, timeout, "go back") as seconds:
            return await navigation.traverse(self._tab, -1, wait_until, seconds)

    async def go_forward(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        async with step(self._tab, timeout, "go forward") as seconds:
            return await navigation.traverse(self._tab, 1, wait_until, seconds)

    async def wait_for_load_state(
        self, state: str = "load", *, timeout: float | None = None
    ) -> None:
        async with step(self._tab, timeout, f"wait for {state}") as seconds:
            await navigation.wait_for_state(self._tab, state, seconds, seconds)

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """`url` is a glob, a pattern or a function."""
        tab, navigation_state = self._tab, navigation.checked_state(wait_until)
        async with step(tab, timeout, f"wait for the URL {describe_url_match(url)}") as seconds:
            deadline, base_url = time.monotonic() + seconds, tab.settings.base_url
            if not await tab.changes.until(lambda: url_matches(url, self.url, base_url), seconds):
                raise WaitTimeout(
                    f"The URL did not match {describe_url_match(url)} in {seconds:g} s. "
                    f"It is {printable(self.url)}."
                )
            await navigation.wait_for_state(
                tab, navigation_state, deadline - time.monotonic(), seconds
            )
