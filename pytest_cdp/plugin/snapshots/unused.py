"""Which snapshot files no test uses. A file counts as unused only on proof."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import pytest

from pytest_cdp.base.files import file_name_for
from pytest_cdp.snapshots import files


def name_in_module(node: pytest.Item | pytest.Collector) -> str:
    classes = [each.name for each in node.listchain()[:-1] if isinstance(each, pytest.Class)]
    return ".".join((*classes, node.name))


def is_narrowed(config: pytest.Config) -> bool:
    """Whether the run leaves out some tests of a module that it collects."""
    return any("::" in argument for argument in config.args) or any(
        getattr(config.option, name, None) for name in ("keyword", "markexpr", "deselect", "lf")
    )


class UnusedSnapshots:
    """Outlines and pictures. The proof is that their test passed without the file, or is gone."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._home = config.rootpath / files.FOLDER
        # By a module's snapshot folder: its tests, and its classes that were not collected.
        self._tests: dict[Path, set[str]] = {}
        self._uncollected: dict[Path, set[str]] = {}
        self._passed: dict[tuple[Path, str], Collection[Path]] = {}

    def collected(
        self, collector: pytest.Collector, nodes: Iterable[pytest.Item | pytest.Collector]
    ) -> None:
        folder = files.module_folder(self._config.rootpath, collector.path)
        tests = self._tests.setdefault(folder, set())
        uncollected = self._uncollected.setdefault(folder, set())
        uncollected.discard(collector.nodeid)
        for node in nodes:
            if isinstance(node, pytest.Item):
                tests.add(file_name_for(name_in_module(node)))
            else:
                uncollected.add(node.nodeid)

    def passed(self, item: pytest.Item, used: Collection[Path]) -> None:
        folder = files.module_folder(self._config.rootpath, item.path)
        self._passed[folder, file_name_for(name_in_module(item))] = used

    def find(self) -> list[Path]:
        narrowed = is_narrowed(self._config)
        functions = {(folder, _function_of(t)) for folder, ts in self._tests.items() for t in ts}
        # An empty parameter set is one skipped test, and no proof that the others are gone.
        unproven = functions - {(folder, _function_of(test)) for folder, test in self._passed}

        def is_unused(file: Path) -> bool:
            folder, test = file.parent, files.owner_of(file)
            if (folder, test) in self._passed:
                return file not in self._passed[folder, test]
            if narrowed or not self._tests:
                return False
            if folder in self._tests:
                is_gone = test not in self._tests[folder] and not self._uncollected[folder]
                return is_gone and (folder, _function_of(test)) not in unproven
            return self._module_is_gone(folder)

        # Not rglob, which fails when another run removes a folder.
        found = (Path(folder, name) for folder, _, names in os.walk(self._home) for name in names)
        return [
            file for file in found if file.name.endswith(files.TEST_SUFFIXES) and is_unused(file)
        ]

    def _module_is_gone(self, folder: Path) -> bool:
        """Only within the folders that this run was asked to collect."""
        relative, start = folder.relative_to(self._home), self._config.invocation_params.dir
        module = self._config.rootpath / relative
        covered = any(
            module.is_relative_to(os.path.abspath(start / each)) for each in self._config.args
        )
        exists = module.is_file() or Path(f"{module}.py").exists()
        return covered and not exists and relative.parts[:1] not in ((), (files.OUTSIDE,))


def _function_of(test: str) -> str:
    """A test's part of a file name, without its parameters and its digest."""
    return test.partition("[")[0].partition("~")[0]


def unused_views(used: Collection[Path], of_whole_modules: Iterable[Path]) -> list[Path]:
    """A view belongs to a module and a tool. The proof is that the module ran whole without it."""
    folders = {path.parent for path in of_whole_modules}
    found = {path for folder in folders for path in folder.glob(f"*{files.VIEW_SUFFIX}")}
    return sorted(found.difference(used))


def remove_with_empty_folders(file: Path, home: Path) -> None:
    file.unlink(missing_ok=True)
    # The first folder that is not empty, or that another run has removed, ends it.
    with suppress(OSError):
        for folder in file.parents:
            if folder == home:
                return
            folder.rmdir()
