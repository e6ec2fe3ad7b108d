"""Seeded dungeons, checked against plain whole-number geometry that shares nothing with the engine's."""

import random
from itertools import pairwise

import pytest
import shapely

from rules.field import Point, side_of
from rules.maps import rays
from rules.maps.contents import Light
from rules.maps.fog import Fog
from rules.maps.senses import Eye, Footprint
from tests.support.dungeons import SQUARE, dungeon, places

RADIUS = 35
seeded = pytest.mark.parametrize("seed", range(8))


def barriers(terrain, blocks):
    walls = [(Point(*map(round, a)), Point(*map(round, b))) for a, b in terrain.walls.barrier.segments.tolist()]
    return walls + [door.ends for door in terrain.contents.doors if getattr(door, blocks)]


def touches(one, other):
    sides = [side_of(one, other[0]), side_of(one, other[1]), side_of(other, one[0]), side_of(other, one[1])]
    if any(sides):
        return sides[0] * sides[1] <= 0 and sides[2] * sides[3] <= 0
    (a, b), (c, d) = (sorted((end.x, end.y) for end in line) for line in (one, other))
    return a <= d and c <= b


def crosses_any(a, b, lines):
    return a != b and any(touches((a, b), line) for line in lines)


@seeded
def test_lines_of_sight_are_mutual_and_stop_at_walls(seed):
    terrain = dungeon(seed)
    screens, shut = barriers(terrain, "blocks_sight"), barriers(terrain, "blocks_way")
    spots = places(terrain, seed, 40)
    pairs = [(a, b) for a in spots for b in spots if a.distance(b) < 12 * SQUARE and a.x < b.x]
    seen = [terrain.in_line_of_sight(a, b) for a, b in pairs]
    assert seen == [terrain.in_line_of_sight(b, a) for a, b in pairs]
    assert seen == [not crosses_any(a, b, screens) for a, b in pairs]
    assert [terrain.is_clear(a, b) for a, b in pairs] == [not crosses_any(a, b, shut) for a, b in pairs]
    assert set(seen) == {True, False}


@seeded
def test_no_path_and_no_shove_crosses_a_wall_or_a_shut_door(seed):
    terrain = dungeon(seed)
    shut, spots = barriers(terrain, "blocks_way"), places(terrain, seed, 14)
    bodies = [Footprint(at, RADIUS) for at in places(terrain, seed + 100, 6)]
    for start, goal in pairwise(spots):
        for path in terrain.path(start, goal, RADIUS), terrain.path(start, goal, RADIUS, avoiding=bodies):
            assert path.points[0] == start
            for part in path, path.first(path.length // 3):
                assert not any(crosses_any(a, b, shut) for a, b in pairwise(part.points))
        assert not crosses_any(start, terrain.stop(start, goal, RADIUS), shut)


@seeded
def test_with_the_doors_open_every_room_is_reached_and_the_way_back_is_about_as_long(seed):
    terrain = dungeon(seed, states=["open"], loose_walls=0)
    for start, goal in pairwise(places(terrain, seed, 10)):
        there, back = terrain.path(start, goal, RADIUS), terrain.path(goal, start, RADIUS)
        assert there.end.distance(goal) < RADIUS
        assert there.length <= 1.2 * back.length + SQUARE


def test_a_view_is_the_same_to_the_last_bit_whichever_are_cast_with_it():
    """Or a lamp that the party has not seen could leave a mark on the outline of what it sees."""
    terrain = dungeon(1)
    on_a_wall = Point(*map(round, terrain.walls.barrier.segments[0].mean(axis=0)))
    circles = list(zip([on_a_wall, *places(terrain, 1, 11)], [9000, 900, 2000, 0] * 3, strict=True))
    ground = [terrain.walls.barrier], [1350, 3000]
    together = rays.unblocked(circles, *ground)
    assert [view.wkb for view in together] == [rays.unblocked([circle], *ground)[0].wkb for circle in circles]
    assert [view.is_empty for view in together[1:]] == [radius == 0 for _, radius in circles[1:]]


@seeded
def test_the_area_in_sight_is_what_the_eye_sees_point_by_point(seed):
    terrain, rng = dungeon(seed), random.Random(seed)
    for at in places(terrain, seed, 3):
        eye, torch = Eye(at), [Light("torch", at, 3 * SQUARE, 6 * SQUARE)]
        area = terrain.in_sight([eye], torch)
        fog = Fog({}, SQUARE).revealing(area)
        for _ in range(150):
            point = Point(at.x + rng.randint(-1100, 1100), at.y + rng.randint(-1100, 1100))
            if area.boundary.distance(shapely.Point(point.x, point.y)) > fog.dot:
                sees = terrain.sees(eye, point, torch)
                assert shapely.contains_xy(area, point.x, point.y) == sees
                assert fog.is_seen(point) == sees
