"""Sync wrappers of the async classes. Each holds an async object, and runs its calls on a bridge.

Editors see them through __init__.pyi, which scripts/write_sync_stub.py writes.
"""

import functools
import inspect
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

from pytest_cdp.api.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.api.browser import Browser
from pytest_cdp.api.locator import Locator
from pytest_cdp.base.callbacks import MAY_WAIT
from pytest_cdp.network.routes import Route
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.sync.discovery import hints_of, parts_of, waiting_classes
from pytest_cdp.tab.dialogs import Dialog

ROOTS = (Browser, LocatorAssertions, PageAssertions)
"""What `launch`, `connect` and `expect` give. All else is reached from these."""


class Plain:
    __slots__ = ("__weakref__", "_bridge", "_wrapped")

    def __init__(self, wrapped: Any, bridge: Bridge) -> None:
        self._wrapped = wrapped
        self._bridge = bridge

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (
            hasattr(type(self._wrapped), name) or name in vars(self._wrapped)
        ):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return plain(self._bridge.call(lambda: getattr(self._wrapped, name)), self._bridge)

    def __dir__(self) -> list[str]:
        return [name for name in dir(self._wrapped) if not name.startswith("_")]

    def __str__(self) -> str:
        return str(self._wrapped)

    def __repr__(self) -> str:
        return repr(self._wrapped)


_wrappers: "weakref.WeakValueDictionary[int, Plain]" = weakref.WeakValueDictionary()


def unwrapped(wrapper: Plain) -> tuple[Any, Bridge]:
    return wrapper._wrapped, wrapper._bridge  # noqa: SLF001


def plain(value: Any, bridge: Bridge) -> Any:
    """A result as plain code takes it. One object has one wrapper, so that `is` holds."""
    if type(value) in PLAIN_CLASSES:
        return _wrappers.setdefault(id(value), PLAIN_CLASSES[type(value)](value, bridge))
    if isinstance(value, list) and value and type(value[0]) in PLAIN_CLASSES:
        return [plain(each, bridge) for each in value]
    return _entered(value, bridge) if isinstance(value, AbstractAsyncContextManager) else value


@contextmanager
def _entered(manager: AbstractAsyncContextManager[Any], bridge: Bridge) -> Iterator[Any]:
    value = bridge.call(manager.__aenter__)
    try:
        yield plain(value, bridge)
    except BaseException:
        failure = sys.exc_info()
        bridge.call(lambda: manager.__aexit__(*failure))
        raise
    bridge.call(lambda: manager.__aexit__(None, None, None))


class _PlainHandler:
    """A user's plain function as the async side calls it. Equal to another for the same
    function, so that remove_listener and unroute find it."""

    def __init__(self, function: Callable[[Any], object], bridge: Bridge) -> None:
        if inspect.iscoroutinefunction(function):
            raise TypeError("The plain API takes plain handlers: write it with def, not async def.")
        self._function = function
        self._bridge = bridge

    def __call__(self, payload: object) -> object:
        call = functools.partial(self._function, plain(payload, self._bridge))
        return self._bridge.in_worker(call, decides=isinstance(payload, Route | Dialog | Locator))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PlainHandler) and other._function == self._function

    def __hash__(self) -> int:
        return hash(self._function)


def _argument(hint: object, value: Any, bridge: Bridge) -> Any:
    """What the async side gets for an argument whose parameter has this annotation."""
    if isinstance(value, Plain):
        return unwrapped(value)[0]
    if isinstance(value, list | tuple) and any(isinstance(each, Plain) for each in value):
        return [_argument(hint, each, bridge) for each in value]
    if not callable(value):
        return value
    parts = list(parts_of(hint))
    if MAY_WAIT in parts:
        return _PlainHandler(value, bridge)
    # A function of a URL is left as it is, so that `unroute` knows it again.
    if PLAIN_CLASSES.keys() & parts:
        return lambda payload: value(plain(payload, bridge))
    return value


def _plain_method(method: Callable[..., Any]) -> Callable[..., Any]:
    names, hints = list(inspect.signature(method).parameters)[1:], hints_of(method)

    @functools.wraps(method)
    def call(self: Plain, /, *arguments: Any, **keywords: Any) -> Any:
        wrapped, bridge = unwrapped(self)
        positional = zip(names + [""] * len(arguments), arguments, strict=False)
        given = [_argument(hints.get(name), value, bridge) for name, value in positional]
        named = {name: _argument(hints.get(name), keywords[name], bridge) for name in keywords}
        return plain(bridge.call(lambda: method(wrapped, *given, **named)), bridge)

    return call


def _plain_class(cls: type) -> type[Plain]:
    methods = inspect.getmembers(cls, inspect.isfunction)
    members = {name: _plain_method(method) for name, method in methods if not name.startswith("_")}
    about = {"__doc__": cls.__doc__, "__module__": "pytest_cdp.sync", "__slots__": ()}
    return type(cls.__name__, (Plain,), members | about)


PLAIN_CLASSES: dict[type, type[Plain]] = {cls: _plain_class(cls) for cls in waiting_classes(ROOTS)}
