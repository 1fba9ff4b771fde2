"""What the tabs of one browser context have in common."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CDPError, CommandError, SettingError, TargetClosedError
from pytest_cdp.base.events import Emitter
from pytest_cdp.base.secrets import is_ordinary
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.authentication import passwords_in
from pytest_cdp.network.routes import Rule
from pytest_cdp.network.urls import origin_of
from pytest_cdp.tab.downloads import CANCELLED, Transfer, download_folder
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.preloads import ContextPreloads
from pytest_cdp.tab.workers import ContextWorker, WorkerState

if TYPE_CHECKING:
    from pytest_cdp.tab.targets import Targets

FROM_TABS = {
    "close": "pageclose",
    "load": "pageload",
    "pageerror": "weberror",
    **{
        event: event
        for event in (
            "console", "dialog", "dialogclosed", "download", "frameattached", "framedetached",
            "framenavigated", "request", "requestfailed", "requestfinished", "response",
        )
    },
}  # fmt: skip
"""The events of its tabs that a context has too, and its names for them."""

EVENTS = tuple(sorted(("close", "page", "serviceworker", *FROM_TABS.values())))

# The Permissions API tells these from others by more than a name.
_DESCRIBED: dict[str, JSON] = {"midi-sysex": {"name": "midi", "sysex": True}}


class ContextState:
    def __init__(
        self, targets: "Targets", settings: Settings, context_id: str | None, *, borrowed: bool
    ) -> None:
        self.targets = targets
        self.browser = targets.root
        self.refs = targets.refs
        self.journal = targets.journal
        self.was_located = False
        """Whether it has ever had a geolocation."""
        self.adopt(settings)
        self.id = context_id
        """None for the browser's default context."""
        self.borrowed = borrowed
        """These are somebody else's tabs: we emulate nothing in them, and never close them."""
        self.closed = False
        self.handlers = Handlers(EVENTS)
        self.preloads = ContextPreloads()
        self.rules: list[Rule] = []
        self.events = Emitter()
        """For our own parts: `worker started`."""
        self.workers: set[ContextWorker] = set()
        self.service_workers: list[WorkerState] = []
        self.transfers: list[Transfer] = []
        self.before_close: list[Callable[[], Awaitable[object]]] = []
        """What has to be done once, while the tabs are still open."""
        self.close_reason: str | None = None
        self._close_is_told = False
        self._denying: set[str | None] = set()
        """The origins that are denied every permission that they were not granted; None is all."""
        self.origins: dict[str, None] = {}
        """Every origin that a tab has shown, in order."""
        self.blocked_hosts: set[str] = set()
        self.public: Any = None
        """The BrowserContext that users hold."""

    @property
    def as_playwright(self) -> bool:
        return self.targets.as_playwright

    def is_heard(self, event: str) -> bool:
        return self.handlers.is_heard(event)

    def adopt(self, settings: Settings) -> None:
        """Go by these settings from now on, and keep their credentials out of what we write."""
        self.settings = settings
        self.was_located |= bool(settings.geolocation)
        self.journal.secrets.add_credentials(passwords_in(settings))
        self.keep_secret(settings.extra_http_headers or {})

    def keep_secret(self, headers: Mapping[str, str]) -> None:
        self.journal.extra_headers |= {name.lower() for name in headers}
        # A header's value can also be "en" or "application/json", which other text is full of.
        words = (value.rpartition(" ")[2] for value in headers.values())
        self.journal.secrets.add_credentials([word for word in words if _looks_like_a_key(word)])

    async def finish_work(self) -> None:
        while self.before_close:
            await self.before_close.pop(0)()

    def mark_closed(self, reason: CDPError) -> None:
        if self._close_is_told:
            return
        self._close_is_told = True
        # In Playwright's dialect, a download lasts only as long as its context.
        for transfer in self.transfers if self.as_playwright else ():
            transfer.finish(CANCELLED)
            transfer.delete()
        self.handlers.end(reason)
        self.handlers.emit("close", self.public)

    async def send(self, method: str, params: JSON | None = None) -> JSON:
        """A command to the browser about this context."""
        if self.as_playwright and self._close_is_told:
            raise TargetClosedError(self.close_reason or "The context was closed.")
        context = {"browserContextId": self.id} if self.id else {}
        return await self.browser.send(method, (params or {}) | context)

    async def start(self) -> None:
        downloads = {
            "behavior": "allowAndName" if self.settings.accept_downloads else "deny",
            "downloadPath": str(download_folder(self.settings)),
            "eventsEnabled": True,
        }
        starting: list[Awaitable[object]] = [self.send("Browser.setDownloadBehavior", downloads)]
        if permissions := (*self._always_granted, *self.settings.permissions):
            starting.append(self.grant_permissions(permissions))
        await asyncio.gather(*starting)

    @property
    def _always_granted(self) -> tuple[str, ...]:
        """Full Chromium lets any page with the focus copy, and the headless shell lets none."""
        return () if self.as_playwright else ("clipboard-write",)

    async def grant_permissions(self, names: Iterable[str], origin: str | None = None) -> None:
        where = {"origin": origin_of(origin) or origin} if origin else {}
        if self.as_playwright and where.get("origin") not in self._denying:
            # There, the first grant also denies all else, where we leave the page free to ask.
            await self.send("Browser.grantPermissions", {"permissions": []} | where)
            self._denying.add(where.get("origin"))
        for name in names:
            permission = _DESCRIBED.get(name, {"name": name})
            grant: JSON = {"permission": permission, "setting": "granted"}
            try:
                await self.send("Browser.setPermission", grant | where)
            except CommandError as error:
                opening = f"Unknown permission: {name}. " * self.as_playwright
                raise SettingError(
                    f"{opening}Bad value {name!r} for permissions: {error}"
                ) from None

    async def clear_permissions(self) -> None:
        await self.send("Browser.resetPermissions")
        self._denying.clear()
        if self._always_granted:
            await self.grant_permissions(self._always_granted)


def _looks_like_a_key(word: str) -> bool:
    is_media_type = re.fullmatch(r"(application|text|image)/[a-z.+-]+", word)
    return len(word) >= 6 and not is_ordinary(word) and not is_media_type
