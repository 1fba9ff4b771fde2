"""The syrupy extension behind `ax_snapshot`."""

import inspect
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self, cast, overload

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.base import AbstractSyrupyExtension
from syrupy.extensions.single_file import SingleFileSnapshotExtension
from syrupy.location import PyTestLocation

from pytest_cdp import sync
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.wrapper import behind
from pytest_cdp.base.errors import CDPError, FileFormatError, NotFoundError
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.threads import run_on
from pytest_cdp.outline.diff import OutlineDiff
from pytest_cdp.outline.masks import Mask, compile_masks
from pytest_cdp.outline.outline import Outline
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.snapshots.unused import name_in_module
from pytest_cdp.plugin.snapshots.usage import (
    Usage,
    can_be_reviewed,
    is_installed,
    next_command,
    relative,
    update_mode,
    usage_of,
)
from pytest_cdp.snapshots import files, ignoring, marking
from pytest_cdp.snapshots.kinds import OUTLINE
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.snapshots.store import Sighting
from pytest_cdp.sync.expect import expect
from pytest_cdp.sync.facade import Plain, unwrapped
from pytest_cdp.tab.tab import Tab, tab_showing

Ignored = str | Locator | sync.Locator

_LONGEST_DIFF = 12_000
_NOT_GIVEN = object()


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
        name = files.file_name(name_in_module(test_location.item), index, OUTLINE.suffix)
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

    `ax_snapshot(name=..., mask=[...], ignore=[...])` gives the next comparison a name, masks of its
    own, or locators and CSS selectors for the parts of the page that it leaves out.
    `ax_snapshot(page)` is short for `expect(page).to_match_outline(ax_snapshot)`.
    """

    _settings = Settings()
    _own_masks: tuple[Mask, ...] = ()
    _own_ignored: tuple[object, ...] = ()

    @classmethod
    def for_test(cls, item: pytest.Item, settings: Settings) -> Self:
        """What the fixture gives. `settings` has the masks and selectors of every comparison."""
        update = "none" if is_installed(item) else update_mode(item.config)
        new_only: dict[str, Any] = {"update_new_snapshots_only": True} if update == "new" else {}
        snapshot = cls(
            session=compat.syrupy_session(item.config),
            extension_class=OutlineExtension,
            test_location=PyTestLocation(item),
            update_snapshots=update == "all",
            **new_only,
        )
        snapshot._settings = settings
        # Also a test that compares nothing takes back its earlier pending changes.
        usage_of(item).on_not_saved.append(snapshot._take_back_updates)
        return snapshot

    @overload
    def __call__(
        self,
        *,
        mask: Mask | Iterable[Mask] = (),
        ignore: Ignored | Iterable[Ignored] = (),
        **options: Any,
    ) -> "AxSnapshot": ...
    @overload
    def __call__(
        self,
        subject: object,
        *,
        mask: Mask | Iterable[Mask] = (),
        ignore: Ignored | Iterable[Ignored] = (),
        **options: Any,
    ) -> Any: ...
    def __call__(
        self,
        subject: Any = _NOT_GIVEN,
        *,
        mask: Mask | Iterable[Mask] = (),
        ignore: Ignored | Iterable[Ignored] = (),
        **options: Any,
    ) -> Any:
        __tracebackhide__ = True
        assertions = None if subject is _NOT_GIVEN else expect(subject)
        ignored = _ignored(ignore)
        self._own_masks += tuple(_listed(mask))
        self._own_ignored += ignored
        if isinstance(options.get("name"), int):
            options["name"] = str(options["name"])
        super().__call__(**options)
        return assertions.to_match_outline(self) if assertions else self

    def __eq__(self, other: object) -> bool:
        __tracebackhide__ = True
        return self._compare(self._pruned_now(other), self._settings.soft_snapshots)

    def __ne__(self, other: object) -> bool:
        """Here a difference is what the test wants, so it is never put off."""
        __tracebackhide__ = True
        return not self._compare(self._pruned_now(other), soft=False)

    def assert_match(self, data: Any) -> None:
        """The same as `assert data == ax_snapshot`."""
        __tracebackhide__ = True
        self.assert_pruned_match(self._pruned_now(data))

    async def without_ignored(self, outline: Outline) -> Outline:
        """The outline without what the next comparison ignores."""
        if tab := self._tab_to_ask(outline):
            return await ignoring.without(outline, tab, self._ignored)
        return outline

    def assert_pruned_match(self, outline: Outline) -> None:
        """Like `assert_match`, for what `without_ignored` gave."""
        __tracebackhide__ = True
        if not self._compare(outline, self._settings.soft_snapshots):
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
        return (*self._own_masks, *self._settings.mask)

    @property
    def _ignored(self) -> tuple[object, ...]:
        return (*self._own_ignored, *self._settings.ignore)

    @property
    def _usage(self) -> Usage:
        return usage_of(self.test_location.item)

    @property
    def _path(self) -> Path:
        return Path(self.extension.get_location(test_location=self.test_location, index=self.index))

    def _tab_to_ask(self, outline: Outline) -> Tab | None:
        """Only the page can tell what a selector matches. None if there is nothing to ask."""
        is_of_a_page = any(node.source is not None for node in outline)
        if not (self._ignored and outline.roots and (is_of_a_page or self._own_ignored)):
            return None
        if (top := marking.frame_of(outline)) and (tab := tab_showing(top)):
            return tab
        why = "its page has been left or closed" if is_of_a_page else "it is only a text"
        raise NotFoundError(
            f"What to ignore cannot be found in this outline, since {why}. Compare an outline of "
            "the page before the test goes on."
        )

    def _pruned_now(self, data: object) -> Outline:
        __tracebackhide__ = True
        try:
            outline = _as_outline(data)
            if tab := self._tab_to_ask(outline):
                return tab.session.run_now(lambda: ignoring.without(outline, tab, self._ignored))
            return outline
        except BaseException as error:
            self._own_masks = self._own_ignored = ()
            if isinstance(error, BlockingIOError):
                raise CDPError(
                    f"== cannot ask this browser what to ignore, since {error}. "
                    "Use `await expect(page).to_match_outline(ax_snapshot)`."
                ) from None
            raise

    def _compare(self, outline: Outline, soft: bool) -> bool:
        try:
            seen = self._usage.outlines.check(OUTLINE, self._path, outline, self._masks)
            # syrupy counts the comparison for its summary, and moves on to the next file.
            extension = cast(OutlineExtension, self.extension)
            extension.masks, extension.is_updating = self._masks, self.update_snapshots
            super().__eq__(outline)
            if seen.state in ("same", "written"):
                self._explanation = ["The outline matches the snapshot."]
                return True
            self._explanation = self._explain(seen, self.stored_form(outline), soft)
            if soft:
                self._usage.put_off.append("\n".join(self._explanation))
            return soft
        finally:
            self._own_masks = self._own_ignored = ()

    def _take_back_updates(self) -> None:
        """syrupy's summary would count them as written."""
        for result in self.executions.values():
            if result.created or result.updated:
                result.created = result.updated = result.success = False

    def _explain(self, seen: Sighting, outline: Outline, soft: bool) -> list[str]:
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
        self._usage.illustrate[seen.path] = _Illustration(outline, change, test_goes_on=soft).add_to
        return [*lines, next_command(config)]


