import asyncio
import itertools
import os
import re
import shutil
import sys

import pytest
from support.machine import (
    FULL,
    SHELL,
    flags_of,
    free_port,
    needs_full,
    processes,
    scratch_of,
    script,
    survivors,
    wait_until,
)

from pytest_cdp import CDPError, LaunchError, connect, launch
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import Session
from pytest_cdp.cdp.websocket import Socket
from pytest_cdp.launcher import find, flags, process
from pytest_cdp.tab import saving

pytestmark = pytest.mark.asyncio
BINARIES = [SHELL, pytest.param(FULL, marks=needs_full)]


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setenv("PYTEST_CDP_PORT", "0")


@pytest.mark.parametrize("binary", BINARIES)
async def test_nothing_is_left_and_the_environment_does_no_harm(binary, tmp_path, monkeypatch, web):
    (long := tmp_path / ("x" * 90)).mkdir()
    web.pages["/"] = "<title>Direct</title>"
    for name in ("HOME", "TMPDIR", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(long))
    for name in ("http_proxy", "https_proxy", "all_proxy", "ws_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, web.url(""))
    monkeypatch.setattr("tempfile.tempdir", None)
    monkeypatch.setattr("pytest_cdp.launcher.scratch.has_roomy_shared_memory", lambda: False)
    async with launch(chromium=binary, launcher="direct") as browser:
        page = await browser.new_page()
        await page.goto(web.url())
        async with connect(browser.endpoint) as second:
            assert second.version == browser.version
        scratch = scratch_of(browser.pid)
        assert os.getpgid(browser.pid) == browser.pid and browser.launcher == "direct"
    assert {request.target for request in web.requests} == {"/"}
    assert not scratch.exists() and list(long.iterdir()) == []
    wait_until(lambda: not survivors(browser.pid, scratch), 5)


@needs_full
async def test_full_chromium_asks_nothing_of_other_machines(tmp_path, cdp_settings):
    log = tmp_path / "net.json"
    arguments = [*cdp_settings["arg"], f"--log-net-log={log}"]
    async with launch(chromium=FULL, arg=arguments, user_data_dir=tmp_path / "p") as browser:
        page = await browser.new_page()
        await page.set_content("<input type=password>")
        await page.locator("input").fill("text")
    assert set(re.findall(r'"url":"https?://([^/:"]+)', log.read_text())) == {"127.0.0.1"}


@pytest.mark.parametrize("race", [False, True], ids=["taken before", "taken after the check"])
async def test_a_taken_port(monkeypatch, race):
    async with launch() as other:
        monkeypatch.delenv("PYTEST_CDP_PORT")
        monkeypatch.setattr(process, "DEFAULT_PORT", other.port)
        if race:
            monkeypatch.setattr(process, "port_is_free", lambda port: True)
        async with launch() as browser:
            assert browser.port != other.port
            assert browser.notices == [
                f"port {other.port} is taken, so the browser is on a free port"
            ]
            await browser.new_page()
        with pytest.raises(LaunchError, match=f"Port {other.port} is in use.*set explicitly"):
            async with launch(port=other.port):
                pass
        assert (await other.send("Target.getTargets"))["targetInfos"] == []


async def test_a_port_can_be_used_again_at_once():
    port = free_port()
    for _ in range(2):
        async with launch(port=port) as browser:
            assert (browser.port, browser.endpoint) == (port, f"http://127.0.0.1:{port}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "printf 'it \\033[2Jbroke\\n' >&2; exit 3",
            r"status 3 at start.*\n  it \\u001b\[2Jbroke\nCheck",
        ),
        ("echo 'No usable sandbox!' >&2; kill -ABRT $$", r"(?s)signal 6.*--cdp-arg=--no-sandbox"),
        ("echo 'Missing X server or $DISPLAY' >&2; exit 1", "xvfb-run"),
        (
            "echo 'DevTools listening on ws://127.0.0.1:0/x' >&2; echo Then died >&2",
            r"(?s)at start.*Then died",
        ),
    ],
)
async def test_a_browser_that_dies_at_start(tmp_path, body, message):
    with pytest.raises(LaunchError, match=message):
        async with launch(chromium=script(tmp_path / "my browser", body), launch_timeout=120):
            pass


