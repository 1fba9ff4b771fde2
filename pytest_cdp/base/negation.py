"""Making `not_to_have_text` from `to_have_text`."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

Assertion = TypeVar("Assertion", bound=Callable[..., Awaitable[None]])


def negated(assertion: Assertion) -> Assertion:
    """The opposite method, with the same parameters. Its class must have `_opposite()`."""

    @functools.wraps(assertion)
    async def opposite(self: Any, /, *arguments: Any, **keywords: Any) -> None:
        await getattr(self._opposite(), assertion.__name__)(*arguments, **keywords)

    opposite.__name__ = f"not_{assertion.__name__}"
    opposite.__qualname__ = assertion.__qualname__.replace(assertion.__name__, opposite.__name__)
    opposite.__doc__ = f"The opposite of `{assertion.__name__}`."
    return cast(Assertion, opposite)
