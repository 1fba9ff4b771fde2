"""Running a scene, and finding the smallest one that fails in the same way."""

from contextlib import closing
from typing import Any

from pytest_cdp.harness.driver import Driver, Refused, ToolBroke, Unseen, Unsupported
from pytest_cdp.harness.explore.parts import PLACES
from pytest_cdp.harness.explore.scenes import Scene
from pytest_cdp.harness.site.site import PracticeSite

Failure = AssertionError | Refused | ToolBroke


async def failure_of(scene: Scene, driver: Driver) -> Failure | None:
    """Each attempt has a site of its own, whose record holds nothing of the one before."""
    module: dict[str, Any] = {}
    exec(compile(scene.check(), f"<{scene}>", "exec"), module)
    with closing(PracticeSite()) as site:
        try:
            await module[scene.function](driver, site)
        except (AssertionError, Refused, ToolBroke) as failure:
            return failure
    return None


async def shrunk(scene: Scene, failure: Failure, driver: Driver) -> tuple[Scene, Failure]:
    """Take parts away for as long as the failure stays of its kind."""
    if isinstance(failure, ToolBroke):  # A tool that hung or died would fail on any page now.
        return scene, failure
    for smaller in scene.smaller():
        try:
            again = await failure_of(smaller, driver)
        except Unsupported:
            continue
        if again and type(again) is type(failure):
            return await shrunk(smaller, again, driver)
    return scene, failure


def charged_elsewhere(smallest: Scene, failure: Failure) -> str | None:
    """The catalogue's check for a place that the tool cannot see into, if that is all it is."""
    match smallest:
        case Scene("button", (place,), "calm") if isinstance(failure, Unseen):
            return PLACES[place].seen_by or None
    return None
