"""How two pictures differ: in numbers, in words and as a third picture."""

import hashlib
import io
from collections.abc import Iterator

from PIL import Image, ImageFilter

from pytest_cdp.snapshots import pixels
from pytest_cdp.snapshots.picture import MASK_COLOUR, Box, Picture

_CHANGED = (230, 0, 0)
_AROUND = (255, 214, 102)


class Difference:
    def __init__(
        self, old: Picture, new: Picture, threshold: float, *, new_masks_count: bool = False
    ) -> None:
        self._old, self._new = old, new
        self.is_resized = old.size != new.size
        before, after = old.image, new.image
        if forgiven := list(_forgiven(old.masks, new.masks, new_masks_count)):
            before, after = before.copy(), after.copy()
            for box in forgiven:
                before.paste(MASK_COLOUR, box)
                after.paste(MASK_COLOUR, box)
        if self.is_resized:
            common = (0, 0, min(before.width, after.width), min(before.height, after.height))
            self.changed = Image.new("L", after.size, 255)
            self.changed.paste(
                pixels.changed_pixels(before.crop(common), after.crop(common), threshold)
            )
        else:
            self.changed = pixels.changed_pixels(before, after, threshold)
        """Over the new picture: 255 where a pixel has changed or is new, and 0 elsewhere."""
        self.count = pixels.count(self.changed)
        self.total = after.width * after.height

    @property
    def summary(self) -> str:
        share = self.count / self.total
        amount = f"{share:.2%}" if share >= 0.0001 else "under 0.01%"
        said = f"{self.count:,} pixel{'s' * (self.count != 1)} changed ({amount})"
        if not self.is_resized:
            return said
        resized = "it was {}x{} and is {}x{}".format(*self._old.size, *self._new.size)
        return f"{resized}, {said}" if self.count else resized

    @property
    def digest(self) -> str:
        """Equal for two snapshots in which the same pixels turned into the same others."""
        growth = [now - then for now, then in zip(self._new.size, self._old.size, strict=True)]
        digest = hashlib.sha256(repr(growth).encode())
        box = self.changed.getbbox()
        for picture in (self._old, self._new) if box else ():
            changed = self.changed.crop(box)
            part = Image.new("RGB", changed.size)
            part.paste(picture.image.crop(box), mask=changed)
            digest.update(repr(part.size).encode() + part.tobytes())
        # What has been cut off is a part of the change too.
        if min(growth) < 0:
            digest.update(self._old.png)
        return digest.hexdigest()

    def as_png(self) -> bytes:
        """The new picture in pale grey, with what changed in red and a glow that finds a dot."""
        pale = self._new.image.convert("L").point([190 + value // 4 for value in range(256)])
        picture = pale.convert("RGB")
        glow = self.changed.filter(ImageFilter.BoxBlur(6)).point([0] + [110] * 255)
        picture.paste(_AROUND, mask=glow)
        picture.paste(_CHANGED, mask=self.changed)
        picture.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()


def _forgiven(old: list[Box], new: list[Box], new_masks_count: bool) -> Iterator[Box]:
    """A masked text may be longer or shorter. A mask that moves or gets taller is a change."""
    for box in set(new).difference(old):
        met = [each for each in old if _overlap(each, box)]
        if same_line := [each for each in met if each[1::2] == box[1::2]]:
            yield from (box, *same_line)
        elif not (met or new_masks_count):
            yield box


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
