"""`--cdp-server`, with a small application that has a child in a session of its own."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from support.machine import wait_until

APPLICATION = """
import http.server, os, subprocess, sys

child = subprocess.Popen(["sleep", "600"], start_new_session=True)
with open("pids", "a") as notes:
    print(os.getpid(), child.pid, file=notes)

class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        print("\\x1b[31mserving\\x1b[0m", self.path)
        if self.path == "/crash":
            print("out of luck")
            os._exit(3)
        self.send_response(404 if self.path == "/" else 200)
        self.end_headers()
        self.wfile.write(b"<h1>Hello</h1>")

    def log_message(self, *_): pass

http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""
TESTS = """
import pathlib, signal, time, urllib.request, pytest

def get(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()

def test_fixture(base_url):
    assert get(base_url + "/earlier") == b"<h1>Hello</h1>"

def test_failing(cdp_page_sync):
    cdp_page_sync.goto("/cart?token=s3cret-value")
    assert False

def test_waiting():
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pathlib.Path("waiting").touch()
    time.sleep(90)

def test_crashing(base_url):
    with pytest.raises(OSError):
        get(base_url + "/crash")
    while not list(pathlib.Path("tmp").glob("cdp-server-*/ended")):
        time.sleep(0.01)

def test_after_the_crash():
    pass
"""
COMMAND = f"{sys.executable} app.py {{port}}"


@pytest.fixture
def shop(project, monkeypatch):
    project.makepyfile(app=APPLICATION, test_it=TESTS)
    monkeypatch.setenv("TMPDIR", str(project.mkdir("tmp")))
    return project


def all_ended(project):
    """Once for the run: there is one server and one child."""
    server, child = map(int, (project.path / "pids").read_text().split())
    for pid in (server, child):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            continue
        return False
    return not list(project.path.glob("tmp/cdp-server-*"))


@pytest.mark.parametrize("workers", ["-n2", pytest.param("-n0", marks=pytest.mark.slow)])
def test_it_serves_the_run_and_explains_a_failure(shop, monkeypatch, workers):
    shop.makeini(f"[pytest]\ncdp_server = {COMMAND}")
    monkeypatch.chdir(shop.mkdir("below"))
    result = shop.runpytest_subprocess("..", workers, "-k", "fixture or failing", "-Werror")
    assert result.parseoutcomes().items() >= {"passed": 1, "failed": 1}.items()
    result.stdout.fnmatch_lines(["Server:", "  serving /cart?token=[*][*][*]"])
    (evidence,) = shop.path.glob("cdp-results/*/evidence.json")
    lines = json.loads(evidence.read_text())["server"]
    assert "serving /cart?token=***" in lines and "serving /" not in lines
    assert all_ended(shop)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_it_ends_however_pytest_does(shop, how):
    command = [sys.executable, "-m", "pytest", "-k", "waiting", f"--cdp-server={COMMAND}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        try:
            wait_until((shop.path / "waiting").exists, 60)
            assert not all_ended(shop)
        finally:
            run.send_signal(how)
    wait_until(lambda: all_ended(shop), 20)


@pytest.mark.parametrize("workers", ["-n0", pytest.param("-n1", marks=pytest.mark.slow)])
def test_one_that_dies_stops_the_run(shop, workers):
    result = shop.runpytest_subprocess(f"--cdp-server={COMMAND}", "-k", "crash", workers)
    assert result.ret and result.parseoutcomes()["passed"] == 1
    result.stdout.fnmatch_lines(["*exited with status 3 during the run*", "  out of luck"])
    assert all_ended(shop)


def test_one_that_does_not_start_says_why(project, web):
    def refusal(command, *more):
        result = project.runpytest(f"--cdp-server={command}", "--cdp-server-timeout=900", *more)
        assert result.ret == pytest.ExitCode.USAGE_ERROR
        return result.stderr.str()

    assert re.search(r"status 127 before it answered.*\n.*no-such", refusal("no-such {port}"))
    assert re.search(r"status 0 before it answered.*\n  \d+", refusal("echo {port}"))
    silent = refusal("echo Building {port}; sleep 600", "--cdp-server-timeout=0.5")
    assert re.search(r"did not answer at http://127.0.0.1:(\d+) in 0.5 s.*\n  Building \1", silent)
    assert "Write {port} in the command" in refusal("sleep 600")
    assert "answers at" in refusal("sleep 600", f"--base-url={web.url()}")
    assert project.runpytest("--cdp-server=false", "--collect-only").ret == 5
