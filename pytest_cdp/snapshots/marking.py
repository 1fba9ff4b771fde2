"""A picture of the page that an outline came from, and where its changed nodes are on it."""

import base64
from contextlib import suppress
from typing import Any

from pytest_cdp.base.errors import CDPError
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.element import adopt
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.perceive import Source
from pytest_cdp.outline.diff import OutlineDiff
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.screenshot import capture, ensure_drawn, frame_picture

_SECONDS_PER_CALL = 3
_MOST_BOXES = 50


def frame_of(outline: Outline) -> Frame | None:
    """The top frame of the outline's page, while that still shows the same document."""
    source = next((node.source for node in outline if isinstance(node.source, Source)), None)
    return source.document.frame.top if source and source.document.alive else None


async def picture(
    top: Frame, change: OutlineDiff, *, full_page: bool
) -> tuple[str | None, list[list[Any]]]:
    """A base64 JPEG and its boxes. They only illustrate, so what cannot be had is left out."""
    token = call_seconds.set(_SECONDS_PER_CALL)
    try:
        await ensure_drawn(top)
        framing = await frame_picture(top, None, full_page)
        left, above, width, height = framing.area
        boxes: list[list[Any]] = []
        for kind, source in _outermost_changes(change)[:_MOST_BOXES]:
            with suppress(CDPError):
                if element := await adopt(*source):
                    x, y, w, h = await element.page_box()
                    x, y = x - left, y - above
                    boxes.append([kind, x / width, y / height, w / width, h / height])
        shot = await capture(top, framing, "jpeg", 80)
    except CDPError:
        return None, []
    finally:
        call_seconds.reset(token)
    return base64.b64encode(shot).decode(), [
        box for box in boxes if box[3] and box[4] and box[2] < 1
    ]


def _outermost_changes(change: OutlineDiff) -> list[tuple[str, Source]]:
    """What is added with its parent needs no box of its own."""
    found, added_at = [], None
    for row in change.rows:
        if added_at is not None and row.depth > added_at:
            continue
        added_at = row.depth if row.kind == "added" else None
        node = row.new
        if (
            node
            and row.kind != "same"
            and node.role != "document"
            and isinstance(node.source, Source)
        ):
            found.append((row.kind, node.source))
    return found
