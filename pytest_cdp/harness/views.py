"""A tool's own view of a page, stored as snapshots/tools/<tool>/<module>/<name>.view.txt."""

import re
from pathlib import Path

from pytest_cdp.base.files import file_name_for
from pytest_cdp.harness.driver import Driver, printable_lines
from pytest_cdp.snapshots.kinds import VIEW
from pytest_cdp.snapshots.store import Store

SUFFIX = VIEW.suffix

_PORT = re.compile(r"\b(127\.0\.0\.1|localhost):\d+")


def views_folder(snapshots: Path, tool: str, module: Path) -> Path:
    """One for each module, so that a run of some modules can tell which files are theirs."""
    return snapshots / "tools" / file_name_for(tool) / file_name_for(module.stem)


class ToolViews:
    """What the `cdp_tool_views` fixture gives."""

    def __init__(
        self, driver: Driver, folder: Path, *, update: bool = False, store: Store | None = None
    ) -> None:
        """Whoever gives a `store` saves it. Without one, an update is written at once."""
        self._driver = driver
        self._folder = folder
        self._store = store or Store("all" if update else "none")
        self._saves = store is None

    @property
    def files(self) -> dict[Path, str]:
        """Each file that was used, and whether it was `same`, `new`, `written` or `changed`."""
        return {path: seen.state for path, seen in self._store.used.items() if seen.kind is VIEW}

    async def assert_unchanged(self, name: str) -> None:
        """Fail if the tool shows the page otherwise than its stored view. With no file, pass."""
        __tracebackhide__ = True
        text = self._driver.ref_marks.sub("", (await self._driver.snapshot()).text)
        path = self._folder / (file_name_for(name) + SUFFIX)
        seen = self._store.check(VIEW, path, printable_lines(_PORT.sub(r"\1", text)))
        if self._saves:
            self._store.save()
        if seen.state == "new" and path.exists():
            VIEW.load(path)  # The file is damaged, and this raises the error that says how.
        if seen.state == "taken":
            raise ValueError(f"{path.name} cannot hold two views. Give each a name of its own.")
        if seen.state == "changed":
            change = "\n".join(VIEW.compare(seen.compared, seen.new).lines())
            raise AssertionError(
                f"The tool's view differs from {path.name}{_cause(seen.compared, seen.new)}. To "
                "accept that, use `pytest-cdp review`, or run again with --snapshot-update."
                f"\n{change}"
            )


def read_view(path: Path) -> str | None:
    """A view as we would have written it; None if it is missing or is no text."""
    return VIEW.read(path)


def _cause(stored: str, seen: str) -> str:
    """What an editor may have done, and a diff hardly shows."""
    if not stored.strip():
        return ", which is empty"
    if stored.split() == seen.split():
        return " only in indentation or other white space"
    return ", which ends early" if seen.startswith(stored.rstrip()) else ""
