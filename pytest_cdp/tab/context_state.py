"""What the tabs of one browser context have in common."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CommandError, SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.routes import Rule
from pytest_cdp.tab.downloads import download_folder

if TYPE_CHECKING:
    from pytest_cdp.tab.targets import Targets


class ContextState:
    def __init__(
        self, targets: "Targets", settings: Settings, context_id: str | None, *, borrowed: bool
    ) -> None:
        self.targets = targets
        self.browser = targets.root
        self.refs = targets.refs
        self.journal = targets.journal
        self.settings = settings
        self.id = context_id
        """None for the browser's default context."""
        self.borrowed = borrowed
        """These are somebody else's tabs: we emulate nothing in them, and never close them."""
        self.closed = False
        self.rules: list[Rule] = []
        self.origins: dict[str, None] = {}
        """Every origin that a tab has shown, in order."""
        self.blocked_hosts: set[str] = set()
        self.public: Any = None
        """The BrowserContext that users hold."""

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
        await self.send("Browser.setDownloadBehavior", downloads)
        await self.grant_permissions(self.settings.permissions)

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
