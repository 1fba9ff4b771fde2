"""Starting navigations, and waiting for them."""

import functools
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CommandError, NavigationError, TargetClosedError, WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import printable
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.frame import DocumentGone, Frame
from pytest_cdp.network.messages import Exchange, Response
from pytest_cdp.network.urls import (
    UrlMatch,
    blocked_host,
    describe_url_match,
    url_comes_to_match,
)
from pytest_cdp.tab.frames import Move
from pytest_cdp.tab.tab import Tab

LOAD_STATES = ("commit", "domcontentloaded", "load", "networkidle")

_IDLE_SECONDS = 0.5
# Chromium says nothing when it drops a navigation that a page asked for, as a sandbox does.
_SECONDS_TO_START = 1
# After an action the document must be ready; its slow images get this long.
_SECONDS_FOR_SUBRESOURCES = 1
_LEAST_SECONDS_TO_ARRIVE = 3


class NoHistory(NavigationError):
    """There is no page to go back or forward to."""


def checked_state(state: str) -> str:
    if state not in LOAD_STATES:
        raise ValueError(f"{state!r} is not a load state. There are: {', '.join(LOAD_STATES)}.")
    return state


async def goto(
    tab: Tab,
    url: str,
    state: str,
    seconds: float,
    frame: Frame | None = None,
    referer: str | None = None,
) -> Response | None:
    checked_state(state)
    frame = frame or tab.main
    ensure_attached(frame)
    deadline, before = clock.now() + seconds, frame.document
    asked = {"url": url} | ({"frameId": frame.id} if frame.parent else {})
    if referer := _referer(tab, referer):
        asked |= {"referrer": referer, "referrerPolicy": "unsafeUrl"}
    try:
        answer = await tab.session.send("Page.navigate", asked, timeout=seconds)
    except WaitTimeout:
        raise WaitTimeout(f"Opening {printable(url)} took more than {seconds:g} s.") from None
    except CommandError as error:
        raise NavigationError(f"Cannot open {url!r}: {error}") from None
    loader, error_text = answer.get("loaderId"), answer.get("errorText")
    if loader is None and not error_text:
        await _catch_up(frame)
        await _until(tab, frame, lambda: not frame.pending_loader, deadline)
        return None

    def arrived() -> bool:
        if loader is None:
            return not frame.pending_loader
        stays = error_text == "net::ERR_ABORTED"
        return frame.pending_loader != loader and (stays or frame.document is not before)

    await _until(tab, frame, arrived, max(deadline, clock.now() + _SECONDS_TO_START))
    if error_text == "net::ERR_ABORTED":
        await _after_staying(tab)
    if tab.as_playwright and answer.get("isDownload"):
        raise NavigationError("Download is starting")
    response = _response(tab, Move(frame, url, loader, error_text))
    # A 204 or a download is answered, but leaves the tab where it was.
    if error_text != "net::ERR_ABORTED":
        await wait_for_state(tab, frame, state, deadline, seconds)
    return response


def _referer(tab: Tab, given: str | None) -> str | None:
    """An extra header would silently win over the one that is given."""
    headers = {**(tab.settings.extra_http_headers or {}), **tab.extra_headers}
    extra = {name.lower(): value for name, value in headers.items()}.get("referer")
    if given and extra and given != extra:
        raise NavigationError('"referer" is already specified as extra HTTP header. Give only one.')
    return given or (extra if tab.as_playwright else None)


def _response(tab: Tab, move: Move) -> Response | None:
    """Raises if it failed. In our own dialect, an answer of any kind is no failure."""
    exchange = tab.network.latest(move.loader_id or "")
    response = exchange.request.response if exchange else None
    if not move.failure or (response and not tab.as_playwright):
        return response
    why = (exchange and exchange.request.failure) or move.failure
    if host := blocked_host(move.url, tab.settings.allow_host):
        why = f"blocked: {host} is not allowed (--cdp-allow-host)"
    url = printable(move.url)
    raise NavigationError(f"{why} at {url}" if tab.as_playwright else f"Cannot open {url}: {why}")


