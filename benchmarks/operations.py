"""Single operations, in browsers that are already running. Each result is checked."""

import statistics
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from benchmarks.contestants import all_three
from benchmarks.figures import Figure, in_turn
from benchmarks.pages import BUTTONS

Operation = Callable[[Any, int], Awaitable[object]]
Samples = dict[str, list[float]]


async def figures(binary: str, url: str, rounds: int, *, goals: bool) -> list[Figure]:
    async with all_three(binary) as players:
        found = await _on_controls(players, f"{url}/controls", rounds)
        del players["zendriver"]
        found += await _on_tables(players, f"{url}/table", rounds)
    for figure in () if goals else found:
        figure.goal = None
    return found


async def _on_controls(players: Mapping[str, Any], url: str, rounds: int) -> list[Figure]:
    async def add_one(player: Any, n: int) -> None:
        assert await player.add_one(n) == n + 1

    calls = 30
    clicks = await _measure(
        players, url, rounds, calls, lambda p, n: p.click(f"#b{n % BUTTONS}"), ("output", calls)
    )
    fills = await _measure(
        players, url, rounds, calls, lambda p, n: p.fill("#field", f"Note {n}"),
        ("#field", f"Note {calls - 1}"),
    )  # fmt: skip
    scripts = await _measure(players, url, rounds, 10 * calls, add_one)
    works = [
        ("A click on a ready button", clicks, 0.3),
        ("`fill`", fills, 0.6),
        ("`evaluate`", scripts, 0.6),
    ]
    return [Figure(work, ms["ours"], ms["playwright"], "ms", goal) for work, ms, goal in works] + [
        Figure(f"{work}, against zendriver", ms["ours"], ms["zendriver"], "ms")
        for work, ms, _ in works
    ]


async def _on_tables(players: Mapping[str, Any], url: str, rounds: int) -> list[Figure]:
    def whole(rows: int) -> Operation:
        async def outline(player: Any, _n: int) -> None:
            assert (await player.outline()).count('button "Refund') == rows

        return outline

    async def one_row(player: Any, n: int) -> None:
        row = 2500 + n
        lines = (await player.outline_of(f"tr:nth-child({row + 2})")).split("\n")
        assert len(lines) == 4 and f'button "Refund {row}"' in lines[-1]

    async def unread(player: Any, n: int) -> None:
        if player is not players["ours"]:
            await whole(1000)(player, n)
        else:
            assert await player.raw_tree() > 6000

    small, large = f"{url}?rows=1000", f"{url}?rows=5000"
    fewer = await _measure(players, small, rounds, 3, whole(1000))
    floor = await _measure(players, small, rounds, 3, unread)
    more = await _measure(players, large, rounds, 1, whole(5000))
    roles = await _measure(
        players, small, rounds, 10, lambda p, n: p.click_by_role(f"Refund {97 * n}"), ("output", 10)
    )
    rows = await _measure({"ours": players["ours"]}, large, rounds, 5, one_row)
    per_row = [[ms / 5 for ms in more["ours"]], fewer["ours"]]
    return [
        Figure("Outline of 1,000 rows", fewer["ours"], fewer["playwright"], "ms", 1),
        Figure("Floor: only fetching Chromium's tree", floor["ours"], floor["playwright"], "ms"),
        Figure("Outline of 5,000 rows", more["ours"], more["playwright"], "ms", 1),
        Figure("A fifth of that, against our own 1,000 rows", *per_row, "ms"),
        Figure("`get_by_role` and click, 1,000 rows", roles["ours"], roles["playwright"], "ms", 1),
        Figure(
            "One row of 5,000, against our whole outline", rows["ours"], more["ours"], "ms", 0.05
        ),
    ]


async def _measure(
    players: Mapping[str, Any],
    url: str,
    rounds: int,
    calls: int,
    operation: Operation,
    outcome: tuple[str, object] | None = None,
) -> Samples:
    """For each round, the mean milliseconds of a call on a newly loaded page.

    The mean, so that what only the first call pays is counted. `outcome` is an element and the
    value that it must have afterwards.
    """
    samples: Samples = {name: [] for name in players}
    for number in range(rounds):
        for name in in_turn(list(players), number):
            player, spent = players[name], []
            await player.goto(url)
            for n in range(calls):
                start = time.perf_counter()
                await operation(player, n)
                spent.append(1000 * (time.perf_counter() - start))
            if outcome:
                assert await player.value(outcome[0]) == str(outcome[1]), name
            samples[name].append(statistics.fmean(spent))
    return samples
