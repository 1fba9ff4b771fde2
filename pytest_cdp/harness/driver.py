"""The contract between a check and a browser tool."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pytest_cdp.base.text import indent, printable, quote, shorten

REFS = "refs"
"""What a check needs, beside operations, if a CSS selector would not do for its target."""
OWN_BROWSER = "own_browser"
"""What a check needs if the tool is to launch a browser itself, and not attach to ours."""
RESTART = "restart_browser"
"""What a check needs if it calls `restart_browser`."""

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def printable_lines(text: str) -> str:
    """A tool's text with its lines kept, and nothing that could steer a terminal."""
    return "\n".join(map(printable, _COLOUR.sub("", text).split("\n")))


class Refused(Exception):
    """The tool said no."""


class Unsupported(Exception):
    """The tool has no such operation."""


class Unseen(AssertionError):
    """The tool's snapshot has no ref for what a check looked for."""

    def __init__(self, message: str, role: str | None = None, name: str = "") -> None:
        super().__init__(message)
        self.role = role
        self.name = name


class ProtocolError(Exception):
    """We asked wrongly, or the tool broke. It never counts as a refusal."""


class Drift(ProtocolError):
    """The profile describes calls that the tool does not have."""


class ToolBroke(ProtocolError):
    """The tool hung, died or printed rubbish."""


class Selector(str):
    """A CSS selector in the place of a ref, for a tool that takes those."""


class Call(NamedTuple):
    """One of the tool's own calls, of which an operation may make several."""

    tool: str
    """The call's name."""
    arguments: dict[str, Any]
    """What was sent."""
    reply: str
    """The text that came back."""


class SnapshotNode(NamedTuple):
    """One node of what a tool shows."""

    role: str
    """Its role, in the tool's own spelling."""
    name: str
    """Its name."""
    ref: str | None
    """What the tool takes to act on it, if anything."""


@dataclass(frozen=True)
class Snapshot:
    """The page as the tool shows it: its own text, and the nodes in that."""

    text: str
    """The tool's own text."""
    nodes: Sequence[SnapshotNode]
    """The nodes that were found in that text."""

    def refs(self, role: str | None, name: str) -> list[str]:
        """The refs of the nodes with exactly this name, or else of those that contain it.

        A `role` of None matches any.
        """
        named = [n for n in self.nodes if n.ref and role in (None, n.role) and name in n.name]
        exact = [node for node in named if node.name.strip() == name]
        return [node.ref for node in exact or named if node.ref]

    def ref(self, role: str | None, name: str) -> str:
        """The first of `refs()`. It raises `Unseen` if there is none."""
        if refs := self.refs(role, name):
            return refs[0]
        shown = indent(printable_lines(shorten(self.text, 2000)))
        message = f"The tool shows no {role or 'node'} {quote(name)} with a ref:\n{shown}"
        raise Unseen(message, role, name)


@dataclass(frozen=True)
class Reply:
    """What the tool showed of the page after an action, whole or as a change, if anything."""

    page: Snapshot | None = None
    """None if the tool showed nothing."""


