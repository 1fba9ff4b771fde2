"""What each piece of tuning saves: our own work without it, over the same with it."""

import copy
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from statistics import fmean
from typing import Any
from unittest import mock

import psutil

from benchmarks.contestants import Ours
from benchmarks.figures import Figure, in_turn
from benchmarks.operations import measure
from benchmarks.pages import LOOPBACK_ONLY
from benchmarks.reading import LONGER
from pytest_cdp import expect, launch
from pytest_cdp.launcher import flags
from pytest_cdp.tab.frames import FrameTree

# The differences are small beside the drift of the cores, so a round has several turns.
_TURNS = 6


def _without_feature(listed: str, feature: str) -> AbstractContextManager[Any]:
    features: Sequence[str] = getattr(flags, listed)
    assert feature in features
    return mock.patch.object(flags, listed, [each for each in features if each != feature])


async def figures(binary: str, url: str, rounds: int) -> list[Figure]:
    return [*await _of_a_login(binary, url, rounds), await _of_an_outline(binary, url, rounds)]


async def _of_a_login(binary: str, url: str, rounds: int) -> list[Figure]:
    taken_out: dict[str, AbstractContextManager[Any]] = {
        "nothing": nullcontext(),
        "the network service runs in the main process": _without_feature(
            "_ENABLED_FEATURES", "NetworkServiceInProcess2"
        ),
        "the GPU code runs in the main process": mock.patch.object(
            flags, "_drawing_flags", return_value=["--disable-gpu"]
        ),
        "`RenderDocument` is turned off": _without_feature(
            "_DISABLED_FEATURES", flags.FRAME_PER_DOCUMENT
        ),
        "our script is sent once for a tab": mock.patch.object(FrameTree, "preload_worlds"),
    }
    spent: dict[str, list[float]] = {name: [] for name in taken_out}
    await _log_in(binary, url)
    for turn in range(rounds * _TURNS):
        for name in in_turn(list(taken_out), turn):
            with taken_out[name]:
                start = _busy_milliseconds()
                await _log_in(binary, url)
                spent[name].append(_busy_milliseconds() - start)
    whole = _by_round(spent.pop("nothing"))
    return [
        Figure(f"A login: {name}", _by_round(each), whole, "ms") for name, each in spent.items()
    ]


async def _log_in(binary: str, url: str) -> None:
    async with launch(chromium=binary, port=0, arg=[LOOPBACK_ONLY]) as browser:
        page = await browser.new_page()
        await page.goto(f"{url}/login")
        await page.get_by_label("Username").fill("ada")
        await page.get_by_label("Password").fill("correct horse")
        await page.get_by_role("button", name="Login").click()
        await expect(page.get_by_role("alert")).to_contain_text("Welcome")


def _busy_milliseconds() -> float:
    """The whole machine's, since Chromium's helpers end without their time being added to ours."""
    times = psutil.cpu_times()
    return 1000 * float(times.user + times.system)


async def _of_an_outline(binary: str, url: str, rounds: int) -> Figure:
    async with launch(chromium=binary, port=0, arg=[LOOPBACK_ONLY], timeout=120) as browser:
        ours = Ours(await browser.new_page())

        async def outline(player: Ours, _n: int) -> None:
            with nullcontext() if player is ours else mock.patch("gc.disable"):
                assert LONGER.last_words in await player.outline()

        players = {"paused": ours, "running": copy.copy(ours)}
        ms = await measure(players, url + LONGER.path, rounds * _TURNS, 1, outline)
    work = f"An outline of {LONGER.title}: Python's garbage collector is paused"
    return Figure(work, _by_round(ms["running"]), _by_round(ms["paused"]), "ms")


def _by_round(turns: Sequence[float]) -> list[float]:
    return [fmean(turns[first : first + _TURNS]) for first in range(0, len(turns), _TURNS)]
