"""The test that is running, for calls that need more than a browser: its snapshots and its timers.

The plugin sets `current` around every test, so this module imports next to nothing.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.tab.picture_waits import PictureSnapshot, Tolerance


class Runner(Protocol):
    def picture(self, name: str | None, tolerance: Tolerance) -> PictureSnapshot:
        """The test's picture snapshot of this name, or its next one without a name."""

    def paused(self) -> AbstractContextManager[None]:
        """Within the block, the test's timeouts stand still and the terminal is not captured."""

    def launch_settings(self) -> tuple[Settings, int]:
        """For a browser that the test's own code starts: the run's settings, and xdist's worker."""

    async def adopt(self, browser: Any, from_fixture: Mapping[str, object]) -> None:
        """Have such a browser give evidence, in this test and in later ones."""

    async def failing(self, error: BaseException) -> None:
        """Take the evidence now, since the error is about to close a browser."""


current: Runner | None = None
