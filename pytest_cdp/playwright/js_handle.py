"""A value that stays in the page."""

from typing import Any

from pytest_cdp.api import js_handle as ours
from pytest_cdp.dom.values import PageException
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.timeouts import NO_LIMIT
from pytest_cdp.playwright.translation import Translation, translated, untranslated


class Evaluating(Translation[Any]):
    """What pages, frames, workers and handles have for running scripts, with no time limit."""

    async def evaluate(self, expression: str, arg: Any = None) -> Any:
        value = await self._engine.evaluate(expression, untranslated(arg), timeout=NO_LIMIT)
        return translated(value)

    async def evaluate_handle(self, expression: str, arg: Any = None) -> Any:
        handle = await self._engine.evaluate_handle(expression, untranslated(arg), timeout=NO_LIMIT)
        return translated(handle)


class JSHandle(Evaluating, of=ours.JSHandle):
    async def json_value(self) -> Any:
        return translated(await self._engine.json_value())

    async def get_property(self, property_name: str) -> Any:
        return translated(await self._engine.get_property(property_name))

    async def get_properties(self) -> Any:
        return translated(await self._engine.get_properties())

    def as_element(self) -> Any:
        return translated(self._engine.as_element())

    async def dispose(self) -> None:
        await self._engine.dispose()

    def __str__(self) -> str:
        return str(self._engine)

    def __repr__(self) -> str:
        return repr(self._engine)


def _as_error(thrown: PageException) -> Error:
    error = Error(str(thrown))
    error.name, error.stack = thrown.name, thrown.stack
    return error


# An error among a script's values becomes Playwright's, which is no `Translation`.
Translation._for_engine_class[PageException] = _as_error  # noqa: SLF001
