"""A web worker or a service worker, as tests see it."""

from typing import Any

from pytest_cdp.api.js_handle import JSHandle, run_script
from pytest_cdp.api.listening import Listening
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab
from pytest_cdp.tab.workers import WorkerState


class Worker(Listening, Wrapper[WorkerState]):
    """A script that runs beside a page. Its events are `close` and `console`."""

    _state: WorkerState
    url: str
    """The address of its script."""

    def __init__(self, owner: Tab | ContextState, state: WorkerState) -> None:
        Listening.__init__(self, state.handlers, owner)
        Wrapper.__init__(self, state)
        self.url = state.url

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Run JavaScript in the worker, once its own script has run, and return the value."""
        return await self._run(expression, arg, timeout, as_handle=False)

    async def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the worker."""
        handle: JSHandle = await self._run(expression, arg, timeout, as_handle=True)
        return handle

    async def _run(self, script: str, arg: Any, timeout: float | None, *, as_handle: bool) -> Any:
        seconds = self._owner.settings.deadline(timeout)
        await self._state.wait_until_loaded(seconds)
        try:
            session = self._state.session
            return await run_script(self._owner, session, script, arg, seconds, as_handle=as_handle)
        finally:
            self._handlers.raise_kept()

    def __repr__(self) -> str:
        return f"<Worker url={self.url!r}>"


def publish_workers(owner: Tab | ContextState) -> None:
    def publish(state: WorkerState) -> None:
        state.public = Worker(owner, state)

    owner.events.on("worker started", publish)
