"""Adding a script or a style sheet to a document."""

import os
import re
from typing import TypedDict
from urllib.parse import quote

from pytest_cdp.base.errors import EvaluationError, MissingFileError
from pytest_cdp.base.files import StrPath, read_text
from pytest_cdp.base.text import printable
from pytest_cdp.dom.evaluate import evaluate, function_in
from pytest_cdp.dom.handle import Handle
from pytest_cdp.dom.realm import Realm


class Tag(TypedDict):
    name: str
    attributes: dict[str, str]
    text: str | None


def script_tag(url: str | None, path: StrPath | None, content: str | None, kind: str | None) -> Tag:
    _require_one(url, path, content)
    attributes = ({"src": url} if url else {}) | ({"type": kind} if kind else {})
    return Tag(name="script", attributes=attributes, text=script_in(path) if path else content)


def style_tag(url: str | None, path: StrPath | None, content: str | None) -> Tag:
    _require_one(url, path, content)
    if url:
        return Tag(name="link", attributes={"rel": "stylesheet", "href": url}, text=None)
    text = f"{_read(path)}\n/*# sourceURL={_as_source_url(path)} */" if path else content
    return Tag(name="style", attributes={}, text=text)


def script_in(path: StrPath) -> str:
    """A file's script, marked so that stack traces name the file."""
    return f"{_read(path)}\n//# sourceURL={_as_source_url(path)}"


async def add(realm: Realm, tag: Tag, seconds: float) -> Handle:
    with realm.session.collecting("Log.entryAdded") as logged:
        script = function_in("add_tag.js")
        handle: Handle = await evaluate(realm, script, [tag], seconds, as_handle=True)
    # A policy blocks inline text without a word to the script that added it.
    for text in (each["entry"]["text"] for each in logged):
        is_about_it = "Content Security Policy" in text and f"inline {tag['name']}" in text
        if is_about_it and not re.search("(?i)report.only", text):
            raise EvaluationError(printable(text))
    return handle


def _require_one(url: str | None, path: StrPath | None, content: str | None) -> None:
    if bool(url) + bool(path) + (content is not None) != 1:
        raise ValueError("Give exactly one of url, path and content.")


def _read(path: StrPath) -> str:
    try:
        return read_text(path)
    except OSError as error:
        raise MissingFileError(f"Cannot read {os.path.abspath(path)}: {error.strerror}.") from None


def _as_source_url(path: StrPath) -> str:
    """A file's name must not end the comment that it stands in."""
    return "".join(
        each if each.isprintable() and each not in " *'\"" else quote(each, errors="replace")
        for each in os.fspath(path)
    )
