"""A map as the rules ask about it: what can be seen, reached and walked to, and how well a place is lit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.field import UNIT, Point
from rules.maps import rays, sight
from rules.maps.contents import Contents, Door, Feature, Light, Thing
from rules.maps.fog import Fog
from rules.maps.layout import Brightness, Layout
from rules.maps.mouths import mouths
from rules.maps.paths import Path
from rules.maps.routing import LEAST_RADIUS, Known, Router
from rules.maps.senses import Eye, Footprint
from rules.maps.traps import PlacedTrap
from rules.maps.walls import Barrier, Segments, Walls, rounded, segments_of

BLANK = Walls(Layout(square=2 * UNIT, ambient="bright"))


@lru_cache(maxsize=64)
def _barrier(lines: tuple[tuple[Point, ...], ...]) -> Barrier:
    """The same doors give the same object, so that what is worked out from it can be kept."""
    return Barrier(segments_of(lines))


def _near(walls: Walls, others: Barrier, at: Point, radius: int) -> Segments:
    bounds = at.x - radius, at.y - radius, at.x + radius, at.y + radius
    return np.concatenate([walls.barrier.within(bounds), others.within(bounds)])


def _line(a: Point, b: Point) -> BaseGeometry:
    return shapely.linestrings([(a.x, a.y), (b.x, b.y)]) if a != b else shapely.points(a.x, a.y)


class Terrain:
    """A command may change it, by ``put`` and ``remove``. ``Terrain()`` is an open field by day.

    ``now`` is the game time, by which lights and features run out.
    """

    def __init__(self, walls: Walls = BLANK, contents: Contents | None = None, now: int = 0) -> None:
        self.walls, self.contents, self.now = walls, contents or Contents(), now
        self.known: Known | None = None
        """The places that the party has seen, if that is not all of them."""
        self.fog: Fog | None = None
        """The same, as a whole."""
        self.traps: tuple[PlacedTrap, ...] = ()
        """Those that are armed. Only ``tripping`` reads them, since most are the GM's secret."""
        self._barriers: tuple[tuple[Door, ...], tuple[Feature, ...], int, Barrier, Barrier] | None = None

    @property
    def now(self) -> int:
        return self._now

    @now.setter
    def now(self, now: int) -> None:
        """A door that a spell held for a time is let go."""
        self._now = now
        held = (
            door for door in self.contents.doors if door.hold and door.hold.until is not None and door.hold.until <= now
        )
        if released := [door.released() for door in held]:
            self.put(*released)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Terrain, (self.walls, self.contents, self.now)

    def copy(self) -> "Terrain":
        twin = Terrain(self.walls, self.contents, self.now)
        twin._barriers, twin.known, twin.fog = self._barriers, self.known, self.fog
        twin.traps = self.traps
        return twin

    def put(self, *things: Thing) -> None:
        self.contents = self.contents.put(*things)

    def remove(self, kind: type[Thing], *keys: str) -> None:
        self.contents = self.contents.without(kind, *keys)

    @property
    def layout(self) -> Layout:
        return self.walls.layout

    @property
    def is_open_field(self) -> bool:
        """Whether nothing at all stops a move or a look."""
        return not (self.layout.shapes or self.layout.walls or self.contents.doors or self.contents.features)

    @property
    def features(self) -> list[Feature]:
        return [feature for feature in self.contents.features if feature.lasts(self.now)]

    def _shut_and_screens(self) -> tuple[Barrier, Barrier]:
        """Besides the walls: what stops a body, and what stops sight."""
        doors, features, known = self.contents.doors, self.contents.features, self._barriers
        if known is None or known[0] is not doors or known[1] is not features or (features and known[2] != self.now):
            screens: list[tuple[Point, ...]] = [door.ends for door in doors if door.blocks_sight]
            unfound = (door for door in doors if door.secret and door.blocks_way)
            screens += [mouth for door in unfound for mouth in mouths(self.walls, door.ends)]
            screens += [feature.points for feature in self.features if feature.blocks_sight]
            shut = _barrier(tuple(door.ends for door in doors if door.blocks_way))
            known = self._barriers = doors, features, self.now, shut, _barrier(tuple(screens))
        return known[3], known[4]

    # Straight lines

    def is_clear(self, a: Point, b: Point) -> bool:
        """Whether a blow, a missile or a step can pass between them: no wall and no shut door is in the way."""
        return self.is_open_field or self._passes(a, b, self._shut_and_screens()[0])

    def in_line_of_sight(self, a: Point, b: Point) -> bool:
        """The same for a look, whatever the light."""
        return self.is_open_field or self._passes(a, b, self._shut_and_screens()[1])

    def _passes(self, a: Point, b: Point, others: Barrier) -> bool:
        line = _line(a, b)
        return not (self.walls.barrier.meets(line) or others.meets(line))

    def stop(self, start: Point, goal: Point, radius: int) -> Point:
        """Where a body that goes straight for the goal ends: there, or its radius short of what is in the way."""
        length = start.distance(goal)
        if self.is_open_field or length == 0:
            return goal
        segments = _near(self.walls, self._shut_and_screens()[0], start, length + radius)
        way = np.array([goal.x - start.x, goal.y - start.y])
        free = rays.length(start, way, segments, length + radius) - radius
        end = goal if free >= length else start.toward(goal, max(0, int(free)))
        # Rounding can carry a glancing line across the wall, and a picture has an edge.
        while end != start and not (self.is_clear(start, end) and self.walls.is_ground(end)):
            end = start.toward(end, start.distance(end) * 3 // 4)
        return end

    # Ways round

    def path(
        self, start: Point, goal: Point, radius: int, *, avoiding: Sequence[Footprint] = (), known: Known | None = None
    ) -> Path:
        """The way for a body of this radius. If there is none to the goal, it ends as near as he can get.

        It keeps out of the bodies that he is ``avoiding``. With ``known``, it is sought only through such places.
        """
        if self.is_straight(start, goal, radius, avoiding):
            return Path((start, goal))
        return Router(self.walls, self._shut_and_screens()[0], self.is_clear, radius).toward(
            start, goal, avoiding, known
        )

    def is_straight(self, start: Point, goal: Point, radius: int, bodies: Sequence[Footprint]) -> bool:
        if self.is_open_field and not bodies:
            return True
        line = _line(start, goal)
        for body in bodies:
            kept = min(body.radius + radius, start.distance(body.at)) - 2
            if line.distance(shapely.points(body.at.x, body.at.y)) < kept:
                return False
        return self._has_room(line, radius) and self.walls.is_ground(goal)

    def _has_room(self, place: BaseGeometry, radius: int) -> bool:
        # A path leaves him at just his radius from a wall, give or take the rounding.
        least = max(radius, LEAST_RADIUS) - 2
        return not (self.walls.barrier.is_near(place, least) or self._shut_and_screens()[0].is_near(place, least))

    def fits(self, at: Point, radius: int) -> bool:
        """Whether a body of this radius can stand there."""
        return self.is_open_field or (self.walls.is_ground(at) and self._has_room(_line(at, at), radius))

    def place_near(self, at: Point, radius: int, taken: Sequence[Footprint] = ()) -> Point:
        """The nearest free place where a body fits, with no wall between. Failing that, ``at``."""
        for ring in range(2 * len(taken) + 5):
            for place in at.around(ring * radius) if ring else [at]:
                is_free = all(place.distance(body.at) >= body.radius + radius for body in taken)
                if is_free and self.fits(place, radius) and self.is_clear(at, place):
                    return place
        return at

    def width_at(self, at: Point, widest: int) -> int:
        """The shortest distance from wall to wall through a place, or ``widest`` if that is less.

        A corner of a large room is not narrow: the walls must face each other, as they do in a passage or a doorway.
        """
        if self.is_open_field:
            return widest
        segments = _near(self.walls, self._shut_and_screens()[0], at, widest)
        starts, along = segments[:, 0], segments[:, 1] - segments[:, 0]
        shares = (((at.x, at.y) - starts) * along).sum(axis=1) / (along * along).sum(axis=1)
        offsets = starts + along * shares.clip(0, 1)[:, None] - (at.x, at.y)
        gaps = np.hypot(offsets[:, 0], offsets[:, 1])
        # Within 30° of opposite.
        facing = offsets @ offsets.T < -0.866 * np.outer(gaps, gaps)
        return round(float(np.add.outer(gaps, gaps)[facing].min(initial=widest)))

    def doors_within(self, at: Point, reach: int) -> list[Door]:
        """Those that he could lay a hand on, nearest first."""
        near = (door for door in self.contents.doors if self.is_at_hand(door, at, reach))
        return sorted(near, key=lambda door: _line(at, at).distance(_line(*door.ends)))

    def is_at_hand(self, door: Door, at: Point, reach: int) -> bool:
        if at.distance(door.middle) > reach + door.ends[0].distance(door.ends[1]):
            return False
        return _line(at, at).distance(_line(*door.ends)) <= reach and self.is_clear(at, self.beside(door, at))

    def beside(self, door: Door, side: Point, gap: int = LEAST_RADIUS) -> Point:
        """The place this far out from the middle of a door, on the side that ``side`` is on."""
        (a, b), middle = door.ends, door.middle
        x, y, length = a.y - b.y, b.x - a.x, a.distance(b) or 1
        if x * (side.x - middle.x) + y * (side.y - middle.y) < 0:
            gap = -gap
        return rounded(middle.x + x * gap / length, middle.y + y * gap / length)

    # Light and sight. ``carried`` are the lights that people have with them.

    def lights(self, carried: Iterable[Light] = ()) -> list[Light]:
        return [light for light in (*self.contents.lights, *carried) if light.shines(self.now)]

    def light_at(self, at: Point, carried: Iterable[Light] = ()) -> Brightness:
        best = self.layout.ambient
        if best == "bright":
            return best
        for light in self.lights(carried):
            apart = light.at.distance(at)
            if apart <= max(light.bright, light.dim) and self.in_line_of_sight(light.at, at):
                if apart <= light.bright:
                    return "bright"
                best = "dim"
        return best

    def sees(self, eye: Eye, at: Point, carried: Iterable[Light] = ()) -> bool:
        """Whether a place is in his line of sight, and lit or near enough for him to need no light."""
        apart = eye.at.distance(at)
        if not self.in_line_of_sight(eye.at, at) or (self.walls.bounds and apart > self.sight_range):
            return False
        return apart <= self.feel_range(eye) or self.light_at(at, carried) != "dark"

    @property
    def sight_range(self) -> int:
        return sight.SQUARES_IN_SIGHT * self.layout.square

    def feel_range(self, eye: Eye) -> int:
        """Even in the dark he knows what is in the square that he stands in."""
        return max(eye.dark_sight, self.layout.square * 3 // 4)

    def view_from(self, at: Point, radius: int) -> BaseGeometry:
        """All that is in line of sight of a place, within the radius."""
        return sight.views(self.walls, self._shut_and_screens()[1], [(at, radius)])[0]

    def in_sight(self, eyes: Iterable[Eye], carried: Iterable[Light] = ()) -> BaseGeometry:
        """All that any of them ``sees``."""
        looks = tuple((eye.at, self.feel_range(eye)) for eye in eyes)
        return sight.seen(self.walls, self._shut_and_screens()[1], looks, self._glows(carried, is_bright=False))

    def long_views(self, places: Iterable[Point]) -> list[BaseGeometry]:
        """All that could be seen from each, if it were lit."""
        return sight.long_views(self.walls, self._shut_and_screens()[1], places)

    def lit(self, area: BaseGeometry, carried: Iterable[Light] = (), *, is_bright: bool = False) -> BaseGeometry:
        """The part of an area on which lights fall, or on which they fall brightly."""
        return sight.lit(self.walls, self._shut_and_screens()[1], area, self._glows(carried, is_bright=is_bright))

    def is_lit(self, area: BaseGeometry, carried: Iterable[Light] = ()) -> bool:
        """Whether light falls on any of it."""
        return bool(sight.falling(self.walls, self._shut_and_screens()[1], area, self._glows(carried, is_bright=False)))

    def _glows(self, carried: Iterable[Light], *, is_bright: bool) -> tuple[rays.Circle, ...]:
        reaches = ((each.at, each.bright if is_bright else max(each.bright, each.dim)) for each in self.lights(carried))
        return tuple(glow for glow in reaches if glow[1])
