"""Choosing a way, and going along it until something new comes into sight."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import Literal

from msgspec import structs

from campaign.maps.survey import Occupant
from campaign.table.exploring.exploration import Exploration
from campaign.table.exploring.lookout import Lookout
from rules.events import EVERYONE
from rules.field import Point
from rules.maps import tripping
from rules.maps.known_ground import KnownGround
from rules.maps.paths import Path
from rules.maps.senses import Footprint

LEAST_SQUARES = 3
"""He goes this far before a door or the like stops him, and it never stops him this near the end. A foe always does."""
MOST_LOOKS = 40
"""A long walk is taken in longer paces."""

Finder = Callable[[Sequence[Footprint]], Path]


def known_way(exploration: Exploration, walker: Occupant, goal: Point) -> Path:
    """It rests only on what the party knows."""
    survey = exploration.survey
    ground = KnownGround(survey.terrain, survey.fog, survey.memory, walker.radius)
    friends = [each.footprint for each in survey.party if each.key != walker.key and not each.state]
    path = _round_bodies(exploration, walker, goal, partial(ground.way, walker.at, goal), friends)
    return _short_of(_in_time(exploration, walker, path), walker.radius, friends)


def _true_way(exploration: Exploration, walker: Occupant, goal: Point) -> Path:
    """For the GM, who may lead the party into the unknown."""
    terrain = exploration.survey.terrain
    return _round_bodies(
        exploration, walker, goal, lambda bodies: terrain.path(walker.at, goal, walker.radius, avoiding=bodies)
    )


def _round_bodies(
    exploration: Exploration, walker: Occupant, goal: Point, find: Finder, friends: Sequence[Footprint] = ()
) -> Path:
    """He squeezes past friends, and crosses dangerous ground, only where the way round is much longer or worse."""
    survey = exploration.survey
    foes = [foe.footprint for foe in survey.foes_in_sight()]
    dangers = [*exploration.part.dangers(survey.memory.features), *tripping.to_go_round(survey.terrain, walker.radius)]
    path = find(foes)
    for avoided in (dangers, friends):
        if any(_brushes(path, body, walker.radius) for body in avoided):
            detour = find([*foes, *dangers, *avoided])
            arrives = detour.end.distance(goal) <= path.end.distance(goal) + 3 * walker.radius
            is_short = detour.length <= path.length + LEAST_SQUARES * survey.terrain.layout.square
            if arrives and (is_short or avoided is dangers):
                path = detour
    return path


def _brushes(path: Path, body: Footprint, radius: int) -> bool:
    return any(step.end.distance(body.at) < body.radius + radius for step in path.paces(radius))


def _short_of(path: Path, radius: int, bodies: Sequence[Footprint]) -> Path:
    """As much of it as leaves him standing on nobody."""
    for length in range(path.length, 0, -max(1, radius // 3)):
        shorter = path.first(length)
        if all(shorter.end.distance(body.at) >= (body.radius + radius) * 9 // 10 for body in bodies):
            return shorter
    return Path(path.points[:1])


def walk(exploration: Exploration, walker: Occupant, path: Path, *, looks_last: bool = True) -> None:
    """The party looks around when the Change ends. So he need look from the end only if that bears on what follows."""
    _arrive(exploration, {walker.key: _go(exploration, walker, path, stops_for="anything", looks_last=looks_last)})


def walk_together(exploration: Exploration, walkers: Sequence[Occupant], goal: Point) -> bool:
    """The nearest leads, and each of the others stops behind those ahead. Returns whether anyone moved."""
    terrain = exploration.survey.terrain
    for each in walkers:
        tripping.require_free(terrain, each.key, each.character.name)
    ways = {each.key: _true_way(exploration, each, goal) for each in walkers}

    def remoteness(walker: Occupant) -> tuple[int, int]:
        return ways[walker.key].end.distance(goal) // terrain.layout.square, ways[walker.key].length

    leader, *followers = sorted(walkers, key=remoteness)
    way = _in_time(exploration, leader, ways[leader.key])
    company = [each for each in followers if terrain.is_clear(ways[each.key].end, ways[leader.key].end)]
    paths = {leader.key: _go(exploration, leader, way, stops_for="foes", company=company)}
    head = paths[leader.key].end
    placed = [Footprint(head, leader.radius)]
    for follower in followers:
        way = _true_way(exploration, follower, head)
        # One whom a shut door cuts off stays where he is.
        if terrain.is_clear(way.end, head):
            paths[follower.key] = _follow(exploration, follower, way, placed)
            placed.append(Footprint(paths[follower.key].end, follower.radius))
    _arrive(exploration, paths)
    return any(path.length for path in paths.values())


def _follow(exploration: Exploration, follower: Occupant, way: Path, placed: Sequence[Footprint]) -> Path:
    survey = exploration.survey
    room = max(follower.radius, survey.terrain.layout.square - follower.radius)
    way = _short_of(_in_time(exploration, follower, way), room, placed)
    if not way.length:
        # Those ahead may have stopped where he stands.
        aside = survey.terrain.place_near(follower.at, follower.radius, placed)
        way = Path((follower.at, aside))
    is_known = all(survey.fog.is_seen(step.end) for step in way.paces(survey.terrain.layout.square))
    if is_known and not tripping.entries(survey.terrain, way):
        return way
    return _go(exploration, follower, way, stops_for="nothing")


def _in_time(exploration: Exploration, walker: Occupant, path: Path) -> Path:
    farthest = exploration.farthest(walker.token)
    return path if farthest is None else path.first(farthest)


def _go(
    exploration: Exploration,
    walker: Occupant,
    path: Path,
    *,
    stops_for: Literal["anything", "foes", "nothing"],
    company: Sequence[Occupant] = (),
    looks_last: bool = True,
) -> Path:
    """He looks around at each pace, and what he sees is kept. Returns as much of the path as he walked.

    His ``company`` is at his heels, and lends him its lights.
    """
    survey, part = exploration.survey, exploration.part
    terrain, square = survey.terrain, survey.terrain.layout.square
    moving = {each.key: each for each in (walker, *company)}
    friends = [each for each in survey.party if each.key not in moving and not each.state]
    paces = list(path.paces(max(square, path.length // MOST_LOOKS)))
    # A pace that is all but the last would show no more than the last.
    looks = [step.end for step in paces if path.length - step.length > square // 2]
    lookout = Lookout(survey, walker, company, [*looks, path.end] if looks_last else looks)
    gone, traps = Path(path.points[:1]), tripping.entries(terrain, path, is_airborne=part.is_airborne(walker.figure))
    sense = max(part.trap_sense(each.figure) for each in moving.values())
    for step in paces:
        # A door may have been shut since it was last seen.
        if not all(starmap(terrain.is_clear, pairwise(step.points[max(0, len(gone.points) - 2) :]))):
            break
        if sense and (sensed := tripping.sensed(terrain, step.end, sense)):
            exploration.sensed |= sensed
            if stops_for != "nothing":
                break
        if entry := _sprung(exploration, walker, traps, step.length):
            gone = path.first(entry.along)
            tripping.catch(exploration.resolver, terrain, walker.key, walker.character.name, entry)
            exploration.resolver.tell_consequences(EVERYONE, "", EVERYONE)
            break
        gone = step
        if not lookout.look_from(step.end) or stops_for == "nothing":
            continue
        if any(step.end.distance(each.at) < each.radius + walker.radius for each in friends):
            continue
        is_far_from_both_ends = LEAST_SQUARES * square <= min(step.length, path.length - step.length)
        is_curious = stops_for == "anything" and is_far_from_both_ends and lookout.has_seen_a_new_thing()
        if exploration.sighted or lookout.sighted or is_curious:
            break
    lookout.take_in()
    exploration.sighted |= lookout.sighted
    exploration.alter(fog=lookout.fog, memory=lookout.memory)
    return gone


def _sprung(
    exploration: Exploration, walker: Occupant, ahead: list[tripping.Entry], length: int
) -> tripping.Entry | None:
    """Those that he has now come to are taken off the list."""
    while ahead and ahead[0].along <= length:
        entry = ahead.pop(0)
        if tripping.springs(exploration.unseen_dice, walker.character.name, entry):
            return entry
    return None


def _arrive(exploration: Exploration, paths: dict[str, Path]) -> None:
    tokens = {}
    for key, path in paths.items():
        if path.length:
            token = exploration.after_walking(exploration.survey.occupants[key].token, path.length)
            # Or a trap that was erased while it held him would hold him again, far away, if it were brought back.
            caught = token.caught if tripping.is_caught(exploration.survey.terrain, key) else None
            tokens[key] = structs.replace(token, at=path.end, trail=path.points, caught=caught)
            exploration.part.walked(
                exploration.resolver, exploration.party.figures[key], exploration.survey.terrain, path
            )
    if tokens:
        exploration.spend_time(tokens)
        exploration.alter(*tokens.values())
