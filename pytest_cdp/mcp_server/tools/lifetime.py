"""Opening and closing the browser, its health, and the lasting defaults."""

from typing import Any, Literal

from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.defaults import LAUNCH_ONLY
from pytest_cdp.mcp_server.errors import AlreadyOpen
from pytest_cdp.mcp_server.tool import Function, read_only
from pytest_cdp.mcp_server.workspace import Workspace

_RECENT = 10


async def open_(
    workspace: Workspace,
    headless: bool | None = None,
    size: str | None = None,
    binary: str | None = None,
    profile: str | None = None,
    pace: Literal["instant", "fast", "human"] | None = None,
    video: bool | None = None,
    trace: bool | None = None,
    endpoint: str | None = None,
    existing_tabs: bool = False,
) -> JSON:
    """Launch a browser, or attach to the one at endpoint. size is as 1366x768; profile is a
    folder that keeps logins. Optional: navigate opens one too.

    binary is one of those that browser_config lists. Attached, the server works in a context of
    its own, unless existing_tabs asks for the browser's own tabs and logins. The paths of video
    and trace come from browser_close.
    """
    named = {"headless": headless, "size": size, "binary": binary, "profile": profile}
    named_more = {"pace": pace, "video": video, "trace": trace, "endpoint": endpoint}
    options = {name: value for name, value in (named | named_more).items() if value is not None}
    settings = workspace.defaults.settings(options)
    if settings.endpoint and (idle := [name for name in LAUNCH_ONLY if name in options]):
        raise ValueError(f"{idle[0]} is for launching, and has no effect on an attached browser.")
    if existing_tabs and not settings.endpoint:
        raise ValueError("existing_tabs needs an endpoint to attach to.")
    await workspace.clear_wreck()
    if not workspace.is_open:
        await workspace.open(settings, existing_tabs)
    elif options or existing_tabs:
        raise AlreadyOpen("A browser is open. Call browser_close first, to open another.")
    await workspace.tab_to_leave()
    return _about_browser(workspace)


def _about_browser(workspace: Workspace) -> JSON:
    browser = workspace.browser
    return {"version": browser.version, "endpoint": browser.endpoint, "pid": browser.pid}


async def close(workspace: Workspace) -> JSON:
    """Close the browser, or leave an attached one. Gives the paths of its video and trace."""
    browser = workspace.browser if workspace.is_open else None
    files = await workspace.close()
    return {"files": files, "notices": browser.notices if browser else []}


@read_only
async def health(workspace: Workspace) -> JSON:
    """The browser's state, requests in flight, and recent steps and files."""
    data: JSON = {"browser": "crashed" if workspace.has_crashed else "closed"}
    files = workspace.files.written
    if workspace.is_open:
        pages = workspace.context.pages
        steps = sorted((step for page in pages for step in page.steps), key=lambda s: s.started)
        requests = [each for page in pages for each in page.requests() if each.duration is None]
        data = _about_browser(workspace) | {
            "browser": "tab crashed" if workspace.current in workspace.watch.crashed else "open",
            "tabs": len(pages),
            "in_flight": [str(request) for request in requests],
            "steps": [shorten(f"{step.title}: {step.outcome}", 300) for step in steps[-_RECENT:]],
            "notices": workspace.browser.notices,
        }
    return data | {"files": files[-_RECENT:]}


async def config(workspace: Workspace, set: dict[str, Any] | None = None) -> JSON:
    """Get the lasting defaults, or set some: timeout (seconds), max_chars, and the options of
    open. null resets one.

    timeout and max_chars hold at once, the others from the next open. They are kept in the
    output folder for later servers. The folders and binaries are fixed when the server starts.
    """
    if set:
        workspace.defaults.change(set)
    return {
        "defaults": workspace.defaults.shown(),
        "folders": workspace.limits.folders,
        "binaries": list(workspace.limits.binaries),
    }


TOOLS: tuple[Function, ...] = (open_, close, health, config)
