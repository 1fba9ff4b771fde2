"""A service worker's own requests, which in Playwright's dialect are its context's.

There a route does not bypass service workers, so what one fetches for a page has to meet the
context's routes here.
"""

from typing import TYPE_CHECKING, Any

from pytest_cdp.base.events import Changes
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.interception import Interceptor
from pytest_cdp.network.log import NetworkLog
from pytest_cdp.network.routes import Rule

if TYPE_CHECKING:
    from pytest_cdp.tab.context_state import ContextState
    from pytest_cdp.tab.workers import WorkerState


class WorkerTraffic:
    frames = None
    as_playwright = True

    def __init__(self, context: "ContextState", worker: "WorkerState") -> None:
        self.session = session = worker.session
        self.changes = Changes(session.ensure_alive)
        self.network = NetworkLog(self)
        self._context = context
        self._worker = worker
        self._interceptor = Interceptor(self, context.handlers.background, context.handlers.call)
        self.network.watch(session)
        self._interceptor.watch(session)

    @property
    def public(self) -> Any:
        return self._worker.public

    @property
    def settings(self) -> Settings:
        return self._context.settings

    def commands(self) -> list[tuple[str, JSON]]:
        """What the worker's session needs for the routes that there are now."""
        return [each for each in self._interceptor.commands() if each[0].startswith("Fetch")]

    def all_rules(self) -> list[Rule]:
        return self._context.rules

    def emit(self, event: str, payload: Any) -> None:
        self._context.handlers.emit(event, payload)
        self.changes.notify()

    async def reconfigure(self) -> None:
        await self._context.targets.change_context(self._context, {})
