"""`launch` and `connect` for plain code."""

from collections.abc import Collection, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, closing, contextmanager
from typing import Any

from pytest_cdp.api import opening
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.sync.facade import plain


def launch(**settings: Any) -> AbstractContextManager[Any]:
    """`pytest_cdp.launch`, for a plain `with`."""
    return _bridged(opening.launch(**settings))


def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractContextManager[Any]:
    """`pytest_cdp.connect`, for a plain `with`."""
    return _bridged(opening.connect(url, existing_tabs=existing_tabs, **settings))


@contextmanager
def _bridged(manager: AbstractAsyncContextManager[Any]) -> Iterator[Any]:
    with closing(Bridge()) as bridge, plain(manager, bridge) as browser:
        yield browser
