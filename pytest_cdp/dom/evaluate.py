"""Running a user's script in the page's own world."""

import functools
import itertools
import re
from contextlib import suppress
from importlib import resources
from typing import Any

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CommandError, EvaluationError, TooLargeError, WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.values import from_remote, has_platform_objects, to_source
from pytest_cdp.dom.world import compact

MOST_BYTES = 64_000_000
MOST_VALUES = 1_000_000

_LEAST_SECONDS_FOR_A_TRY = 1
_TOO_LARGE = "pytest-cdp: too large"
_groups = itertools.count()


class Interrupted(EvaluationError):
    """The document went away before the script had finished."""


class _NoExpression(EvaluationError):
    """The script could not be compiled, so none of it has run."""


async def evaluate(
    session: Session, script: str, argument: Any, seconds: float, *, truth: bool = False
) -> Any:
    """The value of an expression or of statements. A function is called with `argument`.

    With `truth`, a value that JavaScript takes for false comes back as None.
    """
    given, options, holds_objects = to_source(argument), _options(), True

    async def run(source: str) -> JSON:
        return await _run(session, "Runtime.evaluate", {"expression": source} | options, seconds)

    try:
        try:
            remote = await run(_in_page(script, given))
            holds_objects = "objectId" in remote
        except _NoExpression:
            # In a block, `const` can be declared again by the next call.
            remote = await run(f"{{{script}\n}}")
            if remote["type"] == "function":
                call = _call_on(remote, _in_page("this", given))
                remote = await _run(session, "Runtime.callFunctionOn", call | options, seconds)
        result = await _value_of(session, remote, options, seconds)
    except _NoExpression as error:
        raise EvaluationError(*error.args) from None
    finally:
        if holds_objects:
            session.post("Runtime.releaseObjectGroup", {"objectGroup": options["objectGroup"]})
    is_false = "objectId" not in remote and (not result or result != result)
    return None if truth and is_false else result


async def wait_for_truth(session: Session, script: str, argument: Any, seconds: float) -> Any:
    """Evaluate until the value is one that JavaScript takes for true, also across navigations."""

    deadline = clock.now() + seconds

    async def attempt() -> Any:
        left = max(round(deadline - clock.now(), 1), _LEAST_SECONDS_FOR_A_TRY)
        with suppress(Interrupted):
            value = await evaluate(session, script, argument, left, truth=True)
            if value is not None:
                return value
        raise NotYet(f"{shorten(script)!r} did not become true", WaitTimeout)

    return await retry(attempt, seconds)


async def evaluate_on(element: Element, script: str, argument: Any, seconds: float) -> Any:
    """Call a function with the element, as the page's own scripts see it, and `argument`."""
    given, options, session = to_source(argument), _options(), element.document.session
    group = {"objectGroup": options["objectGroup"]}
    try:
        node = await element.document.send(
            "DOM.resolveNode", {"backendNodeId": await element.backend_id()} | group
        )
        call = _call_on(node["object"], _in_page(script, f"this, {given}"))
        remote = await _run(session, "Runtime.callFunctionOn", call | options, seconds)
        return await _value_of(session, remote, options, seconds)
    finally:
        session.post("Runtime.releaseObjectGroup", group)


def exception_text(details: JSON) -> str:
    """What was thrown, with the page's stack where it has one."""
    thrown = details.get("exception", {})
    text = thrown.get("description") or str(thrown.get("value", details["text"]))
    return "\n".join(map(printable, text.split("\n")))


def _in_page(expression: str, arguments: str) -> str:
    """Our own script is all on the last line, so that a stack trace has the user's lines."""
    value = expression.rstrip("; \n")
    run = f"({_source('in_page.js')})($pytestCdp, f => f({arguments}), {MOST_BYTES}, {MOST_VALUES})"
    return f"(($pytestCdp = () => ({value}\n)) => {run})()"


@functools.cache
def _source(name: str) -> str:
    """A file's one function, as an expression on one line."""
    text = (resources.files(__package__) / name).read_text("utf-8")
    return compact(text).replace("\n", "").rstrip(";")


def _call_on(remote: JSON, body: str) -> JSON:
    return {
        "objectId": remote["objectId"],
        "functionDeclaration": f"function() {{ return {body} }}",
    }


def _options() -> JSON:
    return {
        "objectGroup": f"evaluate-{next(_groups)}",
        "awaitPromise": True,
        "userGesture": True,
        # returnByValue would turn dates and maps into {} and fail on cycles.
        "serializationOptions": {"serialization": "deep"},
    }


async def _run(session: Session, method: str, params: JSON, seconds: float) -> JSON:
    try:
        answer = await session.send(method, params, timeout=seconds)
    except WaitTimeout:
        raise WaitTimeout(f"The script did not finish in {seconds:g} s.") from None
    except CommandError as error:
        if re.search("context|navigated", str(error)):
            raise Interrupted("The page navigated away while the script ran.") from None
        raise EvaluationError(f"The script gave no value that can be returned: {error}") from None
    if details := answer.get("exceptionDetails"):
        thrown = details.get("exception", {})
        if thrown.get("value") == _TOO_LARGE:
            raise TooLargeError(
                f"The script's result is past the limit of {MOST_BYTES // 10**6} MB of text or "
                f"{MOST_VALUES:,} values. Return less of it, or have the page download it."
            )
        unrun = details["text"] == "Uncaught" and "stackTrace" not in details
        if unrun and thrown.get("className") == "SyntaxError" and method == "Runtime.evaluate":
            raise _NoExpression(exception_text(details))
        source = params.get("expression") or params["functionDeclaration"]
        ours = rf"\n +at .*<anonymous>:{source.count(chr(10)) + 1}:\d+\)?"
        raise EvaluationError(re.sub(ours, "", exception_text(details)))
    remote: JSON = answer["result"]
    return remote


async def _value_of(session: Session, remote: JSON, options: JSON, seconds: float) -> Any:
    if "objectId" in remote and remote.get("subtype") != "error" and has_platform_objects(remote):
        call = _call_on(remote, f"({_source('plain_data.js')})(this, {MOST_VALUES})")
        remote = await _run(session, "Runtime.callFunctionOn", call | options, seconds)
    return from_remote(remote)
