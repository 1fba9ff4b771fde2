"""A tool's published releases: listing them, and installing one in a scratch folder."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.text import indent, shorten
from pytest_cdp.harness.driver import printable_lines

_SECONDS_TO_INSTALL = 900


class Package(Protocol):
    name: str

    def versions(self) -> list[str]:
        """All that are published, oldest first."""

    def install(self, version: str, folder: Path) -> None: ...

    def command(self, usual: Sequence[str], folder: Path) -> list[str]:
        """What starts the installed release in the place of a profile's `usual` command."""

    def search_paths(self, folder: Path) -> dict[str, Path]:
        """By variable, where a driver in Python is to find the installed release first."""


class NpmPackage:
    def __init__(self, name: str) -> None:
        self.name = name

    def versions(self) -> list[str]:
        listed = json.loads(_output("npm", "view", self.name, "versions", "--json"))
        return listed if isinstance(listed, list) else [listed]

    def install(self, version: str, folder: Path) -> None:
        # Install scripts fetch browsers, which the suite brings itself.
        quietly = ("--ignore-scripts", "--no-audit", "--no-fund")
        _output("npm", "install", f"--prefix={folder}", *quietly, f"{self.name}@{version}")

    def command(self, usual: Sequence[str], folder: Path) -> list[str]:
        programs = folder / "node_modules" / ".bin"
        manifest = folder / "node_modules" / self.name / "package.json"
        own = json.loads(manifest.read_bytes()).get("bin", {})
        names = [self.name.rpartition("/")[2]] if isinstance(own, str) else list(own)
        if (name := Path(usual[0]).name) in names:
            return [str(programs / name), *usual[1:]]
        # A package may rename its program from one release to the next.
        if len(names) == 1:
            return [str(programs / names[0])]
        raise LaunchError(f"It has no program {name}, but has: {', '.join(names) or 'none'}.")

    def search_paths(self, folder: Path) -> dict[str, Path]:
        return {"PATH": folder / "node_modules" / ".bin", "NODE_PATH": folder / "node_modules"}


class PypiPackage:
    def __init__(self, name: str) -> None:
        self.name = name

    def versions(self) -> list[str]:
        said = _output(sys.executable, "-m", "pip", "index", "versions", "--pre", self._project)
        return said.partition("Available versions: ")[2].partition("\n")[0].split(", ")[::-1]

    def install(self, version: str, folder: Path) -> None:
        _output(sys.executable, "-m", "venv", "--without-pip", str(folder))
        pip = (sys.executable, "-m", "pip", f"--python={folder}")
        _output(*pip, "install", "--quiet", f"{self.name}=={version}")

    def command(self, usual: Sequence[str], folder: Path) -> list[str]:
        name = "python" if usual[0] == "{python}" else Path(usual[0]).name
        if not (program := folder / "bin" / name).exists():
            raise LaunchError(f"It has no program {name}.")
        return [str(program), *usual[1:]]

    def search_paths(self, folder: Path) -> dict[str, Path]:
        return {"PATH": folder / "bin", "PYTHONPATH": next(folder.glob("lib/*/site-packages"))}

    @property
    def _project(self) -> str:
        """Without extras, as in `tool[cli]`."""
        return self.name.partition("[")[0]


def is_prerelease(version: str) -> bool:
    return not re.fullmatch(r"[\d.]+(\.post\d+)?", version)


def _output(*command: str) -> str:
    try:
        run = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_SECONDS_TO_INSTALL,
        )
    except FileNotFoundError:
        raise LaunchError(f"{command[0]} is not on PATH. Install it first.") from None
    except subprocess.TimeoutExpired as error:
        raise LaunchError(str(error)) from None
    if run.returncode:
        said = indent(printable_lines(shorten(run.stderr.strip(), 1000)))
        raise LaunchError(f"`{' '.join(command)}` failed:\n{said}")
    return run.stdout
