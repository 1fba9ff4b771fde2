"""Starting navigations, and waiting for them."""

import functools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CommandError, NavigationError, TargetClosedError, WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.evaluate import wait_for_truth
from pytest_cdp.dom.frame import DocumentGone, Frame
from pytest_cdp.network.messages import Response
from pytest_cdp.network.urls import (
    UrlMatch,
    blocked_host,
    describe_url_match,
    url_comes_to_match,
)
from pytest_cdp.tab.tab import Tab

LOAD_STATES = ("commit", "domcontentloaded", "load", "networkidle")

_IDLE_SECONDS = 0.5
# Chromium says nothing when it drops a navigation that a page asked for, as a sandbox does.
_SECONDS_TO_START = 1
# After an action the document must be ready; its slow images get this long.
_SECONDS_FOR_SUBRESOURCES = 1


def checked_state(state: str) -> str:
    if state not in LOAD_STATES:
        raise ValueError(f"{state!r} is not a load state. There are: {', '.join(LOAD_STATES)}.")
    return state


async def goto(tab: Tab, url: str, state: str, seconds: float) -> Response | None:
    checked_state(state)
    deadline, before = clock.now() + seconds, tab.main.document
    try:
        answer = await tab.session.send("Page.navigate", {"url": url}, timeout=seconds)
    except WaitTimeout:
        raise WaitTimeout(f"Opening {printable(url)} took more than {seconds:g} s.") from None
    except CommandError as error:
        raise NavigationError(f"Cannot open {url!r}: {error}") from None
    loader, error_text = answer.get("loaderId"), answer.get("errorText")
    if loader is None and not error_text:
        await _catch_up(tab.main)
        await tab.changes.until(lambda: not tab.main.pending_loader, deadline - clock.now())
        return None

    def arrived() -> bool:
        if loader is None:
            return not tab.main.pending_loader
        stays = error_text == "net::ERR_ABORTED"
        return tab.main.pending_loader != loader and (stays or tab.main.document is not before)

    await tab.changes.until(arrived, max(deadline - clock.now(), _SECONDS_TO_START))
    if error_text == "net::ERR_ABORTED":
        await _after_staying(tab)
    exchange = tab.network.latest(loader or "")
    response = exchange.request.response if exchange else None
    if error_text and not response:
        failure = exchange.request.failure if exchange else None
        host = blocked_host(url, tab.settings.allow_host)
        why = (
            f"blocked: {host} is not allowed (--cdp-allow-host)" if host else failure or error_text
        )
        raise NavigationError(f"Cannot open {printable(url)}: {why}")
    # A 204 or a download is answered, but leaves the tab where it was.
    if error_text != "net::ERR_ABORTED":
        await wait_for_state(tab, state, deadline - clock.now(), seconds)
    return response


async def set_content(tab: Tab, html: str, seconds: float) -> None:
    await tab.session.send("Page.setDocumentContent", {"frameId": tab.id, "html": html})
    await wait_for_truth(tab.session, "document.readyState === 'complete'", None, seconds)


async def wait_for_url(tab: Tab, url: UrlMatch, state: str, seconds: float) -> None:
    checked_state(state)
    deadline, base_url = clock.now() + seconds, tab.settings.base_url
    tried = tab.main.url
    while not await url_comes_to_match(url, tried, base_url):
        has_moved = functools.partial(lambda old: tab.main.url != old, tried)
        if not await tab.changes.until(has_moved, deadline - clock.now()) or clock.now() > deadline:
            raise WaitTimeout(
                f"The URL did not match {describe_url_match(url)} in {seconds:g} s. "
                f"It is {printable(tab.main.url)}."
            )
        tried = tab.main.url
    await wait_for_state(tab, state, deadline - clock.now(), seconds)


async def reload(tab: Tab, state: str, seconds: float) -> Response | None:
    return await _navigate_by(tab, "Page.reload", {}, state, seconds)


async def traverse(tab: Tab, offset: int, state: str, seconds: float) -> Response | None:
    history = await retry(lambda: send_when_attached(tab, "Page.getNavigationHistory"), seconds)
    index = history["currentIndex"] + offset
    if not 0 <= index < len(history["entries"]):
        way = "back" if offset < 0 else "forward"
        raise NavigationError(f"The tab's history has no page to go {way} to.")
    entry = {"entryId": history["entries"][index]["id"]}
    return await _navigate_by(tab, "Page.navigateToHistoryEntry", entry, state, seconds)


