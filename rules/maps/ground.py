"""Walls and doors as a fight asks about them: the same few questions many times over, so the answers are kept."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import hypot
from typing import Any

import numpy as np
import shapely
from msgspec import structs

from rules.field import Point
from rules.maps import rays
from rules.maps.contents import Contents, Door
from rules.maps.fog import Fog
from rules.maps.known_ground import KnownGround
from rules.maps.memory import Memory
from rules.maps.paths import Path
from rules.maps.routing import Known, Router
from rules.maps.senses import Footprint
from rules.maps.terrain import Terrain
from rules.maps.walls import Barrier, Bounds, Walls, rounded, segments_of

SQUARES_OF_DETOUR = 12
"""How far to each side a way round bodies is sought."""

Crossing = tuple[int, Door]
"""A door, and how far along a path it is."""


class _Nearby(Router):
    def _covers_all(self, bounds: Bounds) -> bool:
        left, top, right, bottom = bounds
        is_wide = min(right - left, bottom - top) >= 2 * SQUARES_OF_DETOUR * self.walls.layout.square
        return is_wide or super()._covers_all(bounds)


class Ground:
    """It never changes. ``ground_of`` gives the same one for the same walls and doors."""

    def __init__(self, walls: Walls, doors: tuple[Door, ...]) -> None:
        self.walls, self.doors = walls, doors
        terrain = Terrain(walls, Contents(doors))
        self.is_clear = lru_cache(4096)(terrain.is_clear)
        self.fits = lru_cache(2048)(terrain.fits)
        self.width_at = lru_cache(1024)(terrain.width_at)
        self.path = lru_cache(1024)(terrain.path)
        self.known_way = lru_cache(256)(self._known_way)
        self.rim = lru_cache(16)(self._rim)
        self._detour = lru_cache(512)(self._find_detour)
        self._known_ground = lru_cache(4)(partial(KnownGround, Terrain(walls), memory=Memory(doors)))
        self.opening = lru_cache(8)(self._opening)

    def way(self, start: Point, goal: Point, radius: int, bodies: Sequence[Footprint], known: Known | None) -> Path:
        """As ``Terrain.path``. Going round bodies is dear, so it is only done if one is in the way, and near by."""
        path = self.path(start, goal, radius, known=known)
        if not in_the_way(path, radius, bodies):
            return path
        return self._detour(start, goal, radius, tuple(bodies), known)

    @cached_property
    def _shut(self) -> Barrier:
        return Barrier(segments_of(door.ends for door in self.doors if door.blocks_way))

    @cached_property
    def _leaves(self) -> tuple[list[Door], Any]:
        """The shut doors, and an array of their lines."""
        shut = [door for door in self.doors if door.blocks_way]
        return shut, shapely.linestrings(segments_of(door.ends for door in shut))

    def _find_detour(
        self, start: Point, goal: Point, radius: int, bodies: tuple[Footprint, ...], known: Known | None
    ) -> Path:
        return _Nearby(self.walls, self._shut, self.is_clear, radius).toward(start, goal, bodies, known)

    def _known_way(self, start: Point, goal: Point, radius: int, bodies: tuple[Footprint, ...], fog: Fog) -> Path:
        """Over what the party has seen. Nothing else bears on it."""
        return self._known_ground(fog, radius=radius).way(start, goal, bodies)

    def _rim(self, at: Point, radius: int, fog: Fog | None) -> tuple[Point, ...]:
        """The outline of a circle, less what walls and shut doors shelter. With a ``fog``, only the seen ones."""
        bounds = at.x - radius, at.y - radius, at.x + radius, at.y + radius
        if fog:
            segments = self._known_ground(fog, radius=0).walls_within(bounds)
        else:
            segments = np.concatenate([self.walls.barrier.within(bounds), self._shut.within(bounds)])
        parts = shapely.get_parts(rays.unblocked([(at, radius)], [Barrier(segments)]))
        area = max(parts, key=lambda part: part.area, default=shapely.Polygon())
        return tuple(rounded(x, y) for x, y in shapely.get_coordinates(area.simplify(1.5).normalize()).tolist())

    def _opening(self, keys: frozenset[str]) -> "Ground":
        """As it would be with these doors open."""
        doors = (structs.replace(door, state="open") if door.key in keys else door for door in self.doors)
        return ground_of(self.walls, tuple(doors))

    def crossings(self, points: Sequence[Point]) -> list[Crossing]:
        """The shut doors that a line goes through, in order."""
        if all(self.is_clear(a, b) for a, b in pairwise(points)):
            return []
        line, found = shapely.LineString([(point.x, point.y) for point in points]), []
        shut, leaves = self._leaves
        for index in shapely.intersects(line, leaves).nonzero()[0]:
            meetings = shapely.points(shapely.get_coordinates(line & leaves[index]))
            found.append((int(shapely.line_locate_point(line, meetings).min()), shut[index]))
        return sorted(found, key=lambda crossing: crossing[0])


@lru_cache(maxsize=16)
def ground_of(walls: Walls, doors: tuple[Door, ...]) -> Ground:
    return Ground(walls, doors)


def gap(point: Point, a: Point, b: Point) -> float:
    """From a point to the nearest of the line between two others."""
    x, y, east, north = point.x - a.x, point.y - a.y, b.x - a.x, b.y - a.y
    share = min(1.0, max(0.0, (x * east + y * north) / (east * east + north * north or 1)))
    return hypot(x - share * east, y - share * north)


def passes_within(path: Path, point: Point, distance: float) -> bool:
    return any(gap(point, a, b) < distance for a, b in pairwise((path.points[0], *path.points)))


def least_apart(start: Point, radius: int, body: Footprint) -> int:
    """How near a walker may come to a body. A path goes round a polygon, whose sides cut its circle a little."""
    return min(body.radius + radius, start.distance(body.at)) * 19 // 20


def in_the_way(path: Path, radius: int, bodies: Iterable[Footprint]) -> list[Footprint]:
    return [body for body in bodies if passes_within(path, body.at, least_apart(path.points[0], radius, body))]


def is_free(at: Point, radius: int, bodies: Iterable[Footprint]) -> bool:
    return all(at.distance(body.at) >= (body.radius + radius) * 19 // 20 for body in bodies)


def between(path: Path, start: int, end: int) -> Path:
    """The part of it from one length along it to another."""
    before = path.first(start).points
    return Path((before[-1], *path.first(end).points[max(1, len(before) - 1) :]))


def steps(path: Path, step: int, start: int = 0, end: int | None = None) -> Iterator[tuple[int, Point]]:
    """Places a step apart between two lengths along a path, both ends included, each with its length."""
    end = path.length if end is None else min(end, path.length)
    before, along = 0, start
    for a, b in pairwise(path.points):
        leg = a.distance(b)
        while along < min(end, before + leg):
            yield along, a.toward(b, along - before)
            along += step
        before += leg
    yield end, path.first(end).end
