"""What the tabs of one browser context have in common."""

import asyncio
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CDPError, CommandError, SettingError
from pytest_cdp.base.secrets import is_ordinary
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.routes import Rule
from pytest_cdp.tab.downloads import download_folder
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.workers import Worker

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

# Full Chromium lets any page with the focus copy, and the headless shell lets none.
_ALWAYS_GRANTED = ("clipboard-write",)


class ContextState:
    def __init__(
        self, targets: "Targets", settings: Settings, context_id: str | None, *, borrowed: bool
    ) -> None:
        self.targets = targets
        self.browser = targets.root
        self.refs = targets.refs
        self.journal = targets.journal
        self.adopt(settings)
        self.id = context_id
        """None for the browser's default context."""
        self.borrowed = borrowed
        """These are somebody else's tabs: we emulate nothing in them, and never close them."""
        self.closed = False
        self.handlers = Handlers(EVENTS)
        self.rules: list[Rule] = []
        self.workers: set[Worker] = set()
        self.origins: dict[str, None] = {}
        """Every origin that a tab has shown, in order."""
        self.blocked_hosts: set[str] = set()
        self.public: Any = None
        """The BrowserContext that users hold."""

    def adopt(self, settings: Settings) -> None:
        """Go by these settings from now on, and keep their credentials out of what we write."""
        self.settings = settings
        headers = settings.extra_http_headers or {}
        self.journal.extra_headers |= {name.lower() for name in headers}
        # A header's value can also be "en" or "application/json", which other text is full of.
        words = (value.rpartition(" ")[2] for value in headers.values())
        values = [word for word in words if _looks_like_a_key(word)]
        values += [settings.http_credentials.password] if settings.http_credentials else []
        self.journal.secrets.add_credentials([*values, (settings.proxy or {}).get("password", "")])

    def mark_closed(self, reason: CDPError) -> None:
        if not self.handlers.ended:
            self.handlers.end(reason)
            self.handlers.emit("close", self.public)

    async def send(self, method: str, params: JSON | None = None) -> JSON:
        """A command to the browser about this context."""
        context = {"browserContextId": self.id} if self.id else {}
        return await self.browser.send(method, (params or {}) | context)

    async def start(self) -> None:
        downloads = {
            "behavior": "allowAndName",
            "downloadPath": str(download_folder(self.settings)),
            "eventsEnabled": True,
        }
        await asyncio.gather(
            self.send("Browser.setDownloadBehavior", downloads),
            self.grant_permissions((*_ALWAYS_GRANTED, *self.settings.permissions)),
        )

    async def grant_permissions(self, names: Iterable[str], origin: str | None = None) -> None:
        where = {"origin": origin} if origin else {}
        for name in names:
            grant: JSON = {"permission": {"name": name}, "setting": "granted"}
            try:
                await self.send("Browser.setPermission", grant | where)
            except CommandError as error:
                raise SettingError(f"Bad value {name!r} for permissions: {error}") from None

    async def clear_permissions(self) -> None:
        await self.send("Browser.resetPermissions")
        await self.grant_permissions(_ALWAYS_GRANTED)


def _looks_like_a_key(word: str) -> bool:
    is_media_type = re.fullmatch(r"(application|text|image)/[a-z.+-]+", word)
    return len(word) >= 6 and not is_ordinary(word) and not is_media_type
