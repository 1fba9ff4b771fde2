"""A web worker or a service worker."""

from pytest_cdp.api import worker as ours
from pytest_cdp.playwright.js_handle import Evaluating
from pytest_cdp.playwright.listening import Listening
from pytest_cdp.playwright.timeouts import Timeouts
from pytest_cdp.playwright.translation import translated


class Worker(Evaluating, Listening, of=ours.Worker):
    _engine: ours.Worker

    def __init__(self, engine: ours.Worker) -> None:
        super().__init__(engine)
        self._timeouts = Timeouts(translated(engine._owner.public)._timeouts)  # noqa: SLF001

    @property
    def url(self) -> str:
        return self._engine.url

    def __repr__(self) -> str:
        return repr(self._engine)
