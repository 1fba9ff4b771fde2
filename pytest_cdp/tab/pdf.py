"""Printing a page as PDF."""

import base64
import re
from collections.abc import Mapping

from pytest_cdp.cdp.connection import JSON, Session

Length = str | float

_PER_INCH = {"px": 96, "in": 1, "cm": 2.54, "mm": 25.4}
_PAPER_IN_INCHES = {
    "letter": (8.5, 11), "legal": (8.5, 14), "tabloid": (11, 17), "ledger": (17, 11),
    "a0": (33.1, 46.8), "a1": (23.4, 33.1), "a2": (16.54, 23.4), "a3": (11.7, 16.54),
    "a4": (8.27, 11.7), "a5": (5.83, 8.27), "a6": (4.13, 5.83),
}  # fmt: skip
_SIDES = ("top", "right", "bottom", "left")


def paper(
    format: str | None, width: Length | None, height: Length | None, margin: Mapping[str, Length]
) -> JSON:
    """A `format` wins over `width` and `height`."""
    if format and format.lower() not in _PAPER_IN_INCHES:
        known = ", ".join(map(str.capitalize, _PAPER_IN_INCHES))
        raise ValueError(f"Unknown paper format: {format}. There are: {known}.")
    if unknown := margin.keys() - _SIDES:
        raise ValueError(f"A margin has no side {min(unknown)!r}. There are: {', '.join(_SIDES)}.")
    across, down = _PAPER_IN_INCHES[(format or "letter").lower()]
    if not format:
        across, down = _inches(width or 0) or across, _inches(height or 0) or down
    margins = {f"margin{side.title()}": _inches(margin.get(side) or 0) for side in _SIDES}
    return {"paperWidth": across, "paperHeight": down} | margins


async def print_to_pdf(session: Session, options: JSON, seconds: float) -> bytes:
    answer = await session.send("Page.printToPDF", options, timeout=seconds)
    return base64.b64decode(answer["data"])


def _inches(length: Length) -> float:
    parts = re.fullmatch(r"(\d+\.?\d*|\.\d+) *(px|in|cm|mm)?", str(length).strip().lower())
    if not parts:
        raise ValueError(f"{length!r} is not a length. Give pixels, or a text such as '2cm'.")
    return float(parts[1]) / _PER_INCH[parts[2] or "px"]
