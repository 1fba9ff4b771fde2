"""Tabs that are opened ahead of their test, since a renderer's start is much of a test's cost."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from pytest_cdp.base.clock import real_time_on_this_loop
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.events import Background
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Connection, Session
from pytest_cdp.launcher.flags import proxy_rules

_BLANK = {"url": "about:blank"}


class BlankTab(NamedTuple):
    """A tab that was opened ahead of its test, for the first `new_page()`."""

    id: str
    context_id: str | None


async def open_blank_tab(url: str, seconds: float, in_context: Settings | None) -> BlankTab:
    """Through a connection of its own. Given settings, the tab gets a new context with those."""
    with real_time_on_this_loop():
        connection = await Connection.open(url, seconds)
        try:
            root, made = connection.root, {}
            if in_context:
                options = context_options(in_context, in_context)
                made = await root.send("Target.createBrowserContext", options)
            tab = await root.send("Target.createTarget", _BLANK | made)
            return BlankTab(tab["targetId"], made.get("browserContextId"))
        finally:
            await connection.close()


class BlankTabs:
    """Keeps each from its context until that is asked for a page."""

    def __init__(self, root: Session, background: Background) -> None:
        self.expected: BlankTab | None = None
        """What `open_blank_tab` made before we connected."""
        self._root = root
        self._background = background
        self._held: dict[str | None, tuple[Session, JSON]] = {}
        self._ahead: tuple[JSON, asyncio.Future[str | None]] | None = None
        self._opening_in: str | None = None

    def open_with_context(self, options: JSON) -> None:
        """Start making a context with a tab, for the next `take_context` with these options."""
        if self._ahead is None:
            self._ahead = options, (made := self._root.loop.create_future())
            self._background.start(self._open(options, made))

    async def _open(self, options: JSON, made: asyncio.Future[str | None]) -> None:
        context_id = None
        try:
            # What is in the way is for the test that needs a context to report.
            with suppress(CDPError):
                context = await self._root.send("Target.createBrowserContext", options)
                context_id = self._opening_in = context["browserContextId"]
                await self._root.send("Target.createTarget", _BLANK | context)
        finally:
            self._opening_in = None
            made.set_result(context_id)

    async def take_context(self, options: JSON) -> str | None:
        if self._ahead is None or self._ahead[0] != options:
            return None
        (_, made), self._ahead = self._ahead, None
        return await asyncio.shield(made)

    def hold(self, attached: JSON) -> bool:
        """Whether this target, which has just appeared, is one of them."""
        info = attached["targetInfo"]
        if self.expected and info["targetId"] == self.expected.id:
            context_id, self.expected = self.expected.context_id, None
        elif self._opening_in and info.get("browserContextId") == self._opening_in:
            context_id, self._opening_in = self._opening_in, None
        else:
            return False
        session = self._root.child(attached["sessionId"])
        session.post("Runtime.runIfWaitingForDebugger")
        self._held[context_id] = session, info | _BLANK
        return True

    async def take(self, context_id: str | None) -> tuple[Session, JSON] | None:
        """Its session, and what Chromium says of it."""
        held = self._held.pop(context_id, None)
        return held if held and await _is_well(held[0]) else None

    def forget(self, context_id: str | None) -> None:
        self._held.pop(context_id, None)


def context_options(own: Settings, of_browser: Settings) -> JSON:
    if rules := proxy_rules(own):
        return {"proxyServer": rules[0], "proxyBypassList": rules[1]}
    return {"proxyServer": "direct://"} if proxy_rules(of_browser) else {}


async def _is_well(session: Session) -> bool:
    """A tab whose process has died says so at once, and would then answer nothing."""
    with suppress(CDPError), session.collecting("Inspector.targetCrashed") as crashes:
        await session.send("Inspector.enable")
        return not crashes
    return False
