"""Running the browser in a transient systemd unit, where a user manager answers."""

import functools
import os
import secrets
import shutil
import subprocess
from collections.abc import Mapping, Sequence

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.text import printable

_PROBE_SECONDS = 3
_SERVICE_SECONDS = 10
# Given the session bus, Chromium asks the manager to move it out of our unit into one of its own.
_NO_BUS = "--setenv=DBUS_SESSION_BUS_ADDRESS=disabled:"


def choose_launcher(setting: str) -> str:
    """`systemd` or `direct`."""
    if setting == "direct":
        return setting
    problem = why_unavailable()
    if problem and setting == "systemd":
        raise LaunchError(
            f"The systemd launcher was asked for, but no user manager answers: {problem}. "
            "Start one (loginctl enable-linger), or use --cdp-launcher auto or direct."
        )
    return "direct" if problem else "systemd"


def why_unavailable() -> str | None:
    program = shutil.which("systemd-run")
    return _probe(program) if program else "systemd-run is not on PATH"


def new_unit_name(kind: str = "scope") -> str:
    return f"pytest-cdp-{os.getpid()}-{secrets.token_hex(4)}.{kind}"


def in_scope(unit: str, program: str = "systemd-run") -> list[str]:
    """What goes before a command. A scope, unlike a service, stays our child and has our pipes."""
    return [program, "--user", "--scope", "--collect", "--quiet", _NO_BUS, f"--unit={unit}", "--"]


def start_service(unit: str, command: Sequence[str], environment: Mapping[str, str]) -> str | None:
    """Why it could not be started, if so. A service inherits nothing from us."""
    variables = [f"--setenv={name}={value}" for name, value in environment.items()]
    # The manager would take a dollar sign for one of its variables.
    literal = [word.replace("$", "$$") for word in command]
    start = ["systemd-run", "--user", "--collect", "--quiet", _NO_BUS, f"--unit={unit}"]
    return _problem_of([*start, *variables, "--", *literal], _SERVICE_SECONDS)


def stop_service(unit: str) -> str | None:
    return _problem_of(["systemctl", "--user", "stop", unit], _SERVICE_SECONDS)


@functools.cache
def _probe(program: str) -> str | None:
    """Why no scope can be started. Being on PATH proves nothing, so this starts one."""
    return _problem_of([*in_scope(new_unit_name(), program), "true"], _PROBE_SECONDS)


def _problem_of(command: Sequence[str], seconds: float) -> str | None:
    program = os.path.basename(command[0])
    try:
        answer = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return f"{program} gave no answer in {seconds:g} s"
    except OSError as error:
        return str(error)
    if answer.returncode == 0:
        return None
    said = printable(answer.stderr.decode(errors="replace").strip())
    return said or f"{program} exited with status {answer.returncode}"
