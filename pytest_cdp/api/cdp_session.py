"""A DevTools session of the user's own."""

from pytest_cdp.api.emitting import Emitting
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.tab.handlers import Handlers


class CDPSession(Emitting, Wrapper[Session]):
    """From `context.new_cdp_session(page)` or `browser.new_browser_cdp_session()`.

    What it turns on or off does not disturb the session that pytest-cdp itself works through.
    Its events are the protocol's, such as `Network.loadingFailed`, and `close`.
    """

    def __init__(self, state: Session, root: Session, handlers: Handlers) -> None:
        super().__init__(state)
        self._root = root
        self._owner = handlers
        self._events: dict[str, Handlers] = {}

    async def send(self, method: str, params: JSON | None = None) -> JSON:
        """Send a command, and return its result."""
        result = await self._state.send(method, params)
        self._owner.raise_kept()
        return result

    async def detach(self) -> None:
        """End the session. Closing its page ends it too."""
        await self._root.detach(self._state)

    def _handlers_of(self, event: str) -> Handlers:
        """The protocol's events are not known ahead, so each gets a list when it is named."""
        if event not in self._events:
            handlers = self._events[event] = self._owner.for_part((event,))
            if event == "close":
                self._state.on("ended", lambda _: handlers.emit(event, self))
            else:
                self._state.on(event, lambda params: handlers.emit(event, params))
        return self._events[event]


async def attach(root: Session, target_id: str | None, handlers: Handlers) -> CDPSession:
    """To a target, or without one to the browser. `handlers` keeps what listeners raise."""
    return CDPSession(await root.attach(target_id), root, handlers)
