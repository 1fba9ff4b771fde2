"""What is around the page: tabs, the window, cookies, storage, the network and downloads."""

from typing import Any, Literal

from pytest_cdp.base.errors import CDPError, NotFoundError, WaitTimeout
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.tool import Function, read_only
from pytest_cdp.mcp_server.tools.acting import allowed_url, navigate
from pytest_cdp.mcp_server.workspace import Workspace
from pytest_cdp.network.routes import Route
from pytest_cdp.network.urls import url_matches


async def tabs(
    workspace: Workspace,
    action: Literal["list", "new", "select", "close"] = "list",
    index: int | None = None,
    url: str | None = None,
) -> JSON:
    """List the tabs, open a new one at url, or select or close one by index.

    Indexes start at 0. close with no index closes the current tab. A popup does not become the
    current tab by itself.
    """
    pages, shown = workspace.context.pages, {}
    if index is not None and not 0 <= index < len(pages):
        raise NotFoundError(f"There is no tab {index}; there are {len(pages)}, counted from 0.")
    page = workspace.current if index is None else pages[index]
    if action == "new":
        whole = allowed_url(workspace, url or "about:blank")
        await workspace.new_tab()
        shown = await (navigate(workspace, whole) if url else workspace.show())
    elif action == "select":
        if index is None:
            raise ValueError("Give the index of the tab to select.")
        workspace.select(pages[index])
        await pages[index].bring_to_front()
        shown = await workspace.show()
    elif action == "close":
        if page is None:
            raise NotFoundError("There is no tab to close.")
        await workspace.watch.close(page)
    listed = [
        {"index": number, "url": shorten(workspace.secrets.scrub(each.url), 300)}
        | ({"current": True} if each is workspace.current else {})
        for number, each in enumerate(workspace.context.pages)
    ]
    return {"tabs": listed} | shown


async def window(
    workspace: Workspace,
    state: Literal["normal", "minimized", "maximized", "fullscreen"] | None = None,
    left: int | None = None,
    top: int | None = None,
    width: int | None = None,
    height: int | None = None,
    viewport: str | None = None,
) -> JSON:
    """Get or set the window's state and bounds, and the page's viewport (as 800x600)."""
    page = await workspace.page()
    frame, moves = page.window, any(each is not None for each in (left, top, width, height))
    if moves and state not in (None, "normal"):
        raise ValueError(f"A {state} window has no bounds to set.")
    if viewport is not None:
        sides = workspace.defaults.settings({"size": viewport}).viewport
        await page.set_viewport_size({"width": sides[0], "height": sides[1]})
    if moves:
        await frame.set_bounds(left=left, top=top, width=width, height=height)
    elif state:
        changes = {"minimized": frame.minimize, "maximized": frame.maximize}
        await (changes | {"fullscreen": frame.fullscreen, "normal": frame.restore})[state]()
    width_seen, height_seen = await page.evaluate("[innerWidth, innerHeight]")
    return (await frame.bounds())._asdict() | {"viewport": f"{width_seen}x{height_seen}"}


async def cookies(
    workspace: Workspace,
    action: Literal["list", "add", "clear"] = "list",
    cookies: list[dict[str, Any]] | None = None,
    url: str | None = None,
    name: str | None = None,
) -> JSON:
    """List cookies (all, or those for url), add some (name, value, and url or domain), or clear
    all or those of a name."""
    context = workspace.context
    if (action == "add") != bool(cookies):
        raise ValueError("The action add, and no other, takes cookies.")
    if action == "add":
        await context.add_cookies(cookies or ())
    elif action == "clear":
        if url is not None:
            raise ValueError("clear takes a name, or nothing; not a url.")
        await context.clear_cookies(name=name)
    listed = await context.cookies(url)
    return {"cookies": [c for c in listed if action != "list" or name in (None, c["name"])]}


async def storage(
    workspace: Workspace,
    action: Literal["save", "load"],
    path: str | None = None,
    all_origins: bool = False,
    indexed_db: bool = False,
) -> JSON:
    """Save the current site's cookies and web storage to a JSON file, or load such a file."""
    if action == "load":
        if path is None:
            raise ValueError("Give the path of the file to load.")
        file = workspace.limits.path(path)
        await workspace.tab_to_leave()
        await (await workspace.page()).load_storage_state(file)
        return {"file": file}
    operator, file = await workspace.operator(), workspace.files.chosen(path, "storage", ".json")
    return await operator.save_storage(file, all_origins=all_origins, indexed_db=indexed_db)


async def network(
    workspace: Workspace,
    action: Literal["list", "block", "change", "reset", "har"] = "list",
    url: str | None = None,
    headers: dict[str, str] | None = None,
    status: int | None = None,
    body: str | None = None,
    path: str | None = None,
) -> JSON:
    """List the tab's requests or save them as HAR; block or change those that match the glob url
    (as **/api/*); reset undoes that.

    change with status or body answers in the server's place, with headers as the response's.
    With headers alone, it adds them to the request. Rules hold for all tabs; the newest wins.
    """
    page, routes = await workspace.page(), workspace.routes
    if action == "list":
        return {"requests": [str(each) for each in page.requests(url, status=status)]}
    if action == "har":
        return {"file": await page.save_har(workspace.files.chosen(path, "network", ".har"))}
    if action == "reset":
        while routes:
            await workspace.context.unroute(*routes.pop())
        return {"rules": 0}
    if not url:
        raise ValueError(f"{action} needs url: a glob for the whole URL, as **/api/*.")
    answers = status is not None or body is not None
    if action == "change" and not (answers or headers):
        raise ValueError("change needs headers, a status or a body.")
    if status is not None and not 200 <= status <= 599:
        raise ValueError("status goes from 200 to 599.")
    # A bad header would otherwise fail only later, in whichever call meets the first request.
    checked = workspace.defaults.settings({"extra_http_headers": headers}).extra_http_headers or {}

    def matches(candidate: str) -> bool:
        return url_matches(url, candidate) and not workspace.limits.forbids_file(candidate)

    async def decide(route: Route) -> None:
        if action == "block":
            await route.abort("blockedbyclient")
        elif answers:
            await route.fulfill(status=status or 200, headers=checked, body=body or "")
        else:
            added = {name.lower(): value for name, value in checked.items()}
            await route.continue_(headers=route.request.headers | added)

    await workspace.context.route(matches, decide)
    routes.append((matches, decide))
    return {"rules": len(routes)}


@read_only
async def downloads(workspace: Workspace, timeout: float | None = None) -> JSON:
    """The files that pages have downloaded, with their paths. Waits for unfinished ones."""
    await workspace.page()
    listed, seconds = [], workspace.seconds(timeout)
    for download in workspace.watch.downloads:
        entry: JSON = {"name": download.suggested_filename, "url": masked_url(download.url, 300)}
        try:
            entry["file"] = workspace.files.note(await download.path(timeout=seconds))
        except WaitTimeout:
            entry["unfinished"] = True
        except CDPError as error:
            entry["error"] = str(error)
        listed.append(entry)
    return {"downloads": listed}


TOOLS: tuple[Function, ...] = (tabs, window, cookies, storage, network, downloads)
