"""A layout's walls as straight segments, indexed so that any question concerns only those nearby."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import cos, sin, tau

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.field import Point
from rules.maps.layout import Box, Layout, Shape

Segments = NDArray[np.float64]
"""Indexed by segment, then end, then axis."""

Bounds = tuple[float, float, float, float]
Indices = NDArray[np.intp]

SIDES_OF_A_PILLAR, SIDES_OF_A_ROUND_ROOM = 12, 32


def outline(shape: Shape, square: int) -> BaseGeometry:
    if not shape.is_round:
        # An outline drawn by hand may cross itself.
        polygon = shapely.Polygon([(corner.x, corner.y) for corner in shape.corners])
        return shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    box = box_about(shape.corners)
    sides = SIDES_OF_A_PILLAR if max(box.width, box.height) <= square else SIDES_OF_A_ROUND_ROOM
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    turns = (tau * side / sides for side in range(sides))
    corners = [(round(x + box.width / 2 * cos(turn)), round(y + box.height / 2 * sin(turn))) for turn in turns]
    return shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)


@lru_cache(maxsize=16)
def _joined(shapes: tuple[Shape, ...], square: int) -> BaseGeometry:
    """It is the costly part of a layout, and most edits leave most kinds of ground as they were."""
    return shapely.union_all([outline(shape, square) for shape in shapes], grid_size=1) if shapes else shapely.Polygon()


def box_about(points: Sequence[Point]) -> Box:
    xs, ys = [point.x for point in points], [point.y for point in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def segments_of(lines: Iterable[Sequence[Point]]) -> Segments:
    pairs = [((a.x, a.y), (b.x, b.y)) for line in lines for a, b in pairwise(line) if a != b]
    return np.array(pairs, dtype=np.float64).reshape(-1, 2, 2)


def rounded(x: float, y: float) -> Point:
    return Point(round(x), round(y))


class Barrier:
    """Segments that nothing passes. A line that only touches one is stopped, so none slips between two."""

    def __init__(self, segments: Segments) -> None:
        self.segments = segments
        self._boxes = np.ascontiguousarray([*segments.min(axis=1).T, *segments.max(axis=1).T])

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.linestrings(self.segments)))

    def __len__(self) -> int:
        return len(self.segments)

    def meets(self, line: BaseGeometry) -> bool:
        return len(self.segments) > 0 and len(self._tree.query(line, "intersects")) > 0

    def is_near(self, place: BaseGeometry, distance: float) -> bool:
        return len(self.segments) > 0 and len(self._tree.query(place, "dwithin", distance)) > 0

    def within(self, bounds: Bounds) -> Segments:
        """Those whose boxes meet this one."""
        (left, top, right, bottom), (lefts, tops, rights, bottoms) = bounds, self._boxes
        return self.segments.compress((lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top), axis=0)

    def within_each(self, boxes: NDArray[np.float64]) -> tuple[Indices, Segments]:
        """The same for rows of bounds. Each segment comes with the number of a row."""
        rows, found = self._tree.query(shapely.box(*boxes.T))
        return rows, self.segments[found]


class Walls:
    """It never changes, so one serves every reader of a layout."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def __reduce__(self) -> tuple[type, tuple[Layout]]:
        return Walls, (self.layout,)

    def __deepcopy__(self, memo: object) -> "Walls":
        return self

    def ground(self, kind: str) -> BaseGeometry:
        return _joined(tuple(shape for shape in self.layout.shapes if shape.kind == kind), self.layout.square)

    @cached_property
    def rock(self) -> BaseGeometry:
        return self.ground("rock")

    @cached_property
    def floor(self) -> BaseGeometry:
        """Empty on a map that has no drawn rooms."""
        return shapely.difference(self.ground("floor"), self.rock, grid_size=1).simplify(0)

    @cached_property
    def barrier(self) -> Barrier:
        solid = self.rock if self.floor.is_empty else self.floor
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(solid))]
        drawn = [np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]
        return Barrier(np.concatenate([segments_of(wall.points for wall in self.layout.walls), *drawn]))

    @cached_property
    def bounds(self) -> Box | None:
        """About all that is built. None if nothing is."""
        points = [corner for shape in self.layout.shapes for corner in shape.corners]
        points += [point for wall in self.layout.walls for point in wall.points]
        if picture := self.layout.picture:
            points += [Point(picture.left, picture.top), Point(picture.right, picture.bottom)]
        return box_about(points) if points else None

    @cached_property
    def edge(self) -> Box | None:
        """Keeps walkers on a picture that has walls, or they would go round the end of one that runs off it."""
        return self.bounds if self.layout.picture and len(self.barrier) else None

    def is_ground(self, point: Point) -> bool:
        """Whether someone could be there at all: not in solid rock, nor off the edge."""
        if self.edge and not self.edge.holds(point):
            return False
        if self.floor.is_empty:
            return not shapely.intersects_xy(self.rock, point.x, point.y)
        return bool(shapely.contains_xy(self.floor, point.x, point.y))
