"""The two kinds of function that users give us. The plain API tells them apart by these types."""

import inspect
from collections.abc import Callable
from typing import Annotated, TypeVar

T = TypeVar("T")

MAY_WAIT = "may wait"
"""Marks a function that may call the page. In the plain API it runs on a worker thread."""

Handler = Annotated[Callable[[T], object], MAY_WAIT]
"""Does something about an event, a request or an element."""

Callback = Annotated[Callable[..., object], MAY_WAIT]
"""A handler with any number of arguments, or one whose result is used."""

Predicate = Callable[[T], object]
"""Says whether an event is the one that is waited for."""


async def settled(result: object) -> object:
    """What a user's function gives in the end, whether it is plain or async."""
    return await result if inspect.isawaitable(result) else result
