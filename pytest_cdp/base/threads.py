"""Calling async code from plain code."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from pytest_cdp.base.errors import TargetClosedError

T = TypeVar("T")


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The loop that this thread is in the middle of."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def run_on(loop: asyncio.AbstractEventLoop, work: Awaitable[T]) -> T:
    """On a loop that stands still in this thread, or runs in another."""
    if not loop.is_running():
        return loop.run_until_complete(work)

    async def outcome() -> tuple[T] | BaseException:
        # pytest.fail() raises what is no Exception, and must not end the loop's thread.
        try:
            return (await work,)
        except BaseException as error:
            return error

    running = asyncio.run_coroutine_threadsafe(outcome(), loop)
    try:
        result = running.result()
    finally:
        running.cancel()
    if isinstance(result, asyncio.CancelledError):
        raise TargetClosedError("The browser was closed.")
    if isinstance(result, BaseException):
        raise result
    return result[0]
