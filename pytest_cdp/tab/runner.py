"""The test that is running, for calls that need more than a browser: its snapshots and its timers.

The plugin sets `current` around every test, so this module imports next to nothing.
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from pytest_cdp.tab.picture_waits import PictureSnapshot, Tolerance


class Runner(Protocol):
    def picture(self, name: str | None, tolerance: Tolerance) -> PictureSnapshot:
        """The test's picture snapshot of this name, or its next one without a name."""

    def paused(self) -> AbstractContextManager[None]:
        """Within the block, the test's timeouts stand still and the terminal is not captured."""


current: Runner | None = None
