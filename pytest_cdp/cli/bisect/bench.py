"""Running the chosen checks against one release of a tool."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from pytest_cdp.base.errors import LaunchError, SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import indent
from pytest_cdp.cli.bisect.packages import Package
from pytest_cdp.cli.check import pytest_command
from pytest_cdp.harness.driver import printable_lines
from pytest_cdp.harness.drivers.registry import BuiltIn, tools_for
from pytest_cdp.harness.results.summary import FILE, Summary
from pytest_cdp.harness.results.verdicts import Result


class Unusable(Exception):
    """A release cannot be installed, cannot start, or does not fit any of the profiles."""


class Bench:
    """`tools` are as given to --cdp-tool. A release is run by the first of them that fits it."""

    def __init__(
        self,
        package: Package,
        tools: Sequence[str],
        tests: Sequence[str],
        arguments: Sequence[str],
        scratch: Path,
    ) -> None:
        self._package = package
        self._scratch = scratch
        self._installed: str | None = None
        own = [sys.executable, "-m", "pytest", *tests]
        self._pytest = [*(own if tests else pytest_command(scratch)), *arguments]
        self._tools = {
            given: tool
            for given in tools
            for tool in tools_for(Settings(tool=(given,)), Path.cwd()).values()
        }
        if any(isinstance(tool, BuiltIn) for tool in self._tools.values()):
            raise SettingError("Our page object runs inside pytest. Bisect pytest-cdp-mcp.")

    def run(self, version: str, only: Collection[str] = ()) -> dict[str, Result]:
        """The results by id. With `only`, each of those checks has a verdict on the tool."""
        try:
            folder = self._install(version)
            for given in self._tools:
                results = self._run(given, folder, only)
                asked = [results[each] for each in only or results if each in results]
                errors = [each for each in asked if each.outcome == "error"]
                if not errors or (not only and len(errors) < len(asked)):
                    return results
        except LaunchError as error:
            raise Unusable(str(error)) from None
        raise Unusable(f"{errors[0].verdict}: {errors[0].detail}")

    def _install(self, version: str) -> Path:
        """One at a time, since a release can take hundreds of megabytes."""
        folder = self._scratch / "release"
        if self._installed != version:
            self._installed = None
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            self._package.install(version, folder)
            self._installed = version
        return folder

    def _run(self, given: str, folder: Path, only: Collection[str]) -> dict[str, Result]:
        tool, output = self._tools[given], self._scratch / "results"
        shutil.rmtree(output, ignore_errors=True)
        command = [*self._pytest, f"--cdp-tool={given}", f"--cdp-output={output}", "-q"]
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "GITHUB_STEP_SUMMARY": ""}
        if tool.command:
            start = shlex.join(self._package.command(tool.command, folder))
            command.append(f"--cdp-tool-command={tool.facts.profile}={start}")
        else:
            for name, path in self._package.search_paths(folder).items():
                paths = (str(path), environment.get(name))
                environment[name] = os.pathsep.join(filter(None, paths))
        if only:
            command.append(f"-k={_expression_for(only)}")
        run = subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        if not (output / FILE).exists():
            said = indent(printable_lines(run.stdout.strip()[-1500:]))
            raise LaunchError(f"No check was run. pytest said:\n{said}")
        return Summary.read(output / FILE).results(tool.facts.profile)


def _expression_for(ids: Collection[str]) -> str:
    """For -k. It may select a few more checks than these."""
    names = {each.partition("[")[0] for each in ids}
    return " or ".join(f"({name.replace('.', ' and ')})" for name in sorted(names))
