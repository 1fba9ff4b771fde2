"""One test's use of the snapshot files: comparing with them, and updating them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from pytest_cdp.base.files import spelled_like
from pytest_cdp.outline.masks import Mask
from pytest_cdp.snapshots.kinds import Kind

T = TypeVar("T")

Update = Literal["none", "new", "all"]


@dataclass
class Sighting:
    """What a test saw, beside its file."""

    kind: Kind[Any]
    path: Path
    old: str | None
    """What the file holds, or None if there is none that can be read."""
    new: str
    compared: str
    """`old` with today's masks on, so that a new mask is no difference."""
    state: Literal["same", "new", "changed", "written", "taken"]
    """`written` means that an update has taken it, for `Store.save` to write.

    `taken` means that an update cannot, since the test gave this name to something else before.
    """


class Store:
    def __init__(self, update: Update) -> None:
        self.used: dict[Path, Sighting] = {}
        self._update = update

    def look(self, kind: Kind[T], path: Path, value: T, masks: Sequence[Mask] = ()) -> Sighting:
        """Compare, without counting it as one of the test's snapshots."""
        old, new = kind.read(path), kind.serialise(value, masks)
        compared = old or ""
        # An update does store a new mask.
        if old and masks and self._update != "all":
            compared = kind.serialise(kind.parse(old), masks)
        if old is None:
            return Sighting(kind, path, old, new, compared, "new")
        if kind.matches(compared, new):
            return Sighting(kind, path, old, new, compared, "same")
        return Sighting(kind, path, old, new, spelled_like(compared, new), "changed")

    def check(self, kind: Kind[T], path: Path, value: T, masks: Sequence[Mask] = ()) -> Sighting:
        seen = self.look(kind, path, value, masks)
        earlier = self.used.get(path)
        if earlier and self.would_write(seen.old) and not kind.matches(earlier.new, seen.new):
            return replace(seen, compared=earlier.new, state="taken")
        if seen.state != "same" and self.would_write(seen.old):
            seen.state = "written"
        self.used[path] = seen
        return seen

    def would_write(self, old: str | None) -> bool:
        return self._update == "all" or (self._update == "new" and old is None)

    def save(self) -> None:
        for seen in self.used.values():
            if seen.state == "written":
                seen.kind.write(seen.path, seen.new)
