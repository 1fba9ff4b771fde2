"""Pairing up two sequences, in near-linear time however alike their items are."""

import bisect
import difflib
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

# Up to this many comparisons, difflib's better but quadratic answer is affordable.
_SMALL = 40_000


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Rising pairs of indexes at which the two hold equal items."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    if not left or not right:
        middle = []
    elif len(left) * len(right) <= _SMALL:
        blocks = difflib.SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
        middle = [(a + i, b + i) for a, b, size in blocks for i in range(size)]
    else:
        middle = _by_occurrence(left, right)
    return [
        *((i, i) for i in range(head)),
        *((head + a, head + b) for a, b in middle),
        *((len(old) - i, len(new) - i) for i in range(tail, 0, -1)),
    ]


def _by_occurrence(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Pair each item's nth occurrences, and keep the longest run of pairs that is in order."""
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, item in enumerate(new):
        places[item].append(index)
    pairs = [(index, places[item].popleft()) for index, item in enumerate(old) if places[item]]
    tails: list[int] = []
    before: list[int] = []
    for position, (_, place) in enumerate(pairs):
        length = bisect.bisect_left(tails, place, key=lambda each: pairs[each][1])
        before.append(tails[length - 1] if length else -1)
        tails[length : length + 1] = [position]
    run, position = [], tails[-1] if tails else -1
    while position >= 0:
        run.append(pairs[position])
        position = before[position]
    return run[::-1]