class Driver:
    """A browser tool, as checks see it. An operation that is not overridden is `Unsupported`.

    A driver may join several of the tool's calls into one operation. It never supplies an
    ability that the tool lacks, nor a check that the tool does not make.
    """

    name: str = "driver"
    """What messages call the tool."""
    version: str = ""
    """The tool's version, for the summary and for `pytest-cdp compare`."""
    calls: Sequence[Call] = ()
    """The tool's own calls so far, if the driver keeps them."""
    ref_marks: re.Pattern[str] = re.compile(r" ?\[?#?\bref=[\w-]+\]?")
    """What to take out of a snapshot's text so that it is the same in every run."""
    timeout: float | None = None
    """The seconds that an operation may take, if not three times --cdp-timeout."""
    has_own_browser: bool = False
    """Whether the tool launched its browser itself."""

    async def navigate(self, url: str) -> Reply:
        """Open the URL in the current tab."""
        raise self._lacks("navigate")

    async def back(self) -> Reply:
        """Go back one page in the history."""
        raise self._lacks("back")

    async def snapshot(self) -> Snapshot:
        """The page as the tool shows it."""
        raise self._lacks("snapshot")

    async def click(self, ref: str) -> Reply:
        """Click the element."""
        raise self._lacks("click")

    async def hover(self, ref: str) -> Reply:
        """Move the pointer onto the element."""
        raise self._lacks("hover")

    async def fill(self, ref: str, text: str) -> Reply:
        """Replace the field's content with the text."""
        raise self._lacks("fill")

    async def type(self, ref: str | None, text: str) -> Reply:
        """Type with real keys. With no ref, type into whatever has the focus."""
        raise self._lacks("type")

    async def press(self, ref: str | None, key: str) -> Reply:
        """Press a key or a chord on the element. With no ref, press it at the focus."""
        raise self._lacks("press")

    async def select(self, ref: str, option: str) -> Reply:
        """Choose the option with this label."""
        raise self._lacks("select")

    async def drag(self, ref: str, onto: str) -> Reply:
        """Drag one element onto another."""
        raise self._lacks("drag")

    async def upload(self, ref: str, paths: Sequence[Path]) -> Reply:
        """Give these files to a file input, or to the button that opens a chooser."""
        raise self._lacks("upload")

    async def download(self, ref: str, path: Path) -> None:
        """Click the element, and save the file that it downloads to `path`."""
        raise self._lacks("download")

    async def scroll(self, ref: str | None, dy: int) -> Reply:
        """Scroll the element's box down by `dy` pixels. With no ref, scroll the page."""
        raise self._lacks("scroll")

    async def evaluate(self, function: str) -> Any:
        """The value of a JavaScript function that takes no arguments."""
        raise self._lacks("evaluate")

    async def find_text(self, text: str) -> str:
        """Search the page for the text, and return what the tool says that it found."""
        raise self._lacks("find_text")

    async def wait_for_text(self, text: str) -> Reply:
        """Wait until the page shows the text."""
        raise self._lacks("wait_for_text")

    async def answer_dialog(self, ref: str, accept: bool, text: str | None = None) -> Reply:
        """Click `ref` and answer the dialog that it opens, in the order that the tool needs."""
        raise self._lacks("answer_dialog")

    async def tabs(self) -> list[str]:
        """The URLs of the open tabs."""
        raise self._lacks("tabs")

    async def open_tab(self, url: str) -> Reply:
        """Open the URL in a new tab, which becomes the current one."""
        raise self._lacks("open_tab")

    async def select_tab(self, index: int) -> Reply:
        """Make the tab at this index of `tabs()` the current one."""
        raise self._lacks("select_tab")

    async def close_tab(self, index: int) -> Reply:
        """Close the tab at this index of `tabs()`."""
        raise self._lacks("close_tab")

    async def cookies(self) -> dict[str, str]:
        """The cookies' values, by name."""
        raise self._lacks("cookies")

    async def clear_cookies(self) -> None:
        """Remove all cookies."""
        raise self._lacks("clear_cookies")

    async def save_state(self, path: Path) -> None:
        """Save the cookies and web storage to this file, in the tool's own format."""
        raise self._lacks("save_state")

    async def load_state(self, path: Path) -> None:
        """Load a file that `save_state` wrote."""
        raise self._lacks("load_state")

    async def requests(self) -> str:
        """The tool's own listing of the page's requests."""
        raise self._lacks("requests")

    async def block(self, glob: str) -> None:
        """Make the requests that match this glob fail."""
        raise self._lacks("block")

    async def console(self) -> str:
        """The tool's own listing of the console."""
        raise self._lacks("console")

    async def screenshot(self, path: Path) -> str | None:
        """Save a picture of the page to this file. Returns its media type, if the tool names it."""
        raise self._lacks("screenshot")

    async def locate(self, role: str | None, name: str, css: str | None = None) -> str:
        """What to act on: the node's ref, or `css` for a tool that takes selectors.

        `css` defaults to the id that the practice site makes of a name: "Save all" is #save-all.
        """
        return (await self.snapshot()).ref(role, name)

    async def restart_browser(self) -> None:
        """End the tool's browser behind its back. One that we started for it is started again."""
        raise self._lacks(RESTART)

    def lacks(self, need: str) -> str | None:
        """Why the tool cannot meet this need of a check's, or None if it can."""
        if need == OWN_BROWSER:
            return None if self.has_own_browser else f"{self.name} launches no browser of its own"
        operation = "snapshot" if need == REFS else need
        has_it = getattr(type(self), operation) is not getattr(Driver, operation)
        return None if has_it else str(self._lacks(operation))

    def _lacks(self, operation: str) -> Unsupported:
        return Unsupported(f"{self.name} has no {operation}")


OPERATIONS = tuple(
    name
    for name, member in vars(Driver).items()
    if inspect.iscoroutinefunction(member) and name not in ("locate", RESTART)
)
NEEDS = (*OPERATIONS, REFS, OWN_BROWSER, RESTART)
