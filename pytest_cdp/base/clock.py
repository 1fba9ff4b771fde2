"""The clocks behind our deadlines and records. A test that freezes time does not stop them.

freezegun and its kin replace `time.monotonic` and `time.time`, but not `time.clock_gettime`.
"""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_users: Counter[asyncio.AbstractEventLoop] = Counter()


def now() -> float:
    """What `time.monotonic()` gives when nobody has touched it."""
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_UPTIME_RAW)
    return time.clock_gettime(time.CLOCK_MONOTONIC)


def wall() -> float:
    """Seconds since the epoch, as the browser and the file system count them."""
    return time.time() if sys.platform == "win32" else time.clock_gettime(time.CLOCK_REALTIME)  # noqa: TID251


def poll(condition: Callable[[], object], seconds: float) -> bool:
    """Whether the condition came true in time. It blocks, so it is for code that has no loop."""
    deadline, pause = now() + seconds, 0.0005
    while not condition():
        if now() >= deadline:
            return False
        time.sleep(pause)
        pause = min(2 * pause, 0.02)
    return True


@contextmanager
def real_time_on_this_loop() -> Iterator[None]:
    """asyncio's timers go by `loop.time()`. Frozen, they would fire at once or never."""
    loop = asyncio.get_running_loop()
    # Another kind of loop, such as uvloop's, keeps its time out of Python's reach.
    if not isinstance(loop, asyncio.BaseEventLoop):
        yield
        return
    _users[loop] += 1
    vars(loop)["time"] = now
    try:
        yield
    finally:
        _users[loop] -= 1
        if not _users[loop]:
            del _users[loop], vars(loop)["time"]
