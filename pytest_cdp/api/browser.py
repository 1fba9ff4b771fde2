"""A browser, as tests see it."""

from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pytest_cdp.api.cdp_session import CDPSession, attach
from pytest_cdp.api.context import BrowserContext
from pytest_cdp.api.emitting import Emitting
from pytest_cdp.api.page import Page
from pytest_cdp.api.request_context import APIRequest
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base.errors import CDPError, SettingError
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import OPTIONS
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.refs import RefTable
from pytest_cdp.evidence.recorder import Recorder
from pytest_cdp.launcher.process import ChromiumProcess
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.tab import Tab
from pytest_cdp.tab.targets import Targets


class BrowserState(NamedTuple):
    targets: Targets
    recorder: Recorder
    process: ChromiumProcess | None
    """None for a browser that we attached to."""


class Browser(Emitting, Wrapper[BrowserState]):
    """A Chromium, from `launch()`, `connect()` or the `cdp_browser` fixture.

    Its events are `context` and `disconnected`.
    """

    endpoint: str
    """The http URL of its DevTools port, to which other tools can attach."""
    port: int
    """Its DevTools port."""
    pid: int | None
    """The id of its process, or None if we only attached to it."""
    launcher: str | None
    """How it was started: `systemd` or `direct`. None if we only attached to it."""

    def __init__(self, state: BrowserState) -> None:
        super().__init__(state)
        targets, _, process = state
        address = urlsplit(process.endpoint if process else targets.settings.endpoint or "")
        secure = address.scheme in ("https", "wss")
        self.endpoint = f"{'https' if secure else 'http'}://{address.netloc}"
        self.port = targets.port = address.port or (443 if secure else 80)
        self.pid = process.pid if process else None
        self.launcher = process.launcher if process else None
        self._targets = targets
        self._handlers = Handlers(("context", "disconnected"))
        targets.root.on("ended", lambda _: self._handlers.emit("disconnected", self))
        targets.events.on("context", self._on_context)
        targets.events.on("tab", self._on_tab)

    @property
    def version(self) -> str:
        """Chromium's version, such as `156.0.8078.73`."""
        return self._targets.version

    @property
    def contexts(self) -> list[BrowserContext]:
        """The open contexts. `new_page()` uses the first."""
        return [context.public for context in self._targets.contexts if not context.closed]

    @property
    def default_context(self) -> BrowserContext:
        """The context of the browser's profile.

        Its tabs stay open after a `connect()` with `existing_tabs`. In a browser that others use
        too, it is not ours, and asking for it raises.
        """
        if self._targets.default is None:
            raise CDPError(
                "The browser's own tabs are not ours. Connect with existing_tabs=True, or "
                "give this test a process with @pytest.mark.cdp(isolation='process')."
            )
        context: BrowserContext = self._targets.default.public
        return context

    @property
    def pages(self) -> list[Page]:
        """The open tabs of all contexts."""
        return [page for context in self.contexts for page in context.pages]

    @property
    def request(self) -> APIRequest:
        """Makes contexts for requests from Python that share no cookies with any tab."""
        return APIRequest(self._targets.settings)

    @property
    def files(self) -> list[Path]:
        """The files of its observations. Once it has closed, also its recordings."""
        return self._state.recorder.files

    @property
    def notices(self) -> list[str]:
        """What a user should hear of, such as a port that was taken or a host that was blocked."""
        targets, recorder, process = self._state
        hosts = sorted({host for context in targets.contexts for host in context.blocked_hosts})
        return [
            *(process.notices if process else []),
            *targets.notices,
            *recorder.problems,
            *(f"blocked {host}, which --cdp-allow-host does not list" for host in hosts),
        ]

    @property
    def refs(self) -> RefTable:
        """The table behind `#ref=`, for a program that carries it between connections."""
        return self._targets.refs

    @property
    def secrets(self) -> Secrets:
        """The passwords that were typed, for a program that writes down what pages say."""
        return self._targets.journal.secrets

    def is_connected(self) -> bool:
        """False once the browser has closed or crashed."""
        return not self._targets.root.ended

    async def new_page(self) -> Page:
        """Open a tab in the first context. It shares cookies with the other tabs from here."""
        first: BrowserContext = self._targets.contexts[0].public
        return await first.new_page()

    async def new_context(self, **settings: Any) -> BrowserContext:
        """Make a context, whose tabs have cookies and storage of their own.

        The keywords are settings. Those that are not given are the browser's.
        """
        for name in settings:
            if name in OPTIONS and OPTIONS[name].scope != "context":
                raise SettingError(f"{name} is a setting of the whole browser, not of a context.")
        made = await self._targets.new_context(self._targets.settings.updated(settings))
        context: BrowserContext = made.public
        self._handlers.emit("context", context)
        self._handlers.raise_kept()
        return context

    async def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """Send a DevTools command to the browser, and return its result."""
        seconds = self._targets.settings.deadline(timeout)
        return await self._targets.root.send(method, params, timeout=seconds)

    async def new_browser_cdp_session(self) -> CDPSession:
        """Open a protocol session of your own to the browser."""
        return await attach(self._targets.root, None, self._handlers)

    def __repr__(self) -> str:
        return f"<Browser {self.endpoint}>"

    def _on_context(self, context: ContextState) -> None:
        context.public = BrowserContext(context)
        context.public._browser = self  # noqa: SLF001

    def _on_tab(self, tab: Tab) -> None:
        tab.public = Page(tab, self._state.recorder)
