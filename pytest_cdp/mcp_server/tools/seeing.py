"""Looking at the page."""

from pathlib import Path
from typing import Literal

from pytest_cdp.base.errors import StaleRefError
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.evidence.observation import Observation
from pytest_cdp.mcp_server.replies import encoded
from pytest_cdp.mcp_server.tool import Function, read_only
from pytest_cdp.mcp_server.workspace import Workspace, required
from pytest_cdp.outline.outline import Outline

_LEAST_CHUNK = 200
# Models refuse a picture of more than 5 MB, and base64 adds a third.
_LARGEST_IMAGE = 3_750_000
_IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
_ATTRIBUTES = "e => Object.fromEntries(e.getAttributeNames().map(n => [n, e.getAttribute(n)]))"


@read_only
async def outline(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    interactive: bool = False,
    depth: int | None = None,
    urls: bool = False,
    max_chars: int | None = None,
    chunk: int = 1,
) -> JSON:
    """The page, or the part at ref or selector, as an accessibility outline. Act on its #ref
    numbers. interactive keeps only controls. A long one comes in chunks.

    Each chunk has at most max_chars characters, and opens with its path from the root. The reply
    says how many there are. urls adds the address of each link.
    """
    if max_chars is not None and max_chars < _LEAST_CHUNK:
        raise ValueError(f"max_chars must be at least {_LEAST_CHUNK}.")
    operator = await workspace.operator()
    page, part = operator.page, operator.find(ref, selector)
    taken = await (part or page).outline(urls=urls, timeout=workspace.seconds(None))
    if not (part or interactive or depth is not None):
        workspace.watch.shown[page] = taken.view(urls=False)
    envelope = {"data": {"outline": "", "chunk": 99999, "chunks": 99999}, "state": workspace.state}
    room = workspace.defaults.max_chars - len(encoded(envelope | {"ok": 1, "tool": " " * 20}))
    chunks = _chunks(taken.view(interactive=interactive, depth=depth), max_chars or room, room)
    if not 1 <= chunk <= len(chunks):
        raise ValueError(f"There is no chunk {chunk}; they go from 1 to {len(chunks)}.")
    return {"outline": chunks[chunk - 1], "chunk": chunk, "chunks": len(chunks)}


def _chunks(whole: Outline, size: int, room: int) -> list[str]:
    """Each must fit in `room` with JSON's escapes."""
    size = min(size, room)
    chunks = whole.chunks(0)
    while max(map(len, chunks)) > size or max(len(encoded(each)) for each in chunks) > room:
        if max(map(len, chunks)) <= size:
            size = size * 9 // 10
        chunks = whole.chunks(size)
    return chunks


@read_only
async def find_text(
    workspace: Workspace, text: str, exact: bool = False, timeout: float | None = None
) -> JSON:
    """The outline node that shows a text, with a ref to act on."""
    return await (await workspace.operator(timeout)).find_text(text, exact=exact)


@read_only
async def query(
    workspace: Workspace,
    what: Literal["text", "html", "value", "exists", "visible", "enabled", "count", "attributes"],
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Read one fact of an element; with no target, the page's text or html. HTML goes to a file.

    exists, visible and count answer at once. The others wait for the element.
    """
    operator = await workspace.operator(timeout)
    target, seconds = operator.find(ref, selector), operator.seconds
    if what == "html":
        html = await operator.html(target)
        return {"file": workspace.files.write("page", ".html", html), "chars": len(html)}
    element = operator.page.locator(":root") if what == "text" and not target else required(target)
    match what:
        case "text":
            return {"value": await element.inner_text(timeout=seconds)}
        case "value":
            return {"value": await element.input_value(timeout=seconds)}
        case "visible":
            return {"value": await element.is_visible()}
        case "enabled":
            return {"value": await element.is_enabled(timeout=seconds)}
        case "attributes":
            return {"value": await element.evaluate(_ATTRIBUTES, timeout=seconds)}
    try:
        count = await element.count()
    except StaleRefError:
        count = 0
    return {"value": count if what == "count" else count > 0}


async def evaluate(
    workspace: Workspace,
    script: str,
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """The value of a JavaScript expression or function. With a target, the function gets that
    element."""
    operator = await workspace.operator(timeout)
    return await operator.evaluate(script, operator.find(ref, selector))


async def screenshot(
    workspace: Workspace, path: str | None = None, full_page: bool = False, image: bool = False
) -> JSON:
    """Save a picture of the page, and give its path. image also sends the picture itself."""
    operator = await workspace.operator()
    file = workspace.files.chosen(path, "screenshot", *_IMAGE_TYPES)
    saved = await operator.screenshot(file, full_page=full_page)
    if not image:
        return saved
    if file.stat().st_size > _LARGEST_IMAGE:
        return saved | {
            "notices": ["It is too large to send. Ask for a .jpg, or not the full page."]
        }
    return saved | {"image": _IMAGE_TYPES[file.suffix.lower()]}


async def _observed(workspace: Workspace, label: str) -> Observation:
    page = await workspace.page()
    for each in workspace.browser.pages:
        await workspace.allowed(each.url)
    observation = await page.observe(label)
    for file in observation.files:
        workspace.files.note(file)
    return observation


@read_only
async def observe(workspace: Workspace, label: str = "now") -> JSON:
    """One look at everything: the outline, counts of problems, and files with every tab's
    screenshot and the steps so far."""
    files = (await _observed(workspace, label)).files
    counts = {kind: len(lines) for kind, lines in (await _problems(workspace)).items()}
    return await workspace.show() | {"counts": counts, "files": files}


async def _problems(workspace: Workspace) -> dict[str, list[str]]:
    found = (await workspace.page()).diagnostics
    return {
        "console": [str(message) for message in found.console],
        "errors": [error.stack for error in found.errors],
        "failed_requests": [str(request) for request in found.failed_requests],
    }


async def diagnostics(workspace: Workspace, clear: bool = False) -> JSON:
    """The tab's console messages, uncaught errors and failed requests. clear then empties them."""
    problems = await _problems(workspace)
    if clear:
        (await workspace.page()).diagnostics.clear()
    return problems


@read_only
async def report(
    workspace: Workspace,
    format: Literal["json", "markdown", "both"] = "both",
    title: str = "report",
) -> JSON:
    """Write a report of the steps so far and of every tab, and give its paths."""
    unwanted = {"json": ".md", "markdown": ".json"}.get(format)
    kept: list[Path] = []
    for file in (await _observed(workspace, title)).files:
        if file.suffix == unwanted:
            file.unlink()
        else:
            kept.append(file)
    return {"files": kept}


TOOLS: tuple[Function, ...] = (
    outline,
    find_text,
    query,
    evaluate,
    screenshot,
    observe,
    diagnostics,
    report,
)
