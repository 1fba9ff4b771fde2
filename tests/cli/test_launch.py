import json
import os
import signal
import subprocess
import sys

import pytest
from support.machine import FULL, needs_full, scratch_of, script, survivors, wait_until

from pytest_cdp.launcher.process import port_is_free

# As the manager does, it runs a service apart from the caller and with only the given variables.
SYSTEMD_RUN = """
import json, os, subprocess, sys
split = sys.argv.index("--")
options, command = sys.argv[1:split], sys.argv[split + 1:]
if "--scope" not in options:
    if os.environ.get("NO_SERVICES"):
        sys.exit("Failed to start transient service unit")
    env = dict(each.split("=", 2)[1:] for each in options if each.startswith("--setenv="))
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    pid = subprocess.Popen(command, env=env, start_new_session=True, **quiet).pid
    json.dump({"options": options, "env": env, "pid": pid}, open("service.json", "w"))
"""


@pytest.fixture
def with_systemd(shell):
    tools = shell.folder / "bin"
    script(tools / "systemd-run", f'exec {sys.executable} {tools}/run.py "$@"')
    (tools / "run.py").write_text(SYSTEMD_RUN)
    script(tools / "systemctl", 'echo "$@" >> systemctl.log')
    shell.env["PATH"] = f"{tools}:{shell.env['PATH']}"
    return shell


def test_a_launched_browser_stays_until_stop_and_leaves_nothing(shell):
    started = shell.json("launch", "--launcher", "direct")
    scratch = scratch_of(started["pid"])
    assert (started["port"], started["launcher"]) == (shell.port, "direct")
    assert [tab["url"] for tab in shell.json("tabs")] == ["about:blank"]
    assert "already" in shell.fails("launch")
    assert "Stopped" in shell("stop")
    wait_until(lambda: not survivors(started["pid"], scratch))
    assert port_is_free(shell.port)
    assert not scratch.exists()
    assert "has started no browser" in shell.fails("stop")


def test_stop_spares_a_process_that_has_taken_over_the_pid(shell):
    pid = shell.json("launch", "--launcher", "direct")["pid"]
    scratch = scratch_of(pid)
    os.killpg(pid, signal.SIGKILL)
    wait_until(lambda: not survivors(pid, scratch))
    record = shell.folder / f"state/pytest-cdp/{shell.port}/launched.json"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as other:
        record.write_text(json.dumps(json.loads(record.read_text()) | {"pid": other.pid}))
        assert "had ended already" in shell("stop")
        assert other.poll() is None
    assert not scratch.exists()


def test_a_failed_launch_says_why(shell, web):
    assert f"Port {web.port} is in use" in shell.fails("launch", "--port", web.port)
    broken = script(shell.folder / "broken", "echo 'Missing X server' >&2; exit 1")
    said = shell.fails("launch", "--chromium", broken)
    assert "exited at start" in said
    assert "needs a display" in said


@pytest.mark.slow
@needs_full
def test_a_profile_is_kept_from_one_launch_to_the_next(shell, web):
    web.pages["/"] = "<p>Hi"
    for script_text in ("document.cookie = 'a=1; max-age=999'", "document.cookie"):
        shell("launch", "--user-data-dir", "profile", "--chromium", FULL)
        shell("open", web.url())
        cookie = shell("eval", script_text)
        shell("stop")
    assert cookie == '"a=1"\n'


def test_where_systemd_works_it_is_a_user_service(with_systemd):
    shell = with_systemd
    started = shell.json("launch", "--port", 0, DISPLAY=":77")
    service = json.loads((shell.folder / "service.json").read_text())
    assert (started["launcher"], started["pid"]) == ("systemd", service["pid"])
    assert {"--user", f"--unit={started['unit']}"} <= set(service["options"])
    assert "DISPLAY" not in service["env"]
    assert shell("eval", "1 + 1", "--port", started["port"]) == "2\n"
    shell("stop", "--port", started["port"])
    assert (shell.folder / "systemctl.log").read_text() == f"--user stop {started['unit']}\n"
    assert port_is_free(started["port"])


def test_a_headed_service_gets_the_display(with_systemd):
    browser = script(with_systemd.folder / "browser", 'echo "on $DISPLAY $WAYLAND_DISPLAY" >&2')
    display = {"DISPLAY": ":77", "WAYLAND_DISPLAY": "wayland-7"}
    said = with_systemd.fails("launch", "--headed", "--chromium", browser, **display)
    assert "on :77 wayland-7" in said


def test_a_refused_service_is_an_error_only_if_it_was_asked_for(with_systemd):
    said = with_systemd.fails("launch", "--launcher", "systemd", NO_SERVICES=1)
    assert "Failed to start transient service unit" in said
    assert with_systemd.json("launch", NO_SERVICES=1)["launcher"] == "direct"
