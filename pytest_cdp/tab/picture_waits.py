"""Waiting for a steady picture of a tab or an element, and for it to match a snapshot."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn, Protocol

from pytest_cdp.base import clock
from pytest_cdp.base.errors import TooLargeError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.dom.element import Element
from pytest_cdp.tab.outline_waits import SECONDS_UNCHANGED
from pytest_cdp.tab.screenshot import TALLEST, Area, capture, ensure_drawn, frame_picture
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.staging import Staging
from pytest_cdp.tab.tab import Tab

_DRAWN_RESOURCES = ("image", "font", "stylesheet")
_SECONDS_FOR_MASKS = 2


@dataclass(frozen=True)
class Tolerance:
    """How much two pictures may differ. The fields are the arguments of `to_have_screenshot`."""

    threshold: float
    max_diff_pixels: int | None = None
    max_diff_pixel_ratio: float | None = None

    def __post_init__(self) -> None:
        for name in ("threshold", "max_diff_pixel_ratio"):
            share = getattr(self, name)
            if share is not None and not (isinstance(share, int | float) and 0 <= share <= 1):
                raise ValueError(f"{name} is {share!r}; give a number from 0 to 1.")
        most = self.max_diff_pixels
        if most is not None and not (isinstance(most, int) and most >= 0):
            raise ValueError(f"max_diff_pixels is {most!r}; give a whole number, 0 or more.")

    def allows(self, changed: int, total: int) -> bool:
        ratio = self.max_diff_pixel_ratio
        limits = (self.max_diff_pixels, None if ratio is None else ratio * total)
        return changed <= min((each for each in limits if each is not None), default=0)


@dataclass(frozen=True)
class Shot:
    """A picture as Chromium took it. Areas are in CSS pixels, from the page's corner."""

    tab: Tab
    png: bytes
    area: Area
    masks: tuple[Area, ...]


class PictureSnapshot(Protocol):
    """One picture file of the running test, so that this layer needs neither pytest nor Pillow."""

    @property
    def wants_a_new_picture(self) -> bool:
        """It is being updated, or does not exist yet."""

    def are_alike(self, first: Shot, second: Shot) -> bool: ...

    def would_match(self, shot: Shot) -> bool: ...

    async def changed_elements(self, first: Shot, second: Shot) -> list[str]: ...

    async def assert_match(self, shot: Shot, prefix: str) -> None: ...


class _Mismatch(Exception):
    pass


class PictureWait:
    """One call of `to_have_screenshot`. Without a `subject`, the picture is of the page."""

    def __init__(
        self,
        tab: Tab,
        subject: Search | None,
        masks: Sequence[Search],
        full_page: bool,
        snapshot: PictureSnapshot,
        prefix: str,
    ) -> None:
        self._tab = tab
        self._subject = subject
        self._masks = masks
        self._full_page = full_page
        self._snapshot = snapshot
        self._prefix = prefix
        self._started = self._unchanged_since = clock.now()
        self._last: Shot | None = None
        self._last_change: tuple[Shot, Shot] | None = None
        self._staging = Staging(tab.main)

    async def match(self, seconds: float) -> None:
        await ensure_drawn(self._tab.main)
        is_new = self._snapshot.wants_a_new_picture
        async with self._staging:
            # However short the timeout, two pictures in a row must be possible.
            enough = max(seconds, 3 * SECONDS_UNCHANGED)
            shot = await retry(lambda: self._steady(is_new, enough), enough)

            async def attempt() -> None:
                nonlocal shot
                with suppress(NotYet):
                    earlier, shot = shot, await self._steady(False, 0)
                    if shot != earlier and self._snapshot.would_match(shot):
                        return
                raise NotYet("The picture differs", _Mismatch)

            if not is_new and not self._snapshot.would_match(shot):
                with suppress(_Mismatch):
                    await retry(attempt, self._started + seconds - clock.now())
            await self._snapshot.assert_match(shot, self._prefix)

    async def _steady(self, to_store: bool, seconds: float) -> Shot:
        """The same picture twice in a row. One to store must stay, so that it is no "Loading…"."""
        try:
            earlier = self._last or await self._shoot()
            shot = self._last = await self._shoot()
        except NotYet as failure:
            self._last, self._unchanged_since = None, clock.now()
            raise NotYet(f"{self._prefix}{failure}", AssertionError, failure.detail) from None
        now = clock.now()
        if not self._snapshot.are_alike(earlier, shot):
            self._unchanged_since, self._last_change = now, (earlier, shot)
            self._keeps_changing()
        # A request may never end, and then the page has to do without it.
        is_patient = now - self._started < min(self._tab.settings.settle_timeout, seconds / 2)
        kinds = [each.request.resource_type for each in self._tab.network.in_flight()]
        if is_patient and any(to_store or kind in _DRAWN_RESOURCES for kind in kinds):
            self._unchanged_since = now
            self._keeps_changing()
        if to_store and now - self._unchanged_since < SECONDS_UNCHANGED:
            self._keeps_changing()
        return shot

    def _keeps_changing(self) -> NoReturn:
        async def where() -> str:
            change = self._last_change
            lines = await self._snapshot.changed_elements(*change) if change else []
            return "".join(
                ["\nIts last change was in:" * bool(lines), *(f"\n  {x}" for x in lines)]
            )

        reason = "The picture kept changing. Cover what moves with mask=[locator]"
        raise NotYet(self._prefix + reason, AssertionError, where)

    async def _shoot(self) -> Shot:
        top = self._tab.main
        # Animations end first, since they may move the element.
        loading = await self._hold_still(self._full_page)
        element = await self._subject.visible() if self._subject else None
        framing = await frame_picture(top, element, self._full_page)
        if framing.is_cut:
            raise TooLargeError(
                f"A picture is at most {TALLEST:,} pixels high, and the rest of this one would go "
                "unchecked. Compare its parts, with expect(locator).to_have_screenshot()."
            )
        if element:
            loading = await self._hold_still(framing.beyond_viewport)
        if loading:
            named = ", ".join(printable(masked_url(each, 100)) for each in loading[:3])
            raise NotYet(f"There is no picture, since the page is still loading {named}")
        # The page may replace what is masked at any moment, which is no reason to start over.
        masks = await retry(self._masked_areas, _SECONDS_FOR_MASKS)
        png = await capture(top, framing)
        return Shot(self._tab, png, framing.area, tuple(masks))

    async def _masked_areas(self) -> list[Area]:
        elements = [each for mask in self._masks for each in (await mask.all()).elements]
        areas = await asyncio.gather(*map(_blanked_area, elements))
        return [area for area in areas if area.width > 0 and area.height > 0]

    async def _hold_still(self, beyond_viewport: bool) -> list[str]:
        """Returns what is still loading."""
        return await self._staging.in_every_frame(lambda script: script.hold_still(beyond_viewport))


async def _blanked_area(element: Element) -> Area:
    """Without a part that is scrolled out of its list, which would mask what is below that list."""
    _, (x, y, width, height), (left, top, right, bottom) = await asyncio.gather(
        element.script.blank_out(), element.page_box(), element.script.clipped_sides()
    )
    return Area(x + left, y + top, width - left - right, height - top - bottom)
