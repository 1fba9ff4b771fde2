"""Our isolated world in a document, which the page can neither see nor break, and its script."""

import asyncio
import functools
import json
import re
from importlib import resources
from typing import TYPE_CHECKING

from pytest_cdp.base.errors import EvaluationError
from pytest_cdp.cdp.connection import JSON, Session

if TYPE_CHECKING:
    from pytest_cdp.dom.frame import Document

# The files of scripts/ share one scope, and each adds its entry points to `api`. A file may use
# what an earlier one defines as it loads, and what a later one defines only inside a function.
FILES = (
    "elements.js",
    "state.js",
    "activity.js",
    "banner.js",
    "find.js",
    "faces.js",
    "aim.js",
    "guard.js",
    "secrets.js",
    "turns.js",
    "rest.js",
    "scroll.js",
    "editing.js",
    "typing.js",
    "choosing.js",
    "as_playwright.js",
    "items.js",
    "style_rules.js",
    "shown_text.js",
    "tables.js",
    "roles.js",
    "names.js",
    "properties.js",
    "corrections.js",
    "reader.js",
    "by_role.js",
    "css.js",
    "locate.js",
    "spec_roles.js",
    "spec_names.js",
    "nearness.js",
    "playwright_finding.js",
    "handles.js",
    "members.js",
    "matchers.js",
    "aria.js",
    "obstacles.js",
    "storage.js",
    "indexed_db.js",
    "pictures.js",
    "surroundings.js",
    "copy.js",
    "pause.js",
)
NAME = "pytest-cdp"


def preload(session: Session) -> None:
    """Have Chromium make the world in each of the session's documents to come.

    Our script then crosses the connection once and not for each document, and the first call in a
    document has no other calls to wait for. The script does nothing until that call.
    """
    session.post("Page.addScriptToEvaluateOnNewDocument", {"source": source(), "worldName": NAME})


class World:
    def __init__(self, document: "Document") -> None:
        self._document = document
        self._ids: tuple[int, JSON] | None = None
        self._making = asyncio.Lock()

    async def context_id(self) -> int:
        return (await self._made())[0]

    async def call(self, function: str, arguments: list[JSON], **options: object) -> JSON:
        """Call a function of our script's `api`, and give its result as a remote object."""
        _, where = await self._made()
        call = {
            "functionDeclaration": f"function(...given) {{ return cdp().{function}(...given) }}",
            "arguments": arguments,
            "awaitPromise": True,
        }
        answer = await self._document.send("Runtime.callFunctionOn", where | call | options)
        return result_of(answer)

    def announce(self, context: JSON) -> None:
        """Chromium tells of a world with our name, which `preload` or we ourselves asked for."""
        if self._ids is None and not self._making.locked():
            self._ids = context["id"], {"uniqueContextId": context["uniqueId"]}

    def forget(self) -> None:
        """Chromium no longer knows our ids, so the next call asks for them again."""
        self._ids = None

    async def _made(self) -> tuple[int, JSON]:
        """The world's id, and how a call names it: another process can have the same id."""
        document = self._document
        async with self._making:
            if self._ids is None:
                made = await document.send(
                    "Page.createIsolatedWorld", {"frameId": document.frame.id, "worldName": NAME}
                )
                context = made["executionContextId"]
                # A call can be ahead of Chromium's announcement, and the script is there already.
                there = await self._evaluate("typeof cdp === 'function' && {}", context)
                held = there if "objectId" in there else await self._evaluate(source(), context)
                document.forget_keys()
                self._ids = context, {"objectId": held["objectId"]}
        return self._ids

    async def _evaluate(self, expression: str, context: int) -> JSON:
        asked = {"expression": expression, "contextId": context}
        return result_of(await self._document.send("Runtime.evaluate", asked))


def result_of(answer: JSON) -> JSON:
    if details := answer.get("exceptionDetails"):
        raise EvaluationError(details.get("exception", {}).get("description", details["text"]))
    result: JSON = answer["result"]
    return result


@functools.cache
def source() -> str:
    """Defines `cdp()`, which installs our script if it is not there yet, and gives its `api`."""
    folder = resources.files(__package__) / "scripts"
    body = compact("\n".join((folder / name).read_text("utf-8") for name in FILES))
    # A frame's first page inherits the window of the blank document that stood in for it.
    # V8 compiles a function in parentheses at once. Any other it reads twice.
    return f"""var cdpApi;
function cdp() {{ return cdpApi?.element(0) === document ? cdpApi : cdpApi = cdpInstall() }}
var cdpInstall = (function () {{ 'use strict'; const api = {{}};\n{body}\nreturn api }});
({{}})"""


def compact(script: str) -> str:
    """Every document compiles our script anew, which is quicker with no comments, and in ASCII."""
    bare = re.sub(r"(?m)^ *(//.*\n|/\*\*.*\*/\n)?", "", script)
    return re.sub(r"[^\x00-\x7f]", lambda found: json.dumps(found[0]).strip('"'), bare)
