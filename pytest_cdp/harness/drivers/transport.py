"""How calls reach a tool."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pytest_cdp.base.text import indent
from pytest_cdp.harness.driver import ToolBroke, printable_lines
from pytest_cdp.harness.drivers.replies import Answer
from pytest_cdp.harness.drivers.tool import Stage


class Launch(NamedTuple):
    """How to start a tool for one check."""

    stage: Stage
    command: Sequence[str]
    environment: Mapping[str, str]
    seconds: float
    """What a call may take, unless it has a timeout of its own."""

    def broke(self, how: str) -> ToolBroke:
        """The error, with the end of what the tool has printed."""
        try:
            stderr = self.stage.stderr.read_text("utf-8", errors="replace")[-1500:].strip()
        except FileNotFoundError:  # Another run of this check has cleared the folder.
            stderr = ""
        said = f" Its stderr:\n{indent(stderr)}" if stderr else ""
        return ToolBroke(printable_lines(how + said))


class Request(NamedTuple):
    """A profile's call, with its placeholders filled in."""

    tool: str | None = None
    arguments: Mapping[str, Any] = {}
    resource: str | None = None
    run: Sequence[str] = ()
    seconds: float | None = None


class Transport(Protocol):
    version: str
    """What the tool says of itself, if anything."""

    async def schemas(self) -> dict[str, Any]:
        """The arguments of each call that it lists, as JSON Schema."""

    async def send(self, request: Request) -> Answer: ...
