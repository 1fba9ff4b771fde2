"""A user's async fixture that builds on our browser must run on the browser's event loop."""

import inspect
import types
from collections.abc import Callable, Generator, Iterator
from typing import Any

import pytest
import pytest_asyncio

from pytest_cdp.base.threads import run_on
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.loops import is_anyio, loop_scope_of, uses_browser

_adopted: set[object] = set()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_fixture_setup(
    fixturedef: pytest.FixtureDef[Any], request: pytest.FixtureRequest
) -> Generator[None, object, object]:
    """Outermost, to tell pytest-asyncio the loop before it looks."""
    item = request.node
    if fixturedef.scope == "function" and uses_browser(item) and not is_anyio(item):
        function = _async_function_of(fixturedef)
        if function and _needs_browser(fixturedef, item) and _may_adopt(function, fixturedef, item):
            _adopted.add(function)
            pytest_asyncio.fixture(function, loop_scope=loop_scope_of(item))
    return (yield)


@pytest.hookimpl(wrapper=True, trylast=True, specname="pytest_fixture_setup")
def pytest_fixture_setup_of_what_is_left(
    fixturedef: Any, request: pytest.FixtureRequest
) -> Generator[None, object, object]:
    """pytest-asyncio 1.0 takes up fixtures only during collection, so we run the later ones."""
    original = fixturedef.func
    if not (_is_async(original) and _unbound(original) in _adopted and uses_browser(request.node)):
        return (yield)
    loop = request.getfixturevalue("_cdp_loop")

    def plain(*arguments: object, **fixtures: object) -> Iterator[object]:
        made = _unbound(original)(*arguments, **fixtures)
        yield run_on(loop, anext(made) if inspect.isasyncgen(made) else made)
        if inspect.isasyncgen(made):
            run_on(loop, anext(made, None))

    is_method = inspect.ismethod(original)
    fixturedef.func = types.MethodType(plain, original.__self__) if is_method else plain
    try:
        return (yield)
    finally:
        fixturedef.func = original


def _async_function_of(fixturedef: pytest.FixtureDef[Any]) -> Any:
    """pytest-asyncio 1.0 has put a plain function in its place by now."""
    function = _unbound(inspect.unwrap(fixturedef.func, stop=_is_async))
    return function if _is_async(function) else None


def _may_adopt(function: object, fixturedef: pytest.FixtureDef[Any], item: pytest.Item) -> bool:
    """Not if its author chose a loop for it."""
    chosen = compat.chosen_loop_scope(function)
    # pytest-asyncio 1.0 has also written its default where the author's choice would be.
    default = item.config.getini("asyncio_default_fixture_loop_scope") or "function"
    is_default = chosen == default and not _is_async(fixturedef.func)
    return not chosen or is_default or function in _adopted


def _needs_browser(fixturedef: pytest.FixtureDef[Any], item: pytest.Function) -> bool:
    arguments = compat.fixture_arguments(item)
    needed, pending = set(), list(fixturedef.argnames)
    while pending:
        if (name := pending.pop()) not in needed:
            needed.add(name)
            pending += arguments.get(name, ())
    return "_cdp_loop" in needed


def _is_async(function: object) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _unbound(function: Callable[..., Any]) -> Any:
    return getattr(function, "__func__", function)
