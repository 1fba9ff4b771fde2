"""Console messages and uncaught errors."""

import functools
from typing import Any

from pytest_cdp.api.js_handle import logged_values
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.translation import Translation, raising_as, translated
from pytest_cdp.tab import diagnostics as ours
from pytest_cdp.tab.console import Details, Logged, details_of
from pytest_cdp.tab.tab import Tab


def _page(details: Details) -> Any:
    owner = details.owner()
    return translated(owner.public) if isinstance(owner, Tab) else None


def _location(details: Details) -> dict[str, Any]:
    return {"url": details.url, "line": details.line, "column": details.column}


def as_error(error: ours.PageError) -> Error:
    details = details_of(error)
    theirs = Error(details.text)
    theirs.name, theirs.stack = details.name, details.stack
    return theirs


class ConsoleMessage(Translation[Logged], of=Logged):
    def __init__(self, engine: Logged) -> None:
        super().__init__(engine)
        self._details = details_of(engine)
        self._page = _page(self._details)
        worker = self._details.worker and self._details.worker()
        self._worker = worker and translated(worker.public)

    @property
    def type(self) -> str:
        return self._engine.type

    @property
    def text(self) -> str:
        return self._details.text

    @property
    def location(self) -> dict[str, Any]:
        older = {"lineNumber": self._details.line, "columnNumber": self._details.column}
        return _location(self._details) | older

    @functools.cached_property
    def _args(self) -> list[Any]:
        return list(translated(logged_values(self._engine)))

    @property
    def args(self) -> list[Any]:
        with raising_as("ConsoleMessage.args"):
            return list(self._args)

    @property
    def timestamp(self) -> float:
        return self._details.timestamp

    @property
    def page(self) -> Any:
        return self._page

    @property
    def worker(self) -> Any:
        return self._worker

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<ConsoleMessage type={self.type} text={self.text}>"


class WebError(Translation[ours.PageError]):
    def __init__(self, engine: ours.PageError) -> None:
        super().__init__(engine)
        self._page = _page(details_of(engine))
        self._error = as_error(engine)

    @property
    def page(self) -> Any:
        return self._page

    @property
    def error(self) -> Error:
        return self._error

    @property
    def location(self) -> dict[str, Any]:
        return _location(details_of(self._engine))
