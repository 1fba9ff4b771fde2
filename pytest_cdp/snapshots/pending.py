"""A change to a snapshot that waits for review. Its file has all that a review needs."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Self

from pytest_cdp.base.errors import FileFormatError, SettingError
from pytest_cdp.base.files import file_name_for, parse_json, read_text, write_atomically
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots.comparison import Comparison, PictureComparison
from pytest_cdp.snapshots.files import FOLDER
from pytest_cdp.snapshots.kinds import PICTURE, Kind, TextKind, kind_of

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
    picture: dict[str, Any] | None = None
    """For a picture that has changed, the fields of its `PictureComparison`."""

    @property
    def kind(self) -> Kind[Any]:
        if (kind := kind_of(self.snapshot)) is None:
            raise ValueError(f"{self.snapshot!r} is not a snapshot's path")
        return kind

    @cached_property
    def change(self) -> Comparison:
        if isinstance(self.kind, TextKind):
            return self.kind.compare(self.compared, self.new)
        if self.picture and self.old:
            return PictureComparison(**self.picture)
        return PictureComparison("another picture", [], self.fingerprint)

    @property
    def summary(self) -> str:
        return "new snapshot" if self.old is None else printable(self.change.summary)

    @property
    def other_machine(self) -> str:
        return printable(self.picture.get("other_machine", "")) if self.picture else ""

    @cached_property
    def fingerprint(self) -> str:
        """Tells this change from any other, also from a later one to the same file."""
        whole = json.dumps([self.snapshot, self.old, self.new])
        return hashlib.sha256(whole.encode()).hexdigest()[:24]

    def file(self, output: Path) -> Path:
        # A test's outline and its picture can have the same name.
        suffix = "" if self.kind is PICTURE else self.kind.suffix
        name = self.snapshot.removeprefix(f"{FOLDER}/").removesuffix(suffix)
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
            if isinstance(pending.kind, TextKind):
                pending.kind.parse(pending.compared)
                pending.picture = None
            else:
                _check_picture(pending)
            pending.boxes = [[str(k), *map(float, (x, y, w, h))] for k, x, y, w, h in pending.boxes]
        except OSError as error:
            raise FileFormatError(f"Cannot read {path}: {error.strerror}.") from None
        except SettingError as error:
            raise FileFormatError(f"Cannot read {path}. {error}") from None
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
        if now is None and self.kind is PICTURE and target.exists():
            # It may stand for a picture that nobody has seen here, as a Git LFS pointer does.
            self.kind.load(target, printable(self.snapshot))
        if not any(
            now == it or (now and it and self.kind.matches(now, it)) for it in (self.old, self.new)
        ):
            raise FileFormatError(
                f"{printable(self.snapshot)} has changed since this run, so it is left alone. "
                "Run the test again."
            )
        self.kind.write(target, self.new)


def _check_picture(pending: Pending) -> None:
    if pending.old:
        PICTURE.parse(pending.old)
    if pending.picture is not None:
        summary, elements, *texts = PictureComparison(**pending.picture)
        if not all(isinstance(text, str) for text in (summary, *elements, *texts)):
            raise ValueError("a text in it is not one")


def pending_files(output: Path) -> list[Path]:
    return sorted((output / _FOLDER).glob(f"*{_SUFFIX}"))
