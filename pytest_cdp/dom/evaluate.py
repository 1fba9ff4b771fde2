"""Running a user's script in the page's own world."""

import asyncio
import functools
import itertools
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import resources
from typing import Any

from pytest_cdp.base import clock
from pytest_cdp.base.errors import (
    CommandError,
    EvaluationError,
    TargetClosedError,
    TooLargeError,
    WaitTimeout,
)
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.handle import KEPT, Handle, resolve
from pytest_cdp.dom.realm import Interrupted, Realm
from pytest_cdp.dom.values import (
    from_primitive,
    from_remote,
    from_tagged,
    has_platform_objects,
    to_source,
)
from pytest_cdp.dom.world import compact

MOST_BYTES = 64_000_000
MOST_VALUES = 1_000_000

_LEAST_SECONDS_FOR_A_TRY = 1
_SECONDS_FOR_A_FRAME = 1 / 60
# A page goes on trying for at most this long after its wait was cancelled.
_SECONDS_TO_TRY_IN_THE_PAGE = 0.5
_TOO_LARGE = "pytest-cdp: too large"
_OBJECTS = "$pytestCdpObjects"
_SIGNS_OF_A_LOST_HANDLE = "Cannot find context|Could not find object|same JavaScript world"
_groups = itertools.count()


class _NoExpression(EvaluationError):
    """The script could not be compiled, so none of it has run."""


async def evaluate(
    realm: Realm,
    script: str,
    arguments: Sequence[Any],
    seconds: float,
    *,
    as_handle: bool = False,
    truth: bool = False,
    repeat_for: float = 0,
) -> Any:
    """The value of an expression or of statements. A function is called with `arguments`.

    Those may hold a `Handle` or an `Element` anywhere. With `truth`, a value that JavaScript takes
    for false comes back as None. The page can try for a true one at each frame, for `repeat_for`
    seconds.
    """
    call = _Call(realm, arguments, seconds, as_handle=as_handle, repeat_for=repeat_for)
    try:
        remote = await call.run(script)
        result = Handle(realm, remote) if as_handle else await call.value_of(remote)
    except _NoExpression as error:
        raise EvaluationError(*error.args) from None
    finally:
        call.release()
    if truth and "objectId" not in remote:
        value = from_primitive(remote) if as_handle else result
        if not isinstance(value, list | dict) and (not value or value != value):
            return None
    return result


async def wait_for_truth(
    realm: Callable[[], Realm],
    script: str,
    argument: Any,
    seconds: float,
    *,
    polling: float | None = None,
    in_page: bool = False,
    as_handle: bool = False,
) -> Any:
    """Evaluate until the value is one that JavaScript takes for true, also across navigations.

    With `in_page`, the page itself tries at each frame.
    """
    deadline = clock.now() + seconds
    interval = _SECONDS_FOR_A_FRAME if in_page else polling

    async def attempt() -> Any:
        while True:
            started = clock.now()
            repeat_for = min(deadline - started, _SECONDS_TO_TRY_IN_THE_PAGE) if in_page else 0
            left = max(round(deadline - started, 1), _LEAST_SECONDS_FOR_A_TRY)
            with suppress(Interrupted):
                value = await evaluate(
                    realm(),
                    script,
                    [argument],
                    left + _LEAST_SECONDS_FOR_A_TRY * in_page,
                    as_handle=as_handle,
                    truth=True,
                    repeat_for=repeat_for,
                )
                if value is not None:
                    return value
            if interval:
                due = (started if in_page else clock.now()) + interval
                await asyncio.sleep(min(due, deadline) - clock.now())
            if not interval or clock.now() >= deadline:
                raise NotYet(f"{shorten(script)!r} did not become true", WaitTimeout)

    return await retry(attempt, seconds)


async def evaluate_on(element: Element, script: str, argument: Any, seconds: float) -> Any:
    realm = Realm.of(element.document.frame, as_playwright=False)
    return await evaluate(realm, script, [element, argument], seconds)


