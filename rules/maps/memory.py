"""What the party remembers of the things on a map: each as it was when it was last seen."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil
from typing import TypeVar

import shapely
from msgspec import Struct, structs
from shapely.geometry.base import BaseGeometry

from rules.field import Point
from rules.maps.contents import Contents, Door, Feature, Light, Stairs, Token
from rules.maps.fog import Fog
from rules.maps.terrain import Terrain

MARGIN = 3
"""Sight ends at a shut door, and a lamp may hang on a wall, so a thing this near to it is seen."""


class Fallen(Struct, frozen=True, omit_defaults=True):
    """A fallen foe. It has his key."""

    key: str
    at: Point
    is_dead: bool = False


Known = Door | Light | Stairs | Feature | Fallen
K = TypeVar("K", bound=Known)
Sees = Callable[[Known | Token], bool]


class Memory(Struct, frozen=True, omit_defaults=True):
    """It holds nothing that players may not know."""

    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    features: tuple[Feature, ...] = ()
    bodies: tuple[Fallen, ...] = ()

    @property
    def things(self) -> tuple[Known, ...]:
        return *self.doors, *self.lights, *self.stairs, *self.features, *self.bodies

    def door(self, key: str) -> Door | None:
        return next((door for door in self.doors if door.key == key), None)

    def with_door(self, door: Door) -> "Memory":
        return structs.replace(self, doors=_looked_at(self.doors, [door], lambda each: each.key == door.key))

    def believed(self, contents: Contents) -> Contents:
        """With each door as it was last seen, and only the features that are as they were last seen."""
        states = {door.key: door.state for door in self.doors}
        doors = (structs.replace(door, state=states.get(door.key, door.state)) for door in contents.doors)
        features = (feature for feature in contents.features if _feature(feature) in self.features)
        return structs.replace(contents, doors=tuple(doors), features=tuple(features))

    def keeping(self, is_kept: Sees) -> "Memory":
        return Memory(*(tuple(filter(is_kept, things)) for things in structs.astuple(self)))

    def after_seeing(self, terrain: Terrain, fallen: Iterable[Fallen], sees: Sees) -> "Memory":
        """What it ``sees`` is as it is now, or forgotten if it has gone. The rest stays as it was."""
        contents = terrain.contents
        unfound = {door.key for door in contents.doors if is_unfound(door)}
        locked = {door.key for door in self.doors if door.state == "locked"}
        doors = [_door(door, was_locked=door.key in locked) for door in filter(sees, contents.doors)]
        doors = [door for door in doors if door.key not in unfound]
        # A lamp that is out is still there to see. A spell or a fire that has run its time is not.
        lights = [
            structs.replace(each, until=None) for each in filter(sees, contents.lights) if each.lasts(terrain.now)
        ]
        stairs = [Stairs(each.key, each.at) for each in filter(sees, contents.stairs)]
        features = [_feature(feature) for feature in filter(sees, terrain.features)]
        return Memory(
            _looked_at([door for door in self.doors if door.key not in unfound], doors, sees),
            _looked_at(self.lights, lights, sees),
            _looked_at(self.stairs, stairs, sees),
            _looked_at(self.features, features, sees),
            _looked_at(self.bodies, filter(sees, fallen), sees),
        )


def is_unfound(door: Door) -> bool:
    """A secret door that stands open is there for anyone to see."""
    return door.secret and door.blocks_way


def _door(door: Door, *, was_locked: bool) -> Door:
    """A locked door looks shut. Only trying it tells them apart."""
    if not door.blocks_way:
        return Door(door.key, door.ends, "open", door.barred)
    return Door(door.key, door.ends, "locked" if was_locked else "shut", door.barred)


def _feature(feature: Feature) -> Feature:
    return structs.replace(feature, until=None, data={})


def _looked_at(remembered: Iterable[K], in_sight: Iterable[K], sees: Sees) -> tuple[K, ...]:
    seen = {thing.key: thing for thing in in_sight}
    # In the order of their keys, which tells nothing of how the map was built.
    kept = {thing.key: thing for thing in remembered if thing.key not in seen and not sees(thing)} | seen
    return tuple(kept[key] for key in sorted(kept))


def _marks(thing: Known | Token) -> tuple[Point, ...]:
    """The line or the point that must be seen. The ends of a door can be seen from beside it, so they do not count."""
    if isinstance(thing, Door):
        one, other = thing.ends
        inset = one.distance(other) // 8
        return one.toward(other, inset), other.toward(one, inset)
    return thing.points if isinstance(thing, Feature) else (thing.at,)


def _shape(thing: Known | Token) -> BaseGeometry:
    return _doorway(thing.ends) if isinstance(thing, Door) else _through(_marks(thing))


@lru_cache(maxsize=2048)
def _doorway(ends: tuple[Point, Point]) -> BaseGeometry:
    return _through(_marks(Door("", ends)))


@lru_cache(maxsize=2048)
def _through(points: tuple[Point, ...]) -> BaseGeometry:
    marks = [(point.x, point.y) for point in points]
    return shapely.LineString(marks) if len(set(marks)) > 1 else shapely.Point(marks[0])


def within(area: BaseGeometry) -> Sees:
    if area.is_empty:
        return lambda thing: False
    shapely.prepare(area)
    left, top, right, bottom = area.bounds
    left, top, right, bottom = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN

    def sees(thing: Known | Token) -> bool:
        if isinstance(thing, Feature):
            return bool(shapely.dwithin(area, _shape(thing), MARGIN + thing.radius))
        # Most of a map's things are far away, which is quickly told.
        a, b = thing.ends if isinstance(thing, Door) else (thing.at, thing.at)
        if (a.y < top and b.y < top) or (a.y > bottom and b.y > bottom):
            return False
        if (a.x < left and b.x < left) or (a.x > right and b.x > right):
            return False
        return bool(shapely.dwithin(area, _shape(thing), MARGIN))

    return sees


def uncovered(fog: Fog) -> Sees:
    """The fog may end just at a door, so it is enough that either side of one is uncovered."""

    def sees(thing: Known | Token) -> bool:
        places = thing.middle.four_ways(ceil(fog.dot)) if isinstance(thing, Door) else _marks(thing)
        return any(map(fog.is_seen, places))

    return sees
