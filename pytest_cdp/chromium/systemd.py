"""Running the browser in a transient systemd unit, where a user manager answers."""

import functools
import os
import secrets
import shutil
import subprocess

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.text import printable

_PROBE_SECONDS = 3


def choose_launcher(setting: str) -> str:
    """`systemd` or `direct`."""
    if setting == "direct":
        return setting
    program = shutil.which("systemd-run")
    problem = _probe(program) if program else "systemd-run is not on PATH"
    if problem and setting == "systemd":
        raise LaunchError(
            f"The systemd launcher was asked for, but no user manager answers: {problem}. "
            "Start one (loginctl enable-linger), or use --cdp-launcher auto or direct."
        )
    return "direct" if problem else "systemd"


def new_unit_name() -> str:
    return f"pytest-cdp-{os.getpid()}-{secrets.token_hex(4)}.scope"


def in_scope(unit: str, program: str = "systemd-run") -> list[str]:
    """What goes before a command. A scope, unlike a service, stays our child and has our pipes."""
    return [program, "--user", "--scope", "--collect", "--quiet", f"--unit={unit}", "--"]


@functools.cache
def _probe(program: str) -> str | None:
    """Why no scope can be started. Being on PATH proves nothing, so this starts one."""
    try:
        answer = subprocess.run(
            [*in_scope(new_unit_name(), program), "true"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            timeout=_PROBE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"systemd-run gave no answer in {_PROBE_SECONDS} s"
    except OSError as error:
        return str(error)
    if answer.returncode == 0:
        return None
    said = printable(answer.stderr.decode(errors="replace").strip())
    return said or f"systemd-run exited with status {answer.returncode}"