async def properties_of(handle: Handle) -> dict[str, Handle]:
    """Its own enumerable ones, without running a getter."""
    if handle.primitive or handle.is_symbol:
        return {}
    asked = {"objectId": await handle.object_id(handle.realm, KEPT), "ownProperties": True}
    try:
        answer = await handle.realm.session.send("Runtime.getProperties", asked)
    except CommandError:
        raise handle.lost() from None
    listed = (each for each in answer["result"] if each["enumerable"] and "value" in each)
    return {each["name"]: Handle(handle.realm, each["value"]) for each in listed}


async def only_item_of(
    realm: Realm, script: str, arguments: Sequence[Any], seconds: float
) -> Handle:
    """For a script that gives its value in an array, where a promise is not awaited."""
    box = await evaluate(realm, script, arguments, seconds, as_handle=True)
    found = (await properties_of(box))["0"]
    await box.dispose()
    return found


def exception_text(details: JSON) -> str:
    """What was thrown, with the page's stack where it has one."""
    thrown = details.get("exception", {})
    text = thrown.get("description") or str(thrown.get("value", details["text"]))
    return "\n".join(map(printable, text.split("\n")))


@functools.cache
def function_in(name: str) -> str:
    """The one function of a file beside this one, as an expression on one line."""
    text = (resources.files(__package__) / name).read_text("utf-8")
    return compact(text).replace("\n", "").rstrip(";")


