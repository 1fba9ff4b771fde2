"""Private names of other packages: who touches them, and what happens when one is gone."""

import socket
import sys
from types import SimpleNamespace

import pytest
import pytest_asyncio

from pytest_cdp import CDPError
from pytest_cdp.plugin import compat

WATCHER = """
import os, sys, pytest, pytest_cdp

OURS = os.path.dirname(pytest_cdp.__file__)

def watched(cls):
    def look(self, name):
        caller = sys._getframe(1).f_code.co_filename
        if name.startswith("_") and not name.startswith("__") and caller.startswith(OURS):
            with open("touched", "a") as notes:
                print(name, os.path.basename(caller), file=notes)
        return object.__getattribute__(self, name)
    cls.__getattribute__ = look

for each in (pytest.Config, pytest.Session, pytest.Function, pytest.FixtureDef, pytest.Parser, pytest.FixtureRequest):
    watched(each)
"""
TESTS = """
import pytest, pytest_asyncio

@pytest_asyncio.fixture
async def theirs():
    return 1

@pytest.mark.asyncio
@pytest.mark.parametrize("n", [1, 2])
async def test_theirs(theirs, n):
    assert theirs == n

@pytest.fixture
async def titled(cdp_page):
    return await cdp_page.title()

async def test_ours(titled, ax_snapshot):
    assert titled == ""
"""


def test_a_run_without_our_fixtures_touches_none(project):
    project.makeini("[pytest]\ncdp_timeout = 3")
    project.makepyfile(watcher=WATCHER, test_it=TESTS)
    run = [sys.executable, "-m", "pytest", "-p", "watcher", "-k"]
    project.run(*run, "theirs").assert_outcomes(passed=1, failed=1)
    assert not (project.path / "touched").exists()
    project.run(*run, "ours").assert_outcomes(passed=1)
    assert set((project.path / "touched").read_text().splitlines()) == {
        "_fixtureinfo compat.py",
        "_setupstate compat.py",
        "_syrupy compat.py",
    }


@pytest.mark.parametrize("second", ["b-c"])
@pytest.mark.parametrize("first", ["a"])
def test_each_is_there(request, ax_snapshot, first, second):
    async def fixture(): ...

    assert "_cdp_test_settings" in compat.fixture_arguments(request.node)["ax_snapshot"]
    assert list(compat.parameter_ids(request.node)) == ["a", "b-c"]
    assert compat.syrupy_session(request.config) is ax_snapshot.session
    request.node.addfinalizer(finalizer := lambda: None)
    assert finalizer in compat.finalizers(request.node)
    assert compat.chosen_loop_scope(fixture) is None
    pytest_asyncio.fixture(fixture, loop_scope="module")
    assert compat.chosen_loop_scope(fixture) == "module"
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as client:
        client.connect(listener.getsockname())
        with socket.socket(fileno=compat.bare_accept(listener)()[0]) as accepted:
            assert accepted.getpeername() == client.getsockname()


@pytest.mark.parametrize(
    ("function", "package"),
    [
        (compat.fixture_arguments, "pytest"),
        (compat.finalizers, "pytest"),
        (compat.parameter_ids, "pytest"),
        (compat.chosen_loop_scope, "pytest-asyncio"),
        (compat.syrupy_session, "syrupy"),
        (compat.bare_accept, "Python"),
    ],
)
def test_one_that_is_gone_is_named_with_the_remedy(function, package, monkeypatch):
    monkeypatch.setattr(pytest_asyncio, "fixture", lambda *_, **__: None)
    with pytest.raises(CDPError, match=rf"relies on .*_\w+.* go back to an earlier {package}\."):
        function(SimpleNamespace(session=SimpleNamespace(), callspec=SimpleNamespace()))
