import re
import sys

from support.machine import script

from pytest_cdp.cli.main import main


def verdicts(output):
    return {subject: verdict for verdict, subject in re.findall(r"(?m)^(\w+) +(\w+)", output)}


def test_a_machine_that_can_run_tests_passes(shell):
    script(shell.folder / "bin/systemd-run", "exit 0")
    found = verdicts(shell("doctor", PATH=f"{shell.folder}/bin:{shell.env['PATH']}"))
    assert found.pop("sandbox") != "FAIL"
    assert found == dict.fromkeys(("browser", "port", "systemd", "mcp", "pixels", "video"), "ok")


def test_each_problem_has_its_remedy(shell, web):
    script(shell.folder / "bin/systemd-run", "echo 'Failed to connect to bus' >&2; exit 1")
    options = ("--chromium", "/no/such/browser", "--port", web.port, "--launcher", "systemd")
    result = shell.run("doctor", *options, PATH=shell.folder / "bin")
    assert result.returncode == 1
    failed = [subject for subject, verdict in verdicts(result.stdout).items() if verdict == "FAIL"]
    assert failed == ["browser", "port", "systemd"]
    for remedy in ("pytest-cdp install", "change --cdp-port", "loginctl enable-linger"):
        assert remedy in result.stdout


def test_a_denied_sandbox_is_told_from_a_broken_browser(shell):
    denied = script(shell.folder / "denied", "echo 'No usable sandbox!' >&2; exit 1")
    result = shell.run("doctor", "--chromium", denied)
    assert (result.returncode, verdicts(result.stdout)["sandbox"]) == (1, "FAIL")
    assert "Allow user namespaces" in result.stdout
    found = verdicts(shell.run("doctor", "--chromium", script(denied, "exit 1")).stdout)
    assert (found["browser"], found["sandbox"]) == ("FAIL", "note")


def test_a_missing_extra_is_named_with_its_install_command(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.setitem(sys.modules, "mcp", None)
    main(["doctor", "--chromium", "/no/such/browser", "--port", "0"])
    assert "pip install 'path/to/pytest-cdp[video]'" in capsys.readouterr().out
    assert main(["mcp"]) == 2
    assert "pip install 'path/to/pytest-cdp[mcp]'" in capsys.readouterr().err
