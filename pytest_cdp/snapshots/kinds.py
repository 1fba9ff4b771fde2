"""The kinds of snapshot. Each has a suffix, a stored form, and a way to compare and show two."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import composed, read_text, write_atomically
from pytest_cdp.outline.masks import Mask
from pytest_cdp.outline.outline import Outline
from pytest_cdp.snapshots import files
from pytest_cdp.snapshots.comparison import Comparison, OutlineComparison, TextComparison
from pytest_cdp.snapshots.picture import Picture

if TYPE_CHECKING:
    from pytest_cdp.snapshots.difference import Difference
    from pytest_cdp.tab.picture_waits import Tolerance

T = TypeVar("T")


class Kind(ABC, Generic[T]):
    """The stored form is always text, so that it fits in a report and in a pending change."""

    suffix: str

    @abstractmethod
    def serialise(self, value: T, masks: Sequence[Mask] = ()) -> str:
        """The stored form of what a test saw."""

    @abstractmethod
    def parse(self, text: str, origin: str = "the snapshot") -> T:
        """Raises a FileFormatError that names `origin` if the text is not of this kind."""

    def matches(self, old: str, new: str) -> bool:
        return composed(old) == composed(new)

    def load(self, path: Path, origin: str | None = None) -> str:
        """A file as we would have written it, whatever an editor has done to its layout."""
        return self.serialise(self.parse(read_text(path, origin), origin or str(path)))

    def read(self, path: Path) -> str | None:
        """Like `load`, but None for a file that is missing or damaged."""
        try:
            return self.load(path)
        except (FileNotFoundError, FileFormatError):
            return None

    def content(self, stored: str) -> str | bytes:
        """What its file holds."""
        return stored

    def write(self, path: Path, stored: str) -> None:
        write_atomically(path, self.content(stored))


class TextKind(Kind[T]):
    @abstractmethod
    def compare(self, old: str, new: str) -> Comparison: ...


class OutlineKind(TextKind[Outline]):
    suffix = files.OUTLINE_SUFFIX

    def serialise(self, value: Outline, masks: Sequence[Mask] = ()) -> str:
        return f"{value.stored(masks)}\n"

    def parse(self, text: str, origin: str = "the snapshot") -> Outline:
        return Outline.parse(text, origin)

    def compare(self, old: str, new: str) -> Comparison:
        return OutlineComparison(self.parse(old).roots, self.parse(new).roots)


class ViewKind(TextKind[str]):
    """Another tool's own text for a page. We know no structure in it, so it has no masks."""

    suffix = files.VIEW_SUFFIX

    def serialise(self, value: str, masks: Sequence[Mask] = ()) -> str:
        return "\n".join(line.rstrip() for line in value.split("\n")).strip("\n") + "\n"

    def parse(self, text: str, origin: str = "the snapshot") -> str:
        return text

    def compare(self, old: str, new: str) -> Comparison:
        return TextComparison(old, new)


class PictureKind(Kind[Picture]):
    """Its stored form is the PNG file in base64. With no `tolerance`, only equal files match."""

    suffix = files.PICTURE_SUFFIX

    def __init__(self, tolerance: "Tolerance | None" = None, *, is_updating: bool = False) -> None:
        self._tolerance = tolerance
        self._is_updating = is_updating

    def serialise(self, value: Picture, masks: Sequence[Mask] = ()) -> str:
        return base64.b64encode(value.png).decode()

    def parse(self, text: str, origin: str = "the snapshot") -> Picture:
        return Picture(base64.b64decode(text, validate=True), origin)

    def load(self, path: Path, origin: str | None = None) -> str:
        return self.serialise(Picture.read(path, origin or str(path)))

    def content(self, stored: str) -> bytes:
        return base64.b64decode(stored)

    def matches(self, old: str, new: str) -> bool:
        if old == new or self._tolerance is None:
            return old == new
        try:
            return self.accepts(self.difference(self.parse(old), self.parse(new)))
        except FileFormatError:
            return False

    def difference(self, old: Picture, new: Picture) -> "Difference":
        from pytest_cdp.snapshots.difference import Difference  # Only this needs Pillow at once.

        threshold = self._tolerance.threshold if self._tolerance else 0
        # As with outlines, a new mask is no difference, but an update does store it.
        return Difference(old, new, threshold, new_masks_count=self._is_updating)

    def accepts(self, difference: "Difference") -> bool:
        tolerance = self._tolerance
        within = tolerance.allows(difference.count, difference.total) if tolerance else False
        return within and not difference.is_resized


OUTLINE, VIEW, PICTURE = OutlineKind(), ViewKind(), PictureKind()


def kind_of(name: str) -> Kind[Any] | None:
    """By a file's name."""
    kinds: tuple[Kind[Any], ...] = (OUTLINE, VIEW, PICTURE)
    return next((kind for kind in kinds if name.endswith(kind.suffix)), None)
