"""One page command's visit to a running browser, taking up where the last one ended."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from pytest_cdp.api.opening import open_browser
from pytest_cdp.api.page import Page
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.errors import AmbiguousError, NotFoundError
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON, call_seconds
from pytest_cdp.cdp.endpoint import Listed, Running
from pytest_cdp.cli.shell.state import StateFolder, obscure, reveal
from pytest_cdp.dom.refs import Refs

_FILE = "pages.json"
_SHORTEST_ID = 6
_LEAST_SECONDS_TO_ATTACH = 5


class Visit:
    def __init__(self, folder: StateFolder, running: Running) -> None:
        self.secrets = Secrets()
        self._folder = folder
        self._running = running
        self._refs = Refs()
        saved, listed = folder.read(_FILE), {tab.id: tab for tab in reversed(running.tabs)}
        try:
            self._refs.restore(saved.get("refs", self._refs.saved()))
            for password, public in reveal(saved.get("typed", ""), running.websocket_url).items():
                self.secrets.add(password, public=public)
            # Chromium lists tabs by their last use, and a tab's number must not change with that.
            order = dict.fromkeys([*saved.get("tabs", ()), *listed])
        except (LookupError, TypeError, ValueError, AttributeError):
            raise folder.damaged(_FILE) from None
        self._refs.keep_tabs(set(listed))
        self.tabs = [listed[each] for each in order if each in listed]
        in_front = next(iter(running.tabs), None)
        self.current = listed.get(str(saved.get("current")), in_front)
        """The tab of a command that names none."""

    def choose(self, wanted: str | None, ref: str | None) -> Listed | None:
        """By number, id, or a part of URL or title. Unnamed, the ref's tab or the current one."""
        if wanted is None:
            home = ref and self._refs.tab_of(ref)
            return next((tab for tab in self.tabs if tab.id == home), self.current)
        if wanted.isdecimal() and len(wanted) < _SHORTEST_ID:
            found = [tab for number, tab in enumerate(self.tabs, 1) if number == int(wanted)]
        else:
            by_id = len(wanted) >= _SHORTEST_ID
            found = [tab for tab in self.tabs if by_id and tab.id.startswith(wanted.upper())] or [
                tab for tab in self.tabs if wanted.lower() in f"{tab.url}\n{tab.title}".lower()
            ]
        if len(found) == 1:
            return found[0]
        listing = "".join(f"\n  {self.line(tab)}" for tab in found or self.tabs)
        if found:
            raise AmbiguousError(f"{len(found)} tabs match {wanted!r}. Give a number:{listing}")
        raise NotFoundError(f"No tab matches {wanted!r}. There are:{listing or ' none'}")

    def describe(self, tab: Listed) -> JSON:
        return {
            "tab": self.tabs.index(tab) + 1,
            "id": tab.id,
            "current": tab == self.current,
            "url": self.secrets.scrub(tab.url),
            "title": self.secrets.scrub(tab.title),
        }

    def line(self, tab: Listed) -> str:
        told = self.describe(tab)
        url, title = (printable(shorten(told[key], 200)) for key in ("url", "title"))
        return f"{told['tab']}{'*' * told['current']}\t{url}\t{title}"

    @asynccontextmanager
    async def page(self, settings: Settings, tab: Listed | None) -> AsyncIterator[Page]:
        """That tab, or for None a new one, which becomes the current one."""
        call_seconds.set(max(settings.timeout, _LEAST_SECONDS_TO_ATTACH))
        attaching = replace(settings, endpoint=self._running.websocket_url)
        async with open_browser(attaching, existing_tabs=[tab.id] if tab else []) as browser:
            browser.refs.restore(self._refs.saved())
            for password, public in self.secrets.known.items():
                browser.secrets.add(password, public=public)
            self._refs, self.secrets = state_of(browser).targets.refs, browser.secrets
            if tab is None:
                page = await browser.default_context.new_page()
                self.current = Listed(page.id, page.url, "")
                self.tabs.append(self.current)
                yield page
            elif found := next((each for each in browser.pages if each.id == tab.id), None):
                yield found
            else:
                raise NotFoundError(
                    "That tab has just closed, or is a private window's. See `pytest-cdp tabs`."
                )

    def save(self) -> None:
        remembered = {
            "tabs": [tab.id for tab in self.tabs],
            "current": self.current and self.current.id,
            "refs": self._refs.saved(),
            "typed": obscure(self.secrets.known, self._running.websocket_url),
        }
        self._folder.write(_FILE, remembered)
