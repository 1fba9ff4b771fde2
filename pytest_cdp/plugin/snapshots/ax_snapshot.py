"""The syrupy extension behind `ax_snapshot`."""

import inspect
import os
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollection, SnapshotCollections
from syrupy.extensions.base import AbstractSyrupyExtension
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import composed, read_text, spelled_like, write_atomically
from pytest_cdp.base.threads import run_on
from pytest_cdp.outline.masks import Mask, compile_masks
from pytest_cdp.outline.outline import Outline
from pytest_cdp.plugin.snapshots.run import USAGE, Usage, name_in_module
from pytest_cdp.plugin.xdist.places import controller
from pytest_cdp.snapshots import files, marking
from pytest_cdp.snapshots.pending import Pending, read_snapshot, stored_text
from pytest_cdp.snapshots.review_page import review_command

_LONGEST_DIFF = 12_000


class OutlineExtension(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = files.SUFFIX.lstrip(".")

    @classmethod
    def dirname(cls, *, test_location: PyTestLocation) -> str:
        item = test_location.item
        return str(files.module_folder(item.config.rootpath, item.path))

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: int | str) -> str:
        name = files.file_name(name_in_module(test_location.item), index)
        return os.path.join(cls.dirname(test_location=test_location), name)

    @classmethod
    def get_snapshot_name(cls, *, test_location: PyTestLocation, index: int | str = 0) -> str:
        return AbstractSyrupyExtension.get_snapshot_name(test_location=test_location, index=index)

    @classmethod
    def matches_test_location(
        cls, *, test_location: PyTestLocation, snapshot_location: str
    ) -> bool:
        return Path(snapshot_location).parent == Path(cls.dirname(test_location=test_location))

    def discover_snapshots(self, **_where: Any) -> SnapshotCollections:
        """None, so that syrupy deletes none: it takes live files in this layout for unused ones."""
        return SnapshotCollections()

    def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
        return composed(serialized_data) == composed(snapshot_data)

    def read_snapshot_data_from_location(
        self, *, snapshot_location: str, **_more: Any
    ) -> str | None:
        return read_snapshot(Path(snapshot_location))

    @classmethod
    def write_snapshot_collection(
        cls, *, snapshot_collection: SnapshotCollection, **_more: Any
    ) -> None:
        for snapshot in snapshot_collection:
            write_atomically(snapshot_collection.location, str(snapshot.data))


