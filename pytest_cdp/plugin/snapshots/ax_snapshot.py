"""The syrupy extension behind `ax_snapshot`."""

import inspect
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self, cast

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.base import AbstractSyrupyExtension
from syrupy.extensions.single_file import SingleFileSnapshotExtension
from syrupy.location import PyTestLocation

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.threads import run_on
from pytest_cdp.outline.masks import Mask, compile_masks
from pytest_cdp.outline.outline import Outline
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.snapshots.unused import name_in_module
from pytest_cdp.plugin.snapshots.usage import (
    Usage,
    can_be_reviewed,
    is_installed,
    relative,
    update_mode,
    usage_of,
)
from pytest_cdp.plugin.xdist.places import controller
from pytest_cdp.snapshots import files, marking
from pytest_cdp.snapshots.kinds import OUTLINE
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.snapshots.review_page import review_command
from pytest_cdp.snapshots.store import Sighting

_LONGEST_DIFF = 12_000


class OutlineExtension(SingleFileSnapshotExtension):
    """Gives syrupy our file layout and our comparison. The files themselves are the store's."""

    masks: Sequence[Mask] = ()
    is_updating = False
    file_extension = OUTLINE.suffix.lstrip(".")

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

    def serialize(self, data: Any, **_how: Any) -> str:
        return OUTLINE.serialise(data, self.masks)

    def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
        if not self.is_updating:
            snapshot_data = self.serialize(OUTLINE.parse(snapshot_data))
        return OUTLINE.matches(snapshot_data, serialized_data)

    def read_snapshot_data_from_location(
        self, *, snapshot_location: str, **_more: Any
    ) -> str | None:
        return OUTLINE.read(Path(snapshot_location))

    @classmethod
    def write_snapshot_collection(cls, **_what: Any) -> None:
        """Nothing to do: the store writes a test's files once that test has passed."""


