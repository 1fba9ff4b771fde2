"""What to get ready for the test after this one."""

import os
from typing import TYPE_CHECKING

import pytest

from pytest_cdp.base.settings import OPTIONS, Settings

if TYPE_CHECKING:
    from pytest_cdp.plugin.browser_pool import Need

_NEXT = pytest.StashKey[pytest.Item | None]()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    item.stash[_NEXT] = nextitem


def next_need(item: pytest.Item, settings: Settings) -> "Need | None":
    following = _worth_preparing(item, settings)
    if following is None or _browser_marks(following) != _browser_marks(item):
        return None
    names = set(getattr(following, "fixturenames", ()))
    if names & {"cdp_page", "cdp_page_sync"} or ("cdp_driver" in names and not settings.tool):
        return "page"
    return "browser" if "cdp_browser" in names else None


def next_needs_a_context(item: pytest.Item, settings: Settings) -> bool:
    """For pytest-playwright's fixtures, whose tests share a browser."""
    return "new_context" in getattr(_worth_preparing(item, settings), "fixturenames", ())


def _worth_preparing(item: pytest.Item, settings: Settings) -> pytest.Item | None:
    workers = getattr(item.config, "workerinput", {}).get("workercount", 1)
    # A window would take the focus, and with no core to spare nothing is gained.
    if settings.spare == "off" or settings.headed or 2 * workers > (os.cpu_count() or 1):
        return None
    return item.stash.get(_NEXT, None)


def _browser_marks(item: pytest.Item) -> list[tuple[str, object]]:
    given = (pair for marker in item.iter_markers("cdp") for pair in marker.kwargs.items())
    return [pair for pair in given if pair[0] in OPTIONS and OPTIONS[pair[0]].scope == "browser"]
