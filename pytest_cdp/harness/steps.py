"""What a check asked of a driver, and what came back."""

import asyncio
import functools
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pytest_cdp.base import clock
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.harness.driver import OPERATIONS, Driver, Reply, Snapshot, ToolBroke


@dataclass
class DriverStep:
    operation: str
    arguments: list[Any]
    seconds: float = 0
    characters: int = 0
    """How much the tool returned."""
    result: Any = None
    """What the driver made of the tool's replies."""
    error: str | None = None
    calls: list[dict[str, Any]] = field(default_factory=list)

    def __str__(self) -> str:
        arguments = ", ".join(shorten(repr(each), 60) for each in self.arguments)
        ending = shorten(self.error, 200) if self.error else f"{self.characters} characters"
        return printable(f"{self.operation}({arguments}) {self.seconds:.2f} s: {ending}")


@contextmanager
def watching(driver: Driver, steps: list[DriverStep], seconds: float) -> Iterator[None]:
    """Note each operation in `steps`, and give it a deadline.

    The driver is changed in place, so that a check keeps the object that its fixture made.
    """
    busy = False

    async def watch(name: str, run: Callable[..., Awaitable[Any]], *args: Any, **named: Any) -> Any:
        __tracebackhide__ = True
        nonlocal busy
        if busy:  # One operation built on another is one step.
            return await run(*args, **named)
        steps.append(step := DriverStep(name, _plain([*args, *named.values()])))
        busy, started, earlier_calls = True, clock.now(), len(driver.calls)
        try:
            result = await _within(driver.timeout or seconds, name, run(*args, **named))
            step.result, step.characters = _plain(result), len(_text(result))
            return result
        except Exception as error:
            step.error, step.characters = f"{type(error).__name__}: {error}", len(str(error))
            raise
        finally:
            busy, step.seconds = False, round(clock.now() - started, 3)
            if calls := driver.calls[earlier_calls:]:
                step.calls = [call._asdict() for call in calls]
                step.characters = sum(len(call.reply) for call in calls)

    own = {name: vars(driver)[name] for name in OPERATIONS if name in vars(driver)}
    for name in OPERATIONS:
        setattr(driver, name, functools.partial(watch, name, getattr(driver, name)))
    try:
        yield
    finally:
        for name in OPERATIONS:
            delattr(driver, name)
        vars(driver).update(own)


async def _within(seconds: float, name: str, operation: Awaitable[Any]) -> Any:
    __tracebackhide__ = True
    try:
        async with asyncio.timeout(seconds) as deadline:
            return await operation
    except TimeoutError:
        if not deadline.expired():
            raise
        raise ToolBroke(f"The tool did not answer {name} in {seconds:g} s.") from None


def _text(result: object) -> str:
    match result:
        case Reply(page):
            return _text(page)
        case Snapshot(text) | str(text):
            return text
    return "" if result is None else json.dumps(_plain(result), ensure_ascii=False)


def _plain(value: object) -> Any:
    """As JSON can hold it."""
    match value:
        case Reply(page):
            return {"page": _plain(page)}
        case Snapshot(text, nodes):
            return {"text": text, "nodes": [list(node) for node in nodes]}
    try:
        return json.loads(json.dumps(value, default=str, allow_nan=False))
    except (ValueError, TypeError):
        return repr(value)