class _Illustration:
    """A picture of the page at a mismatch. `==` cannot wait for one, so it is taken later."""

    def __init__(self, outline: Outline, change: OutlineDiff, *, test_goes_on: bool) -> None:
        self._outline = outline
        self._change = change
        # A picture of the full page resizes it for a moment, which the test might notice.
        self._full_page = not test_goes_on
        self._taken: tuple[str | None, list[list[Any]]] | None = None
        if test_goes_on and (top := marking.frame_of(outline)) and (tab := tab_showing(top)):
            tab.before_next_step.append(self._take)

    def add_to(self, pending: Pending) -> None:
        if not self._taken and (top := marking.frame_of(self._outline)) and not top.session.ended:
            run_on(top.session.loop, self._take())
        pending.screenshot, pending.boxes = self._taken or (None, [])

    async def _take(self) -> None:
        if not self._taken and (top := marking.frame_of(self._outline)):
            self._taken = await marking.picture(top, self._change, full_page=self._full_page)


def _ignored(given: object) -> tuple[object, ...]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    found = tuple(
        behind(unwrapped(each)[0] if isinstance(each, Plain) else each) for each in listed
    )
    for each in found:
        if not isinstance(each, str | Locator):
            raise TypeError(f"ignore takes locators and CSS selectors, not {type(each).__name__}.")
    return found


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
