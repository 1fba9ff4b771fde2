"""Text that stays text in Markdown."""

import re

from pytest_cdp.base.text import printable


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str) -> str:
    """One line, as a code span."""
    line = printable(text)
    fence, space = _fence(line, 1), " " * ("`" in line or not line)
    return f"{fence}{space}{line}{space}{fence}"


def block(text: str, language: str = "text") -> str:
    fence = _fence(text, 3)
    return "\n".join([f"{fence}{language}", *map(printable, text.split("\n")), fence])
