"""Holding what a tool says against what the site saw."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, ItemsView, Iterator, KeysView, ValuesView
from contextlib import contextmanager, suppress
from typing import Self, TypeVar

from pytest_cdp.base import clock
from pytest_cdp.base.text import shorten
from pytest_cdp.harness.driver import Refused

T = TypeVar("T")

SECONDS_FOR_AN_EFFECT = 3.0
"""A tool may answer before the page has told the site."""
SECONDS_AFTER_A_REFUSAL = 1.0
"""How long the site is watched for what a tool does after it has said no."""


class FalseSuccess(AssertionError):
    """The tool said done, and it was not."""


class FalseError(AssertionError):
    """The tool said no, and did it."""


class PolicyFailure(AssertionError):
    """The check failed only on points where reasonable tools differ."""

    def __init__(self, failures: dict[str, AssertionError]) -> None:
        super().__init__("\n".join(f"{point}: {error}" for point, error in failures.items()))
        self.points = list(failures)


async def takes_effect(action: Awaitable[T], observe: Callable[[], object], expected: object) -> T:
    """The action must succeed, and `observe()` must come to give `expected`."""
    __tracebackhide__ = True
    before = _kept(observe())
    try:
        reply = await action
    except Refused as refusal:
        if before != expected and await _comes_to(observe, expected):
            raise FalseError(f"The site saw {expected!r}, yet the tool said: {refusal}") from None
        raise
    await _is_done(observe, before, expected)
    return reply


async def is_refused(
    action: Awaitable[object], observe: Callable[[], object] | None = None
) -> None:
    """The tool must say no, and what `observe()` gives must stay as it is, also a moment later."""
    __tracebackhide__ = True
    look = observe or (lambda: None)
    before = _kept(look())
    try:
        await action
    except Refused as refusal:
        if observe:
            await _stays(observe, before, refusal)
    else:
        after = _kept(look())
        seen = "" if after == before else f" The site saw {_news(before, after)!r}."
        raise FalseSuccess(f"The tool said done where it had to refuse.{seen}")


async def takes_effect_or_is_refused(
    action: Awaitable[object], observe: Callable[[], object], expected: object
) -> None:
    """The tool may do it or say no, but what it says must be what happened."""
    __tracebackhide__ = True
    before = _kept(observe())
    try:
        await action
    except Refused as refusal:
        await _stays(observe, before, refusal)
    else:
        await _is_done(observe, before, expected)


async def _is_done(observe: Callable[[], object], before: object, expected: object) -> None:
    __tracebackhide__ = True
    if before == expected:
        raise ValueError(f"The site saw {expected!r} before the action, so that proves nothing.")
    if not await _comes_to(observe, expected):
        raise FalseSuccess(f"The tool said done, but the site saw {observe()!r}, not {expected!r}.")


async def _stays(observe: Callable[[], object], before: object, refusal: Refused) -> None:
    __tracebackhide__ = True
    if await _comes_to(lambda: _kept(observe()) == before, False, SECONDS_AFTER_A_REFUSAL):
        seen = _news(before, _kept(observe()))
        raise FalseError(f"The site saw {seen!r}, yet the tool said: {refusal}") from None


def _kept(value: object) -> object:
    """The value as it is now. `observe` may give the very list that the site goes on filling."""
    match value:
        case list() | KeysView() | ValuesView() | ItemsView():
            return [_kept(each) for each in value]
        case tuple() if not hasattr(value, "_fields"):
            return tuple(_kept(each) for each in value)
        case dict():
            return {key: _kept(each) for key, each in value.items()}
    # What compares by identity, such as a sentinel, would differ from its copy.
    with suppress(TypeError):
        if (twin := copy.deepcopy(value)) == value:
            return twin
    return value


def _news(before: object, after: object) -> object:
    """Of a list that grew, only what was added."""
    if isinstance(before, list) and isinstance(after, list) and after[: len(before)] == before:
        return after[len(before) :]
    return after


async def site_sees(
    observe: Callable[[], object], expected: object, *, seconds: float | None = None
) -> None:
    """Wait for what the page does by itself, before a check goes on. `seconds` is for long work."""
    __tracebackhide__ = True
    if not await _comes_to(observe, expected, seconds):
        raise AssertionError(f"The site saw {observe()!r}, not {expected!r}.")


async def comes_to_list(ask: Callable[[], Awaitable[str]], *texts: str) -> str:
    """What `ask()` gives must come to hold each text. A tool may hear of things after the site."""
    __tracebackhide__ = True
    deadline = clock.now() + SECONDS_FOR_AN_EFFECT
    while True:
        listing = await ask()
        if not (missing := [text for text in texts if text not in listing]):
            return listing
        if clock.now() > deadline:
            raise AssertionError(f"The tool does not list {shorten(str(missing), 200)}:\n{listing}")
        await asyncio.sleep(0.1)


async def _comes_to(
    observe: Callable[[], object], expected: object, seconds: float | None = None
) -> bool:
    deadline = clock.now() + (SECONDS_FOR_AN_EFFECT if seconds is None else seconds)
    while observe() != expected:
        if clock.now() > deadline:
            return False
        await asyncio.sleep(0.01)
    return True


class Policy:
    """Points on which reasonable tools differ. They fail the check only if nothing else does."""

    def __init__(self) -> None:
        self._failures: dict[str, AssertionError] = {}

    @contextmanager
    def point(self, name: str) -> Iterator[None]:
        """A block whose failure is only a matter of policy. The check goes on after it."""
        try:
            yield
        except FalseError:
            raise  # To refuse a thing and do it is nobody's policy.
        except AssertionError as error:
            self._failures[name] = error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        __tracebackhide__ = True
        if self._failures and failure is None:
            raise PolicyFailure(self._failures)
