"""Which pixels of two pictures differ in a way that a person could notice.

Anti-aliasing spreads the ink of an edge over the pixels on both sides of it. When it changes, no
pixel changes by the whole contrast of its edge, and the ink that a stroke loses turns up next to
it. A new word breaks the first of these rules, and a new colour the second.

Every step is an operation of Pillow's on a whole image: a loop in Python would take seconds.
"""

from collections.abc import Callable, Iterator
from functools import cache

from PIL import Image, ImageChops, ImageFilter

from pytest_cdp.snapshots.picture import Box

# Moving an edge by half a pixel changes a pixel by half of the edge's contrast.
_SHARE_OF_AN_EDGE = 0.62
# The middle of a stroke may fade by this share of its contrast, as fonts are smoothed differently.
_SHARE_OF_A_STROKE = 0.04
# Pictures are compared in tiles, so that a small change costs little.
_TILE = 128


def changed_pixels(old: Image.Image, new: Image.Image, threshold: float) -> Image.Image:
    """A mask of the RGB pictures' common size: 255 where a pixel has changed, and 0 elsewhere.

    `threshold` is the share of its range by which a channel may differ anywhere.
    """
    changed = Image.new("L", new.size)
    for tile in _differing_tiles(ImageChops.difference(old, new)):
        # The rules look at each pixel's neighbours, also at those in the next tile.
        left, top = max(tile[0] - 1, 0), max(tile[1] - 1, 0)
        around = (left, top, min(tile[2] + 1, new.width), min(tile[3] + 1, new.height))
        inner = (tile[0] - left, tile[1] - top, tile[2] - left, tile[3] - top)
        if found := _changed_in(old.crop(around), new.crop(around), inner, threshold):
            changed.paste(found.crop(inner), tile)
    return changed


def count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def _differing_tiles(difference: Image.Image) -> Iterator[Box]:
    left, top, right, bottom = difference.getbbox() or (0, 0, 0, 0)
    for y in range(top, bottom, _TILE):
        for x in range(left, right, 2 * _TILE):
            tile = difference.crop((x, y, min(x + 2 * _TILE, right), min(y + _TILE, bottom)))
            if box := tile.getbbox():
                yield x + box[0], y + box[1], x + box[2], y + box[3]


def _changed_in(
    old: Image.Image, new: Image.Image, inner: Box, threshold: float
) -> Image.Image | None:
    channels = []
    for before, after in zip(old.split(), new.split(), strict=True):
        # What is left of each pixel's difference once the threshold is taken off.
        excess = Image.new("L", new.size)
        difference = ImageChops.difference(before, after).crop(inner)
        excess.paste(difference.point(_minus(round(threshold * 255))), inner)
        channels.append((before, after, excess))
    channels.sort(key=lambda each: each[2].getextrema(), reverse=True)
    judged = found = Image.new("L", new.size)
    for before, after, excess in channels:
        # Mostly one channel tells all, and the others only repeat it more faintly.
        if ImageChops.subtract(excess, judged.point(_times(2))).getbbox():
            judged = ImageChops.lighter(judged, excess)
            found = ImageChops.lighter(found, _not_anti_aliasing(before, after, excess))
    if not found.getbbox():
        return None
    # The soft edges of what has really changed are a part of that change.
    near = found.point(_ANY).filter(ImageFilter.BoxBlur(2))
    return ImageChops.darker(near, judged).point(_ANY)


def _not_anti_aliasing(old: Image.Image, new: Image.Image, excess: Image.Image) -> Image.Image:
    """In one channel: above 0 where a pixel breaks one of the two rules."""
    edges_of_old, edges_of_new = _Edges(old), _Edges(new)
    contrast = ImageChops.lighter(edges_of_old.contrast, edges_of_new.contrast)
    # An edge that only one of the pictures has is no anti-aliasing.
    shared = ImageChops.darker(edges_of_old.contrast, edges_of_new.contrast)
    allowed = ImageChops.darker(contrast.point(_times(_SHARE_OF_AN_EDGE)), shared.point(_times(2)))
    if (real := ImageChops.subtract(excess, allowed)).getbbox():
        return real
    faded = ImageChops.subtract(excess, contrast.point(_times(_SHARE_OF_A_STROKE)))
    between = ImageChops.lighter(edges_of_old.between, edges_of_new.between)
    real = ImageChops.subtract(faded, between)
    if real.getbbox():
        real = ImageChops.darker(real, _one_way(old, new))
    return _in_company(real) if real.getbbox() else real


def _in_company(found: Image.Image) -> Image.Image:
    """Those with two others within three pixels. A new colour does not come to one pixel alone."""
    nearby = found.point(_ANY).filter(ImageFilter.BoxBlur(3))
    return ImageChops.darker(found, nearby.point(_minus(round(2.5 * 255 / 49))))


class _Edges:
    """What one channel does in the nine pixels around each pixel."""

    def __init__(self, channel: Image.Image) -> None:
        self._channel = channel
        self._most = _of_neighbours(channel, ImageChops.lighter)
        self._least = _of_neighbours(channel, ImageChops.darker)
        self.contrast = ImageChops.subtract(self._most, self._least)

    @property
    def between(self) -> Image.Image:
        """255 for a pixel that has a brighter and a darker neighbour, as on a smoothed edge."""
        above = ImageChops.subtract(self._most, self._channel)
        return ImageChops.darker(above, ImageChops.subtract(self._channel, self._least)).point(_ANY)


def _of_neighbours(
    channel: Image.Image, choose: Callable[[Image.Image, Image.Image], Image.Image]
) -> Image.Image:
    """Pillow's MinFilter and MaxFilter sort the nine values, and take ten times as long."""
    for step in ((1, 0), (0, 1)):
        before, after = channel.copy(), channel.copy()
        before.paste(channel, step)
        after.paste(channel, (-step[0], -step[1]))
        channel = choose(choose(before, after), channel)
    return channel


def _one_way(old: Image.Image, new: Image.Image) -> Image.Image:
    """Above 0 where the channel has only risen or only fallen, in all pixels nearby."""
    blur = ImageFilter.BoxBlur(1)
    rise, fall = (ImageChops.subtract(a, b).filter(blur) for a, b in ((new, old), (old, new)))
    against = ImageChops.darker(rise, fall).point(_times(8))
    return ImageChops.subtract(ImageChops.lighter(rise, fall), against)


@cache
def _minus(amount: int) -> list[int]:
    return [max(value - amount, 0) for value in range(256)]


@cache
def _times(factor: float) -> list[int]:
    return [min(round(value * factor), 255) for value in range(256)]


_ANY = [0] + [255] * 255
