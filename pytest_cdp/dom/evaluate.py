"""Running a user's script in the page's own world."""

import itertools
import re
from typing import Any

from pytest_cdp.base.errors import CommandError, EvaluationError, WaitTimeout
from pytest_cdp.base.text import printable
from pytest_cdp.chromium.connection import JSON, Session, call_seconds
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.values import from_remote, to_source

_STARTS_A_VALUE = re.compile(r"\s*(?:(?:async\s+)?function\b|\{\s*(?:[\w$'\"]+\s*:|\}|\.\.\.))")
_STARTS_AN_ARROW = re.compile(r"\s*(?:async\s*)?(?:[\w$]+|\([^()]*\))\s*=>")
_COMMENT_AFTER_STATEMENT = re.compile(r";\s*/[/*]")
_groups = itertools.count()


class Interrupted(EvaluationError):
    """The document went away before the script had finished."""


async def evaluate(
    session: Session, script: str, argument: Any, seconds: float | None, *, truth: bool = False
) -> Any:
    """The value of an expression or of statements. A function is called with `argument`.

    With `truth`, a value that JavaScript takes for false comes back as None.
    """
    given, options = to_source(argument), _options()
    value = script.rstrip("; \n")
    # What is plainly a function is called at once, which saves asking twice.
    called = _STARTS_AN_ARROW.match(script) and not _COMMENT_AFTER_STATEMENT.search(value)
    if called:
        source = f"({value}\n)({given})"
    elif _STARTS_A_VALUE.match(script) and value.endswith("}"):
        source = f"({value}\n)"
    else:
        # In a block, `const` can be declared again by the next call.
        source = f"{{{script}\n}}"
    holds_objects = True
    try:
        remote = await _run(session, "Runtime.evaluate", {"expression": source} | options, seconds)
        holds_objects = "objectId" in remote
        if remote["type"] == "function" and not called:
            call = {
                "objectId": remote["objectId"],
                "functionDeclaration": f"function() {{ return this({given}) }}",
            }
            remote = await _run(session, "Runtime.callFunctionOn", call | options, seconds)
    finally:
        if holds_objects:
            session.post("Runtime.releaseObjectGroup", {"objectGroup": options["objectGroup"]})
    result = from_remote(remote)
    is_false = "objectId" not in remote and (not result or result != result)
    return None if truth and is_false else result


async def evaluate_on(element: Element, script: str, argument: Any, seconds: float) -> Any:
    """Call a function with the element, as the page's own scripts see it, and `argument`."""
    given, options, session = to_source(argument), _options(), element.document.session
    group = {"objectGroup": options["objectGroup"]}
    try:
        node = await element.document.send(
            "DOM.resolveNode", {"backendNodeId": await element.backend_id()} | group
        )
        body = f"(f => typeof f === 'function' ? f(this, {given}) : f)({script.rstrip('; ')}\n)"
        call = {
            "objectId": node["object"]["objectId"],
            "functionDeclaration": f"function() {{ return {body} }}",
        }
        return from_remote(await _run(session, "Runtime.callFunctionOn", call | options, seconds))
    finally:
        session.post("Runtime.releaseObjectGroup", group)


def exception_text(details: JSON) -> str:
    """What was thrown, with the page's stack where it has one."""
    thrown = details.get("exception", {})
    text = thrown.get("description") or str(thrown.get("value", details["text"]))
    return "\n".join(map(printable, text.split("\n")))


def _options() -> JSON:
    return {
        "objectGroup": f"evaluate-{next(_groups)}",
        "awaitPromise": True,
        "userGesture": True,
        # returnByValue would turn dates and maps into {} and fail on cycles.
        "serializationOptions": {"serialization": "deep"},
    }


async def _run(session: Session, method: str, params: JSON, seconds: float | None) -> JSON:
    try:
        answer = await session.send(method, params, timeout=seconds)
    except WaitTimeout:
        raise WaitTimeout(
            f"The script did not finish in {seconds or call_seconds.get():g} s."
        ) from None
    except CommandError as error:
        if re.search("context|navigated", str(error)):
            raise Interrupted("The page navigated away while the script ran.") from None
        raise EvaluationError(f"The script gave no value that can be returned: {error}") from None
    if details := answer.get("exceptionDetails"):
        raise EvaluationError(exception_text(details))
    remote: JSON = answer["result"]
    return remote
