"""The contract between a check and a browser tool."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pytest_cdp.base.text import indent, quote, shorten


class Refused(Exception):
    """The tool said no."""


class Unsupported(Exception):
    """The tool has no such operation."""


class ProtocolError(Exception):
    """We asked wrongly, or the tool broke. It never counts as a refusal."""


class SnapshotNode(NamedTuple):
    role: str
    name: str
    ref: str | None


@dataclass(frozen=True)
class Snapshot:
    """The page as the tool shows it: its own text, and the nodes in that."""

    text: str
    nodes: Sequence[SnapshotNode]

    def ref(self, role: str, name: str) -> str:
        """The ref of the first such node: with exactly this name, or else with it as a part."""
        named = [node for node in self.nodes if node.role == role and name in node.name]
        for node in sorted(named, key=lambda node: node.name.strip() != name):
            if node.ref:
                return node.ref
        shown = indent(shorten(self.text, 2000))
        raise AssertionError(f"The tool shows no {role} {quote(name)} with a ref:\n{shown}")


@dataclass(frozen=True)
class Reply:
    """What the tool showed of the page after an action, whole or as a change, if anything."""

    page: Snapshot | None = None


class Driver:
    """A browser tool, as checks see it. An operation that is not overridden is `Unsupported`.

    A driver may join several of the tool's calls into one operation. It never supplies an
    ability that the tool lacks, nor a check that the tool does not make.
    """

    name = "driver"

    async def navigate(self, url: str) -> Reply:
        raise self._lacks("navigate")

    async def back(self) -> Reply:
        raise self._lacks("back")

    async def snapshot(self) -> Snapshot:
        raise self._lacks("snapshot")

    async def click(self, ref: str) -> Reply:
        raise self._lacks("click")

    async def hover(self, ref: str) -> Reply:
        raise self._lacks("hover")

    async def fill(self, ref: str, text: str) -> Reply:
        raise self._lacks("fill")

    async def type(self, ref: str | None, text: str) -> Reply:
        """With real keys; with no ref, into whatever has the focus."""
        raise self._lacks("type")

    async def press(self, ref: str | None, key: str) -> Reply:
        raise self._lacks("press")

    async def select(self, ref: str, option: str) -> Reply:
        raise self._lacks("select")

    async def drag(self, ref: str, onto: str) -> Reply:
        raise self._lacks("drag")

    async def upload(self, ref: str, paths: Sequence[Path]) -> Reply:
        raise self._lacks("upload")

    async def scroll(self, ref: str | None, dy: int) -> Reply:
        raise self._lacks("scroll")

    async def evaluate(self, function: str) -> Any:
        """The value of a JavaScript function that takes no arguments."""
        raise self._lacks("evaluate")

    async def find_text(self, text: str) -> str:
        """What the tool says that it found."""
        raise self._lacks("find_text")

    async def wait_for_text(self, text: str) -> Reply:
        raise self._lacks("wait_for_text")

    async def answer_dialog(self, ref: str, accept: bool, text: str | None = None) -> Reply:
        """Click `ref` and answer the dialog that it opens, in the order that the tool needs."""
        raise self._lacks("answer_dialog")

    async def tabs(self) -> list[str]:
        """Their URLs."""
        raise self._lacks("tabs")

    async def open_tab(self, url: str) -> Reply:
        raise self._lacks("open_tab")

    async def select_tab(self, index: int) -> Reply:
        raise self._lacks("select_tab")

    async def close_tab(self, index: int) -> Reply:
        raise self._lacks("close_tab")

    async def cookies(self) -> dict[str, str]:
        """Their values by name."""
        raise self._lacks("cookies")

    async def clear_cookies(self) -> None:
        raise self._lacks("clear_cookies")

    async def save_state(self, path: Path) -> None:
        raise self._lacks("save_state")

    async def load_state(self, path: Path) -> None:
        raise self._lacks("load_state")

    async def requests(self) -> str:
        """The tool's own listing."""
        raise self._lacks("requests")

    async def block(self, glob: str) -> None:
        raise self._lacks("block")

    async def console(self) -> str:
        """The tool's own listing."""
        raise self._lacks("console")

    async def screenshot(self, path: Path) -> None:
        raise self._lacks("screenshot")

    def supports(self, operation: str) -> bool:
        return getattr(type(self), operation) is not getattr(Driver, operation)

    def _lacks(self, operation: str) -> Unsupported:
        return Unsupported(f"{self.name} has no {operation}")


OPERATIONS = tuple(
    name for name, member in vars(Driver).items() if inspect.iscoroutinefunction(member)
)
