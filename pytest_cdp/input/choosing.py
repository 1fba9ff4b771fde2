"""Choosing options and files."""

import os
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from pytest_cdp.base.errors import (
    MissingFileError,
    NotActionableError,
    NotFoundError,
    TargetClosedError,
)
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import quote
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.input.target import Target, Typed
from pytest_cdp.outline.outline import listing


async def select_options(target: Target, wanted: Sequence[JSON]) -> list[str]:
    """Each wanted option is `{value}`, `{label}`, `{either}` or `{index}`."""

    async def attempt() -> JSON:
        select = await target.find_in_view()
        await target.witness.aimed(select)
        answer = target.accept(await select.call("selectOptions", wanted))
        if "missing" in answer:
            raise _no_such_option(target, wanted[answer["missing"]], answer)
        return answer | {"document": select.document}

    chosen = await retry(attempt, target.seconds)
    asked: list[str] = chosen["asked"]
    target.witness.typed(Typed(", ".join(asked)))
    try:
        now = await chosen["document"].call("selectedValues", chosen["key"])
    except (DocumentGone, TargetClosedError):
        return asked
    if now not in (None, asked):
        held = ", ".join(map(quote, now)) or "nothing"
        raise NotActionableError(f"{target.name} did not keep the choice: it now has {held}.")
    return asked


def _no_such_option(target: Target, wanted: JSON, answer: JSON) -> NotYet:
    lines = [
        f"{quote(label)} value={quote(value)}{' disabled' * disabled}"
        for label, value, disabled in answer["choices"]
    ]

    async def choices() -> str:
        return f" Its options:\n{listing(lines, most=40)}"

    (asked,) = wanted.values()
    name = quote(asked) if isinstance(asked, str) else f"at index {asked}"
    if answer["disabled"]:
        return NotYet(f"The option {name} of {target.name} is disabled", detail=choices)
    return NotYet(f"{target.name} has no option {name}", NotFoundError, choices)


async def set_files(
    target: Target, files: Sequence[StrPath], click: Callable[[], Awaitable[object]]
) -> None:
    """Give files to a file input, or to the chooser that `click` on the target opens."""
    paths = [_existing(file) for file in files]

    async def find_input() -> tuple[Element, bool]:
        element = await target.find()
        key = await element.call("fileInput")
        if key:
            await target.witness.aimed(element)
            target.accept(await element.document.call("readyFiles", key, len(paths)))
        return element, bool(key)

    element, is_input = await retry(find_input, target.seconds)
    document = element.document
    if not is_input:
        chooser = await _open_chooser(target, element, click)
        ready = await document.call("readyFiles", chooser.key, len(paths))
        target.accept(ready | {"never": True})
    try:
        if paths:
            handle = {"objectId": (await document.invoke("uploadTarget", []))["objectId"]}
            await document.send("DOM.setFileInputFiles", {"files": paths} | handle)
            document.session.post("Runtime.releaseObject", handle)
        arrived = await document.call("filesArrived")
    except (DocumentGone, TargetClosedError):
        return
    if arrived != len(paths):
        raise NotActionableError(f"{target.name} took {arrived} of the {len(paths)} files.")


def _existing(file: StrPath) -> str:
    path = Path(file).expanduser().absolute()
    if not (path.is_file() and os.access(path, os.R_OK)):
        problem = "is not a readable file" if path.exists() else "does not exist"
        raise MissingFileError(f"Cannot upload {path}: it {problem}.")
    return str(path)


async def _open_chooser(
    target: Target, element: Element, click: Callable[[], Awaitable[object]]
) -> Element:
    with element.document.session.collecting("Page.fileChooserOpened") as opened:
        await click()

        async def chooser() -> Element:
            node = opened[0].get("backendNodeId") if opened else None
            if not (found := node and await adopt(element.document, node, "adoptChooser")):
                raise NotYet(f"{target.name} is no file input, and a click on it opened no chooser")
            return found

        return await retry(chooser, target.seconds)
