"""The one retry loop."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import TypeVar

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CDPError, NotActionableError

T = TypeVar("T")

_PAUSES = (0, 0.01, 0.02, 0.05)
_LONGEST_PAUSE = 0.1


class NotYet(CDPError):
    """An attempt failed for a reason that may pass. It changed nothing, so it can be repeated.

    `detail` makes the rest of the message. That can be costly, so only the last one is asked.
    """

    def __init__(
        self,
        reason: str,
        error: type[Exception] = NotActionableError,
        detail: Callable[[], Awaitable[str]] | None = None,
    ) -> None:
        super().__init__(reason)
        self.error = error
        self.detail = detail


async def retry(attempt: Callable[[], Awaitable[T]], seconds: float) -> T:
    """Try until `attempt` succeeds. At the deadline, raise the error that it last named."""
    deadline = clock.now() + seconds
    pauses = itertools.chain(_PAUSES, itertools.repeat(_LONGEST_PAUSE))
    while True:
        try:
            return await attempt()
        except NotYet as failure:
            last = failure
        if (left := deadline - clock.now()) <= 0:
            break
        await asyncio.sleep(min(next(pauses), left))
    try:
        detail = await last.detail() if last.detail else ""
    except CDPError:
        detail = ""
    error = last.error(f"{last} (waited {seconds:g} s).{detail}")
    if isinstance(error, CDPError):
        error.timed_out = True
    raise error
