"""Where the suite and the manual that come with the package are."""

from pathlib import Path

from pytest_cdp.base.errors import NotFoundError
from pytest_cdp.snapshots.files import BUNDLED


def bundle_home() -> Path:
    """An editable install has no bundled copy, and uses its checkout's."""
    for home in (BUNDLED, BUNDLED.parent.parent):
        if (home / "suites").is_dir():
            return home
    raise NotFoundError(f"The suite is missing from {BUNDLED}. Install pytest-cdp again.")
