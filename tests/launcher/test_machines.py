"""What differs between machines: proxies, fonts, certificates, versions, sandboxes and snaps."""

import http.server
import shutil
import ssl
import subprocess
import sys
import threading

import pytest
from support.machine import FULL, SHELL, flags_of, needs_full, script

from pytest_cdp import LaunchError, NavigationError, launch
from pytest_cdp.launcher import find

pytestmark = pytest.mark.asyncio
BOTH = pytest.mark.parametrize(
    "binary", [SHELL, pytest.param(FULL, marks=needs_full)], ids=["shell", "full"]
)
NAMES = "--host-resolver-rules=MAP shop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
DENIED = "[ \"$1\" != --version ] && echo 'No usable sandbox!' >&2; exit 1"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "PYTEST_CDP_CHROMIUM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTEST_CDP_PORT", "0")
    return tmp_path


@BOTH
async def test_proxy_variables_are_ignored(binary, web, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url(""))
    monkeypatch.delenv("no_proxy", raising=False)
    async with launch(chromium=binary, arg=[NAMES], port=0) as browser:
        for context in (browser, await browser.new_context()):
            await (await context.new_page()).goto(f"http://shop.test:{web.port}/x")
    # A proxy is sent the whole URL, and a site only the path.
    assert [request.target for request in web.requests if request.path == "/x"] == ["/x", "/x"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps these in the user's home")
@BOTH
async def test_the_users_certificates_and_fonts_are_seen(binary, home):
    def run(command):
        return subprocess.run(
            command, shell=True, cwd=home, check=True, capture_output=True, text=True
        )

    run(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=shop.test -addext subjectAltName=DNS:shop.test"
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(home / "cert", home / "key")
    width = """() => ['Shop Face', 'monospace'].map(face => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        return (canvas.font = `20px "${face}", serif`, canvas.measureText('iiii').width);
    })"""

    async def visit():
        async with launch(chromium=binary, arg=[NAMES]) as browser:
            page = await browser.new_page()
            widths = await page.evaluate(width)
            try:
                await page.goto(f"https://shop.test:{server.server_port}/")
            except NavigationError:
                return "refused", len(set(widths))
            return "trusted", len(set(widths))

    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), http.server.BaseHTTPRequestHandler
    ) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        before = await visit()
        run("mkdir -p .pki/nssdb .config/fontconfig .local/share/fonts")
        run(
            "certutil -d sql:.pki/nssdb -N --empty-password && certutil -d sql:.pki/nssdb -A -t C,, -n shop -i cert"
        )
        shutil.copy(
            run("fc-match -f '%{file}' monospace").stdout, home / ".local/share/fonts/shop.ttf"
        )
        (home / ".config/fontconfig/fonts.conf").write_text("""<fontconfig><match target="scan">
            <test name="file" compare="contains"><string>shop.ttf</string></test>
            <edit name="family" mode="assign_replace"><string>Shop Face</string></edit>
        </match></fontconfig>""")
        after = await visit()
        server.shutdown()
    assert (before, after) == (("refused", 2), ("trusted", 1))


async def test_an_old_browser_is_refused(home):
    old = script(
        home / "old", f'[ "$1" != --version ] && exec {SHELL} "$@"; echo Chromium 133.0.1.2'
    )
    with pytest.raises(LaunchError, match=r"is Chromium 133\.0\.1\.2, .* needs 134 or later"):
        async with launch(chromium=old):
            pass
    doctor = subprocess.run(
        [sys.executable, "-m", "pytest_cdp", "doctor", f"--chromium={old}"],
        capture_output=True,
        text=True,
    )
    assert doctor.returncode == 1 and doctor.stdout.startswith(
        f"FAIL  browser  {old} is Chromium 133"
    )


@pytest.fixture
def only_these(home, monkeypatch):
    """The folder of the only browsers that can be found."""
    monkeypatch.setattr(find, "_PACKAGE_FOLDERS", ())
    monkeypatch.setattr(find, "_without_sandbox", {})
    monkeypatch.setenv("PATH", str(home / "bin"))
    return home / "bin"


async def test_a_browser_with_no_sandbox_gives_way_to_the_next(only_these):
    first = script(only_these / "chromium", DENIED)
    with pytest.raises(LaunchError, match="denies Chromium its sandbox"):
        async with launch():
            pass
    second = script(only_these / "google-chrome", f'exec {SHELL} "$@"')
    async with launch() as browser:
        assert browser.notices == [f"this machine denies {first} its sandbox, so {second} is used"]
    with pytest.raises(LaunchError, match="denies Chromium its sandbox"):
        async with launch(chromium=first):
            pass


async def test_a_snap_gets_a_profile_that_it_may_write(home):
    """Ubuntu's script stands in for the snap, which a container cannot run."""
    wrapper = script(
        home / "chromium-browser", f'# exec /snap/bin/chromium "$@"\nexec {SHELL} "$@"'
    )
    async with launch(chromium=wrapper) as browser:
        assert any(
            f.startswith(f"--user-data-dir={home}/snap/chromium/common/")
            for f in flags_of(browser.pid)
        )
    assert not any((home / "snap/chromium/common").iterdir())