async def _navigate_by(
    tab: Tab, method: str, params: JSON, state: str, seconds: float
) -> Response | None:
    checked_state(state)
    main, deadline = tab.main, clock.now() + seconds
    document, url, count = main.document, main.url, main.navigations
    await retry(lambda: send_when_attached(tab, method, params), seconds)
    if not await tab.changes.until(
        lambda: main.navigations > count and not main.pending_loader,
        deadline - clock.now(),
    ):
        raise WaitTimeout(f"The navigation took more than {seconds:g} s.")
    if main.document is document:
        await _after_staying(tab)
        dialog = tab.dialogs.seen[-1] if tab.dialogs.seen else None
        if main.url == url and (not params or (dialog and dialog.type == "beforeunload")):
            raise NavigationError(f"The page stayed at {printable(url)}: leaving it was cancelled.")
        return None
    exchange = tab.network.latest(main.document.loader_id)
    if main.failed and not (exchange and exchange.request.response):
        why = exchange.request.failure if exchange else "it is unreachable"
        raise NavigationError(f"Cannot open {printable(main.url)}: {why}")
    await wait_for_state(tab, state, deadline - clock.now(), seconds)
    return exchange.request.response if exchange else None


async def send_when_attached(tab: Tab, method: str, params: JSON | None = None) -> JSON:
    """For a moment after a commit, Chromium refuses commands about the page."""
    try:
        return await tab.session.send(method, params)
    except CommandError as error:
        if "Not attached to an active page" in str(error):
            raise NotYet("The page was navigating", NavigationError) from None
        raise


async def wait_for_state(tab: Tab, state: str, left: float, allowed: float) -> None:
    """Wait `left` more seconds, of the `allowed` ones, for the tab's newest document."""
    deadline, network = clock.now() + left, tab.network
    event = "load" if state == "networkidle" else checked_state(state)
    done = await tab.changes.until(lambda: event in ("commit", *tab.main.document.reached), left)
    while done and state == "networkidle":
        done = await tab.changes.until(lambda: not network.in_flight(), deadline - clock.now())
        quiet_for = clock.now() - network.last_activity
        if done and quiet_for >= _IDLE_SECONDS:
            return
        await tab.changes.until(network.in_flight, _IDLE_SECONDS - quiet_for)
        done = clock.now() < deadline
    if not done:
        waiting = "".join(f"\n  {each.request}" for each in network.in_flight()[:5])
        raise WaitTimeout(
            f"{printable(tab.main.url)} did not reach {state} in {allowed:g} s."
            + (f" In flight:{waiting}" if waiting else "")
        )


@asynccontextmanager
async def following(tab: Tab, title: str, seconds: float) -> AsyncIterator[None]:
    """After the block, wait for the navigations that it started, in any frame."""
    counts = {frame: frame.navigations for frame in tab.main.with_descendants()}
    late = WaitTimeout(
        f"The navigation that began with the action ({printable(title)}) took "
        f"more than {seconds:g} s."
    )
    try:
        yield
    except WaitTimeout:
        # While a navigation is pending, the page answers none of our checks after the input.
        if tab.main.pending_loader and tab.main.navigations > counts[tab.main]:
            raise late from None
        raise
    # A page that closed itself has nothing more to wait for.
    with suppress(TargetClosedError):
        deadline = clock.now() + seconds
        await _catch_up(tab.main)
        for frame, count in counts.items():
            if frame.navigations > count and not await arrival(tab, frame, deadline):
                raise late


async def arrival(tab: Tab, frame: Frame, deadline: float) -> bool:
    """Wait until the frame has loaded what it is navigating to, or has given that up."""

    def has(state: str) -> bool:
        return state in frame.document.reached or not frame.document.alive

    def leaving() -> bool:
        return bool(frame.pending_loader or frame.requested_at)

    while True:
        if not await tab.changes.until(lambda: not frame.requested_at, _SECONDS_TO_START):
            frame.requested_at = None
        if not await tab.changes.until(
            lambda: not frame.pending_loader and has("domcontentloaded"),
            deadline - clock.now(),
        ):
            return False
        await tab.changes.until(lambda: has("load") or leaving(), _SECONDS_FOR_SUBRESOURCES)
        if not leaving():
            return True


async def first_document(popup: Tab, seconds: float) -> None:
    """A popup starts out blank, and only then goes where it was opened for."""
    deadline, main = clock.now() + seconds, popup.main
    if popup.opened_for != "about:blank":
        wait = seconds if popup.opened_for else _SECONDS_TO_START
        await popup.changes.until(lambda: main.url != "about:blank" or popup.downloads, wait)
    if main.url != "about:blank" or main.pending_loader:
        await arrival(popup, main, deadline)


async def _after_staying(tab: Tab) -> None:
    """The page's "no" to beforeunload is still on its way, and would cancel the next navigation."""
    if tab.dialogs.seen:
        await _catch_up(tab.main)


async def _catch_up(frame: Frame) -> None:
    """While it navigates, it would not answer."""
    if not (frame.pending_loader or frame.requested_at):
        with suppress(DocumentGone):
            await frame.document.catch_up()