@pytest.mark.parametrize("how", ["deadline", "cancelled"])
async def test_a_browser_that_never_listens_is_stopped_with_its_children(tmp_path, how):
    note = tmp_path / "pid"
    fake = script(
        tmp_path / "b",
        f"trap '' TERM; echo $$ $HOME >{note}.x; mv {note}.x {note}; sleep 99 & wait",
    )
    start = asyncio.ensure_future(
        launch(chromium=fake, launch_timeout=1 if how == "deadline" else 99).__aenter__()
    )
    await asyncio.to_thread(wait_until, note.exists)
    if how == "cancelled":
        start.cancel()
    with pytest.raises(LaunchError if how == "deadline" else asyncio.CancelledError):
        await start
    pid, home = note.read_text().split()
    assert not os.path.exists(home) and not [row for row in processes() if row[1] == int(pid)]


async def test_a_missing_browser(tmp_path, monkeypatch):
    with pytest.raises(LaunchError, match=r"'no-such' was not found.*apt-get install"):
        find.find_browser(Settings(chromium=("no-such",)))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(find, "_PACKAGE_FOLDERS", ())
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(LaunchError, match=r"No Chromium was found.*--cdp-chromium"):
        find.find_browser(Settings())


async def test_the_order_of_search(tmp_path, monkeypatch):
    real = tmp_path / "lib" / "chromium" / "chromium"
    real.parent.mkdir(parents=True)
    shutil.copy(shutil.which("true"), real)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(find, "_PACKAGE_FOLDERS", ())
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(find, "_MAC_APPS", ("Test Browser",))
    app = script(tmp_path / "Applications/Test Browser.app/Contents/MacOS/Test Browser", "")
    assert find.find_browser(Settings()) == (str(app),)
    script(tmp_path / "bin" / "chromium", "a wrapper")
    assert find.find_browser(Settings()) == (str(real),)
    shell = script(tmp_path / "bin" / "chromium-headless-shell", "")
    assert find.find_browser(Settings()) == (str(shell),)
    assert find.find_browser(Settings(headed=True)) == (str(real),)
    with pytest.raises(LaunchError, match="no window to show"):
        find.find_browser(Settings(headed=True, chromium=(str(shell),)))


async def test_a_command_with_arguments_and_extra_flags():
    async with launch(
        chromium=f"env A=1 {SHELL} --first", arg=["--disable-features=Mine"]
    ) as browser:
        given = flags_of(browser.pid)
    (features,) = [flag for flag in given if flag.startswith("--disable-features=")]
    assert "--first" in given and "Translate" in features and features.endswith(",Mine")


@pytest.mark.parametrize(
    ("uid", "asked", "expected"),
    [(0, (), True), (1000, (), False), (1000, ("--no-sandbox",), True)],
)
async def test_the_sandbox_is_off_only_for_root_or_on_request(
    monkeypatch, tmp_path, uid, asked, expected
):
    monkeypatch.setattr(os, "geteuid", lambda: uid)
    assert ("--no-sandbox" in flags.browser_flags(Settings(arg=asked), 1, tmp_path)) is expected


@pytest.fixture
def systemd_run(tmp_path, monkeypatch):
    """Puts a stand-in with this body on PATH."""
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return lambda body: script(tmp_path / "systemd-run", body)


async def test_the_systemd_launcher_with_a_stand_in(systemd_run, tmp_path):
    systemd_run(
        f'echo "$@" >>{tmp_path}/calls; while [ "$1" != -- ]; do shift; done; shift; exec "$@"'
    )
    async with launch() as browser:
        assert browser.launcher == "systemd" and await (await browser.new_page()).evaluate("1") == 1
    async with launch(launcher="direct") as browser:
        assert browser.launcher == "direct"
    _probe, start = (tmp_path / "calls").read_text().splitlines()
    assert re.match(
        r"--user --scope --collect --quiet --setenv=DBUS_SESSION_BUS_ADDRESS=disabled: --unit=pytest-cdp-\S+\.scope -- /",
        start,
    )


async def test_systemd_run_with_no_manager(systemd_run):
    systemd_run("echo Failed to connect to bus >&2; exit 1")
    async with launch() as browser:
        assert browser.launcher == "direct"
    with pytest.raises(LaunchError, match="no user manager answers: Failed to connect to bus"):
        async with launch(launcher="systemd"):
            pass


