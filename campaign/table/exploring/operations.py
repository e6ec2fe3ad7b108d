"""What a character does on a map. His player may do it, and so may the GM."""

import shapely
from msgspec import structs

from campaign.groups.access import Viewer
from campaign.maps.queries import map_for
from campaign.maps.survey import Occupant
from campaign.table.exploring import placing, walking
from campaign.table.exploring.exploration import Exploration, exploring
from campaign.treasure import operations as treasure
from campaign.treasure.queries import how_it_went
from rules.events import Name
from rules.field import Point
from rules.maps.contents import Door, Feature, Stairs
from rules.maps.paths import Path
from rules.refusal import Refused


def _no_way(walker: Occupant) -> Refused:
    return Refused(f"{walker.character} knows no way to get there.", code="no_way")


def _unknown() -> Refused:
    """The same for what is unseen as for what does not exist."""
    return Refused("That is not there.", code="not_there")


def way(viewer: Viewer, map: str, token: str, goal: Point) -> Path:
    """The way that he would take. Nothing is written."""
    exploration = Exploration(viewer, map_for(viewer, map))
    return walking.known_way(exploration, exploration.walker(token), goal)


def walk(viewer: Viewer, map: str, token: str, goal: Point) -> None:
    with exploring(viewer, map) as (exploration, change):
        walker = exploration.walker(token)
        change.label = f"{walker.character}’s move"
        path = walking.known_way(exploration, walker, goal)
        if path.length < walker.radius // 2 < walker.at.distance(goal):
            raise _no_way(walker)
        walking.walk(exploration, walker, path, looks_last=False)


def use_door(viewer: Viewer, map: str, token: str, key: str, *, opens: bool | None = None) -> None:
    """He walks up to it first. Without ``opens``, he opens one that he takes to be shut, and shuts an open one."""
    with exploring(viewer, map) as (exploration, change):
        walker = exploration.walker(token)
        change.label = f"{walker.character}’s move"
        if (known := exploration.survey.memory.door(key)) is None:
            raise _unknown()
        opens = known.blocks_way if opens is None else opens
        is_near = _can_use(exploration, walker, known, opens=opens)
        if not is_near:
            path = _way_to_door(exploration, walker, known)
            looks_last = not opens or _meets_a_foe(exploration, walker, path.end)
            walking.walk(exploration, walker, path, looks_last=looks_last)
            walker = exploration.survey.occupants[token]
        door = exploration.survey.terrain.contents.find(Door, key)
        if door is None or exploration.is_interrupted(token) or not _can_use(exploration, walker, door, opens=opens):
            return
        name = Name(walker.character.name)
        if opens and door.is_locked_to(token):
            if is_near and known.state == "locked":
                raise Refused("The door is locked.", code="door_locked")
            change.label = f"{walker.character}’s try at the door"
            exploration.alter(memory=exploration.survey.memory.with_door(structs.replace(known, state="locked")))
            exploration.tell([name, " tries the door. It is locked."])
        elif opens == door.blocks_way:
            if not opens:
                _require_empty_doorway(exploration, door)
            change.label = f"{walker.character}’s {'opening' if opens else 'shutting'} of the door"
            exploration.alter(
                structs.replace(door, state="open", secret=False)
                if opens
                else structs.replace(door.shut(), secret=False)
            )
            exploration.tell([name, f" {'opens' if opens else 'shuts'} the door."])


def _meets_a_foe(exploration: Exploration, walker: Occupant, at: Point) -> bool:
    """Whether he would see a new one from there. One whom he would not see has no bearing on the answer."""
    survey, eye = exploration.survey, exploration.part.eye(walker.figure, at)
    others = [each for each in survey.occupants.values() if each.key != walker.key]
    carried = [*exploration.part.lights(walker.figure, at), *(light for each in others for light in each.lights)]
    foes = (each for each in others if each.is_foe and not (each.state or each.token.concealed))
    unmet = (foe for foe in foes if foe.key not in exploration.foes_at_first)
    return eye is not None and any(survey.terrain.sees(eye, foe.at, carried) for foe in unmet)


