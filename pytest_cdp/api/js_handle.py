"""Values that stay in the page, and running scripts with them."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.errors import EvaluationError, TargetClosedError
from pytest_cdp.base.nested import substituted
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import squash
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.evaluate import evaluate, only_item_of, properties_of
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.handle import Handle
from pytest_cdp.dom.realm import Realm
from pytest_cdp.dom.values import from_primitive
from pytest_cdp.tab.console import details_of, preview_of
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.diagnostics import ConsoleMessage
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.element_handle import ElementHandle

Owner = Tab | ContextState
"""A service worker's values belong to no tab."""


class JSHandle(Wrapper[Handle]):
    """A value that stays in the page, from `evaluate_handle`. It can be part of any script's `arg`.

    It lasts until `dispose()`, or until its frame navigates.
    """

    _state: Handle

    def __init__(self, owner: Owner, handle: Handle) -> None:
        Wrapper.__init__(self, handle)
        self._owner = owner

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a JavaScript function with the value and `arg`, and return its result."""
        async with self._script_step(timeout, f"evaluate {gist(expression)}") as seconds:
            return await run_script(self._owner, self._state, expression, arg, seconds)

    async def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> "JSHandle":
        """Like `evaluate`, but the result stays in the page."""
        async with self._script_step(timeout, f"evaluate {gist(expression)}") as seconds:
            handle: JSHandle = await run_script(
                self._owner, self._state, expression, arg, seconds, as_handle=True
            )
            return handle

    async def json_value(self) -> Any:
        """The value itself, as `evaluate` would return it."""
        if remote := self._state.primitive:
            return from_primitive(remote)
        async with self._script_step() as seconds:
            return await run_script(self._owner, self._state, "value => value", None, seconds)

    async def get_property(self, property_name: str) -> "JSHandle":
        """One property. A promise is not awaited."""
        async with self._script_step() as seconds:
            script, given = "(owner, name) => [owner[name]]", [self._state, property_name]
            found = await only_item_of(self._state.realm, script, given, seconds)
            return await described(self._owner, found)

    async def get_properties(self) -> dict[str, "JSHandle"]:
        """Its own properties, by name."""
        async with self._script_step():
            found = await properties_of(self._state)
            return {name: await described(self._owner, each) for name, each in found.items()}

    def as_element(self) -> "ElementHandle | None":
        """This handle if its value is a DOM node, or else None."""
        return self if isinstance(self, _element_class()) else None

    async def dispose(self) -> None:
        """Let the page free the value."""
        await self._state.dispose()

    def _script_step(
        self, timeout: float | None = None, title: str = ""
    ) -> AbstractAsyncContextManager[float]:
        if isinstance(self._owner, Tab):
            return step(self._owner, timeout, title)
        return nullcontext(self._owner.settings.deadline(timeout))

    def __str__(self) -> str:
        return self._state.preview

    def __repr__(self) -> str:
        return f"<JSHandle preview={self}>"


async def run_script(
    owner: Owner,
    subject: Frame | Session | Handle | Element | list[Element],
    expression: str,
    arg: Any,
    seconds: float,
    *,
    as_handle: bool = False,
    frame: Frame | None = None,
) -> Any:
    """Evaluate in a frame or a worker, or with a handle or elements as the first argument.

    For a list of elements, `frame` says where an empty one is. With elements it can raise `NotYet`.
    """
    rules, given = _is_playwrights(owner), [without_handles(arg)]
    if isinstance(subject, Session):
        realm = Realm(subject, None, rules)
    elif isinstance(subject, Frame):
        realm = Realm.of(subject, as_playwright=rules)
    elif isinstance(subject, Handle):
        realm, given = subject.realm, [subject, *given]
    else:
        elements = subject if isinstance(subject, list) else [subject]
        frame = elements[0].document.frame if elements else frame
        assert frame
        realm, given = Realm.of(frame, as_playwright=rules), [subject, *given]
    result = await evaluate(realm, expression, given, seconds, as_handle=as_handle)
    return await described(owner, result) if as_handle else result


def without_handles(arg: Any) -> Any:
    """An argument as the engine takes it."""
    return substituted(arg, lambda each: isinstance(each, JSHandle), state_of)


def handle_of(owner: Owner, session: Session, remote: JSON, context_id: int) -> JSHandle:
    """For a remote object that came with an event."""
    frame = owner.frames.with_context(session, context_id) if isinstance(owner, Tab) else None
    return _public(owner, Handle(Realm(session, frame, _is_playwrights(owner)), remote))


def logged_values(message: ConsoleMessage) -> list[JSHandle]:
    details = details_of(message)
    if details.arguments is None:
        raise EvaluationError(
            "The values of this message were not kept, since nothing listened for it. "
            'Use page.expect_console_message() or page.on("console", ...).'
        )
    if (owner := details.owner()) is None:
        raise TargetClosedError("The tab that logged this message was closed.")
    handles = []
    for remote in details.arguments:
        handles.append(handle := handle_of(owner, details.session, remote, details.context_id))
        state_of(handle).preview = preview_of(remote, owner.as_playwright)
    return handles


async def element_handles(tab: Tab, elements: Sequence[Element]) -> list["ElementHandle"]:
    """The elements are all of one document. It raises `NotYet` if one of them is gone."""
    handles = await Handle.of_elements(elements, as_playwright=tab.as_playwright)
    return [_element_class()(tab, each) for each in handles]


async def described(owner: Owner, handle: Handle) -> JSHandle:
    """The public handle, whose `str()` shows a node's markup if that can be had."""
    if handle.is_node:
        with suppress(EvaluationError):
            await handle.element()
    return _public(owner, handle)


def gist(script: str) -> str:
    """A script as a step's title shows it."""
    return masked_url(squash(script), 80)


def _public(owner: Owner, handle: Handle) -> JSHandle:
    if handle.is_node and handle.realm.frame and isinstance(owner, Tab):
        return _element_class()(owner, handle)
    return JSHandle(owner, handle)


def _element_class() -> type["ElementHandle"]:
    from pytest_cdp.api.element_handle import ElementHandle  # It is a subclass of JSHandle.

    return ElementHandle


def _is_playwrights(owner: Owner) -> bool:
    return (owner.context if isinstance(owner, Tab) else owner).targets.as_playwright
