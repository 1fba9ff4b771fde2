"""Our isolated world in a document, which the page can neither see nor break, and its script."""

import asyncio
import functools
import json
import re
from importlib import resources
from typing import TYPE_CHECKING

from pytest_cdp.base.errors import EvaluationError
from pytest_cdp.cdp.connection import JSON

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


class World:
    def __init__(self, document: "Document") -> None:
        self._document = document
        self._ids: tuple[int, str] | None = None
        self._making = asyncio.Lock()

    async def context_id(self) -> int:
        return (await self._made())[0]

    async def call(self, function: str, arguments: list[JSON], **options: object) -> JSON:
        """Call a function of our script's `api`, and give its result as a remote object."""
        _, api = await self._made()
        call = {
            "objectId": api,
            "functionDeclaration": f"function(...given) {{ return this.{function}(...given) }}",
            "arguments": arguments,
            "awaitPromise": True,
        }
        return result_of(await self._document.send("Runtime.callFunctionOn", call | options))

    def forget(self) -> None:
        """Chromium no longer knows our ids, so the next call asks for them again."""
        self._ids = None

    async def _made(self) -> tuple[int, str]:
        """The id of the world, and of our script's object in it."""
        document = self._document
        async with self._making:
            if self._ids is None:
                made = await document.send(
                    "Page.createIsolatedWorld",
                    {"frameId": document.frame.id, "worldName": "pytest-cdp"},
                )
                context = made["executionContextId"]
                answer = await document.send(
                    "Runtime.evaluate", {"expression": source(), "contextId": context}
                )
                document.forget_keys()
                self._ids = context, result_of(answer)["objectId"]
        return self._ids


def result_of(answer: JSON) -> JSON:
    if details := answer.get("exceptionDetails"):
        raise EvaluationError(details.get("exception", {}).get("description", details["text"]))
    result: JSON = answer["result"]
    return result


@functools.cache
def source() -> str:
    """An expression that installs our script, if it is not there yet, and gives its `api`."""
    folder = resources.files(__package__) / "scripts"
    body = "\n".join((folder / name).read_text("utf-8") for name in FILES)
    # A frame's first page inherits the window of the blank document that stood in for it.
    opening = (
        "globalThis.cdp?.element(0) === document ? cdp : "
        "globalThis.cdp = (() => { 'use strict'; const api = {};"
    )
    return f"{opening}\n{compact(body)}\nreturn api }})()"


def compact(script: str) -> str:
    """Every document compiles our script anew, which is quicker with no comments, and in ASCII."""
    bare = re.sub(r"(?m)^ *(//.*\n|/\*\*.*\*/\n)?", "", script)
    return re.sub(r"[^\x00-\x7f]", lambda found: json.dumps(found[0]).strip('"'), bare)
