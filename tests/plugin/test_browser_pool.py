"""One test after another: spare browsers, and contexts in a shared one."""

import json

import pytest
from support.machine import FULL, SHELL, needs_full, processes, unclaimed_port

# Spares need a second core, whatever this machine has.
CONFTEST = """
import json, os, pytest, urllib.request
from pytest_cdp.harness.site.site import PracticeSite

os.cpu_count = lambda: 2

@pytest.fixture(scope="session")
def site():
    site = PracticeSite()
    yield site
    site.close()

@pytest.fixture
def note(request, cdp_browser):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    tabs = json.load(direct.open(f"{cdp_browser.endpoint}/json/list"))
    seen = dict(pid=cdp_browser.pid, port=cdp_browser.port, tabs=[tab["id"] for tab in tabs])
    seen["spare"] = cdp_browser._state.process._relay is not None
    with open("notes", "a") as notes:
        print(json.dumps(seen), file=notes)
    return seen
"""
FRESH = """
import pytest, pytest_cdp

STORED = "async () => [localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length]"

@pytest.mark.parametrize("n", range(3))
async def test_fresh(cdp_browser, cdp_page, site, note, n):
    assert cdp_browser.pages == [cdp_page] and cdp_page.id in note["tabs"]
    assert await cdp_page.cookies() == []
    assert await cdp_page.evaluate("[innerWidth, innerHeight, history.length]") == [1366, 768, 1]
    await cdp_page.goto(site.url("/quotes/login"))
    assert await cdp_page.evaluate(STORED) == [0, 0, 0]
    await cdp_page.evaluate("localStorage.x = 1; indexedDB.open('x'); caches.open('x').then(() => 1)")
    assert await cdp_page.cookies()
    async with pytest_cdp.connect(cdp_browser.endpoint) as again:
        assert await (await again.new_page()).evaluate("'x'.repeat(1e6).length") == 10**6
"""


@pytest.fixture
def run(project):
    project.makeconftest(CONFTEST)
    port = unclaimed_port()

    def run(source, *options, **outcomes):
        project.makepyfile(source)
        result = project.runpytest_subprocess(f"--cdp-port={port}", "-Werror", *options)
        result.assert_outcomes(**outcomes)
        notes = [json.loads(line) for line in (project.path / "notes").read_text().splitlines()]
        assert {note["port"] for note in notes} == {port}
        assert not {note["pid"] for note in notes} & {group for _, group, _ in processes()}
        return result, notes

    return run


def order_of_browsers(notes):
    pids = list(dict.fromkeys(note["pid"] for note in notes))
    return [pids.index(note["pid"]) for note in notes]


BINARIES = pytest.mark.parametrize("binary", [SHELL, pytest.param(FULL, marks=needs_full)])


@BINARIES
def test_a_spare_is_as_new_and_is_found_on_the_port(run, binary):
    _, notes = run(FRESH, f"--cdp-chromium={binary}", passed=3)
    assert order_of_browsers(notes) == [0, 1, 2]
    assert [note["spare"] for note in notes] == [False, True, True]


def test_a_tests_mocks_do_not_cut_the_way_to_its_port(run):
    source = """
        import pytest, socket
        from unittest import mock

        @pytest.mark.parametrize("n", range(2))
        async def test_mocking(cdp_browser, note, n):
            with socket.socket() as client:
                client.settimeout(20)
                with mock.patch("socket.socket"), mock.patch("socket.create_connection"), mock.patch("threading.Thread"):
                    client.connect(("127.0.0.1", cdp_browser.port))
                    client.sendall(b"GET /json/version HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n")
                    assert client.recv(100).startswith(b"HTTP/1.1 200")
    """
    _, notes = run(source, passed=2)
    assert notes[1]["spare"]


def test_spares_can_be_turned_off(run):
    _, notes = run(FRESH, "--cdp-spare=off", passed=3)
    assert [note["spare"] for note in notes] == [False] * 3


@BINARIES
def test_contexts_share_a_process_and_nothing_that_pages_store(run, binary):
    result, notes = run(FRESH, "--cdp-isolation=context", f"--cdp-chromium={binary}", passed=3)
    assert order_of_browsers(notes) == [0, 0, 0]
    result.stdout.fnmatch_lines(["cdp: *, a context for each test"])


