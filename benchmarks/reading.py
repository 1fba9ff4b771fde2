"""Outlines and searches by role, on long pages. Each is the first call on a newly loaded page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from benchmarks.contestants import all_three
from benchmarks.figures import Figure
from benchmarks.operations import Samples, measure


class LongPage(NamedTuple):
    title: str
    path: str
    last_words: str
    """They show that an outline reaches the end."""
    names: Mapping[str, str]
    """For each role, the name of an element to act on."""


def _table(rows: int) -> LongPage:
    middle = rows // 2
    names = {
        "button": f"Refund {middle}",
        "textbox": "Search",
        "heading": "Orders",
        "row": f"Order {middle}",
    }
    return LongPage(f"{rows:,} rows", f"/table?rows={rows}", f"Refund {rows - 1}", names)


def _manual(name: str, heading: str, row: str) -> LongPage:
    names = {"button": "Go", "textbox": "Quick search", "heading": heading, "row": row}
    return LongPage(f"`{name}`", f"/library/{name}", "Please donate", names)


SHORTER, LONGER = _table(1000), _table(5000)
PAGES = (
    SHORTER,
    LONGER,
    _manual("functions.html", "Built-in Functions", "open for reading"),
    _manual("stdtypes.html", "Mapping Types", "floored quotient"),
)


async def figures(binary: str, url: str, rounds: int) -> list[Figure]:
    async with all_three(binary) as players:
        del players["zendriver"]
        outlines = {page.title: await _outlines(players, url, page, rounds) for page in PAGES}
        found = [
            Figure(f"Outline of {title}", ms["ours"], ms["playwright"], "ms", 0.5)
            for title, ms in outlines.items()
        ]
        shorter, longer = (outlines[page.title]["ours"] for page in (SHORTER, LONGER))
        fifths = [ms / 5 for ms in longer]
        row = await _one_row(players["ours"], url, rounds)
        found += [
            Figure("A fifth of 5,000 rows, against our own 1,000", fifths, shorter, "ms"),
            Figure("One row of 5,000, against our whole outline", row, longer, "ms"),
        ]
        for page in PAGES:
            found += [await _by_role(players, url, page, role, rounds) for role in page.names]
    return found


async def _outlines(players: Mapping[str, Any], url: str, page: LongPage, rounds: int) -> Samples:
    async def outline(player: Any, _n: int) -> None:
        assert page.last_words in await player.outline()

    return await measure(players, url + page.path, rounds, 1, outline)


async def _one_row(ours: Any, url: str, rounds: int) -> list[float]:
    async def outline(player: Any, _n: int) -> None:
        lines = (await player.outline_of("tr:nth-child(2502)")).split("\n")
        assert len(lines) == 4 and 'button "Refund 2500"' in lines[-1]

    return (await measure({"ours": ours}, url + LONGER.path, rounds, 1, outline))["ours"]


async def _by_role(
    players: Mapping[str, Any], url: str, page: LongPage, role: str, rounds: int
) -> Figure:
    async def act(player: Any, _n: int) -> None:
        await player.act_by_role(role, page.names[role])

    ms = await measure(players, url + page.path, rounds, 1, act, ("#actions", 1))
    action = "fill" if role == "textbox" else "click"
    work = f"`get_by_role` and `{action}`: a {role}, {page.title}"
    return Figure(work, ms["ours"], ms["playwright"], "ms", 0.6)
