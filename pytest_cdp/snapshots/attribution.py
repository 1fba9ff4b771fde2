"""Which elements the changed pixels of a picture belong to, as outline lines."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from PIL import Image

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.text import shorten
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Frame
from pytest_cdp.outline.node import Node
from pytest_cdp.snapshots import pixels
from pytest_cdp.snapshots.picture import Box, Picture
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.picture_waits import Shot
from pytest_cdp.tab.screenshot import Area
from pytest_cdp.tab.tab import Tab

_MOST_ELEMENTS = 12
_SECONDS_PER_CALL = 3
# Focus rings, shadows and the tails of letters reach this far out of their element.
_MARGIN = 4
_MOST_OF = 0.6


@dataclass(eq=False)
class _Drawn:
    element: Element
    box: Box
    content: list[Box]
    """Where its own text or image is."""

    @property
    def size(self) -> int:
        return (self.box[2] - self.box[0]) * (self.box[3] - self.box[1])


async def changed_elements(shot: Shot, picture: Picture, changed: Image.Image) -> list[str]:
    """In reading order. They only explain, so what the page no longer tells is left out."""
    token = call_seconds.set(_SECONDS_PER_CALL)
    try:
        frames = shot.tab.main.with_descendants() if changed.getbbox() else ()
        by_frame = await asyncio.gather(*(_drawn_in(f, shot, picture, changed) for f in frames))
        drawn = [each for of_a_frame in by_frame for each in of_a_frame]
        blamed, is_more = _blame(drawn, changed.copy())
        found = list({each.element: blamed[each] for each in drawn if each in blamed}.items())
        named = await asyncio.gather(*(_lines(shot.tab, *it) for it in found[:_MOST_ELEMENTS]))
        lines = list(dict.fromkeys(line for of_an_element in named for line in of_an_element))
        if is_more:
            with suppress(CDPError):
                lines.insert(
                    0, Node("document", await shot.tab.main.document.script.title()).line()
                )
    finally:
        call_seconds.reset(token)
    more = [f"... {len(found) - _MOST_ELEMENTS} more"] if len(found) > _MOST_ELEMENTS else []
    scrub = shot.tab.context.journal.secrets.scrub
    return [shorten(scrub(line, keep_public=True), 200) for line in lines] + more


async def _drawn_in(
    frame: Frame, shot: Shot, picture: Picture, changed: Image.Image
) -> list[_Drawn]:
    document, scale = frame.document, shot.area.width / changed.width
    try:
        root = Element(document, await document.script.root_element())
        x, y, _, _ = await root.page_box()
        left, top, right, bottom = (side * scale for side in changed.getbbox() or (0, 0, 0, 0))
        dx, dy = shot.area.x - x, shot.area.y - y
        within = [
            left + dx - _MARGIN,
            top + dy - _MARGIN,
            right + dx + _MARGIN,
            bottom + dy + _MARGIN,
        ]
        told = await document.script.drawn_elements(within)
    except CDPError:
        return []

    def placed(box: list[float]) -> Box | None:
        return picture.box_of(Area(box[0] + x, box[1] + y, box[2], box[3]), shot.area)

    return [
        _Drawn(Element(document, it["key"]), box, list(filter(None, map(placed, it["content"]))))
        for it in told
        if (box := placed(it["box"]))
    ]


def _blame(drawn: list[_Drawn], changed: Image.Image) -> tuple[dict[_Drawn, bool], bool]:
    """Each element takes its pixels out of `changed`, so that those around it are not named too.

    Gives for each whether the change is in its own content, and whether any pixels are left.
    """
    blamed: dict[_Drawn, bool] = {}

    def take(each: _Drawn, boxes: list[Box], margin: int, is_content: bool) -> None:
        if any(changed.crop(_grown(box, margin)).getbbox() for box in boxes):
            blamed.setdefault(each, is_content)
            for box in boxes:
                changed.paste(0, _grown(box, _MARGIN))

    small_first = sorted(drawn, key=lambda each: each.size)
    # A new background changes the pixels around all that stands on it.
    for each in reversed(small_first):
        if pixels.count(changed.crop(each.box)) > _MOST_OF * each.size:
            take(each, [each.box], 0, bool(each.content))
    for margin in (0, _MARGIN):
        for each in small_first:
            take(each, each.content, margin, True)
    for each in small_first:
        take(each, [each.box], _MARGIN, bool(each.content))
    return blamed, bool(changed.getbbox())


def _grown(box: Box, margin: int) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


async def _lines(tab: Tab, element: Element, is_content: bool) -> list[str]:
    """A wrapper or an ornament has no line in an outline, and is described by its tag."""
    with suppress(CDPError):
        roots = (await take_outline(tab, element)).view(urls=False).roots
        # A bare `listitem` says less than the one link in it.
        while len(roots) == 1 and roots[0].role == "listitem" and len(roots[0].children) == 1:
            roots = roots[0].children
        own = [node for node in roots if node.role == "text"] if is_content else []
        if named := roots if len(roots) == 1 else own[:2]:
            return [node.line(refs=False) for node in named]
        return [await element.describe()]
    return []
