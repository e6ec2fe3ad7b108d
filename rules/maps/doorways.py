"""Where a door goes when the GM points at a passage or a wall, and the hole that it needs."""

from collections.abc import Collection, Iterator
from itertools import pairwise

import numpy as np
import shapely
from msgspec import Struct, structs
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.field import Point
from rules.maps import rays
from rules.maps.layout import Layout, Shape, Wall
from rules.maps.walls import Segments, Walls, outline, rounded, segments_of
from rules.refusal import Refused

Ends = tuple[Point, Point]
Vector = NDArray[np.float64]

# In squares.
ON_A_WALL, NEAR_A_WALL = 0.2, 0.5
NARROWEST, USUALLY_WIDEST, WIDEST = 0.3, 2.2, 4.1
THICKEST_WALL = 0.35
"""A thick wall is traced as two lines, no farther apart than this."""
THICKEST_ROCK = 3.1

_MOST_SEGMENTS = 60
_PARALLEL = 0.7
"""The cosine of the greatest angle at which a wall still runs along a door."""


class Doorway(Struct, frozen=True):
    ends: Ends
    layout: Layout
    """With the hole in it, if the door needs one."""
    far_ends: Ends | None = None
    """Of the other mouth of a hole through rock."""


def doorway_at(walls: Walls, at: Point, key: str) -> Doorway:
    """Floor that is dug for it has this key."""
    if walls.is_ground(at):
        found = (
            _through(walls, at, ON_A_WALL, key)
            or _across(walls, at, USUALLY_WIDEST)
            or _through(walls, at, NEAR_A_WALL, key)
            or _across(walls, at, WIDEST)
        )
    else:
        found = _through(walls, at, THICKEST_ROCK / 2, key)
    if found is None:
        raise Refused(
            "A door goes across a passage, or in a wall with a room behind it. Or drag from end to end of it.",
            code="no_doorway",
        )
    return found


def cut(layout: Layout, ends: Ends, taken: Collection[str] = ()) -> Layout:
    """Without the traced walls that run along a door. What is left of each is joined to the door's ends.

    The new pieces get keys that are not ``taken``.
    """
    door, depth = _line(*ends), THICKEST_WALL * layout.square
    used, walls = {*taken, *(wall.key for wall in layout.walls)}, list[Wall]()
    left, top, right, bottom = door.buffer(depth).bounds
    for wall in layout.walls:
        xs, ys = [point.x for point in wall.points], [point.y for point in wall.points]
        if min(xs) > right or max(xs) < left or min(ys) > bottom or max(ys) < top:
            walls.append(wall)
            continue
        keys = _keys_after(wall.key, used)
        walls += [Wall(next(keys), points) for points in _pieces(wall.points, ends, depth) if len(points) > 1]
    return structs.replace(layout, walls=tuple(walls))


def _keys_after(key: str, taken: set[str]) -> Iterator[str]:
    yield key
    stem, number = key.partition("_")[0][:90], 0
    while True:
        number += 1
        if f"{stem}_{number}" not in taken:
            taken.add(f"{stem}_{number}")
            yield f"{stem}_{number}"


def _pieces(points: tuple[Point, ...], ends: Ends, depth: float) -> Iterator[tuple[Point, ...]]:
    origin, width = _vector(ends[0]), _length(_vector(ends[1]) - _vector(ends[0]))
    along = (_vector(ends[1]) - origin) / width
    piece = [points[0]]
    for a, b in pairwise(points):
        start, run = _vector(a) - origin, _vector(b) - _vector(a)
        first, gain = float(start @ along), float(run @ along)
        if abs(gain) > _PARALLEL * _length(run):
            enters, leaves = sorted((-first / gain, (width - first) / gain))
            shares = max(enters, 0), min(leaves, 1)
            is_beside = all(abs((start + run * share) @ _normal(along)) <= depth for share in shares)
            if is_beside and (shares[1] - shares[0]) * abs(gain) > 1:
                near, far = (rounded(*(origin + start + run * share)) for share in shares)
                yield _joined([*piece, near], ends, width, along)
                piece = [*reversed(_joined([far], ends, width, along))]
        if piece[-1] != b:
            piece.append(b)
    yield tuple(piece)


def _joined(points: list[Point], ends: Ends, width: float, along: Vector) -> tuple[Point, ...]:
    """A wall that was cut beside a door's end is led to that end, so that nothing is seen round it."""
    place = float((_vector(points[-1]) - _vector(ends[0])) @ along)
    if min(abs(place), abs(place - width)) <= 2:
        points.append(ends[0] if place < width / 2 else ends[1])
    return tuple(point for index, point in enumerate(points) if index == 0 or point != points[index - 1])


# Across a passage


