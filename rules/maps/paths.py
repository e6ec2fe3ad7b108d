"""The way from one place to another, over open ground that has been cut into triangles."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from math import dist

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from rules.field import Point

Spot = tuple[float, float]
Gate = tuple[Spot, Spot]
"""The side that two triangles share: its left end and its right, to one who passes through."""


class Path(Struct, frozen=True):
    """Its first point is where it starts."""

    points: tuple[Point, ...]

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def length(self) -> int:
        return sum(a.distance(b) for a, b in pairwise(self.points))

    def first(self, length: int) -> "Path":
        """As much of it as is no longer than this."""
        points = [self.points[0]]
        for a, b in pairwise(self.points):
            leg = a.distance(b)
            if leg > length:
                if length > 0:
                    points.append(a.toward(b, length))
                break
            points.append(b)
            length -= leg
        return Path(tuple(points))

    def paces(self, pace: int) -> Iterator["Path"]:
        """Ever more of it, a pace at a time, and last the whole."""
        for length in range(pace, self.length, pace):
            yield self.first(length)
        yield self


class Mesh:
    """One connected piece of open ground."""

    def __init__(self, ground: BaseGeometry) -> None:
        self.ground = ground
        shapely.prepare(ground)
        self._triangles = shapely.get_parts(shapely.orient_polygons(shapely.constrained_delaunay_triangles(ground)))
        corners = shapely.get_coordinates(self._triangles).reshape(-1, 4, 2).tolist()
        self._sides: list[list[Gate]] = [list(pairwise((x, y) for x, y in ring)) for ring in corners]
        self._owner = {side: index for index, sides in enumerate(self._sides) for side in sides}

    def way(self, start: Spot, goal: Spot, passes: Callable[[Gate], bool] | None = None) -> list[Spot] | None:
        """None only if the gates that one ``passes`` do not lead there."""
        gates = self._gates(start, goal, passes)
        if gates is None:
            return None
        corners = _pulled_tight(start, gates, goal)
        return corners if passes else self._cut_short(corners)

    def _triangle_at(self, spot: Spot) -> int:
        return int(shapely.distance(self._triangles, shapely.Point(spot)).argmin())

    def _gates(self, start: Spot, goal: Spot, passes: Callable[[Gate], bool] | None) -> list[Gate] | None:
        """A* over the triangles. Each is entered at the point of its side that best suits the way to the goal."""
        last = self._triangle_at(goal)
        came: dict[int, tuple[int, Gate]] = {}
        queue = [(0.0, 0.0, self._triangle_at(start), start, -1, (start, start))]
        while queue:
            _, cost, triangle, at, before, gate = heappop(queue)
            if triangle in came:
                continue
            came[triangle] = before, gate
            if triangle == last:
                gates = []
                while came[triangle][0] >= 0:
                    triangle, gate = came[triangle]
                    gates.append(gate)
                return gates[::-1]
            for right, left in self._sides[triangle]:
                beyond = self._owner.get((left, right))
                if beyond is not None and beyond not in came and (passes is None or passes((left, right))):
                    entry = _best_entry(at, left, right, goal)
                    spent = cost + dist(at, entry)
                    heappush(queue, (spent + dist(entry, goal), spent, beyond, entry, triangle, (left, right)))
        return None

    def _cut_short(self, corners: list[Spot]) -> list[Spot]:
        """The triangles may have led round the far side of a pillar that is not in the way at all."""
        kept, index = [corners[0]], 0
        while index < len(corners) - 1:
            later = range(min(index + 8, len(corners) - 1), index + 1, -1)
            clear = (to for to in later if self.ground.covers(shapely.linestrings([corners[index], corners[to]])))
            index = next(clear, index + 1)
            kept.append(corners[index])
        return kept


def _turn(a: Spot, b: Spot, c: Spot) -> float:
    """Positive if ``c`` is to the left of the line from ``a`` to ``b``."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _best_entry(at: Spot, left: Spot, right: Spot, goal: Spot) -> Spot:
    """The point of a gate through which the way from ``at`` to the goal is shortest."""
    across = left[0] - right[0], left[1] - right[1]
    squared = across[0] ** 2 + across[1] ** 2
    off_at, off_goal = abs(_turn(right, left, at)), abs(_turn(right, left, goal))
    along_at = ((at[0] - right[0]) * across[0] + (at[1] - right[1]) * across[1]) / squared
    along_goal = ((goal[0] - right[0]) * across[0] + (goal[1] - right[1]) * across[1]) / squared
    share = along_at + (along_goal - along_at) * off_at / (off_at + off_goal or 1)
    share = min(1.0, max(0.0, share))
    return right[0] + share * across[0], right[1] + share * across[1]


def _pulled_tight(start: Spot, gates: list[Gate], goal: Spot) -> list[Spot]:
    """The shortest line through the gates: a funnel narrows gate by gate, and bends where its sides cross."""
    gates = [*gates, (goal, goal)]
    corners = [start]
    left = right = start
    left_at = right_at = index = 0
    while index < len(gates):
        apex, (new_left, new_right) = corners[-1], gates[index]
        bend = None
        if _turn(apex, right, new_right) >= 0:
            if apex in (left, right) or _turn(apex, left, new_right) <= 0:
                right, right_at = new_right, index
            else:
                bend = left, left_at
        if bend is None and _turn(apex, left, new_left) <= 0:
            if apex in (left, right) or _turn(apex, right, new_left) >= 0:
                left, left_at = new_left, index
            else:
                bend = right, right_at
        if bend:
            left, index = bend
            right, left_at, right_at = left, index, index
            corners.append(left)
        index += 1
    return [*corners, goal]