class AxSnapshot(SnapshotAssertion):
    """The `ax_snapshot` fixture: `assert outline == ax_snapshot` compares with a stored file.

    `ax_snapshot(name=..., mask=[...])` gives the next comparison a name, or masks of its own.
    """

    _project_masks: tuple[Mask, ...] = ()
    _own_masks: tuple[Mask, ...] = ()

    @classmethod
    def for_test(cls, item: pytest.Item, masks: Iterable[Mask]) -> Self:
        """What the fixture gives. `masks` apply to every comparison."""
        update = "none" if is_installed(item) else update_mode(item.config)
        new_only: dict[str, Any] = {"update_new_snapshots_only": True} if update == "new" else {}
        snapshot = cls(
            session=compat.syrupy_session(item.config),
            extension_class=OutlineExtension,
            test_location=PyTestLocation(item),
            update_snapshots=update == "all",
            **new_only,
        )
        snapshot._project_masks = tuple(masks)
        # Also a test that compares nothing takes back its earlier pending changes.
        usage_of(item).on_not_saved.append(snapshot._take_back_updates)
        return snapshot

    def __call__(self, *, mask: Mask | Iterable[Mask] = (), **options: Any) -> "AxSnapshot":
        self._own_masks += tuple(_listed(mask))
        if isinstance(options.get("name"), int):
            options["name"] = str(options["name"])
        super().__call__(**options)
        return self

    def __eq__(self, other: object) -> bool:
        __tracebackhide__ = True
        try:
            outline = _as_outline(other)
            seen = self._usage.outlines.check(OUTLINE, self._path, outline, self._masks)
            # syrupy counts the comparison for its summary, and moves on to the next file.
            extension = cast(OutlineExtension, self.extension)
            extension.masks, extension.is_updating = self._masks, self.update_snapshots
            super().__eq__(outline)
            matches = seen.state in ("same", "written")
            self._explanation = (
                ["The outline matches the snapshot."]
                if matches
                else self._explain(seen, self.stored_form(outline))
            )
            return matches
        finally:
            self._own_masks = ()

    def assert_match(self, data: Any) -> None:
        """The same as `assert data == ax_snapshot`."""
        __tracebackhide__ = True
        if not self.__eq__(data):
            raise AssertionError("\n".join(self._explanation))

    def would_match(self, outline: Outline) -> bool:
        """Compare with the next file. Unlike `==`, this does not move on to the one after it."""
        return self._usage.outlines.look(OUTLINE, self._path, outline, self._masks).state == "same"

    @property
    def wants_a_new_outline(self) -> bool:
        """Whether the next file is being updated, or does not exist yet."""
        return self.update_snapshots or OUTLINE.read(self._path) is None

    def stored_form(self, outline: Outline) -> Outline:
        """The outline as the next comparison would store it."""
        return outline.stored(self._masks)

    def get_assert_diff(self, **_how: Any) -> list[str]:
        """The lines that explain the last comparison. pytest asks for them after an `assert`."""
        self._usage.explanation = self._explanation
        return self._explanation

    def __repr__(self) -> str:
        return "ax_snapshot"

    @property
    def _masks(self) -> tuple[Mask, ...]:
        return (*self._own_masks, *self._project_masks)

    @property
    def _usage(self) -> Usage:
        return usage_of(self.test_location.item)

    @property
    def _path(self) -> Path:
        return Path(self.extension.get_location(test_location=self.test_location, index=self.index))

    def _take_back_updates(self) -> None:
        """syrupy's summary would count them as written."""
        for result in self.executions.values():
            if result.created or result.updated:
                result.created = result.updated = result.success = False

    def _explain(self, seen: Sighting, outline: Outline) -> list[str]:
        config = self.test_location.item.config
        name = relative(seen.path, config.rootpath)
        # Of the live outline, whose nodes know their elements.
        change = outline.diff(OUTLINE.parse(seen.compared))
        if seen.state == "taken":
            headline = f"{name} cannot hold two outlines. Give each a name of its own. They differ:"
            return [headline, *change.lines(max_chars=_LONGEST_DIFF)]
        headline = f"{name} differs (- stored, + now): {change.summary}"
        if seen.old is None:
            headline = f"{_why_unread(seen.path, name)} The page has:"
        elif not seen.old.strip():
            headline = f"{name} is empty. The page has:"
        has_terminal = config.pluginmanager.has_plugin("terminalreporter")
        colour = has_terminal and config.get_terminal_writer().hasmarkup
        lines = [headline, *change.lines(colour=colour, max_chars=_LONGEST_DIFF)]
        if not can_be_reviewed(seen.path, config.rootpath):
            return lines

        def illustrate(pending: Pending) -> None:
            if (top := marking.frame_of(outline)) and not top.session.ended:
                shown = run_on(top.session.loop, marking.picture(top, change))
                pending.screenshot, pending.boxes = shown

        self._usage.illustrate[seen.path] = illustrate
        there = controller(config).places
        command = review_command(there.output, there.root)
        return [*lines, f"Next: {command}   (or store it unseen: pytest --snapshot-update)"]


def _as_outline(data: object) -> Outline:
    __tracebackhide__ = True
    if isinstance(data, Outline):
        return data
    if isinstance(data, str):
        return Outline.parse(data, "the compared text")
    if inspect.iscoroutine(data):
        data.close()
    raise TypeError(
        f"ax_snapshot is compared with an Outline, as in `await page.outline() == "
        f"ax_snapshot`, not with a {type(data).__name__}."
    )


def _listed(mask: Mask | Iterable[Mask]) -> list[Mask]:
    masks = [mask] if isinstance(mask, str | re.Pattern) else list(mask)
    compile_masks(masks)
    return masks


def _why_unread(path: Path, name: str) -> str:
    try:
        OUTLINE.load(path, name)
    except FileFormatError as error:
        return str(error)
    except FileNotFoundError:
        pass
    return f"{name} does not exist yet."
