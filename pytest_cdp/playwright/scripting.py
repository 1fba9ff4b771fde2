"""Scripts and functions for every document."""

from collections.abc import Callable
from typing import Any

from pytest_cdp.base.callbacks import Callback, settled
from pytest_cdp.base.files import StrPath
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.translation import (
    Translation,
    call_with_what_it_takes,
    translated,
    untranslated,
)


class Scripting(Translation[Any]):
    """What pages and contexts have for preparing each new document."""

    async def add_init_script(
        self, script: str | None = None, *, path: StrPath | None = None
    ) -> Any:
        if path is None and not isinstance(script, str):
            raise Error("Either path or script parameter must be specified").raised_by(None)
        return translated(await self._engine.add_init_script(script, path=path))

    async def expose_function(self, name: str, callback: Callback) -> Any:
        return translated(await self._engine.expose_function(name, _translating(callback)))

    async def expose_binding(
        self, name: str, callback: Callback, *, handle: bool | None = None
    ) -> Any:
        exposed = self._engine.expose_binding(name, _translating(callback), handle=bool(handle))
        return translated(await exposed)


def _translating(callback: Callback) -> Callable[..., object]:
    async def call(*given: object) -> object:
        result = call_with_what_it_takes(callback, *map(translated, given))
        return untranslated(await settled(result))

    return call
