"""Acting on the page. Each action settles, and tells what the page has become."""

import asyncio
from typing import Literal

from pytest_cdp.api.locator import Locator
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.tool import Function, read_only, shows_the_page
from pytest_cdp.mcp_server.workspace import Workspace, required
from pytest_cdp.network.urls import absolute
from pytest_cdp.operations.watch import DialogAnswer

_LONGEST_PAUSE = 60


@shows_the_page
async def navigate(
    workspace: Workspace,
    url: str | None = None,
    go: Literal["back", "forward", "reload"] | None = None,
    timeout: float | None = None,
) -> JSON:
    """Open a URL, or go back, forward or reload. Gives the status and the new outline.

    A relative URL starts from the server's --base-url, or else from the current page.
    """
    if (url is None) == (go is None):
        raise ValueError("Give either url or go.")
    whole = None if url is None else allowed_url(workspace, url)
    operator = workspace.operator_of(await workspace.tab_to_leave(), timeout)
    going = operator.go(go) if go else operator.goto(await workspace.allowed(str(whole)))
    return await going | await workspace.show(timeout)


def allowed_url(workspace: Workspace, url: str) -> str:
    here = workspace.current.url if workspace.is_open and workspace.current else ""
    relative_to = here if here.startswith(("http", "file")) else None
    base = relative_to if url.startswith("#") else workspace.base_url or relative_to
    return workspace.limits.url(absolute(url.strip(), base))


@shows_the_page
async def click(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    x: float | None = None,
    y: float | None = None,
    button: Literal["left", "middle", "right"] = "left",
    double: bool = False,
    modifiers: list[str] | None = None,
    force: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Click an element, by ref or CSS selector, or the point x, y of the viewport. Like every
    action it gives the new outline after a navigation, and else what changed; with brief, only a
    summary.

    It waits until the element is visible, enabled, still and uncovered, unless force is
    given. A point is in CSS pixels, and whatever is there gets the click. modifiers are keys to
    hold, as Shift.
    """
    operator = await workspace.operator(timeout, force=force)
    target = operator.find(ref, selector)
    how: JSON = {"button": button, "double": double, "modifiers": modifiers or ()}
    if x is None and y is None:
        return await workspace.after(operator, operator.click(required(target), **how))
    if target or x is None or y is None:
        raise ValueError("Give both x and y, or else a ref or a selector.")
    return await workspace.after(operator, operator.click_at(x, y, **how))


@shows_the_page
async def hover(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    force: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Move the mouse over an element."""
    operator = await workspace.operator(timeout, force=force)
    target = required(operator.find(ref, selector))
    return await workspace.after(operator, operator.hover(target))


@shows_the_page
async def type_(
    workspace: Workspace,
    text: str,
    ref: str | None = None,
    selector: str | None = None,
    append: bool = False,
    paste: bool = False,
    submit: bool = False,
    verify: bool = True,
    force: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Type with real keys in place of a field's content, or with no target at the focus. paste
    enters it all at once; submit then presses Enter.

    append keeps what the field holds. The text is read back, and it is an error if the field did
    not keep it, unless verify is false.
    What goes into a password field is masked in all replies from then on.
    """
    operator = await workspace.operator(timeout, force=force)
    target = operator.find(ref, selector)
    typing = operator.type(target, text, append=append, paste=paste, submit=submit, verify=verify)
    return await workspace.after(operator, typing)


@shows_the_page
async def select(
    workspace: Workspace,
    options: list[str],
    ref: str | None = None,
    selector: str | None = None,
    force: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Choose options of a select element, by label or value."""
    operator = await workspace.operator(timeout, force=force)
    target = required(operator.find(ref, selector))
    return await workspace.after(operator, operator.select(target, options))


@shows_the_page
async def press(
    workspace: Workspace,
    key: str,
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Press a key or a chord, as Enter or Control+a, on an element or at the focus."""
    operator = await workspace.operator(timeout)
    target = operator.find(ref, selector)
    return await workspace.after(operator, operator.press(target, key))


@shows_the_page
async def scroll(
    workspace: Workspace,
    dy: float = 0,
    dx: float = 0,
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Scroll the page, or the box around an element, by pixels. Says how far it moved."""
    if not (dx or dy):
        raise ValueError("Give dy or dx, in pixels: dy=600 scrolls down.")
    operator = await workspace.operator(timeout)
    target = operator.find(ref, selector)
    return await workspace.after(operator, operator.scroll(target, dx, dy))


@shows_the_page
async def drag(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    to_ref: str | None = None,
    to_selector: str | None = None,
    force: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Drag one element onto another."""
    operator = await workspace.operator(timeout, force=force)
    target = required(operator.find(ref, selector))
    if (onto := operator.find(to_ref, to_selector)) is None:
        raise ValueError("Give to_ref or to_selector: where to drop it.")
    return await workspace.after(operator, operator.drag(target, onto))


@shows_the_page
async def upload(
    workspace: Workspace,
    paths: list[str],
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Give files to a file input, or to the button that opens a file chooser."""
    files = [workspace.limits.path(each) for each in paths]
    operator = await workspace.operator(timeout)
    target = required(operator.find(ref, selector))
    return await workspace.after(operator, operator.upload(target, files))


async def dialog(workspace: Workspace, accept: bool | None = None, text: str | None = None) -> JSON:
    """Set the answer to the next alert, confirm or prompt; call it before the action that opens
    one. Otherwise dialogs are dismissed. Lists past ones."""
    page = await workspace.page()
    if text is not None and not accept:
        raise ValueError("text answers a prompt, and needs accept=true.")
    if accept is not None:
        workspace.watch.answer = DialogAnswer(accept, text)
    answer = workspace.watch.answer
    return {
        "next": "accept" if answer and answer.accept else "dismiss",
        "dialogs": [str(each) for each in page.dialogs[-10:]],
    }


@read_only
@shows_the_page
async def wait(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    text: str | None = None,
    url: str | None = None,
    seconds: float | None = None,
    state: Literal["visible", "hidden", "attached", "detached"] = "visible",
    timeout: float | None = None,
) -> JSON:
    """Wait for one of: an element or a text to be in a state, a URL glob, or some seconds."""
    if sum(each is not None for each in (ref, selector, text, url, seconds)) != 1:
        raise ValueError("Give exactly one of ref, selector, text, url and seconds.")
    if seconds is not None and not 0 <= seconds <= _LONGEST_PAUSE:
        raise ValueError(f"seconds goes from 0 to {_LONGEST_PAUSE}.")
    operator = await workspace.operator(timeout)
    target = operator.find(ref, selector)

    async def until(_page: Locator) -> None:
        await (
            operator.wait(target, text, url, state) if seconds is None else asyncio.sleep(seconds)
        )

    return await workspace.after(operator, operator.act(None, until))


@shows_the_page
async def handle_consent(
    workspace: Workspace, choice: Literal["reject", "accept"] = "reject"
) -> JSON:
    """Answer a cookie consent banner, if there is one. Says which control it pressed."""
    operator = await workspace.operator()
    return await workspace.after(operator, operator.dismiss_consent(choice))


@read_only
async def human_check(workspace: Workspace, wait: float | None = None) -> JSON:
    """Name the CAPTCHA or bot wall that the page shows, if any. wait gives a person at a headed
    browser that many seconds to pass it."""
    return {"check": await (await workspace.page()).human_check(wait=wait)}


TOOLS: tuple[Function, ...] = (
    navigate, click, hover, type_, select, press, scroll, drag, upload, dialog, wait,
    handle_consent, human_check,
)  # fmt: skip