async def set_content(tab: Tab, frame: Frame, html: str, state: str, seconds: float) -> None:
    deadline, content = clock.now() + seconds, {"frameId": frame.id, "html": html}
    last = {"commit": "init", "domcontentloaded": "DOMContentLoaded"}.get(
        checked_state(state), "load"
    )
    loading = (
        each.request.resource_type not in ("fetch", "xhr") for each in tab.network.in_flight()
    )
    if frame is tab.main and any(loading):
        # The document object stays, and so would the old content's claims on its load event.
        await retry(lambda: send_when_attached(tab, "Page.stopLoading"), seconds)
    ensure_attached(frame)
    session = frame.session
    heard: set[str] = set()

    def hear(event: JSON) -> None:
        """A load that comes before the new content's start is the old content's."""
        if event["frameId"] == frame.id and (heard or event["name"] == "init"):
            if not heard:
                frame.document.reached -= {"domcontentloaded", "load", "was idle"}
            heard.add(event["name"])

    session.on("Page.lifecycleEvent", hear)
    try:
        await session.send("Page.setDocumentContent", content)
        if not await _until(tab, frame, lambda: last in heard, deadline):
            raise _not_reached(tab, frame, state, seconds)
    finally:
        session.off("Page.lifecycleEvent", hear)
    await wait_for_state(tab, frame, state, deadline, seconds)


async def wait_for_url(tab: Tab, frame: Frame, url: UrlMatch, state: str, seconds: float) -> None:
    checked_state(state)
    deadline = clock.now() + seconds
    with tab.frames.events.collecting("move") as moves:
        tried = frame.url
        while not await url_comes_to_match(url, tried, tab.settings.base_url):
            # A popup's first URL is learnt without a move.
            has_moved = functools.partial(lambda old: moves or frame.url != old, tried)
            if not await _until(tab, frame, has_moved, deadline) or clock.now() > deadline:
                raise WaitTimeout(
                    f"The URL did not match {describe_url_match(url)} in {seconds:g} s. "
                    f"It is {printable(frame.url)}."
                )
            # Playwright also takes a URL that the page has left again at once.
            move = moves.pop(0) if moves else None
            passed = move and move.frame is frame and not move.failure and tab.as_playwright
            tried = move.url if move and passed else frame.url
    await wait_for_state(tab, frame, state, deadline, seconds)


async def next_one(
    tab: Tab, frame: Frame, moves: list[Move], url: UrlMatch | None, state: str, seconds: float
) -> Response | None:
    """Wait for a navigation of the frame among `moves`, which grows, and then for `state`."""
    deadline = clock.now() + seconds
    while await _until(tab, frame, lambda: moves, deadline):
        if (move := moves.pop(0)).frame is frame:
            response = _response(tab, move)
            if url is None or await url_comes_to_match(url, move.url, tab.settings.base_url):
                await wait_for_state(tab, frame, state, deadline, seconds)
                return response
    where = "" if url is None else f" to {describe_url_match(url)}"
    raise WaitTimeout(
        f"There was no navigation{where} in {seconds:g} s. The URL is {printable(frame.url)}."
    )


async def reload(tab: Tab, state: str, seconds: float) -> Response | None:
    return await _navigate_by(tab, "Page.reload", {}, state, seconds)


async def traverse(tab: Tab, offset: int, state: str, seconds: float) -> Response | None:
    history = await retry(lambda: send_when_attached(tab, "Page.getNavigationHistory"), seconds)
    index = history["currentIndex"] + offset
    if not 0 <= index < len(history["entries"]):
        way = "back" if offset < 0 else "forward"
        raise NoHistory(f"The tab's history has no page to go {way} to.")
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
    failure = "it is unreachable" if main.failed else None
    response = _response(tab, Move(main, main.url, main.document.loader_id, failure))
    await wait_for_state(tab, main, state, deadline, seconds)
    return response