def _across(walls: Walls, at: Point, widest: float) -> Doorway | None:
    square = walls.layout.square
    segments = _nearest(walls.barrier.within(_about(at, widest * square)), at)
    if not len(segments):
        return None
    here = shapely.Point(at.x, at.y)
    for a, b in (*_from_corners(segments, at, square), *_between_walls(segments, at, square, widest)):
        width, middle = _length(b - a), (a + b) / 2
        if not NARROWEST * square <= width <= widest * square or not walls.is_ground(rounded(*middle)):
            continue
        # In a doorway nothing is nearer to the middle than its ends are. That rules out the corner of a room.
        is_neck = not walls.barrier.is_near(shapely.Point(middle), 0.45 * width)
        if is_neck and shapely.LineString([a, b]).distance(here) <= NEAR_A_WALL * square:
            return Doorway((_end(walls, a, middle), _end(walls, b, middle)), walls.layout)
    return None


def _from_corners(segments: Segments, at: Point, square: int) -> list[tuple[Vector, Vector]]:
    """From a wall's corner or end straight to another wall, shortest first. These lie flush with a room's side."""
    spans = []
    for corner in np.unique(segments.reshape(-1, 2), axis=0):
        feet = _feet(segments, corner)
        feet = feet[np.hypot(*(feet - corner).T) > 1]
        lines = np.stack([np.broadcast_to(corner, feet.shape), feet], axis=1)
        gaps = np.hypot(*(_feet(lines, _vector(at)) - _vector(at)).T)
        spans += [(corner, foot) for foot in feet[gaps <= NARROWEST * square]]
    return sorted(spans, key=lambda span: _length(span[1] - span[0]))


def _between_walls(segments: Segments, at: Point, square: int, widest: float) -> Iterator[tuple[Vector, Vector]]:
    """Square to the nearest wall, and on a line of the grid or midway between two."""
    along = _direction(segments[0])
    place = _vector(at)
    if _is_on_an_axis(along):
        place = np.where(np.abs(along) > 0.5, np.round(place * 2 / square) * square / 2, place)
    for origin in (rounded(*place), at):
        ways = _normal(along), -_normal(along)
        a, b = (_vector(origin) + way * rays.length(origin, way, segments, 2 * widest * square) for way in ways)
        yield a, b


def _end(walls: Walls, end: Vector, middle: Vector) -> Point:
    """Rounding could leave a chink beside a slanting wall, so there the door goes a little way into it."""
    exact = rounded(*end)
    if walls.barrier.meets(_line(rounded(*middle), exact)) and _length(end - _vector(exact)) < 1e-6:
        return exact
    return rounded(*(end + 2 * (end - middle) / _length(end - middle)))


# Through a wall


def _through(walls: Walls, at: Point, within: float, key: str) -> Doorway | None:
    square = walls.layout.square
    segments = _nearest(walls.barrier.within(_about(at, (within + 2) * square)), at)
    if not len(segments):
        return None
    foot = _feet(segments[:1], _vector(at))[0]
    if _length(foot - _vector(at)) > within * square:
        return None
    along = _direction(segments[0])
    sides = [side for side in (_normal(along), -_normal(along)) if _is_rock(walls, rounded(*(foot + 3 * side)))]
    if not sides:
        return _through_traced(walls, segments, foot)
    return _through_rock(walls, foot, sides[0], key) if len(sides) == 1 else None


def _is_rock(walls: Walls, at: Point) -> bool:
    """What is off the edge of a picture is not, so its outer wall can take the front door."""
    is_off_the_edge = walls.floor.is_empty and walls.edge is not None and not walls.edge.holds(at)
    return not (is_off_the_edge or walls.is_ground(at))


def _through_traced(walls: Walls, segments: Segments, foot: Vector) -> Doorway | None:
    square, along = walls.layout.square, _direction(segments[0])
    runs = segments[:, 1] - segments[:, 0]
    is_along = np.abs(runs @ along) > _PARALLEL * np.hypot(*runs.T)
    merged = shapely.line_merge(shapely.union_all(shapely.linestrings(segments[is_along])))
    wall = min(shapely.get_parts(merged), key=shapely.Point(foot).distance)
    if wall.length < NEAR_A_WALL * square:
        return None
    half = min(square, wall.length) / 2
    middle = wall.project(shapely.Point(_in_a_square(foot, along, square)))
    crossing = shapely.multilinestrings(segments[~is_along])
    # It slides along the wall to get clear of any other that meets it there.
    for slide in (0, 0.5, -0.5, 1, -1, 1.5, -1.5):
        place = min(max(middle + slide * half, half), wall.length - half)
        a, b = (rounded(*wall.interpolate(place + way).coords[0]) for way in (-half, half))
        if not _line(a.toward(b, 3), b.toward(a, 3)).buffer(square / 4, cap_style="flat").intersects(crossing):
            return Doorway((a, b), cut(walls.layout, (a, b)))
    return None


