"""Sync wrappers of the async classes. Each holds an async object, and runs its calls on a bridge.

Editors see them through __init__.pyi, which scripts/write_sync_stub.py writes.
"""

import functools
import inspect
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

from pytest_cdp.api.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.api.browser import Browser
from pytest_cdp.api.response_assertions import APIResponseAssertions
from pytest_cdp.base.callbacks import MAY_WAIT
from pytest_cdp.base.nested import substituted
from pytest_cdp.sync.bridge import Bridge
from pytest_cdp.sync.discovery import hints_of, parts_of, waiting_classes
from pytest_cdp.tab.dialogs import Dialog

ROOTS = (Browser, APIResponseAssertions, LocatorAssertions, PageAssertions)
"""What `launch`, `connect` and `expect` give. All else is reached from these."""


_LISTENING = frozenset({"add_listener", "on", "once"})
_EXPOSING = frozenset({"expose_binding", "expose_function"})


class Plain:
    __slots__ = ("__weakref__", "_bridge", "_wrapped")

    def __init__(self, wrapped: Any, bridge: Bridge) -> None:
        self._wrapped = wrapped
        self._bridge = bridge

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return plain(self._bridge.call(lambda: getattr(self._wrapped, name)), self._bridge)

    def __dir__(self) -> list[str]:
        return [name for name in dir(self._wrapped) if not name.startswith("_")]

    def __str__(self) -> str:
        return str(self._wrapped)

    def __repr__(self) -> str:
        return repr(self._wrapped)


_classes: dict[type, type[Plain]] = {}
_wrappers: "weakref.WeakValueDictionary[int, Plain]" = weakref.WeakValueDictionary()


def unwrapped(wrapper: Plain) -> tuple[Any, Bridge]:
    return wrapper._wrapped, wrapper._bridge  # noqa: SLF001


def plain(value: Any, bridge: Bridge) -> Any:
    """A result as plain code takes it. One object has one wrapper, so that `is` holds."""
    if type(value) in _classes:
        wrapper = _wrappers.setdefault(id(value), _classes[type(value)](value, bridge))
        if hasattr(wrapper, "__dict__"):
            # What a test has set on the wrapper must be there when it gets the object again.
            vars(value)["_plain"] = wrapper
        return wrapper
    if isinstance(value, list) and value and type(value[0]) in _classes:
        return [plain(each, bridge) for each in value]
    if type(value) is dict and any(type(each) in _classes for each in value.values()):
        return {key: plain(each, bridge) for key, each in value.items()}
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


class _PlainFunction:
    """A user's plain function as the async side calls it. Equal to another for the same
    function, so that remove_listener and unroute find it."""

    def __init__(self, function: Callable[..., object], bridge: Bridge) -> None:
        # `inspect.signature` follows this, for callers that ask how many arguments it takes.
        self.__wrapped__ = function
        self._bridge = bridge

    def __call__(self, *arguments: object) -> object:
        given = [plain(each, self._bridge) for each in arguments]
        return _without_wrappers(self.__wrapped__(*given))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PlainFunction) and other.__wrapped__ == self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)


class _PlainHandler(_PlainFunction):
    """One that may call the page, and so runs in a worker thread."""

    def __init__(
        self, function: Callable[..., object], bridge: Bridge, method: Callable[..., Any]
    ) -> None:
        if inspect.iscoroutinefunction(function):
            raise TypeError("The plain API takes plain handlers: write it with def, not async def.")
        super().__init__(function, bridge)
        self._listens = method.__name__ in _LISTENING
        is_playwrights = method.__module__.startswith("pytest_cdp.playwright.")
        self._takes_turns = is_playwrights or method.__name__ in _EXPOSING

    def __call__(self, *arguments: object) -> object:
        call = functools.partial(super().__call__, *arguments)
        if self._takes_turns:
            return self._bridge.in_turn(call, listens=self._listens)
        is_dialog = any(isinstance(each, Dialog) for each in arguments)
        return self._bridge.in_worker(call, decides=is_dialog or not self._listens)


def _without_wrappers(value: Any) -> Any:
    return substituted(value, lambda each: isinstance(each, Plain), lambda each: unwrapped(each)[0])


def _argument(method: Callable[..., Any], name: str, value: Any, bridge: Bridge) -> Any:
    """What the async side gets for the argument of this name."""
    if isinstance(value, Plain) or not callable(value):
        return _without_wrappers(value)
    parts = list(parts_of(hints_of(inspect.unwrap(method)).get(name)))
    if MAY_WAIT in parts:
        return _PlainHandler(value, bridge, method)
    # A function of a URL is left as it is, so that an error can show its name.
    return _PlainFunction(value, bridge) if Any in parts or _classes.keys() & parts else value


def _plain_method(method: Callable[..., Any]) -> Callable[..., Any]:
    code = inspect.unwrap(method).__code__
    names = code.co_varnames[1 : code.co_argcount]

    @functools.wraps(method)
    def call(self: Plain, /, *arguments: Any, **keywords: Any) -> Any:
        wrapped, bridge = unwrapped(self)
        positional = zip((*names, *[""] * len(arguments)), arguments, strict=False)
        given = [_argument(method, name, value, bridge) for name, value in positional]
        named = {name: _argument(method, name, keywords[name], bridge) for name in keywords}
        return plain(bridge.call(lambda: method(wrapped, *given, **named)), bridge)

    return call


def _plain_property(name: str) -> property:
    return property(lambda self: self.__getattr__(name))


def plain_class(cls: type, module: str, *, takes_attributes: bool = False) -> type[Plain]:
    """The class that stands for `cls` in `module`, and in the results of plain calls."""
    if cls not in _classes:
        names = {"__aenter__": "__enter__", "__aexit__": "__exit__", "__getitem__": "__getitem__"}
        members: dict[str, Any] = {
            names.get(name, name): _plain_method(method)
            for name, method in inspect.getmembers(cls, inspect.isfunction)
            if name in names or not name.startswith("_")
        }
        # On the class too, for `Mock(spec=Page)` and `patch.object`.
        members |= {
            name: _plain_property(name)
            for name, _ in inspect.getmembers(cls, lambda each: isinstance(each, property))
            if not name.startswith("_")
        }
        members |= {"__doc__": cls.__doc__, "__module__": module}
        members |= {} if takes_attributes else {"__slots__": ()}
        # An element's handle is a handle, for `isinstance` too.
        base = next((_classes[each] for each in cls.__mro__ if each in _classes), Plain)
        _classes[cls] = type(cls.__name__, (base,), members)
    return _classes[cls]


def bases_first(classes: Iterable[type]) -> list[type]:
    return sorted(classes, key=lambda cls: len(cls.__mro__))


_WAITING = waiting_classes(ROOTS)
for _each in bases_first(_WAITING):
    plain_class(_each, "pytest_cdp.sync")
PLAIN_CLASSES: dict[type, type[Plain]] = {cls: _classes[cls] for cls in _WAITING}