async def send_when_attached(tab: Tab, method: str, params: JSON | None = None) -> JSON:
    """For a moment after a commit, Chromium refuses commands about the page."""
    try:
        return await tab.session.send(method, params)
    except CommandError as error:
        if "Not attached to an active page" in str(error):
            raise NotYet("The page was navigating", NavigationError) from None
        raise


async def wait_for_state(
    tab: Tab, frame: Frame, state: str, deadline: float, allowed: float
) -> None:
    """Wait for the frame's newest document. `allowed` is how many seconds the whole call had."""
    event = "load" if state == "networkidle" else checked_state(state)
    done = await _until(tab, frame, lambda: event in ("commit", *frame.document.reached), deadline)
    if not done or (state == "networkidle" and not await _becomes_idle(tab, frame, deadline)):
        raise _not_reached(tab, frame, state, allowed)
    if frame.parent and "cut short" in frame.document.reached:
        # A frame that is being removed first says that it has stopped loading.
        await _catch_up(frame.parent)
        ensure_attached(frame)


async def _becomes_idle(tab: Tab, frame: Frame, deadline: float) -> bool:
    def was_idle() -> bool:
        """To Playwright, a document that has been idle once stays so."""
        documents = (each.document for each in frame.with_descendants())
        return tab.as_playwright and all("was idle" in each.reached for each in documents)

    def is_busy() -> bool:
        return bool(_in_flight(tab, frame))

    while await _until(tab, frame, lambda: was_idle() or not is_busy(), deadline):
        quiet_for = clock.now() - tab.network.last_activity
        if was_idle() or quiet_for >= _IDLE_SECONDS:
            return True
        await tab.changes.until(is_busy, _IDLE_SECONDS - quiet_for)
        if clock.now() >= deadline:
            break
    return False


def _in_flight(tab: Tab, frame: Frame) -> list[Exchange]:
    own = {each.id for each in frame.with_descendants()}
    return [each for each in tab.network.in_flight() if not frame.parent or each.frame_id in own]


async def _until(tab: Tab, frame: Frame, condition: Callable[[], object], deadline: float) -> bool:
    came = await tab.changes.until(lambda: frame.detached or condition(), deadline - clock.now())
    ensure_attached(frame)
    return came


def ensure_attached(frame: Frame) -> None:
    if frame.detached:
        raise NavigationError("The frame was detached: its element has left the page.")


def _not_reached(tab: Tab, frame: Frame, state: str, allowed: float) -> WaitTimeout:
    waiting = "".join(f"\n  {each.request}" for each in _in_flight(tab, frame)[:5])
    return WaitTimeout(
        f"{printable(frame.url)} did not reach {state} in {allowed:g} s."
        + (f" In flight:{waiting}" if waiting else "")
    )


@asynccontextmanager
async def following(tab: Tab, title: str, seconds: float) -> AsyncIterator[None]:
    """After the block, wait for the navigations that it started, in any frame."""
    started = clock.now()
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
        # An action that took effect at the last moment is not failed for a page that loads at once.
        deadline = max(started + seconds, clock.now() + min(seconds, _LEAST_SECONDS_TO_ARRIVE))
        await _catch_up(tab.main)
        if tab.as_playwright:
            # Playwright waits only for the top frame, and only until that has committed.
            if tab.main.navigations > counts[tab.main] and not await _commit(tab, deadline):
                raise late
            return
        for frame, count in counts.items():
            if frame.navigations > count and not await arrival(tab, frame, deadline):
                raise late


async def _commit(tab: Tab, deadline: float) -> bool:
    main = tab.main
    if not await tab.changes.until(lambda: not main.requested_at, _SECONDS_TO_START):
        main.requested_at = None
    return await tab.changes.until(lambda: not main.pending_loader, deadline - clock.now())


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
