"""Acting on the page. Each action settles, and tells what the page has become."""

import asyncio
from typing import Literal

from pytest_cdp.api.locator import Locator
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.tool import Function
from pytest_cdp.mcp_server.workspace import Workspace
from pytest_cdp.network.urls import absolute

_LONGEST_PAUSE = 60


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
    seconds = workspace.seconds(timeout)
    whole = None if url is None else allowed_url(workspace, url)
    page = await workspace.tab_to_leave()
    if whole is not None:
        response = await page.goto(await workspace.allowed(whole), timeout=seconds)
    else:
        move = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[str(go)]
        response = await move(timeout=seconds)
    return {"status": response and response.status} | await workspace.show()


def allowed_url(workspace: Workspace, url: str) -> str:
    here = workspace.current.url if workspace.is_open and workspace.current else ""
    relative_to = here if here.startswith(("http", "file")) else None
    base = relative_to if url.startswith("#") else workspace.base_url or relative_to
    return workspace.limits.url(absolute(url.strip(), base))


async def click(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    button: Literal["left", "middle", "right"] = "left",
    double: bool = False,
    modifiers: list[str] | None = None,
    timeout: float | None = None,
) -> JSON:
    """Click an element, by ref or CSS selector. Like every action it gives the new outline after
    a navigation, and else what changed.

    It waits until the element is visible, enabled, still and uncovered. modifiers are keys to
    hold, as Shift.
    """

    async def act(element: Locator) -> None:
        await element.click(
            button=button,
            click_count=1 + double,
            modifiers=modifiers or (),
            timeout=workspace.seconds(timeout),
        )

    return await workspace.act(await workspace.target(ref, selector), act, timeout)


async def hover(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Move the mouse over an element."""
    target, seconds = await workspace.target(ref, selector), workspace.seconds(timeout)
    return await workspace.act(target, lambda it: it.hover(timeout=seconds), timeout)


async def type_(
    workspace: Workspace,
    text: str,
    ref: str | None = None,
    selector: str | None = None,
    append: bool = False,
    paste: bool = False,
    submit: bool = False,
    timeout: float | None = None,
) -> JSON:
    """Type with real keys in place of a field's content, or with no target at the focus. paste
    enters it all at once; submit then presses Enter.

    append keeps what the field holds. The text is read back, and it is an error if the field did
    not keep it. What goes into a password field is masked in all replies from then on.
    """
    target, keyboard = await workspace.find(ref, selector), (await workspace.page()).keyboard
    seconds = workspace.seconds(timeout)
    if target and paste and append:
        raise ValueError("paste replaces what the field holds, so it does not go with append.")

    async def act(field: Locator) -> None:
        if target is None:
            await (keyboard.insert_text if paste else keyboard.type)(text, timeout=timeout)
        elif paste:
            await field.fill(text, timeout=seconds)
        else:
            await field.type(text, clear=not append, timeout=seconds)
        if submit:
            await keyboard.press("Enter")

    return await workspace.act(target, act, timeout)


async def select(
    workspace: Workspace,
    options: list[str],
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Choose options of a select element, by label or value."""
    target, seconds = await workspace.target(ref, selector), workspace.seconds(timeout)
    return await workspace.act(
        target, lambda it: it.select_option(options, timeout=seconds), timeout
    )


async def press(
    workspace: Workspace,
    key: str,
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Press a key or a chord, as Enter or Control+a, on an element or at the focus."""
    target, keyboard = await workspace.find(ref, selector), (await workspace.page()).keyboard

    async def act(element: Locator) -> None:
        if target:
            await element.press(key, timeout=workspace.seconds(timeout))
        else:
            await keyboard.press(key)

    return await workspace.act(target, act, timeout)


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
    target, page, moved = await workspace.find(ref, selector), await workspace.page(), {}

    async def act(_element: Locator) -> None:
        scrolled = await (target or page).scroll(dx, dy, timeout=workspace.seconds(timeout))
        moved.update(scrolled._asdict())

    return await workspace.act(target, act, timeout) | {"moved": moved}


async def drag(
    workspace: Workspace,
    ref: str | None = None,
    selector: str | None = None,
    to_ref: str | None = None,
    to_selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Drag one element onto another."""
    target, seconds = await workspace.target(ref, selector), workspace.seconds(timeout)
    if (onto := await workspace.find(to_ref, to_selector)) is None:
        raise ValueError("Give to_ref or to_selector: where to drop it.")
    return await workspace.act(target, lambda it: it.drag_to(onto, timeout=seconds), timeout)


async def upload(
    workspace: Workspace,
    paths: list[str],
    ref: str | None = None,
    selector: str | None = None,
    timeout: float | None = None,
) -> JSON:
    """Give files to a file input, or to the button that opens a file chooser."""
    files = [workspace.limits.path(each) for each in paths]
    target, seconds = await workspace.target(ref, selector), workspace.seconds(timeout)
    return await workspace.act(
        target, lambda it: it.set_input_files(files, timeout=seconds), timeout
    )


async def dialog(workspace: Workspace, accept: bool | None = None, text: str | None = None) -> JSON:
    """Set the answer to the next alert, confirm or prompt; call it before the action that opens
    one. Otherwise dialogs are dismissed. Lists past ones."""
    page = await workspace.page()
    if text is not None and not accept:
        raise ValueError("text answers a prompt, and needs accept=true.")
    if accept is not None:
        workspace.watch.next_answer = (accept, text)
    answer = workspace.watch.next_answer
    return {
        "next": "accept" if answer and answer[0] else "dismiss",
        "dialogs": [str(each) for each in page.dialogs[-10:]],
    }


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
    page, element = await workspace.page(), await workspace.find(ref, selector)
    patience = workspace.seconds(timeout)

    async def until(_page: Locator) -> None:
        if element:
            await element.wait_for(state=state, timeout=patience)
        elif text is not None and state == "visible":
            await page.find_by_text(text, timeout=patience)
        elif text is not None:
            await page.get_by_text(text).first.wait_for(state=state, timeout=patience)
        elif url is not None:
            await page.wait_for_url(url, timeout=patience)
        else:
            await asyncio.sleep(seconds or 0)

    return await workspace.act(None, until, timeout)


async def handle_consent(
    workspace: Workspace, choice: Literal["reject", "accept"] = "reject"
) -> JSON:
    """Answer a cookie consent banner, if there is one. Says which control it pressed."""
    page, told = await workspace.page(), {}

    async def answer(_page: Locator) -> None:
        told["pressed"] = await page.dismiss_consent(choice, timeout=workspace.seconds(None))

    return await workspace.act(None, answer, None) | told


async def human_check(workspace: Workspace, wait: float | None = None) -> JSON:
    """Name the CAPTCHA or bot wall that the page shows, if any. wait gives a person at a headed
    browser that many seconds to pass it."""
    return {"check": await (await workspace.page()).human_check(wait=wait)}


TOOLS: tuple[Function, ...] = (
    navigate, click, hover, type_, select, press, scroll, drag, upload, dialog, wait,
    handle_consent, human_check,
)  # fmt: skip
