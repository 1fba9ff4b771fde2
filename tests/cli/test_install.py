"""Downloads come from a local server, and package managers are stand-ins on a PATH of their own."""

import io
import json
import os
import shutil
import socket
import stat
import threading
import zipfile

import pytest
from support.machine import SHELL, script

from pytest_cdp.cli.main import main
from pytest_cdp.harness.site.server import Response
from pytest_cdp.launcher import find
from pytest_cdp.launcher.download import platform_name

PROGRAM = "chrome-headless-shell-x/chrome-headless-shell"


def archive(body=f'exec {SHELL} "$@"', link="chrome-headless-shell"):
    entries = {
        PROGRAM: (stat.S_IFREG | 0o755, f"#!/bin/sh\n{body}\n"),
        "chrome-headless-shell-x/Current": (stat.S_IFLNK | 0o777, link),
        "chrome-headless-shell-x/filler": (stat.S_IFREG | 0o644, bytes(2_000_000)),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, (mode, content) in entries.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            file.writestr(entry, content)
    return Response(buffer.getvalue())


@pytest.fixture
def mirror(web):
    def mirror(zipped, version="150.0.1.2", platform=None, url="/shell.zip"):
        builds = [{"platform": platform or platform_name(), "url": url}]
        stable = {"version": version, "downloads": {"chrome-headless-shell": builds}}
        web.pages["/index.json"] = Response(json.dumps({"channels": {"Stable": stable}}))
        web.pages["/shell.zip"] = zipped
        return "--index", web.url("/index.json")

    return mirror


def cached(shell):
    return sorted(path.name for path in shell.folder.glob("cache/pytest-cdp/browsers/*"))


def test_a_download_is_what_runs_from_then_on(shell, mirror, web):
    index = mirror(archive())
    result = shell.run("install", "--download", *index)
    program = shell.folder / "cache/pytest-cdp/browsers/150.0.1.2" / PROGRAM
    assert (result.returncode, cached(shell)) == (0, ["150.0.1.2"])
    assert result.stderr.count("%") > 2
    assert f"[{'#' * 30}] 100%" in result.stderr
    assert program.with_name("Current").resolve() == program
    assert f"{program} " in shell("doctor").splitlines()[0]
    assert "already" in shell("install", "--download", *index)
    assert web.paths().count("/shell.zip") == 1
    shell.run("install", "--download", *mirror(archive(), version="1000.0.0.0"))
    assert "1000.0.0.0/" in shell("install", *index)


def test_nothing_is_fetched_where_a_browser_is(shell, mirror, web):
    assert f"already: {SHELL}" in shell("install", *mirror(archive()), PATH=shell.folder)
    assert web.requests == []


@pytest.mark.parametrize(
    ("offer", "message"),
    [
        ({"zipped": Response("Gone", 404)}, "404"),
        ({"zipped": Response("<h1>Log in to the network")}, "is damaged"),
        ({"zipped": archive(link="../../../..")}, "leads out of it"),
        ({"zipped": archive(), "version": "../1"}, "is not a list"),
        ({"zipped": archive(), "platform": "win64"}, "has no build for"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_download_leaves_nothing(shell, mirror, offer, message):
    result = shell.run("install", "--download", *mirror(**offer))
    assert (result.returncode, cached(shell)) == (2, [])
    assert message in result.stderr


def test_a_download_that_is_cut_off_leaves_nothing(shell, mirror):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer_in_part():
            with server.accept()[0] as client:
                client.recv(4096)
                client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nPK")

        threading.Thread(target=answer_in_part, daemon=True).start()
        index = mirror(None, url=f"http://127.0.0.1:{server.getsockname()[1]}/")
        result = shell.run("install", "--download", *index)
    assert (result.returncode, cached(shell)) == (2, [])
    assert "ended after 2 of 100 bytes" in result.stderr


def test_a_missing_library_is_named(shell, mirror):
    broken = archive("echo 'error while loading shared libraries: libnss3.so' >&2; exit 127")
    result = shell.run("install", "--download", *mirror(broken))
    assert result.returncode == 2
    assert "libnss3.so" in result.stderr
    assert "Install the missing library" in result.stderr


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """It has no browser, and an apt that offers the given version."""
    tools = tmp_path / "bin"
    monkeypatch.setattr(find, "_PACKAGE_FOLDERS", ())
    monkeypatch.setattr(find, "_MAC_APPS", ())

    def with_apt(candidate):
        browser = script(
            tmp_path / "package/chromium",
            f'[ "$1" != --version ] && exec {SHELL} "$@"; echo Chromium 151.0.0.1',
        )
        placing = f'[ "$1" != install ] || {shutil.which("cp")} {browser} {tools}'
        script(tools / "apt-get", f'echo "$@" >> {tmp_path}/apt.log; {placing}')
        script(tools / "apt-cache", f"echo '  Candidate: {candidate}'")
        script(tools / "sudo", 'exec "$@"')
        os.symlink(shutil.which("env"), tools / "env")
        monkeypatch.setenv("PATH", str(tools))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "*")
        return tmp_path / "apt.log"

    return with_apt


def test_the_systems_package_comes_first(bare_machine, mirror, web, capsys):
    log = bare_machine("151.0.0.1-1")
    assert main(["install", *mirror(archive())]) == 0
    assert log.read_text().endswith("chromium chromium-headless-shell\n")
    assert "bin/chromium 151.0.0.1" in capsys.readouterr().out
    assert web.requests == []


@pytest.mark.parametrize("candidate", ["(none)", "2:1snap1-0ubuntu2"])
def test_a_snap_is_no_real_chromium(bare_machine, mirror, capsys, candidate):
    log = bare_machine(candidate)
    script(log.parent / "bin/chromium-browser", "echo 'requires the chromium snap' >&2; exit 1")
    assert main(["install", *mirror(archive())]) == 0
    assert "install" not in log.read_text()
    assert f"Ready: {log.parent}/cache/" in capsys.readouterr().out
