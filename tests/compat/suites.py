"""Other projects' Playwright suites, and where in their packages the tests are."""

import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path


@dataclass(frozen=True)
class Suite:
    package: str
    paths: tuple[str, ...]
    """From the project's folder of tests."""
    in_wheel: bool = False
    """Otherwise the tests are only in the source archive."""
    options: tuple[str, ...] = ()
    unpackaged: str | None = None
    """A test file with this word needs files that the package lacks."""

    def folder(self, store):
        installed = distribution(self.package)
        if self.in_wheel:
            return Path(installed.locate_file(f"{self.package}/tests"))
        unpacked = store / f"{self.package}-{installed.version}"
        if not unpacked.exists():
            _unpack_tests(self.package, installed.version, unpacked)
        return unpacked / "tests"

    def arguments(self, folder):
        files = (file for path in self.paths for file in (folder / path).rglob("test_*.py"))
        broken = [f for f in files if self.unpackaged and self.unpackaged in f.read_text("utf-8")]
        return [*self.paths, *self.options, *(f"--ignore={file}" for file in broken)]


def _unpack_tests(package, version, destination):
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        # pip would build the archive, only to read its metadata.
        download = ["unearth", "--no-binary", f"{package}=={version}", "--download", scratch]
        subprocess.run([sys.executable, "-m", *download], check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            tests = [each for each in archive if each.name.split("/")[1:2] == ["tests"]]
            archive.extractall(scratch, tests, filter="data")
        Path(scratch, tests[0].name.split("/")[0]).rename(destination)


# For a test with the marker `internet`, panel's conftest would contact a public address.
_PANEL_OPTIONS = ("--ui", "-m", "not internet", "--asyncio-mode=auto")

SUITES = {
    "datasette": Suite("datasette", ("test_playwright.py",)),
    "panel": Suite(
        "panel",
        (
            "ui/chat",
            "ui/layout",
            "ui/pane/test_markup.py",
            "ui/test_reactive.py",
            *(
                f"ui/widgets/test_{name}.py"
                for name in ("button", "indicators", "input", "misc", "player", "select", "sliders")
            ),
        ),
        in_wheel=True,
        options=_PANEL_OPTIONS,
    ),
    "shiny": Suite(
        "shiny",
        ("playwright/shiny/components", "playwright/shiny/inputs", "playwright/shiny/bugs"),
        unpackaged="create_doc_example",
    ),
    "holoviews": Suite(
        "holoviews",
        ("ui",),
        in_wheel=True,
        # On Playwright too, these pass in one run and fail in the next.
        options=("--ui", "-k", "not (test_position_selection1d and box_select)"),
    ),
    "material": Suite(
        "panel-material-ui",
        (
            "ui/layout/test_dialog.py",
            "ui/wrappers/test_tooltip.py",
            *(f"ui/widgets/test_{name}.py" for name in ("date_picker", "file_input", "select")),
        ),
        # On a busy machine this one fails half of the time on Playwright.
        options=(*_PANEL_OPTIONS, "-k", "not test_select_clear_selection"),
    ),
    "axe": Suite(
        "axe-playwright-python", ("test_axe_async_playwright.py", "test_axe_sync_playwright.py")
    ),
}
