"""Single operations, in browsers that are already running. Each result is checked."""

import statistics
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from benchmarks.contestants import Bare, all_three
from benchmarks.figures import Figure, in_turn
from benchmarks.pages import BUTTONS

Operation = Callable[[Any, int], Awaitable[object]]
Samples = dict[str, list[float]]


async def figures(binary: str, url: str, rounds: int) -> list[Figure]:
    async with all_three(binary) as players:
        return await _on_controls(players, f"{url}/controls", rounds)


async def _on_controls(players: Mapping[str, Any], url: str, rounds: int) -> list[Figure]:
    async def add_one(player: Any, n: int) -> None:
        assert await player.add_one(n) == n + 1

    calls = 30
    clicks = await measure(
        players, url, rounds, calls, lambda p, n: p.click(f"#b{n % BUTTONS}"), ("output", calls)
    )
    page = players["ours"].page
    bare = Bare(page, await page.context.new_cdp_session(page))
    fills = await measure(
        {**players, "bare": bare}, url, rounds, calls, lambda p, n: p.fill("#field", f"Note {n}"),
        ("#field", f"Note {calls - 1}"),
    )  # fmt: skip
    scripts = await measure(players, url, rounds, 10 * calls, add_one)
    works = [
        ("A click on a ready button", clicks, 0.35),
        ("`fill`", fills, 0.6),
        ("`evaluate`", scripts, 0.6),
    ]
    return [
        *(Figure(work, ms["ours"], ms["playwright"], "ms", goal) for work, ms, goal in works),
        Figure("Floor: a bare `fill` that reads back", fills["bare"], fills["playwright"], "ms"),
        *(
            Figure(f"{work}, against zendriver", ms["ours"], ms["zendriver"], "ms")
            for work, ms, _ in works
        ),
    ]


async def measure(
    players: Mapping[str, Any],
    url: str,
    rounds: int,
    calls: int,
    operation: Operation,
    outcome: tuple[str, object] | None = None,
    *,
    at_rest: bool = False,
) -> Samples:
    """For each round, the mean milliseconds of a call on a newly loaded page.

    The mean, so that what only the first call pays is counted. `outcome` is an element and the
    value that it must have afterwards. With `at_rest`, the page first finishes what it does after
    its `load` event.
    """
    samples: Samples = {name: [] for name in players}
    for number in range(rounds):
        for name in in_turn(list(players), number):
            player, spent = players[name], []
            await player.goto(url)
            if at_rest:
                await player.come_to_rest()
            for n in range(calls):
                start = time.perf_counter()
                await operation(player, n)
                spent.append(1000 * (time.perf_counter() - start))
            if outcome:
                assert await player.value(outcome[0]) == str(outcome[1]), name
            samples[name].append(statistics.fmean(spent))
    return samples