def _stands_in(who: Occupant, door: Door) -> bool:
    line = shapely.LineString([(end.x, end.y) for end in door.ends])
    return line.distance(shapely.Point(who.at.x, who.at.y)) < who.radius * 3 / 4


def _can_use(exploration: Exploration, walker: Occupant, door: Door, *, opens: bool) -> bool:
    terrain = exploration.survey.terrain
    real = terrain.contents.find(Door, door.key)
    is_near = real is not None and terrain.is_at_hand(real, walker.at, exploration.part.reach + walker.radius)
    return is_near and (opens or not _stands_in(walker, door))


def _way_to_door(exploration: Exploration, walker: Occupant, door: Door) -> Path:
    """To whichever side of it he can reach the sooner."""
    terrain = exploration.survey.terrain
    near, far = (terrain.beside(door, walker.at, sign * walker.radius * 3 // 2) for sign in (1, -1))
    path = walking.known_way(exploration, walker, near)
    # No known way leads to a side that nobody has seen, and finding that out is costly.
    may_be_sooner = exploration.survey.fog.is_seen(far) and path.length > walker.at.distance(far) + walker.radius
    if may_be_sooner or path.end.distance(near) >= 2 * walker.radius:
        ways = [(near, path), (far, walking.known_way(exploration, walker, far))]
        _, path = min(ways, key=lambda way: (way[1].end.distance(way[0]) // (2 * walker.radius), way[1].length))
    if not path.length:
        raise _no_way(walker)
    return path


def _require_empty_doorway(exploration: Exploration, door: Door) -> None:
    for each in exploration.survey.occupants.values():
        if _stands_in(each, door) and exploration.survey.is_in_sight(each):
            raise Refused(f"{each.character} is in the doorway.", code="doorway_blocked")


def _walk_up_to(exploration: Exploration, walker: Occupant, place: Point) -> bool:
    """Returns whether he is now within reach of it, and nothing has interrupted him."""

    def is_near(at: Point) -> bool:
        return at.distance(place) <= exploration.part.reach + walker.radius and exploration.survey.terrain.is_clear(
            at, place
        )

    if not is_near(walker.at):
        path = walking.known_way(exploration, walker, place)
        if not path.length:
            raise _no_way(walker)
        walking.walk(exploration, walker, path)
    return not exploration.is_interrupted(walker.key) and is_near(exploration.survey.occupants[walker.key].at)


def use_stairs(viewer: Viewer, map: str, token: str, key: str) -> None:
    with exploring(viewer, map) as (exploration, change):
        walker = exploration.walker(token)
        change.label = f"{walker.character}’s move"
        known = next((stairs for stairs in exploration.survey.memory.stairs if stairs.key == key), None)
        if known is None:
            raise _unknown()
        stairs = exploration.survey.terrain.contents.find(Stairs, key)
        if _walk_up_to(exploration, walker, known.at) and stairs and stairs.at == known.at:
            change.label = f"{walker.character}’s move by the stairs"
            exploration.tell([Name(walker.character.name), " takes the stairs."])
            placing.take_stairs(exploration, change, stairs, [token])


def pick_up(viewer: Viewer, map: str, token: str, key: str) -> None:
    with exploring(viewer, map) as (exploration, change):
        walker = exploration.walker(token)
        change.label = f"{walker.character}’s move"
        known = next((each for each in exploration.survey.memory.features if each.key == key), None)
        if known is None or known.kind != "dropped":
            is_gone = exploration.survey.terrain.contents.find(Feature, key) is None
            if is_gone and (went := how_it_went(exploration.row, ("contents", "features", key))):
                raise Refused(f"That has gone. {went}", code="already_taken")
            raise _unknown()
        feature = exploration.survey.terrain.contents.find(Feature, key)
        if _walk_up_to(exploration, walker, known.points[0]) and feature and feature.points == known.points:
            change.label = f"{walker.character}’s picking up of {feature.name}"
            figure, terrain = exploration.party.figures[token], exploration.survey.terrain
            exploration.tell(treasure.pick_up(change, exploration.row, terrain, figure, feature))
