import json
import os
import subprocess
import sys

import pytest
from support.machine import LOOPBACK_ONLY, free_port


class Shell:
    """Runs the real command in a folder of its own, with its own state and cache."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        theirs = ("PYTEST_", "XDG_")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(theirs)} | {
            "XDG_STATE_HOME": str(folder / "state"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "PYTEST_CDP_PORT": str(self.port),
            "PYTEST_CDP_ARG": f"'{LOOPBACK_ONLY}'",
            "no_proxy": "*",
        }

    def command(self, *arguments):
        return [sys.executable, "-m", "pytest_cdp", *map(str, arguments)]

    def run(self, *arguments, stdin="", **env):
        result = subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.env | {name: str(value) for name, value in env.items()},
            input=stdin,
            capture_output=True,
            text=True,
            timeout=90,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def __call__(self, *arguments, **more):
        result = self.run(*arguments, **more)
        assert (result.returncode, result.stderr) == (0, ""), result.stdout
        return result.stdout

    def json(self, *arguments, **more):
        return json.loads(self(*arguments, "--json", **more))

    def fails(self, *arguments, **more):
        result = self.run(*arguments, **more)
        assert (result.returncode, result.stdout) == (2, ""), result.stderr
        return result.stderr

    def stop_what_was_launched(self):
        for record in self.folder.glob("state/pytest-cdp/*/launched.json"):
            self("stop", "--port", record.parent.name)


@pytest.fixture
def shell(tmp_path):
    shell = Shell(tmp_path)
    yield shell
    shell.stop_what_was_launched()


@pytest.fixture(scope="module")
def cdp(tmp_path_factory):
    """A shell whose browser is running."""
    shell = Shell(tmp_path_factory.mktemp("shell"))
    shell("launch")
    yield shell
    shell.stop_what_was_launched()
