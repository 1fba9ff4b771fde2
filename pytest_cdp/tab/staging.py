"""Changing a tab's frames for the time of a picture, with scripts/pictures.js."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self, TypeVar

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.retry import NotYet
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.script import Script

T = TypeVar("T")

_SECONDS_FOR_A_FRAME = 2


class Staging:
    """At the end of its block, all that was changed is put back."""

    def __init__(self, top: Frame) -> None:
        self._top = top
        self._silent: set[Frame] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        frames = set(self._top.with_descendants()) - self._silent
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_A_FRAME):
                letting_go = (frame.document.script.let_go() for frame in frames)
                await asyncio.gather(*letting_go, return_exceptions=True)

    async def in_every_frame(self, call: Callable[[Script], Awaitable[list[T]]]) -> list[T]:
        async def in_frame(frame: Frame) -> list[T]:
            call_seconds.set(_SECONDS_FOR_A_FRAME)
            try:
                return await call(frame.document.script)
            except NotYet:
                return []
            except CDPError:
                # Somebody else's frame that hangs must not cost the page its picture.
                self._silent.add(frame)
                return []

        top, *frames = self._top.with_descendants()
        found = await asyncio.gather(
            call(top.document.script),
            *(in_frame(each) for each in frames if each not in self._silent),
        )
        return [each for results in found for each in results]
