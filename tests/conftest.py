import os

import pytest
from support.machine import FULL_SOAK, LOOPBACK_ONLY
from support.web import Web


def pytest_itemcollected(item):
    """Some tests give the product two minutes, so that a wait that it must not make fails here."""
    item.add_marker(pytest.mark.timeout(1800 if FULL_SOAK else 100))


@pytest.fixture
def cdp_settings(tmp_path):
    return {"arg": [LOOPBACK_ONLY], "output": tmp_path / "out"}


@pytest.fixture
def web():
    server = Web()
    yield server
    server.stop()


@pytest.fixture
def show(cdp_page, web):
    """Serve some HTML, open it, and give the page."""

    async def show(html, path="/"):
        web.pages[path] = html
        await cdp_page.goto(web.url(path))
        return cdp_page

    return show


@pytest.fixture
def project(pytester, monkeypatch):
    """A user's project. Its runs get none of the settings that this run was given."""
    for name in list(os.environ):
        if name.startswith(("PYTEST_CDP_", "PYTEST_XDIST_")) or name in ("CI", "BUILD_NUMBER"):
            monkeypatch.delenv(name)
    # Port 9333 may be another worker's.
    monkeypatch.setenv("PYTEST_CDP_PORT", "0")
    # These are installed for the tests that are about them, and only slow the others down.
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:django -p no:playwright -p no:socket")
    pytester.makeini("[pytest]\n")
    return pytester
