"""From the names in --cdp-tool to tools."""

from collections.abc import Iterable
from importlib.metadata import entry_points, version
from importlib.util import find_spec
from pathlib import Path

from pytest_cdp.base import parsers
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import did_you_mean
from pytest_cdp.harness.drivers.python_tool import PythonTool
from pytest_cdp.harness.drivers.tool import Tool
from pytest_cdp.harness.results.summary import ToolFacts

BUILT_IN = "pytest-cdp"
ENTRY_POINTS = "pytest_cdp.drivers"
PROFILES = Path(__file__).parent.parent / "profiles"


class BuiltIn(Tool):
    """Our page object. It is not opened: its driver wraps the test's `cdp_page`."""

    def __init__(self) -> None:
        super().__init__(ToolFacts(BUILT_IN, BUILT_IN, version("pytest-cdp")))


def tools_for(settings: Settings, *folders: Path) -> dict[str, Tool]:
    """By the name of their profiles. A relative path is looked for in each of `folders`."""
    commands = dict(map(_command, settings.tool_command))
    tools: dict[str, Tool] = {}
    for given in dict.fromkeys(settings.tool or [BUILT_IN]):
        tool = _tool(given, commands, folders)
        if tools.setdefault(name := tool.facts.profile, tool) is not tool:
            raise SettingError(
                f"Two of the tools are named {name}. Give {given} a `name` of its own."
            )
    _verify_names(commands, tools, folders)
    return tools


def _verify_names(
    commands: Iterable[str], tools: dict[str, Tool], folders: tuple[Path, ...]
) -> None:
    """An ini file may hold commands for tools that this run does not check, but not for none."""
    homes = (PROFILES, *folders)
    known = {*tools, *(tool.facts.tool for tool in tools.values())} - {BUILT_IN}
    known |= {path.stem for home in homes for path in home.glob("*.toml")} - {"pyproject"}
    for name in commands:
        if name not in known:
            raise SettingError(
                f"--cdp-tool-command names {name!r}, which is no tool's profile."
                + did_you_mean(name, sorted(known))
            )


def _tool(given: str, commands: dict[str, tuple[str, ...]], folders: tuple[Path, ...]) -> Tool:
    if given == BUILT_IN:
        return BuiltIn()
    registered = entry_points(group=ENTRY_POINTS)
    shipped = {path.stem: path for path in PROFILES.glob("*.toml")}
    if given in registered.names and given not in shipped:
        return PythonTool(registered[given])
    paths = (folder / Path(given).expanduser() for folder in folders)
    path = shipped.get(given) or next(filter(Path.is_file, paths), None)
    if path is None:
        known = [BUILT_IN, *sorted({*shipped, *registered.names})]
        near = did_you_mean(given, known, "")
        raise SettingError(
            f"--cdp-tool {given!r} is neither a file nor one of {', '.join(known)}.{near}"
        )
    if path.suffix == ".py":
        return PythonTool(path.resolve())
    if not find_spec("mcp"):
        raise SettingError(f"To check {given}, run: pip install 'path/to/pytest-cdp[mcp]'")
    from pytest_cdp.harness.drivers.mcp_tool import McpTool
    from pytest_cdp.harness.drivers.profile_file import read_profile

    profile = read_profile(path, PROFILES)
    return McpTool(profile, commands.get(profile.name) or commands.get(profile.tool))


def _command(entry: str) -> tuple[str, tuple[str, ...]]:
    name, _, command = entry.partition("=")
    try:
        return name.strip(), parsers.command(command.strip())
    except ValueError:
        raise SettingError(
            f"Bad value {entry!r} for --cdp-tool-command: expected NAME=COMMAND."
        ) from None
