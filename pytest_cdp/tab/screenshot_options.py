"""The picture that `screenshot()` takes, with all of its options."""

import asyncio
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from pytest_cdp.base.errors import WaitTimeout
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.dom.element import Element
from pytest_cdp.tab.screenshot import (
    Area,
    Framing,
    capture,
    ensure_drawn,
    format_for,
    frame_picture,
)
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.staging import Staging
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

_CHOICES = {
    "type": (None, "png", "jpeg", "webp"),
    "animations": ("allow", "disabled"),
    "caret": ("initial", "hide"),
    "scale": ("device", "css"),
}
# One picture's masks and styles must not show in another, nor be taken away by its end.
_turns: weakref.WeakKeyDictionary[Tab, asyncio.Lock] = weakref.WeakKeyDictionary()

Finder = Callable[[], Awaitable[Element]]


@dataclass(frozen=True, kw_only=True)
class ScreenshotOptions:
    """The fields are the arguments of `screenshot()`."""

    path: StrPath | None
    type: str | None
    quality: int | None
    omit_background: bool
    mask: Sequence[Search]
    mask_color: str
    animations: str
    caret: str
    scale: str
    style: str | None
    full_page: bool = False
    clip: Mapping[str, float] | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (given := getattr(self, name)) not in choices:
                known = " or ".join(repr(each) for each in choices if each)
                raise ValueError(f"{name} is {given!r}; give {known}.")
        if self.quality is not None and self.format == "png":
            raise ValueError("quality is unsupported for the png format. Give type='jpeg' too.")
        if self.quality is not None and self.quality not in range(101):
            raise ValueError(f"quality is {self.quality!r}; give a whole number from 0 to 100.")
        if (clip := self.clip) is not None and not (
            clip.keys() == set(Area._fields) and clip["width"] > 0 and clip["height"] > 0
        ):
            raise ValueError(f"clip is {clip!r}; give x, y, and a width and height above 0.")

    @property
    def format(self) -> str:
        return self.type or format_for(self.path)

    @property
    def changes_the_page(self) -> bool:
        return bool(self.mask or self.style or self.caret == "hide" or self.animations != "allow")


async def take_screenshot(
    tab: Tab, of: Finder | None, options: ScreenshotOptions, timeout: float | None
) -> bytes:
    """Of the element that `of` finds, or else of the page."""
    async with step(tab, timeout) as seconds, AsyncExitStack() as stack:
        await ensure_drawn(tab.main)
        await stack.enter_async_context(_turns.setdefault(tab, asyncio.Lock()))
        staging = None
        if options.changes_the_page:
            staging = await stack.enter_async_context(Staging(tab.main))
        # A JPEG has no transparency, and would show black.
        if options.omit_background and options.format != "jpeg":
            await stack.enter_async_context(_without_background(tab))
        image = await retry(lambda: _attempt(tab, of, options, staging), seconds)
    if options.path is not None:
        write_atomically(options.path, image)
    return image


async def _attempt(
    tab: Tab, of: Finder | None, options: ScreenshotOptions, staging: Staging | None
) -> bytes:
    if staging:
        changes = options.style, options.caret == "hide", options.animations == "disabled"
        fonts = await staging.in_every_frame(lambda script: script._call("stagePicture", *changes))  # noqa: SLF001
        if fonts and tab.as_playwright:
            raise NotYet("The page is still loading its fonts", WaitTimeout)
    element = await of() if of else None
    if element and tab.as_playwright and await element.script._on_element("isOnTheMove"):  # noqa: SLF001
        raise NotYet(f"{await element.describe()} is not stable")
    framing = None
    if element or options.full_page or options.clip or options.scale == "css":
        framing = await frame_picture(
            tab.main, element, options.full_page, as_playwright=tab.as_playwright
        )
        framing = _scaled_and_clipped(tab, framing, options)
    for mask in options.mask:
        found = await mask.all()
        if not await found.document.script._call("paintOver", found.keys, options.mask_color):  # noqa: SLF001
            raise ValueError(f"mask_color is {options.mask_color!r}; give a CSS colour.")
    quality = options.quality
    if quality is None and options.format == "webp" and tab.as_playwright:
        quality = 100
    return await capture(tab.main, framing, options.format, quality)


def _scaled_and_clipped(tab: Tab, framing: Framing, options: ScreenshotOptions) -> Framing:
    area, settings = framing.area, tab.settings
    # A phone shows a wide page zoomed out.
    scale = settings.viewport[0] / area.width if framing.is_viewport and settings.is_mobile else 1
    if options.clip:
        clip = Area(**options.clip)
        left, top = max(clip.x, 0), max(clip.y, 0)
        right, bottom = min(clip.x + clip.width, area.width), min(clip.y + clip.height, area.height)
        if right <= left or bottom <= top:
            raise ValueError(
                "Clipped area is either empty or outside the resulting image, which is "
                f"{area.width:g} by {area.height:g}. To go beyond the viewport, add full_page=True."
            )
        area = Area(area.x + left, area.y + top, right - left, bottom - top)
    if options.scale == "css":
        scale /= settings.device_scale_factor
    return Framing(area, beyond_viewport=framing.beyond_viewport, scale=scale)


@asynccontextmanager
async def _without_background(tab: Tab) -> AsyncIterator[None]:
    command = "Emulation.setDefaultBackgroundColorOverride"
    await tab.session.send(command, {"color": dict.fromkeys("rgba", 0)})
    try:
        yield
    finally:
        tab.session.post(command, {})
