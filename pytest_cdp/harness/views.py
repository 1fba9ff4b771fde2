"""A tool's own view of a page, stored as snapshots/tools/<tool>/<module>/<name>.view.txt."""

import difflib
import re
from pathlib import Path

from pytest_cdp.base.files import file_name_for, read_text, write_atomically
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
        """The page, as the tool shows it now, is as it was stored. With no file, it is new."""
        __tracebackhide__ = True
        text = self._driver.ref_marks.sub("", (await self._driver.snapshot()).text)
        seen = _lines(printable_lines(_PORT.sub(r"\1", text)))
        path = self._folder / (file_name_for(name) + SUFFIX)
        stored = _lines(read_text(path)) if path.exists() else None
        if stored == seen:
            self.files[path] = "same"
        elif self._update:
            write_atomically(path, "\n".join(seen) + "\n")
            self.files[path] = "written"
        elif stored is None:
            self.files[path] = "new"
        else:
            self.files[path] = "changed"
            change = "\n".join(difflib.unified_diff(stored, seen, "stored", "now", lineterm=""))
            raise AssertionError(
                f"The tool's view differs from {path.name}. "
                f"To accept that, run again with --snapshot-update.\n{printable_lines(change)}"
            )


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip("\n").split("\n")]
