"""What the dialect's classes have in common: each stands for one object of our own API."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pytest_cdp.api.wrapper import StandIn
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.nested import substituted
from pytest_cdp.playwright import lacking
from pytest_cdp.playwright.errors import (
    Error,
    MissingMember,
    Unsupported,
    as_playwright_error,
)
from pytest_cdp.playwright.timeouts import Timeouts, last_allowed
from pytest_cdp.tab.tab import Tab

Engine = TypeVar("Engine", covariant=True)


class Translation(StandIn, Generic[Engine]):
    """Public methods of a subclass raise Playwright's errors in place of ours.

    `class Page(Translation[api.Page], of=api.Page)` makes `translated` give a `Page` for one of
    ours. A keyword that a method does not list raises, so none is accepted and ignored.
    """

    subclasses: ClassVar[list[type]] = []
    _for_engine_class: ClassVar[dict[type, Callable[[Any], Any]]] = {}

    def __init_subclass__(cls, *, of: type | None = None) -> None:
        super().__init_subclass__()
        Translation.subclasses.append(cls)
        if of:
            Translation._for_engine_class[of] = cls
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, _with_playwrights_errors(member))

    def __init__(self, engine: Engine) -> None:
        self._engine: Engine = engine

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_") or hasattr(type(self), name):
                return object.__getattribute__(self, name)
            raise MissingMember(str(lacking.error_for(f"{type(self).__name__}.{name}")))


def translated(value: Any) -> Any:
    """The dialect's object for one of ours, also inside lists and dicts. It is made only once."""
    classes = Translation._for_engine_class  # noqa: SLF001

    def one(engine: Any) -> Any:
        kept = getattr(engine, "__dict__", {})
        if "_translation" not in kept:
            kept["_translation"] = classes[type(engine)](engine)
        return kept["_translation"]

    return substituted(value, lambda each: type(each) in classes, one)


def engine_of(translation: Translation[Engine]) -> Engine:
    return translation._engine  # noqa: SLF001


def untranslated(value: Any) -> Any:
    """Our own object for one of the dialect's, also inside lists and dicts."""
    return substituted(value, lambda each: isinstance(each, Translation), engine_of)


def timeouts_of(tab: Tab) -> Timeouts:
    timeouts: Timeouts = translated(tab.public)._timeouts  # noqa: SLF001
    return timeouts


def call_with_what_it_takes(handler: Callable[..., Any], *arguments: object) -> Any:
    """Playwright's handlers may leave out arguments at the end, as in `lambda: ...`."""
    try:
        parameters = inspect.signature(handler).parameters.values()
    except ValueError:  # Some built-in functions tell nothing of themselves.
        return handler(*arguments)
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        return handler(*arguments)
    kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return handler(*arguments[: sum(each.kind in kinds for each in parameters)])


@contextmanager
def raising_as(member: str | None) -> Iterator[None]:
    """Within the block, our errors become Playwright's, from the member of this name."""
    try:
        yield
    except (CDPError, ValueError, Error) as error:
        # A note marks what a user's own handler raised, which must reach the test as it is.
        if hasattr(error, "__notes__") or isinstance(error, Unsupported):
            raise
        theirs = (
            error if isinstance(error, Error) else as_playwright_error(error, last_allowed.get())
        )
        raise theirs.raised_by(member).with_traceback(error.__traceback__) from None


def _with_playwrights_errors(method: Callable[..., Any]) -> Callable[..., Any]:
    code = method.__code__
    known = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])

    def member(self: object, keywords: dict[str, Any]) -> str:
        name = f"{type(self).__name__}.{method.__name__}"
        if not code.co_flags & inspect.CO_VARKEYWORDS:
            for keyword in keywords.keys() - known:
                # None is how Playwright's callers say "not given".
                if keywords.pop(keyword) is not None:
                    raise lacking.error_for(f"{name}({keyword}=)")
        return name

    @functools.wraps(method)
    async def waiting(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        last_allowed.set(None)
        with raising_as(member(self, keywords)):
            return await method(self, *arguments, **keywords)

    @functools.wraps(method)
    def at_once(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        with raising_as(member(self, keywords)):
            return method(self, *arguments, **keywords)

    return waiting if inspect.iscoroutinefunction(method) else at_once