class _Call:
    """One run of a script, and the remote objects that are needed only while it lasts."""

    def __init__(
        self,
        realm: Realm,
        arguments: Sequence[Any],
        seconds: float,
        *,
        as_handle: bool,
        repeat_for: float,
    ) -> None:
        self._realm = realm
        self._seconds = seconds
        self._as_handle = as_handle
        self._repeat_for = repeat_for
        self._is_tagged = realm.as_playwright and not as_handle
        self._group = {"objectGroup": f"evaluate-{next(_groups)}"}
        self._holds_objects = True
        self._objects: list[Handle | Element] = []
        self._given = ", ".join(
            to_source(each, self._reference, as_playwright=realm.as_playwright)
            for each in arguments
        )

    async def run(self, script: str) -> JSON:
        objects = await self._object_ids()
        try:
            if objects:
                return await self._call_on(objects[0], self._in_page(script), objects)
            remote = await self._evaluate(self._in_page(script), self._result_form())
            self._holds_objects = "objectId" in remote and not self._as_handle
        except _NoExpression:
            is_final = not (self._as_handle or self._is_tagged)
            remote = await self._evaluate(
                self._statements(script), self._result_form() if is_final else self._group
            )
            if remote["type"] == "function" or ("objectId" in remote and not is_final):
                return await self._call_on(remote["objectId"], self._in_page("this"), objects)
        return remote

    async def value_of(self, remote: JSON) -> Any:
        if self._is_tagged:
            return from_tagged(remote["value"]) if "value" in remote else from_primitive(remote)
        if (
            "objectId" in remote
            and remote.get("subtype") != "error"
            and has_platform_objects(remote)
        ):
            plain = f"({function_in('plain_data.js')})(this, {MOST_VALUES})"
            remote = await self._call_on(remote["objectId"], plain, [])
        return from_remote(remote)

    def release(self) -> None:
        if self._holds_objects:
            self._realm.session.post("Runtime.releaseObjectGroup", self._group)

    def _reference(self, value: object) -> str | None:
        if isinstance(value, Handle) and (remote := value.primitive):
            written = remote.get("unserializableValue", "undefined")
            return to_source(remote["value"]) if "value" in remote else written
        if not isinstance(value, Handle | Element):
            return None
        self._objects.append(value)
        return f"{_OBJECTS}[{len(self._objects) - 1}]"

    async def _object_ids(self) -> list[str]:
        """Bare elements are all of the realm's document, and so are fetched together."""
        elements = [each for each in self._objects if isinstance(each, Element)]
        keys = [each.key for each in elements]
        nodes = iter(await resolve(elements[0].document, keys, self._group) if elements else ())
        return [
            next(nodes)["objectId"]
            if isinstance(each, Element)
            else await each.object_id(self._realm, self._group)
            for each in self._objects
        ]

    def _statements(self, script: str) -> str:
        """In either form, `const` can be declared again by the next call."""
        if self._realm.as_playwright:
            # Unlike a block, this also leaves async functions and generators behind as globals.
            return f"globalThis.eval({json.dumps(script)})"
        return f"{{{script}\n}}"

    def _in_page(self, expression: str) -> str:
        """Our own script is all on the last line, so that a stack trace has the user's lines."""
        value = expression.rstrip("; \n")
        limits = "Infinity, Infinity" if self._as_handle else f"{MOST_BYTES}, {MOST_VALUES}"
        form = f", {function_in('tagged.js')}" if self._is_tagged else ""
        get, call = "$pytestCdp", f"f => f({self._given})"
        if self._repeat_for > 0:
            call = f"repeat => repeat({get}, {call}, {self._repeat_for * 1000:.0f})"
            get = f"() => ({function_in('each_frame.js')})"
        run = f"({function_in('in_page.js')})({get}, {call}, {limits}{form})"
        return f"(($pytestCdp = () => ({value}\n)) => {run})()"

    def _result_form(self) -> JSON:
        if self._as_handle:
            return KEPT
        if self._is_tagged:
            return self._group | {"returnByValue": True}
        # returnByValue would turn dates and maps into {} and fail on cycles.
        return self._group | {"serializationOptions": {"serialization": "deep"}}

    async def _evaluate(self, source: str, form: JSON) -> JSON:
        where = await self._realm.address()
        return await self._send("Runtime.evaluate", source, {"expression": source} | where | form)

    async def _call_on(self, object_id: str, body: str, objects: list[str]) -> JSON:
        source = f"function(...{_OBJECTS}) {{ return {body} }}"
        call = {
            "objectId": object_id,
            "functionDeclaration": source,
            "arguments": [{"objectId": each} for each in objects],
        }
        return await self._send("Runtime.callFunctionOn", source, call | self._result_form())

    async def _send(self, method: str, source: str, params: JSON) -> JSON:
        realm, manner = self._realm, {"awaitPromise": True, "userGesture": True}
        try:
            answer = await realm.session.send(method, params | manner, timeout=self._seconds)
        except WaitTimeout:
            raise WaitTimeout(f"The script did not finish in {self._seconds:g} s.") from None
        except TargetClosedError:
            # An out-of-process frame's session ends with its document.
            if realm.frame and not realm.frame.top.session.ended:
                raise self._lost(is_of_a_handle=True) from None
            raise
        except CommandError as error:
            is_of_a_handle = bool(re.search(_SIGNS_OF_A_LOST_HANDLE, str(error)))
            if is_of_a_handle or re.search("context|navigated", str(error)):
                raise self._lost(is_of_a_handle=is_of_a_handle) from None
            raise EvaluationError(
                f"The script gave no value that can be returned: {error}"
            ) from None
        if details := answer.get("exceptionDetails"):
            raise _thrown(details, source)
        remote: JSON = answer["result"]
        return remote

    def _lost(self, *, is_of_a_handle: bool) -> EvaluationError:
        handles = [each for each in self._objects if isinstance(each, Handle)]
        return handles[0].lost() if handles and is_of_a_handle else self._realm.lost()


def _thrown(details: JSON, source: str) -> Exception:
    thrown = details.get("exception", {})
    if thrown.get("value") == _TOO_LARGE:
        return TooLargeError(
            f"The script's result is past the limit of {MOST_BYTES // 10**6} MB of text or "
            f"{MOST_VALUES:,} values. Return less of it, or have the page download it."
        )
    unrun = details["text"] == "Uncaught" and "stackTrace" not in details
    if unrun and thrown.get("className") == "SyntaxError":
        return _NoExpression(exception_text(details))
    ours = rf"\n +at .*<anonymous>:{source.count(chr(10)) + 1}:\d+\)?"
    return EvaluationError(re.sub(ours, "", exception_text(details)))