def test_the_header_promises_no_contexts_with_a_kept_profile(project):
    project.makepyfile("async def test_it(cdp_page): assert cdp_page.url == 'about:blank'")
    result = project.runpytest_subprocess("--cdp-isolation=context", "--cdp-user-data-dir=kept")
    result.assert_outcomes(passed=1)
    result.stdout.re_match_lines([r"cdp: .*, launcher \w+$"])


@pytest.mark.slow
@pytest.mark.parametrize("isolation", ["process", "context"])
def test_each_test_gets_a_browser_started_with_its_own_settings(run, isolation):
    source = """
        import pytest

        @pytest.fixture
        def cdp_settings(request):
            return {"arg": ["--js-flags=--expose-gc"]} if "flag" in request.node.name else {}

        @pytest.fixture
        def variable(monkeypatch):
            monkeypatch.setenv("SEEN_BY_THE_BROWSER", "1")

        async def test_first(cdp_page, note): pass

        async def test_flag(cdp_page, note):
            assert await cdp_page.evaluate("typeof gc") == "function"

        async def test_plain(cdp_page, note):
            assert await cdp_page.evaluate("typeof gc") == "undefined"

        async def test_variable(variable, cdp_page, note):
            assert not note["spare"]

        @pytest.mark.cdp(isolation="process")
        async def test_alone(cdp_browser, note):
            assert cdp_browser.default_context.pages == note["tabs"] == []

        def test_in_a_thread(cdp_page_sync, note):
            assert cdp_page_sync.evaluate("1") == 1
    """
    _, notes = run(source, f"--cdp-isolation={isolation}", passed=6)
    assert order_of_browsers(notes) == [0, 1, 2, 3, 4, 5]


HARM = """
import os, signal, subprocess

def harm(which, name):
    listing = subprocess.run(["ps", "-A", "-ww", "-o", "pid=,pgid=,args="], capture_output=True, text=True)
    rows = [line.split(None, 2) for line in listing.stdout.splitlines()]
    pids = [int(pid) for pid, group, args in rows if int(group) == which and WHO in args]
    assert pids
    for pid in pids:
        os.kill(pid, getattr(signal, name))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "name", "browsers"),
    [("", "SIGKILL", [0, 1, 1]), ("", "SIGSTOP", [0, 1, 1]), ("=renderer", "SIGKILL", [0, 0, 0])],
)
def test_a_crash_of_the_shared_browser_costs_one_test(run, who, name, browsers):
    source = f"""{HARM}
WHO = {who!r}

async def test_harmed(cdp_browser, cdp_page, note, _cdp_pool):
    _cdp_pool._preparing.result()
    harm(cdp_browser.pid, {name!r})
    await cdp_page.evaluate("new Promise(() => {{}})", timeout=1)

async def test_next(cdp_page, note):
    assert await cdp_page.evaluate("1") == 1

async def test_last(cdp_page, note): pass
"""
    result, notes = run(source, "--cdp-isolation=context", passed=2, failed=1)
    assert order_of_browsers(notes) == browsers
    result.stdout.re_match_lines([r"E .*(crashed|killed)" if name == "SIGKILL" else r".*SIGSTOP"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "name"), [("", "SIGKILL"), ("", "SIGSTOP"), ("=renderer", "SIGKILL")]
)
def test_a_spare_that_died_while_it_waited_costs_no_test(run, who, name):
    source = f"""{HARM}
WHO = {who!r}

async def test_first(cdp_page, note, _cdp_pool):
    _cdp_pool._preparing.result()
    while True:
        try:
            return harm(_cdp_pool._process.pid, {name!r})
        except AssertionError:  # Its renderer is yet to come.
            await cdp_page.title()

async def test_next(cdp_page, note):
    assert await cdp_page.evaluate("1") == 1
"""
    run(source, passed=2)


def test_a_port_that_is_taken_between_two_tests_is_said(project):
    project.makeconftest(CONFTEST)
    port = unclaimed_port()
    project.makepyfile(f"""
        import pytest, socket

        @pytest.fixture
        def squatter():
            with socket.create_server(("127.0.0.1", {port})):
                yield

        async def test_first(cdp_page): pass
        async def test_second(squatter, cdp_page): pass
        async def test_third(cdp_page): pass
    """)
    result = project.runpytest_subprocess(f"--cdp-port={port}")
    result.assert_outcomes(passed=2, errors=1)
    result.stdout.fnmatch_lines([f"LaunchError: Port {port} is in use by another program*"])
