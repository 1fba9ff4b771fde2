"""The kinds of snapshot. Each has a suffix, a stored form, and a way to compare and show two."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import composed, read_text, write_atomically
from pytest_cdp.outline.masks import Mask
from pytest_cdp.outline.outline import Outline
from pytest_cdp.snapshots import files
from pytest_cdp.snapshots.comparison import Comparison, OutlineComparison, TextComparison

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

    @abstractmethod
    def compare(self, old: str, new: str) -> Comparison: ...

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

    def write(self, path: Path, stored: str) -> None:
        write_atomically(path, stored)


class OutlineKind(Kind[Outline]):
    suffix = files.OUTLINE_SUFFIX

    def serialise(self, value: Outline, masks: Sequence[Mask] = ()) -> str:
        return f"{value.stored(masks)}\n"

    def parse(self, text: str, origin: str = "the snapshot") -> Outline:
        return Outline.parse(text, origin)

    def compare(self, old: str, new: str) -> Comparison:
        return OutlineComparison(self.parse(old).roots, self.parse(new).roots)


class ViewKind(Kind[str]):
    """Another tool's own text for a page. We know no structure in it, so it has no masks."""

    suffix = files.VIEW_SUFFIX

    def serialise(self, value: str, masks: Sequence[Mask] = ()) -> str:
        return "\n".join(line.rstrip() for line in value.split("\n")).strip("\n") + "\n"

    def parse(self, text: str, origin: str = "the snapshot") -> str:
        return text

    def compare(self, old: str, new: str) -> Comparison:
        return TextComparison(old, new)


OUTLINE, VIEW = OutlineKind(), ViewKind()


def kind_of(name: str) -> Kind[Any] | None:
    """By a file's name."""
    kinds: tuple[Kind[Any], ...] = (OUTLINE, VIEW)
    return next((kind for kind in kinds if name.endswith(kind.suffix)), None)
