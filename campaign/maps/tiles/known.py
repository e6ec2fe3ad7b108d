"""What the party knows of the ground, chunk by chunk. Its tiles and their versions are made from this alone.

A wall is known where a seen dot, looking along its row or column, meets it before anything else. So the walls that are
painted say nothing of where a wall's pieces end, nor of what lies behind one.
"""

import zlib
from collections.abc import Sequence, Set
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from campaign.maps.tiles.grid import MARGIN, chunk_bounds
from campaign.maps.tiles.ground import ROCK, UNSEEN, Kinds, PaintedGround, sides_of
from campaign.maps.tiles.pictures import Backdrop
from rules.field import Point
from rules.maps.contents import Door
from rules.maps.fog import DOTS_TO_A_SQUARE, SIDE, Dots, unpacked
from rules.maps.mouths import mouths
from rules.maps.walls import Segments, segments_of

REACH = 2
"""How many dots away a seen dot can find a wall."""
HAIR = 1e-3
WALL, DOOR = -1, -2
"""What a segment belongs to, unless it has the number of a pillar."""

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class KnownChunk:
    column: int
    row: int
    packed_kinds: bytes
    walls: Segments
    """Each runs so that the side from which it was seen is on its left."""
    pillars: list[BaseGeometry]
    """A pillar is one thing, like a door, and is shown whole once any of it is seen."""
    squares: tuple[int, int, int, int]
    """The box of all that it paints."""
    version: int

    @property
    def kinds(self) -> Kinds:
        return np.frombuffer(zlib.decompress(self.packed_kinds), dtype=np.uint8).reshape(SIDE, SIDE)


class KnownChunks:
    """Works out what is known of one ground, and keeps the latest of each chunk."""

    def __init__(self, ground: PaintedGround, doors: Sequence[Door], backdrop: Backdrop | None) -> None:
        self.ground, self.backdrop = ground, backdrop
        self._doors = {door.key: door for door in doors if door.ends[0] != door.ends[1]}
        lines = self._in_dots(*(door.ends for door in self._doors.values()))
        self._door_tree = shapely.STRtree(np.asarray(shapely.linestrings(lines)))
        self._door_keys = list(self._doors)
        self._doors_near: dict[str, frozenset[str]] = {}
        self._latest: dict[str, tuple[str, frozenset[str], KnownChunk]] = {}

    def chunk(self, name: str, fog: str, found: Set[str]) -> KnownChunk:
        """From a chunk of the fog, as it is stored. Any door that the party has not ``found`` is a wall to it."""
        if name not in self._doors_near:
            near = self._door_tree.query(shapely.box(*chunk_bounds(*_place(name), 2 * MARGIN)))
            self._doors_near[name] = frozenset(self._door_keys[number] for number in near)
        unfound, latest = self._doors_near[name].difference(found), self._latest.get(name)
        if latest is None or latest[:2] != (fog, unfound):
            latest = self._latest[name] = fog, unfound, self._worked_out(name, unpacked(fog), unfound)
        return latest[2]

    def _in_dots(self, *lines: Sequence[Point]) -> Segments:
        return segments_of(lines) * self.ground.scale

    def _as_wall(self, door: Door) -> Segments:
        """The door, and the mouth of a secret one's recess. In a round room's wall that follows the curve."""
        pieces = [self._in_dots(door.ends)]
        for mouth in mouths(self.ground.built, door.ends) if door.secret else ():
            pieces.append(straight := self._in_dots(mouth))
            for room in self.ground.round_rooms:
                if shapely.dwithin(room.boundary, shapely.points(straight.reshape(-1, 2)), 1.1).all():
                    sides = sides_of(room)
                    pieces[-1] = sides[
                        shapely.dwithin(shapely.linestrings(sides), shapely.multilinestrings(straight), 2)
                    ]
        return np.concatenate(pieces)

    def _worked_out(self, name: str, seen: Dots, unfound: Set[str]) -> KnownChunk:
        column, row = _place(name)
        bounds, corner = chunk_bounds(column, row, REACH), np.array([column, row]) * SIDE
        pillars = self.ground.pillars_in(bounds)
        groups = [
            (WALL, self._as_wall(self._doors[key])) if key in unfound else (DOOR, self._in_dots(self._doors[key].ends))
            for key in sorted(self._doors_near[name])
        ]
        groups += [(WALL, self.ground.walls.within(bounds)), *enumerate(map(sides_of, pillars))]
        segments = np.concatenate([group for _, group in groups]) - corner
        owners = np.repeat([owner for owner, _ in groups], [len(group) for _, group in groups])

        kinds = np.where(seen, self.ground.kinds(column, row), UNSEEN).astype(np.uint8)
        looks = _Looks(segments)
        # A dot whose middle is on a wall is on neither side of it.
        kinds.flat[looks.dots[(looks.gaps < HAIR) & (owners[looks.segments] == WALL)]] = UNSEEN
        met, points, headings = looks.met(kinds)
        is_wall = owners[met] == WALL
        walls = _joined(points[is_wall], segments[met[is_wall]], headings[is_wall]) + corner
        pillars = [pillar for number, pillar in enumerate(pillars) if number in owners[met]]

        facts = [corner.tobytes(), kinds.tobytes(), walls.tobytes(), *sorted(pillar.wkb for pillar in pillars)]
        if self.backdrop and (samples := self.backdrop.samples(column, row, kinds != UNSEEN)).any():
            facts.append(samples.tobytes())
        packed = zlib.compress(kinds.tobytes(), 1)
        return KnownChunk(column, row, packed, walls, pillars, _squares(seen, corner, pillars), version_of(*facts))


