"""What is given back for something that can be taken away again."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self

from pytest_cdp.base.errors import TargetClosedError


class Disposable:
    """Takes back what was added, at `close()` or at the end of an `async with` block."""

    def __init__(self, undo: Callable[[], Awaitable[object]]) -> None:
        self._undo: Callable[[], Awaitable[object]] | None = undo

    async def close(self) -> None:
        """Take it back. A second call does nothing."""
        undo, self._undo = self._undo, None
        if undo:
            with suppress(TargetClosedError):
                await undo()

    async def dispose(self) -> None:
        """The same as `close`."""
        await self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_failure: object) -> None:
        await self.close()
