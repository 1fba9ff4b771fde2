"""Plain twins of the async classes. A twin holds the async object, and runs its calls on a bridge.

Editors see them through __init__.pyi, which scripts/write_sync_stub.py writes from the same list.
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
from pytest_cdp.api.context import BrowserContext
from pytest_cdp.api.expecting import EventInfo
from pytest_cdp.api.finders import FrameLocator
from pytest_cdp.api.input import Keyboard, Mouse
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.api.window import Window
from pytest_cdp.network.messages import Request, Response
from pytest_cdp.network.routes import Route
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.tab.dialogs import Dialog
from pytest_cdp.tab.downloads import Download

_ASYNC_CLASSES = (
    Browser, BrowserContext, Dialog, Download, EventInfo, FrameLocator, Keyboard, Locator,
    LocatorAssertions, Mouse, Page, PageAssertions, Request, Response, Route, Window,
)  # fmt: skip

# Parameters that take a user's function.
_HANDLERS = ("handler", "act")
_PREDICATES = ("predicate", "url_or_predicate")


class Plain:
    __slots__ = ("__weakref__", "_bridge", "_twin")

    def __init__(self, twin: Any, bridge: Bridge) -> None:
        self._twin = twin
        self._bridge = bridge

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (
            hasattr(type(self._twin), name) or name in vars(self._twin)
        ):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return plain(self._bridge.call(lambda: getattr(self._twin, name)), self._bridge)

    def __str__(self) -> str:
        return str(self._twin)

    def __repr__(self) -> str:
        return repr(self._twin)


_twins: "weakref.WeakValueDictionary[int, Plain]" = weakref.WeakValueDictionary()


def plain(value: Any, bridge: Bridge) -> Any:
    """A result as plain code takes it. One object has one twin, so that `is` holds."""
    if type(value) in PLAIN_CLASSES:
        return _twins.setdefault(id(value), PLAIN_CLASSES[type(value)](value, bridge))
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


class _Handler:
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
        return isinstance(other, _Handler) and other._function == self._function

    def __hash__(self) -> int:
        return hash(self._function)


def _argument(name: str, value: Any, bridge: Bridge) -> Any:
    if isinstance(value, Plain):
        return value._twin
    if callable(value) and name in _HANDLERS:
        return _Handler(value, bridge)
    if callable(value) and name in _PREDICATES:
        return lambda payload: value(plain(payload, bridge))
    return value


def _plain_method(method: Callable[..., Any]) -> Callable[..., Any]:
    names = list(inspect.signature(method).parameters)[1:]

    @functools.wraps(method)
    def call(self: Plain, /, *arguments: Any, **keywords: Any) -> Any:
        bridge = self._bridge
        padded = names + [""] * len(arguments)
        given = [
            _argument(name, value, bridge) for name, value in zip(padded, arguments, strict=False)
        ]
        named = {name: _argument(name, value, bridge) for name, value in keywords.items()}
        return plain(bridge.call(lambda: method(self._twin, *given, **named)), bridge)

    return call


def _plain_class(cls: type) -> type[Plain]:
    methods = inspect.getmembers(cls, inspect.isfunction)
    members = {name: _plain_method(method) for name, method in methods if not name.startswith("_")}
    about = {"__doc__": cls.__doc__, "__module__": "pytest_cdp.sync", "__slots__": ()}
    return type(cls.__name__, (Plain,), members | about)


PLAIN_CLASSES: dict[type, type[Plain]] = {cls: _plain_class(cls) for cls in _ASYNC_CLASSES}