class AxSnapshot(SnapshotAssertion):
    """`outline == ax_snapshot`, or `ax_snapshot(name=..., mask=[...])` for one comparison."""

    _masks: tuple[Mask, ...] = ()
    _explanation: list[str]

    def __call__(self, *, mask: Mask | Iterable[Mask] = (), **options: Any) -> "AxSnapshot":
        self._masks += tuple(_listed(mask))
        if isinstance(options.get("name"), int):
            options["name"] = str(options["name"])
        super().__call__(**options)
        return self

    @property
    def wants_a_new_outline(self) -> bool:
        return self.update_snapshots or read_snapshot(self._path) is None

    def stored_form(self, outline: Outline) -> Outline:
        return outline.stored((*self._masks, *self._usage.masks))

    def would_match(self, outline: Outline) -> bool:
        stored = self._recall_data(self.index)[0]
        return stored is not None and composed(stored) == composed(self._serialize(outline))

    def assert_match(self, data: Any) -> None:
        __tracebackhide__ = True
        if not self._assert(data):
            raise AssertionError("\n".join(self._explanation))

    def get_assert_diff(self, **_how: Any) -> list[str]:
        self._usage.explanation = self._explanation
        return self._explanation

    def __repr__(self) -> str:
        return "ax_snapshot"

    @property
    def _usage(self) -> Usage:
        return self.test_location.item.stash[USAGE]

    @property
    def _path(self) -> Path:
        return Path(self.extension.get_location(test_location=self.test_location, index=self.index))

    def _serialize(self, data: Any) -> str:
        return stored_text(self.stored_form(data))

    def _recall_data(self, index: int | str) -> tuple[str | None, bool]:
        """With today's masks on, so that a new mask is no difference. An update does store it."""
        text, tainted = super()._recall_data(index)
        if text is not None and not self.update_snapshots:
            text = self._serialize(Outline.parse(text))
        return text, tainted

    def _assert(self, data: Any) -> bool:
        __tracebackhide__ = True
        outline = Outline.parse(data, "the compared text") if isinstance(data, str) else data
        if not isinstance(outline, Outline):
            if inspect.iscoroutine(data):
                data.close()
            raise TypeError(
                f"ax_snapshot is compared with an Outline, as in `await page.outline() == "
                f"ax_snapshot`, not with a {type(data).__name__}."
            )
        path = self._path
        self._usage.files.add(path)
        try:
            if super()._assert(outline):
                self._explanation = ["The outline matches the snapshot."]
                return True
            result = self.executions[self.num_executions - 1]
            if result.exception:
                raise result.exception
            self._note_mismatch(path, self.stored_form(outline), str(result.recalled_data or ""))
            return False
        finally:
            self._masks = ()

    def _note_mismatch(self, path: Path, outline: Outline, compared: str) -> None:
        item = self.test_location.item
        config, root = item.config, item.config.rootpath
        relative = Path(os.path.relpath(path, root)).as_posix()
        module = Path(os.path.relpath(item.path, root)).as_posix()
        new = stored_text(outline)
        compared = spelled_like(compared, new)
        pending = Pending(item.nodeid, module, relative, read_snapshot(path), new, compared)
        change = outline.diff(Outline.parse(compared))
        headline = f"{relative} differs (- stored, + now): {change.summary}"
        if pending.old is None:
            headline = f"{_why_unread(path, relative)} The page has:"
        elif not pending.old.strip():
            headline = f"{relative} is empty. The page has:"
        has_terminal = config.pluginmanager.has_plugin("terminalreporter")
        colour = has_terminal and config.get_terminal_writer().hasmarkup
        self._explanation = [headline, *change.lines(colour=colour, max_chars=_LONGEST_DIFF)]
        if path.is_relative_to(files.BUNDLED) or not path.is_relative_to(root / files.FOLDER):
            return

        def illustrated() -> dict[str, Any]:
            if (top := marking.frame_of(outline)) and not top.session.ended:
                shown = run_on(top.session.loop, marking.picture(top, change))
                pending.screenshot, pending.boxes = shown
            return asdict(pending)

        self._usage.mismatches.append(illustrated)
        there = controller(config).places
        command = review_command(there.output, there.root)
        self._explanation.append(
            f"Next: {command}   (or store it unseen: pytest --snapshot-update)"
        )


def ax_snapshot_for(request: pytest.FixtureRequest, masks: Iterable[Mask]) -> AxSnapshot:
    request.node.stash[USAGE] = Usage(tuple(masks))
    config: Any = request.config
    # The installed suite's snapshots are not the user's to rewrite.
    may_write = not request.path.is_relative_to(files.BUNDLED)
    return AxSnapshot(
        session=config._syrupy,
        extension_class=OutlineExtension,
        test_location=PyTestLocation(request.node),
        update_snapshots=may_write and config.option.update_snapshots,
        update_new_snapshots_only=may_write and config.option.update_new_snapshots_only,
    )


def _listed(mask: Mask | Iterable[Mask]) -> list[Mask]:
    masks = [mask] if isinstance(mask, str | re.Pattern) else list(mask)
    compile_masks(masks)
    return masks


def _why_unread(path: Path, name: str) -> str:
    try:
        Outline.parse(read_text(path), str(path))
    except FileFormatError as error:
        return str(error).replace(str(path), name)
    except FileNotFoundError:
        pass
    return f"{name} does not exist yet."
