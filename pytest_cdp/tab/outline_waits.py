"""Waiting for a tab's outline to match a snapshot or a text."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from pytest_cdp.base import clock
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import indent
from pytest_cdp.outline.outline import Outline
from pytest_cdp.outline.partial import parse_template, why_not_contained
from pytest_cdp.tab.tab import Tab

Look = Callable[[], Awaitable[Outline]]

SECONDS_UNCHANGED = 0.6
_LONGEST_DIFF = 6000


class OutlineSnapshot(Protocol):
    """What `ax_snapshot` offers, so that this layer needs no pytest."""

    @property
    def wants_a_new_outline(self) -> bool:
        """It is being updated, or does not exist yet."""

    async def without_ignored(self, outline: Outline) -> Outline:
        """What the methods below take."""

    def stored_form(self, outline: Outline) -> Outline: ...

    def would_match(self, outline: Outline) -> bool:
        """Unlike `==`, this does not count as one of the test's snapshots."""

    def assert_pruned_match(self, outline: Outline) -> None: ...


class _Mismatch(Exception):
    pass


async def match_outline(
    tab: Tab, look: Look, expected: OutlineSnapshot | str, prefix: str, seconds: float
) -> None:
    if isinstance(expected, str):
        await _match_text(tab, look, expected, prefix, seconds)
        return
    snapshot = expected

    async def pruned() -> Outline:
        return await snapshot.without_ignored(await look())

    if snapshot.wants_a_new_outline:
        snapshot.assert_pruned_match(await _when_unchanging(tab, pruned, snapshot, prefix, seconds))
        return
    seen: list[Outline] = []

    async def attempt() -> None:
        seen[:] = [(await pruned()).view(urls=False)]
        if not snapshot.would_match(seen[0]):
            raise NotYet("The outline differs", _Mismatch)

    with suppress(_Mismatch):
        await retry(attempt, seconds)
    snapshot.assert_pruned_match(seen[0])


async def _match_text(tab: Tab, look: Look, text: str, prefix: str, seconds: float) -> None:
    wanted = Outline.parse(text, "the expected outline")
    urls, masks = any(node.url is not None for node in wanted), tab.settings.mask

    async def attempt() -> None:
        outline = (await look()).view(urls=urls)
        wanted.url = outline.url
        if change := outline.stored(masks).diff(wanted.stored(masks)):
            raise _failure(
                f"{prefix}The outline differs (- expected, + found)",
                "\n".join(change.lines(max_chars=_LONGEST_DIFF)),
            )

    await retry(attempt, seconds)


async def contain_outline(look: Look, text: str, prefix: str, seconds: float) -> None:
    template = parse_template(text)

    async def attempt() -> None:
        outline = await look()
        why = why_not_contained(template, outline.roots)
        # Lines copied from a snapshot file have <port> where the page has a number.
        if why and why_not_contained(template, outline.stored().roots):
            shown = outline.view(max_chars=_LONGEST_DIFF, urls=False)
            raise _failure(f"{prefix}In the outline, {why}", f"Outline:\n{indent(str(shown))}")

    await retry(attempt, seconds)


async def _when_unchanging(
    tab: Tab, look: Look, snapshot: OutlineSnapshot, prefix: str, seconds: float
) -> Outline:
    """So that "Loading…" is not what gets stored."""
    start = since = clock.now()
    last: Outline | None = None
    change = ""

    async def attempt() -> Outline:
        nonlocal since, last, change
        outline = (await look()).view(urls=False)
        now, stored = clock.now(), snapshot.stored_form(outline)
        if stored != last:
            change = "\n".join(stored.diff(last).lines(max_chars=_LONGEST_DIFF)) if last else ""
            since, last = now, stored
        loading = tab.network.in_flight() and now - start < min(
            tab.settings.settle_timeout, seconds
        )
        if loading or now - since < SECONDS_UNCHANGED:
            raise _failure(
                f"{prefix}The outline kept changing, so there is none to store. Mask what varies, "
                "as in ax_snapshot(mask=['time'])",
                f"Its last change:\n{change}",
            )
        return outline

    return await retry(attempt, max(seconds, 3 * SECONDS_UNCHANGED))


def _failure(reason: str, detail: str) -> NotYet:
    async def explain() -> str:
        return f"\n{detail}"

    return NotYet(reason, AssertionError, explain)
