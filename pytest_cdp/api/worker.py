"""A web worker or a service worker, as tests see it."""

from pytest_cdp.api.listening import Listening
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab
from pytest_cdp.tab.workers import WorkerState


class Worker(Listening, Wrapper[WorkerState]):
    """A script that runs beside a page. Its events are `close` and `console`."""

    url: str
    """The address of its script."""

    def __init__(self, owner: Tab | ContextState, state: WorkerState) -> None:
        Listening.__init__(self, state.handlers, owner)
        Wrapper.__init__(self, state)
        self.url = state.url

    def __repr__(self) -> str:
        return f"<Worker url={self.url!r}>"


def publish_workers(owner: Tab | ContextState) -> None:
    def publish(state: WorkerState) -> None:
        state.public = Worker(owner, state)

    owner.events.on("worker started", publish)
