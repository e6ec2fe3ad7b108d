"""What follows from a figure's wounds and fatigue, as plain functions."""

from collections.abc import Callable, Mapping, Sequence, Set
from operator import attrgetter

from msgspec import Struct

from rules.brandonquest import injury
from rules.brandonquest.bodies import LIMBS, BodyPlan, Hand, Location
from rules.brandonquest.build import Build
from rules.brandonquest.catalogue import Species
from rules.brandonquest.injury import State
from rules.brandonquest.sheet import Fatigue, Wound

Columns = Mapping[str, int]
"""The column of the wound table that each location has reached, if it has reached one."""

_LOSS: Callable[[Wound], int] = attrgetter("loss")


def hit_points(whole: int, general_loss: int, wounds: Sequence[Wound]) -> int:
    return whole - general_loss - sum(map(_LOSS, wounds))


def maiming(wounds: Sequence[Wound], location: Location) -> str:
    return next((wound.maimed for wound in wounds if wound.maimed and wound.location == location.key), "")


def column_at(build: Build, wounds: Sequence[Wound], location: Location, damage: int) -> int:
    area_hp = location.hit_points(build.max_hit_points)
    crushed = damage == 3 * area_hp and location.area not in LIMBS and maiming(wounds, location) == "crushed"
    return injury.column(damage, area_hp, build.rules.switches.wound_threshold, crushed=crushed)


def columns(body: BodyPlan, build: Build, wounds: Sequence[Wound]) -> Columns:
    """A location that is maimed stays out of action."""
    if not wounds:
        return {}
    damage: dict[str, int] = {}
    reached = {}
    for wound in wounds:
        damage[wound.location] = damage.get(wound.location, 0) + wound.damage
        if wound.maimed:
            reached[wound.location] = 1
    for place in body.locations:
        if place.key in damage and (column := column_at(build, wounds, place, damage[place.key])):
            reached[place.key] = column
    return reached


class HurtArea(Struct, frozen=True):
    place: Location
    damage: int
    excess: int  # over its hit points: no less healing could put it back in action


def crippling_wounds(
    body: BodyPlan, whole: int, reached: Columns, wounds: Sequence[Wound]
) -> Sequence[tuple[Wound, HurtArea]]:
    """Those in the areas that are out of action."""
    areas = {}
    for place in body.locations:
        if place.key in reached:
            damage = sum([wound.damage for wound in wounds if wound.location == place.key])
            areas[place.key] = HurtArea(place, damage, damage - max(1, place.hit_points(whole)))
    return [(wound, areas[wound.location]) for wound in wounds if wound.location in areas]


def states(body: BodyPlan, reached: Columns, species: Species) -> Set[State]:
    """Every effect that his wounds have reached in the wound table."""
    if not reached:
        return frozenset()
    found: set[State] = set()
    for place in body.locations:
        if place.key in reached:
            found.update(injury.states(place.area, reached[place.key]))
    return found - injury.OF_THE_LIVING if species.undead else found


def usable_hands(body: BodyPlan, reached: Columns) -> tuple[Hand, ...]:
    return tuple([place.hand for place in body.locations if place.hand and place.key not in reached])


def legs_out(body: BodyPlan, reached: Columns, wound_states: Set[State]) -> int:
    """0 while he can walk, 1 when he is lame, 2 when he cannot stand at all."""
    if not reached:
        return 0
    legs = [place.key for place in body.locations if place.area == "leg"]
    if legs and "legs useless" in wound_states:
        return 2
    useless = len([leg for leg in legs if leg in reached])
    return max(0, min(useless - body.spare_legs, 2))


def fatigue_level(lost: Fatigue) -> int:
    return min(lost.short + lost.long + lost.hunger + lost.thirst, injury.PASSED_OUT)


def helpless(
    wound_states: Set[State],
    fatigue: int,
    dead: bool,
    unconscious: bool,
    possessed_by: str,
    overcome: bool,
    named_states: Set[str],
) -> str:
    """Why he can do nothing at all, in a word; empty while he can act."""
    if dead:
        return "dead"
    if "dying" in wound_states:
        return "dying"
    if "comatose" in wound_states:
        return "comatose"
    if unconscious or fatigue == injury.PASSED_OUT:
        return "unconscious"
    if possessed_by:
        return "possessed"
    if "helpless" in named_states:
        return "helpless"
    return "overcome" if overcome else ""
