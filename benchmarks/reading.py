"""Outlines and searches by role, on long pages. Each is the first call on a newly loaded page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from benchmarks.contestants import all_three
from benchmarks.figures import Figure
from benchmarks.operations import measure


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
# These go on working after their `load` event, and so are also measured once they are at rest.
MANUAL = (
    _manual("functions.html", "Built-in Functions", "open for reading"),
    _manual("stdtypes.html", "Mapping Types", "floored quotient"),
)
PAGES = (SHORTER, LONGER, *MANUAL)
_ONE_ACTION = ("#actions", 1)


async def figures(binary: str, url: str, rounds: int) -> list[Figure]:
    async with all_three(binary) as players:
        del players["zendriver"]
        outlines = {page.title: await _outlines(players, url, page, rounds) for page in PAGES}
        found = [figure for figures in outlines.values() for figure in figures]
        shorter, longer = (outlines[page.title][0].ours for page in (SHORTER, LONGER))
        fifths = [ms / 5 for ms in longer]
        row = await _one_row(players["ours"], url, rounds)
        found += [
            Figure("A fifth of 5,000 rows, against our own 1,000", fifths, shorter, "ms"),
            Figure("One row of 5,000, against our whole outline", row, longer, "ms"),
        ]
        for page in PAGES:
            for role in page.names:
                found += await _by_role(players, url, page, role, rounds)
            if page in MANUAL:
                found.append(await _floor(players, url, page, rounds))
    return found


def _moments(page: LongPage, work: str) -> list[tuple[str, bool]]:
    """Each row's title, and whether the page is at rest."""
    return [(work, False), ("With the page at rest", True)] if page in MANUAL else [(work, False)]


async def _outlines(
    players: Mapping[str, Any], url: str, page: LongPage, rounds: int
) -> list[Figure]:
    async def outline(player: Any, _n: int) -> None:
        assert page.last_words in await player.outline()

    found = []
    for work, at_rest in _moments(page, f"Outline of {page.title}"):
        ms = await measure(players, url + page.path, rounds, 1, outline, at_rest=at_rest)
        found.append(Figure(work, ms["ours"], ms["playwright"], "ms", 0.5))
    return found


async def _one_row(ours: Any, url: str, rounds: int) -> list[float]:
    async def outline(player: Any, _n: int) -> None:
        lines = (await player.outline_of("tr:nth-child(2502)")).split("\n")
        assert len(lines) == 4 and 'button "Refund 2500"' in lines[-1]

    return (await measure({"ours": ours}, url + LONGER.path, rounds, 1, outline))["ours"]


async def _by_role(
    players: Mapping[str, Any], url: str, page: LongPage, role: str, rounds: int
) -> list[Figure]:
    async def act(player: Any, _n: int) -> None:
        await player.act_by_role(role, page.names[role])

    action = "fill" if role == "textbox" else "click"
    found = []
    for work, at_rest in _moments(page, f"`get_by_role` and `{action}`: a {role}, {page.title}"):
        ms = await measure(players, url + page.path, rounds, 1, act, _ONE_ACTION, at_rest=at_rest)
        found.append(Figure(work, ms["ours"], ms["playwright"], "ms", 0.6))
    return found


async def _floor(players: Mapping[str, Any], url: str, page: LongPage, rounds: int) -> Figure:
    """No tool can find anything before the page answers a first question."""

    async def act(player: Any, n: int) -> None:
        if player is players["ours"]:
            assert await player.add_one(n) == n + 1
        else:
            await player.act_by_role("textbox", page.names["textbox"])

    ms = await measure(players, url + page.path, rounds, 1, act)
    work = f"Floor: one `evaluate`, against Playwright's textbox, {page.title}"
    return Figure(work, ms["ours"], ms["playwright"], "ms")
