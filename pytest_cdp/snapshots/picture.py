"""A picture snapshot: a PNG file that also says where it was taken, and what in it is masked."""

import functools
import importlib.util
import io
import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pytest_cdp.base.errors import FileFormatError, SettingError, TooLargeError
from pytest_cdp.base.text import printable

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.PngImagePlugin import PngImageFile

    from pytest_cdp.tab.picture_waits import Shot
    from pytest_cdp.tab.screenshot import Area

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in a picture's pixels."""

MASK_COLOUR = (255, 0, 255)

_KEYWORD = "pytest-cdp"
_MOST_BYTES = 64 * 2**20
_MOST_PIXELS = 60_000_000
_REPLACE = "Restore it, or replace it with --snapshot-update."


def require_pillow() -> None:
    if importlib.util.find_spec("PIL") is None:
        raise SettingError(
            "Picture snapshots need the pixels extra: pip install 'path/to/pytest-cdp[pixels]'."
        )


@dataclass(frozen=True)
class Machine:
    """What decides a picture's pixels, apart from the page."""

    browser: str = ""
    platform: str = ""
    fonts: dict[str, int] = field(default_factory=dict)
    """The width of a sample text, by font family."""

    def differences(self, now: "Machine") -> list[str]:
        """Each in words that can follow "the stored picture was taken"."""
        found = [
            f"{word} {printable(then)} (now {printable(here)})"
            for word, then, here in (
                ("with", self.browser, now.browser),
                ("on", self.platform, now.platform),
            )
            if then and then != here
        ]
        if fonts := [
            name for name, width in self.fonts.items() if now.fonts.get(name, width) != width
        ]:
            found.append(f"with other fonts (for {printable(', '.join(fonts[:4]))})")
        return found


class Picture:
    """Raises a FileFormatError that names `origin`, if `png` is no whole PNG of a sane size."""

    def __init__(self, png: bytes, origin: str = "the picture") -> None:
        self.png = png
        self._origin = origin
        with self._open() as file:
            self.size = file.size
            notes = file.info.get(_KEYWORD)
            if math.prod(file.size) > _MOST_PIXELS:
                raise FileFormatError(f"{origin} {_too_large(file.size)}. {_REPLACE}")
            try:
                file.verify()
            except (OSError, SyntaxError, ValueError, IndexError):
                raise self._damaged() from None
        self.machine, self.masks = _read_notes(notes)

    @classmethod
    def read(cls, path: Path, origin: str) -> Self:
        if (size := path.stat().st_size) > _MOST_BYTES:
            raise FileFormatError(
                f"{origin} is too large: it has {size // 2**20:,} MiB, and a picture at most "
                f"{_MOST_BYTES // 2**20}. {_REPLACE}"
            )
        return cls(path.read_bytes(), origin)

    @classmethod
    def of(cls, shot: "Shot") -> Self:
        """With its masks painted, though only in `image`. See `to_store`."""
        from PIL.PngImagePlugin import PngImageFile

        if math.prod(size := PngImageFile(io.BytesIO(shot.png)).size) > _MOST_PIXELS:
            raise TooLargeError(f"The picture {_too_large(size)}. Compare a part of the page.")
        picture = cls(shot.png)
        boxes = (picture.box_of(area, shot.area) for area in shot.masks)
        picture.masks = [box for box in boxes if box]
        for box in picture.masks:
            picture.image.paste(MASK_COLOUR, box)
        return picture

    def to_store(self, machine: Machine) -> "Picture":
        from PIL.PngImagePlugin import PngInfo

        notes = PngInfo()
        notes.add_text(_KEYWORD, json.dumps(asdict(machine) | {"masks": self.masks}))
        self.image.save(file := io.BytesIO(), "PNG", pnginfo=notes)
        return Picture(file.getvalue())

    @functools.cached_property
    def image(self) -> "Image":
        """In RGB, whatever an optimiser has made of the file."""
        try:
            file = self._open()
            file.load()
        except (OSError, SyntaxError, ValueError):
            raise self._damaged() from None
        # Pillow warns of a palette with transparency, unless that goes through RGBA.
        return file if file.mode == "RGB" else file.convert("RGBA").convert("RGB")

    def box_of(self, area: "Area", shown: "Area") -> Box | None:
        """The pixels that an area of the page touches, if the picture shows `shown`."""
        width, height = self.size
        scale = width / shown.width
        x, y = (area.x - shown.x) * scale, (area.y - shown.y) * scale
        left, top = max(math.floor(x), 0), max(math.floor(y), 0)
        right = min(math.ceil(x + area.width * scale), width)
        bottom = min(math.ceil(y + area.height * scale), height)
        return (left, top, right, bottom) if left < right and top < bottom else None

    def _open(self) -> "PngImageFile":
        require_pillow()
        from PIL.PngImagePlugin import PngImageFile

        try:
            return PngImageFile(io.BytesIO(self.png))
        except (OSError, SyntaxError, ValueError):
            raise self._damaged() from None

    def _damaged(self) -> FileFormatError:
        if b"git-lfs" in self.png[:100]:
            return FileFormatError(
                f"{self._origin} is a Git LFS pointer, and not the picture. Run `git lfs pull`; "
                "in CI, check out with LFS."
            )
        problem = "is a damaged PNG, or cut short" if b"PNG" in self.png[:8] else "is not a PNG"
        return FileFormatError(f"{self._origin} {problem if self.png else 'is empty'}. {_REPLACE}")


def _too_large(size: tuple[int, int]) -> str:
    return f"is too large: it has {size[0]}x{size[1]} pixels, and at most {_MOST_PIXELS:,} are read"


def _read_notes(text: object) -> tuple[Machine, list[Box]]:
    """An optimiser may have dropped them, and the picture is as good without."""
    try:
        notes = json.loads(str(text))
        fonts = {str(name): int(width) for name, width in notes["fonts"].items()}
        masks = [(int(a), int(b), int(c), int(d)) for a, b, c, d in notes["masks"]]
        return Machine(str(notes["browser"]), str(notes["platform"]), fonts), masks
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        return Machine(), []