def _through_rock(walls: Walls, foot: Vector, inward: Vector, key: str) -> Doorway | None:
    """A passage is dug to the ground beyond, and the door goes across its near end."""
    layout, square = walls.layout, walls.layout.square
    if np.abs(inward).max() > 0.9:
        inward = np.round(inward / np.abs(inward).max())
    along = _normal(inward)
    start = _in_a_square(foot, along, square) - inward * square / 2
    middle = shapely.LineString([start, start + inward * (THICKEST_ROCK + 1) * square])
    solid = middle & walls.rock if walls.floor.is_empty else middle - walls.floor
    stretches = [
        sorted(float((np.array(end) - start) @ inward) for end in part.coords)
        for part in shapely.get_parts(solid)
        if part.length > 1
    ]
    if not stretches:
        return None
    near, *_, far = min(stretches)
    if far - near > THICKEST_ROCK * square or not walls.is_ground(rounded(*(start + inward * (far + 3)))):
        return None
    # It reaches a little into both rooms, whose walls may curve away.
    here, there = start + inward * (near - square / 3), start + inward * (far + square / 3)
    aside = along * square / 2
    corners = tuple(rounded(*corner) for corner in (here - aside, here + aside, there + aside, there - aside))
    passage = Shape(key, corners)
    dug = without_rock(layout, passage)
    if not (walls.floor.is_empty or walls.ground("floor").covers(outline(passage, square))):
        dug = structs.replace(dug, shapes=(*dug.shapes, passage))
    after = Walls(dug)
    mouth, other = (_across(after, rounded(*(start + inward * depth)), USUALLY_WIDEST) for depth in (near + 2, far - 2))
    if not mouth:
        return None
    return Doorway(mouth.ends, dug, other.ends if other else None)


def without_rock(layout: Layout, passage: Shape) -> Layout:
    """Rock lies over any floor, so a passage has to be taken out of it."""
    hole, taken = outline(passage, layout.square), {shape.key for shape in layout.shapes}
    shapes: list[Shape] = []
    for shape in layout.shapes:
        if shape.kind == "rock" and (rock := outline(shape, layout.square)).intersection(hole).area > 0:
            keys, parts = _keys_after(shape.key, taken), shapely.get_parts(rock - hole)
            shapes += [Shape(next(keys), corners, "rock") for part in parts for corners in _outlines(part)]
        else:
            shapes.append(shape)
    return structs.replace(layout, shapes=tuple(shapes))


def _outlines(polygon: shapely.Polygon) -> Iterator[tuple[Point, ...]]:
    """A shape can have no hole, so one that has is cut into triangles."""
    for part in shapely.get_parts(shapely.constrained_delaunay_triangles(polygon) if polygon.interiors else polygon):
        if part.area:
            yield tuple(rounded(*corner) for corner in part.exterior.coords[:-1])


# Vectors


def _vector(point: Point) -> Vector:
    return np.array([point.x, point.y], dtype=np.float64)


def _length(vector: Vector) -> float:
    return float(np.hypot(*vector))


def _direction(segment: Vector) -> Vector:
    direction: Vector = (segment[1] - segment[0]) / _length(segment[1] - segment[0])
    return direction


def _normal(along: Vector) -> Vector:
    return np.array([-along[1], along[0]])


def _is_on_an_axis(along: Vector) -> bool:
    return bool(np.abs(along).max() > 0.999)


def _in_a_square(place: Vector, along: Vector, square: int) -> Vector:
    """Slid along a wall that follows the grid, to the middle of a square's side."""
    if not _is_on_an_axis(along):
        return place
    return np.where(np.abs(along) > 0.5, (np.floor(place / square) + 0.5) * square, place)


def _line(a: Point, b: Point) -> BaseGeometry:
    return shapely.LineString(segments_of([(a, b)]).reshape(-1, 2))


def _about(at: Point, radius: float) -> tuple[float, float, float, float]:
    return at.x - radius, at.y - radius, at.x + radius, at.y + radius


def _feet(segments: Segments, place: Vector) -> Vector:
    """The nearest point of each segment."""
    starts, runs = segments[:, 0], segments[:, 1] - segments[:, 0]
    shares = ((place - starts) * runs).sum(axis=1) / (runs * runs).sum(axis=1)
    feet: Vector = starts + runs * shares.clip(0, 1)[:, None]
    return feet


def _nearest(segments: Segments, at: Point) -> Segments:
    gaps = np.hypot(*(_feet(segments, _vector(at)) - _vector(at)).T)
    return segments[np.argsort(gaps, kind="stable")[:_MOST_SEGMENTS]]
