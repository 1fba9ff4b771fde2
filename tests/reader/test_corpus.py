"""Our script reads a page as Chromium's accessibility tree has it, on software that we did not write."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from reader.readings import disagreement, unfound
from support import manual
from widgets import gallery
from widgets.cases import CASES

from pytest_cdp import CDPError
from pytest_cdp.harness.site.server import Server

pytestmark = pytest.mark.slow

MANUAL_PAGES = [
    "index", "search", "glossary", "genindex-A", "py-modindex", "library/functions", "library/json",
    "library/datetime", "library/turtle", "reference/expressions", "tutorial/introduction",
    "howto/logging", "c-api/typeobj",
]  # fmt: skip
ADMIN_PAGES = [
    "", "auth/user/", "auth/user/?q=nobody", "auth/user/add/", "auth/user/1/change/",
    "auth/user/2/delete/", "auth/user/1/history/", "auth/group/add/", "password_change/",
]  # fmt: skip
WIDGETS = [c for c in CASES if os.environ.get("WIDGETS") == "all" or c.library in gallery.QUICK]


def serving(answer):
    server = Server(answer)
    yield server.port
    server.stop()


@pytest.fixture(scope="module")
def manual_port():
    assert manual.MANUAL.is_dir(), "install python3-doc, as `make test-slow` does"
    yield from serving(manual.answer)


@pytest.fixture(scope="module")
def gallery_port():
    yield from serving(gallery.answer)


@pytest.fixture
def admin_url(tmp_path):
    command = [sys.executable, Path(__file__).with_name("admin_site.py"), tmp_path / "admin.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/admin/"
        finally:
            server.terminate()


async def agree(page):
    assert await disagreement(page) == "", page.url
    assert await unfound(page, most=8) == [], page.url


@pytest.mark.cdp(timeout=60)
@pytest.mark.parametrize("name", MANUAL_PAGES)
async def test_the_python_manual(cdp_page, manual_port, name):
    await cdp_page.goto(f"http://127.0.0.1:{manual_port}/{name}.html")
    assert len(list(await cdp_page.outline())) > 20
    await agree(cdp_page)


async def test_djangos_admin(cdp_page, admin_url):
    await cdp_page.goto(admin_url)
    await agree(cdp_page)
    await cdp_page.get_by_label("Username").fill("ada")
    await cdp_page.get_by_label("Password").fill("correct horse")
    await cdp_page.get_by_role("button", name="Log in").click()
    for path in ADMIN_PAGES:
        await cdp_page.goto(admin_url + path)
        assert "Log out".upper() in await cdp_page.outline()
        await agree(cdp_page)
    await cdp_page.goto(admin_url + "auth/user/1/change/")
    calendar, _ = (await cdp_page.outline()).find_all("link", "Choose a Date")
    assert "Cancel" in await cdp_page.click_ref(calendar)
    await agree(cdp_page)


class Comparing(gallery.ByLocator):
    """Compares the readers whenever the case looks for something, so also with popups open."""

    async def role(self, role, name=None):
        found = await super().role(role, name)
        await found.wait_for(state="attached")
        assert await disagreement(self.page) == ""
        return found

    async def text(self, text):
        found = await super().text(text)
        await found.wait_for(state="attached")
        assert await disagreement(self.page) == ""
        return found


@pytest.mark.cdp(timeout=gallery.SECONDS)
@pytest.mark.parametrize("case", WIDGETS, ids=lambda case: case.name)
async def test_a_widget_before_during_and_after_its_use(cdp_page, gallery_port, case):
    # Whether the widget did its job is for tests/widgets to say.
    await gallery.fault(case, Comparing(cdp_page), gallery_port, CDPError)
    await agree(cdp_page)