@needs_full
async def test_a_persistent_profile_is_kept(tmp_path, web):
    web.pages["/"] = "<p>"
    seen = []
    for name in ("Work", "Work", "Home"):
        async with launch(chromium=FULL, user_data_dir=tmp_path, profile_directory=name) as browser:
            page = await browser.new_page()
            await page.goto(web.url())
            seen.append(await page.evaluate("[document.cookie, localStorage.a]"))
            await page.evaluate("document.cookie = 'c=1; max-age=999'; localStorage.a = 'b'")
            with pytest.raises(LaunchError, match="using that profile"):
                async with launch(chromium=FULL, user_data_dir=tmp_path):
                    pass
    assert seen == [["", None], ["c=1", "b"], ["", None]] and (tmp_path / "Work").is_dir()


@pytest.mark.parametrize("binary", BINARIES)
@pytest.mark.parametrize("forgotten", [1, 99])
async def test_a_kept_profile_whose_tab_is_slow_to_close(
    binary, forgotten, tmp_path, web, caplog, monkeypatch
):
    """Chromium forgets a close that meets a navigation, but not on demand."""
    send, closes = Session.send, itertools.count(1)

    def forgetful(session, method, params=None, **options):
        if method == "Target.closeTarget" and next(closes) <= forgotten:
            method = "Target.getTargetInfo"
        return send(session, method, params, **options)

    web.pages["/"] = "<p>"
    async with launch(chromium=binary, user_data_dir=tmp_path) as browser:
        page = await browser.new_page()
        await page.goto(web.url())
        await page.evaluate("localStorage.a = 'b'")
        monkeypatch.setattr(Session, "send", forgetful)
        if forgotten > 1:
            monkeypatch.setattr(saving, "_SECONDS", 0.2)
    warned = "may lack the last changes to localStorage" in caplog.text
    assert warned == (forgotten > 1)


@pytest.mark.parametrize("binary", BINARIES)
async def test_connect_leaves_the_browsers_tabs_and_process_alone(binary, web):
    web.pages["/"] = "<button onclick='log(1)'>Go</button>"
    async with launch(chromium=binary, viewport="500x400") as owner:
        theirs = await owner.new_page()
        await theirs.goto(web.url())
        await theirs.evaluate("document.cookie = 'theirs=1'")
        async with connect(owner.endpoint) as guest:
            assert guest.pages == [] and guest.pid is None and guest.port == owner.port
            page = await guest.new_page()
            await page.goto(web.url())
            assert await page.evaluate("document.cookie") == ""
            assert owner.pages == [theirs]
            await (await owner.new_page()).close()
        async with connect(owner.endpoint, existing_tabs=True) as guest:
            (borrowed,) = guest.pages
            assert borrowed.url == web.url()
            await borrowed.get_by_role("button").click()
        assert await theirs.evaluate("[seen, innerWidth]") == [[1], 500]
        targets = (await owner.send("Target.getTargets"))["targetInfos"]
        assert [each["url"] for each in targets if each["type"] == "page"] == [web.url()]


async def test_connect_to_what_is_no_browser(web):
    for url, message in (
        (web.url(), "not a DevTools endpoint"),
        (f"http://127.0.0.1:{free_port()}", "refused"),
    ):
        with pytest.raises(LaunchError, match=f"No browser answers at .*{message}"):
            async with connect(url):
                pass


async def test_the_connection_takes_large_messages_and_refuses_bad_ones():
    async with launch() as browser:
        page = await browser.new_page()
        assert len(await page.evaluate("'x'.repeat(5e6)")) == 5_000_000
        with pytest.raises(CDPError, match="wasn't found"):
            await page.send("No.such")
        with pytest.raises(ValueError, match="JSON"):
            await page.send("Emulation.setPageScaleFactor", {"pageScaleFactor": float("nan")})


async def test_a_connection_that_is_cut_at_the_start_is_named(monkeypatch):
    monkeypatch.setattr(Socket, "send", lambda self, _text: self._transport.abort())
    with pytest.raises(LaunchError, match="started, but the connection to the browser was cut"):
        async with launch():
            pass


@pytest.mark.parametrize("binary", [SHELL, pytest.param(FULL, marks=needs_full)])
async def test_webgl_draws(binary):
    async with launch(chromium=binary) as browser:
        red = await (await browser.new_page()).evaluate("""() => {
            const gl = document.createElement("canvas").getContext("webgl"), pixel = new Uint8Array(4);
            gl.clearColor(1, 0, 0, 1);
            gl.clear(gl.COLOR_BUFFER_BIT);
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
            return [...pixel];
        }""")
    assert red == [255, 0, 0, 255]
