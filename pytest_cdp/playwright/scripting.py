"""Scripts and functions for every document."""

from collections.abc import Awaitable, Callable
from typing import Any

from pytest_cdp.base.callbacks import Callback, settled
from pytest_cdp.base.files import StrPath
from pytest_cdp.playwright.errors import Refusal
from pytest_cdp.playwright.translation import (
    Translation,
    call_with_what_it_takes,
    translated,
    untranslated,
)
from pytest_cdp.tab.preloads import NameTaken


class Scripting(Translation[Any]):
    """What pages and contexts have for preparing each new document."""

    async def add_init_script(
        self, script: str | None = None, *, path: StrPath | None = None
    ) -> Any:
        if path is None and not isinstance(script, str):
            raise Refusal("Either path or script parameter must be specified")
        return translated(await self._engine.add_init_script(script, path=path))

    async def expose_function(self, name: str, callback: Callback) -> Any:
        return await _exposed(self._engine.expose_function(name, _translating(callback)))

    async def expose_binding(
        self, name: str, callback: Callback, *, handle: bool | None = None
    ) -> Any:
        exposed = self._engine.expose_binding(name, _translating(callback), handle=bool(handle))
        return await _exposed(exposed)


async def _exposed(exposing: Awaitable[object]) -> Any:
    try:
        return translated(await exposing)
    except NameTaken as error:
        raise Refusal(str(error)) from None


def _translating(callback: Callback) -> Callable[..., object]:
    async def call(*given: object) -> object:
        result = call_with_what_it_takes(callback, *map(translated, given))
        return untranslated(await settled(result))

    return call
