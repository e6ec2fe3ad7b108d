"""A map's picture, as it lies on the map."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log2
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from campaign.groups.models import Picture
from campaign.groups.pictures import copy_whole
from campaign.maps.tiles.grid import PIXELS, Bounds, Tile
from campaign.maps.tiles.pyramid import HALVINGS, Pixels, Pyramid, as_image, decoded, scratch_file
from rules.maps.fog import SIDE, Dots

MOST_KEPT_PIXELS = 400_000_000
"""Of all the pyramids together. A pixel takes a little over five bytes of disk."""
MOST_KEPT = 24
"""Each holds seven files open."""

_pyramids: OrderedDict[tuple[str, int], Pyramid] = OrderedDict()
_listing, _decoding = Lock(), Lock()


@dataclass(frozen=True)
class Backdrop:
    map_key: str
    picture_id: int
    bounds: Bounds

    def pyramid(self) -> Pyramid:
        """Decoded at its first use, and again after a restart or when others have crowded it out."""
        # A restore can give an id to another picture, but not on the same map.
        name = self.map_key, self.picture_id
        if pyramid := _kept(name):
            return pyramid
        with _decoding, scratch_file() as file:
            if pyramid := _kept(name):
                return pyramid
            copy_whole(Picture.objects.get(pk=self.picture_id), file)
            return _keep(name, decoded(file))

    def samples(self, column: int, row: int, dots: Dots) -> Pixels:
        """The pixel at the middle of each of these dots of a chunk."""
        pyramid, (left, top, right, bottom) = self.pyramid(), self.bounds
        is_wanted = dots.any(axis=1)
        columns = (column * SIDE + np.arange(SIDE) + 0.5 - left) / ((right - left) / pyramid.width)
        rows = (row * SIDE + np.flatnonzero(is_wanted) + 0.5 - top) / ((bottom - top) / pyramid.height)
        return pyramid.read(0, np.floor(columns).astype(int), np.floor(rows).astype(int))[dots[is_wanted]]

    def cut(self, tile: Tile, box: tuple[int, int, int, int], seen: Dots | None) -> Image.Image | None:
        """The tile's piece, if it has one, in a box of its pixels. What is not ``seen`` is cleared before scaling."""
        pyramid, (left, top, right, bottom) = self.pyramid(), self.bounds
        steps = (right - left) / pyramid.width, (bottom - top) / pyramid.height
        halvings = _halvings(tile, min(steps))
        across = _Axis(tile.left, tile, box[0::2], left, steps[0], halvings)
        down = _Axis(tile.top, tile, box[1::2], top, steps[1], halvings)
        pixels = pyramid.read(halvings, across.pixels, down.pixels)
        if seen is not None:
            near, above = tile.surroundings[:2]
            pixels *= across.wholly_seen(down.wholly_seen(seen, above).T, near).T
        if not pixels.any():
            return None
        size, source = (box[2] - box[0], box[3] - box[1]), (across.start, down.start, across.end, down.end)
        piece = Image.new("RGBA", (PIXELS, PIXELS))
        piece.paste(as_image(pixels).resize(size, Image.Resampling.BICUBIC, source).convert("RGBA"), box)
        return piece


def _halvings(tile: Tile, step: float) -> int:
    """As many as leave a pixel or more for each of the tile's."""
    return min(max(floor(log2(1 / (step * tile.scale))), 0), HALVINGS)


class _Axis:
    """The columns, or the rows, of a picture that a tile needs."""

    def __init__(
        self, tile_start: int, tile: Tile, wanted: Sequence[int], picture_start: float, step: float, halvings: int
    ) -> None:
        self._origin, self._step, self._halvings = picture_start, step, halvings
        start, length = (tile_start - picture_start) / (step * 2**halvings), tile.span / (step * 2**halvings)
        # The scaling filter reaches this far, and tiles would show seams without it.
        spare = ceil(2 * max(1, length / PIXELS))
        start, end = (start + length * pixel / PIXELS for pixel in wanted)
        first = floor(start) - spare
        self.pixels = np.arange(first, ceil(end) + spare)
        self.start, self.end = start - first, end - first

    def wholly_seen(self, seen: Dots, first_dot: int) -> Dots:
        """For each pixel, whether all the picture's own pixels that went into it have their middles in seen dots."""
        seen = np.pad(seen, ((1, 1), (0, 0)))  # Whatever is beyond counts as unseen.
        firsts = self._dots(self.pixels << self._halvings, first_dot - 1, len(seen))
        lasts = self._dots(((self.pixels + 1) << self._halvings) - 1, first_dot - 1, len(seen))
        is_seen = seen[firsts]
        for further in range(1, (lasts - firsts).max() + 1):
            is_seen &= seen[np.minimum(firsts + further, lasts)]
        return is_seen

    def _dots(self, pixels: NDArray[np.int64], first_dot: int, count: int) -> NDArray[np.int64]:
        dots: NDArray[np.int64] = np.floor(self._origin + (pixels + 0.5) * self._step).astype(int) - first_dot
        return dots.clip(0, count - 1)


def _kept(name: tuple[str, int]) -> Pyramid | None:
    with _listing:
        if name in _pyramids:
            _pyramids.move_to_end(name)
        return _pyramids.get(name)


def _keep(name: tuple[str, int], pyramid: Pyramid) -> Pyramid:
    with _listing:
        _pyramids[name] = pyramid
        while (
            len(_pyramids) > MOST_KEPT
            or sum(each.width * each.height for each in _pyramids.values()) > MOST_KEPT_PIXELS
        ):
            _pyramids.popitem(last=False)
    return pyramid
