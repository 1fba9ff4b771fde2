"""A change to a snapshot that waits for review. Its file has all that a review needs."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path, PurePosixPath
from typing import Any, Self

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import file_name_for, parse_json, read_text, write_atomically
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots.comparison import Comparison
from pytest_cdp.snapshots.files import FOLDER
from pytest_cdp.snapshots.kinds import Kind, kind_of

FORMAT = 1

_FOLDER = "pending"
_SUFFIX = ".pending.json"
_NEEDED = ("test", "module", "snapshot", "old", "new")


@dataclass
class Pending:
    test: str
    module: str
    """The test file's path from the project's root."""
    snapshot: str
    """The snapshot's path from the project's root."""
    old: str | None
    """What the file held, or None if there was none that could be read."""
    new: str
    compared: str = ""
    """`old` as it was compared: with today's masks on."""
    screenshot: str | None = None
    """A JPEG, in base64."""
    boxes: list[list[Any]] = field(default_factory=list)
    """Kind, left, top, width and height of each changed element, in shares of the picture."""

    @property
    def kind(self) -> Kind[Any]:
        if (kind := kind_of(self.snapshot)) is None:
            raise ValueError(f"{self.snapshot!r} is not a snapshot's path")
        return kind

    @property
    def change(self) -> Comparison:
        return self.kind.compare(self.compared, self.new)

    @property
    def summary(self) -> str:
        return "new snapshot" if self.old is None else self.change.summary

    def file(self, output: Path) -> Path:
        name = self.snapshot.removeprefix(f"{FOLDER}/").removesuffix(self.kind.suffix)
        return output / _FOLDER / (file_name_for(name) + _SUFFIX)

    def write(self, output: Path) -> None:
        write_atomically(self.file(output), json.dumps({"format": FORMAT} | asdict(self), indent=1))

    @classmethod
    def read(cls, path: Path) -> Self:
        """It may come from another machine, so nothing in it is taken on trust."""
        try:
            data = parse_json(read_text(path))
            if (version := data.get("format") if isinstance(data, dict) else None) != FORMAT:
                newer = isinstance(version, int) and version > FORMAT
                advice = "which needs a newer pytest-cdp" if newer else f"not {FORMAT}"
                raise ValueError(f"it has format {version!r}, {advice}")
            if missing := [key for key in _NEEDED if key not in data]:
                raise ValueError(f'it has no "{missing[0]}"')
            pending = cls(**{key.name: data[key.name] for key in fields(cls) if key.name in data})
            target = PurePosixPath(pending.snapshot)
            if target.parts[0] != FOLDER or ".." in target.parts:
                raise ValueError(f"{pending.snapshot!r} is not a snapshot's path")
            texts = (pending.test, pending.module, pending.old or "", pending.new, pending.compared)
            if not all(isinstance(text, str) for text in texts):
                raise ValueError("a text in it is not one")
            # A review shows the parsed form, and what is stored has to be what was shown.
            if pending.new != pending.kind.serialise(pending.kind.parse(pending.new)):
                raise ValueError("its new snapshot is not in the stored form")
            pending.kind.parse(pending.compared)
            pending.boxes = [[str(k), *map(float, (x, y, w, h))] for k, x, y, w, h in pending.boxes]
        except OSError as error:
            raise FileFormatError(f"Cannot read {path}: {error.strerror}.") from None
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise FileFormatError(
                f"{path} is not a pending change: {printable(str(error))}. "
                "Remove it, or run the tests again."
            ) from None
        return pending

    def accept(self, root: Path) -> None:
        """Store the new snapshot, unless the snapshot has changed since the run."""
        target = root / self.snapshot
        now = self.kind.read(target)
        if not any(
            now == it or (now and it and self.kind.matches(now, it)) for it in (self.old, self.new)
        ):
            raise FileFormatError(
                f"{printable(self.snapshot)} has changed since this run, so it is left alone. "
                "Run the test again."
            )
        self.kind.write(target, self.new)


def pending_files(output: Path) -> list[Path]:
    return sorted((output / _FOLDER).glob(f"*{_SUFFIX}"))
