"""Opening and closing the browser, its health, and the lasting defaults."""

from typing import Any, Literal

from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.defaults import LAUNCH_ONLY
from pytest_cdp.mcp_server.errors import AlreadyOpen
from pytest_cdp.mcp_server.session import Session
from pytest_cdp.mcp_server.tool import Function

_RECENT = 10


async def open_(
    session: Session,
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
    settings = session.defaults.settings(options)
    if settings.endpoint and (idle := [name for name in LAUNCH_ONLY if name in options]):
        raise ValueError(f"{idle[0]} is for launching, and has no effect on an attached browser.")
    if existing_tabs and not settings.endpoint:
        raise ValueError("existing_tabs needs an endpoint to attach to.")
    await session.clear_wreck()
    if not session.is_open:
        await session.open(settings, existing_tabs)
    elif options or existing_tabs:
        raise AlreadyOpen("A browser is open. Call browser_close first, to open another.")
    await session.tab_to_leave()
    return _about_browser(session)


def _about_browser(session: Session) -> JSON:
    browser = session.browser
    return {"version": browser.version, "endpoint": browser.endpoint, "pid": browser.pid}


async def close(session: Session) -> JSON:
    """Close the browser, or leave an attached one. Gives the paths of its video and trace."""
    browser = session.browser if session.is_open else None
    files = await session.close()
    return {"files": files, "notices": browser.notices if browser else []}


async def health(session: Session) -> JSON:
    """The browser's state, requests in flight, and recent steps and files."""
    data: JSON = {"browser": "crashed" if session.has_crashed else "closed"}
    files = session.files.written
    if session.is_open:
        pages = session.context.pages
        steps = sorted((step for page in pages for step in page.steps), key=lambda s: s.started)
        requests = [each for page in pages for each in page.requests() if each.duration is None]
        data = _about_browser(session) | {
            "browser": "tab crashed" if session.current in session.watch.crashed else "open",
            "tabs": len(pages),
            "in_flight": [str(request) for request in requests],
            "steps": [shorten(f"{step.title}: {step.outcome}", 300) for step in steps[-_RECENT:]],
            "notices": session.browser.notices,
        }
    return data | {"files": files[-_RECENT:]}


async def config(session: Session, set: dict[str, Any] | None = None) -> JSON:
    """Get the lasting defaults, or set some: timeout (seconds), max_chars, and the options of
    open. null resets one.

    timeout and max_chars hold at once, the others from the next open. They are kept in the
    output folder for later servers. The folders and binaries are fixed when the server starts.
    """
    if set:
        session.defaults.change(set)
    return {
        "defaults": session.defaults.shown(),
        "folders": session.limits.folders,
        "binaries": list(session.limits.binaries),
    }


TOOLS: tuple[Function, ...] = (open_, close, health, config)
