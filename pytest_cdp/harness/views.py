"""A tool's own view of a page, stored as snapshots/tools/<tool>/<module>/<name>.view.txt."""

import difflib
import re
from pathlib import Path

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import file_name_for, read_text, spelled_like, write_atomically
from pytest_cdp.harness.driver import Driver, printable_lines

SUFFIX = ".view.txt"

_PORT = re.compile(r"\b(127\.0\.0\.1|localhost):\d+")


def views_folder(snapshots: Path, tool: str, module: Path) -> Path:
    """One for each module, so that a run of some modules can tell which files are theirs."""
    return snapshots / "tools" / file_name_for(tool) / file_name_for(module.stem)


class ToolViews:
    """What the `cdp_tool_views` fixture gives."""

    def __init__(self, driver: Driver, folder: Path, *, update: bool) -> None:
        self.files: dict[Path, str] = {}
        """Each that was used, and whether it was `same`, `new`, `written` or `changed`."""
        self._driver = driver
        self._folder = folder
        self._update = update

    async def assert_unchanged(self, name: str) -> None:
        """Fail if the tool shows the page otherwise than its stored view. With no file, pass."""
        __tracebackhide__ = True
        text = self._driver.ref_marks.sub("", (await self._driver.snapshot()).text)
        seen = _tidied(printable_lines(_PORT.sub(r"\1", text)))
        path = self._folder / (file_name_for(name) + SUFFIX)
        try:
            stored = spelled_like(_tidied(read_text(path)), seen)
        except FileNotFoundError:
            stored = None
        except FileFormatError:
            if not self._update:
                raise
            stored = None
        if stored == seen:
            self.files[path] = "same"
        elif self._update:
            write_atomically(path, seen)
            self.files[path] = "written"
        elif stored is None:
            self.files[path] = "new"
        else:
            self.files[path] = "changed"
            old, new = (each.split("\n")[:-1] for each in (stored, seen))
            change = "\n".join(difflib.unified_diff(old, new, "stored", "now", lineterm=""))
            raise AssertionError(
                f"The tool's view differs from {path.name}{_cause(stored, seen)}. "
                f"To accept that, run again with --snapshot-update.\n{printable_lines(change)}"
            )


def read_view(path: Path) -> str | None:
    """A view as we would have written it; None if it is missing or is no text."""
    try:
        return _tidied(read_text(path))
    except (FileNotFoundError, FileFormatError):
        return None


def _tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n") + "\n"


def _cause(stored: str, seen: str) -> str:
    """What an editor may have done, and a diff hardly shows."""
    if not stored.strip():
        return ", which is empty"
    if stored.split() == seen.split():
        return " only in indentation or other white space"
    return ", which ends early" if seen.startswith(stored.rstrip()) else ""