def _place(name: str) -> tuple[int, int]:
    column, row = name.split(",")
    return int(column), int(row)


def version_of(*facts: bytes) -> int:
    return int.from_bytes(blake2b(b"".join(facts), digest_size=4).digest())


class _Looks:
    """Every way in which a dot of the chunk, looking along its row or its column, has a segment within reach."""

    def __init__(self, segments: Segments) -> None:
        # A look along a column is one along a row, in the mirror image.
        both = np.concatenate([segments, segments[..., ::-1]])
        first, last = np.ceil(np.sort(both[..., 1]) - 0.5).clip(0, SIDE).astype(int).T
        counts = last - first
        crossed = np.arange(len(both)).repeat(counts)
        lines = np.arange(len(crossed)) + (first - counts.cumsum() + counts).repeat(counts)
        start, along = both[:, 0].repeat(counts, axis=0), (both[:, 1] - both[:, 0]).repeat(counts, axis=0)
        points = start + along * ((lines + 0.5 - start[:, 1]) / along[:, 1])[:, None]

        places = np.ceil(points[:, :1] - 0.5).astype(int) + np.arange(-REACH, REACH)
        crossing, which = np.nonzero((places >= 0) & (places < SIDE))
        places, lines, self._points = places[crossing, which], lines[crossing], points[crossing]
        self._is_mirrored, self._is_forward = crossed[crossing] >= len(segments), which < REACH
        self.segments = crossed[crossing] - len(segments) * self._is_mirrored
        self.dots = np.where(self._is_mirrored, places * SIDE + lines, lines * SIDE + places)
        self.gaps = np.abs(self._points[:, 0] - places - 0.5)

    def met(self, kinds: Kinds) -> tuple[Numbers, NDArray[np.float64], NDArray[np.float64]]:
        """What the seen dots meet first: the segments, the points on them, and the headings of the looks."""
        seen = np.flatnonzero(kinds.take(self.dots) > ROCK)
        rays, gaps = (self.dots * 4 + self._is_mirrored * 2 + self._is_forward)[seen], self.gaps[seen]
        nearest = np.empty(4 * SIDE * SIDE)
        nearest[rays] = np.inf
        np.minimum.at(nearest, rays, gaps)
        chosen = seen[gaps < nearest[rays] + HAIR]
        is_mirrored, points = self._is_mirrored[chosen, None], self._points[chosen]
        headings = np.where(self._is_forward[chosen, None], 1.0, -1.0) * np.where(is_mirrored, (0, 1), (1, 0))
        return self.segments[chosen], np.where(is_mirrored, points[:, ::-1], points), headings


def _joined(points: NDArray[np.float64], segments: Segments, headings: NDArray[np.float64]) -> Segments:
    """Neighbouring points of one line, seen from one side, as one length of wall."""
    if not len(points):
        return segments
    along = segments[:, 1] - segments[:, 0]
    along /= np.hypot(along[:, 0], along[:, 1])[:, None]
    along *= np.sign(along[:, 0] * headings[:, 1] - along[:, 1] * headings[:, 0])[:, None]
    offsets = along[:, 0] * points[:, 1] - along[:, 1] * points[:, 0]
    lines = np.round(np.column_stack([along * 4096, offsets * 16]) + HAIR)
    distances = (points * along).sum(axis=1)
    order = np.lexsort([distances, *lines.T])
    is_break = np.diff(lines[order], axis=0).any(axis=1) | (np.diff(distances[order]) > 1.5)
    firsts, lasts = order[np.append(True, is_break)], order[np.append(is_break, True)]
    walls = np.stack([points[firsts] - along[firsts] / 2, points[lasts] + along[lasts] / 2], axis=1)
    rounded: Segments = np.round(walls * 64 + HAIR) / 64
    return rounded


def _squares(seen: Dots, corner: Numbers, pillars: list[BaseGeometry]) -> tuple[int, int, int, int]:
    columns, rows = np.flatnonzero(seen.any(axis=0)), np.flatnonzero(seen.any(axis=1))
    extremes = [(columns.min(initial=SIDE), rows.min(initial=SIDE)), (columns.max(initial=0), rows.max(initial=0))]
    points = np.concatenate([corner + extremes, shapely.get_coordinates(pillars)])
    left, top = (points.min(axis=0) - MARGIN) // DOTS_TO_A_SQUARE
    right, bottom = (points.max(axis=0) + MARGIN) // DOTS_TO_A_SQUARE + 1
    return int(left), int(top), int(right), int(bottom)
