"""What the tabs of one browser context have in common."""

from dataclasses import dataclass, field

from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.refs import Refs
from pytest_cdp.network.routes import Rule
from pytest_cdp.tab.journal import Journal


@dataclass
class ContextState:
    browser: Session
    refs: Refs
    journal: Journal
    settings: Settings
    context_id: str | None = None
    """None for the browser's default context."""
    borrowed: bool = False
    """These are somebody else's tabs: we emulate nothing in them, and never close them."""
    rules: list[Rule] = field(default_factory=list)
    origins: dict[str, None] = field(default_factory=dict)
    """Every origin that a tab has shown, in order."""
    blocked_hosts: set[str] = field(default_factory=set)

    async def send(self, method: str, params: JSON | None = None) -> JSON:
        """A command to the browser about this context."""
        context = {"browserContextId": self.context_id} if self.context_id else {}
        return await self.browser.send(method, (params or {}) | context)
