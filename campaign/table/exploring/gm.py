"""What only the GM does on a map in play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import shapely
from django.db.models import Q
from django.shortcuts import get_object_or_404
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from campaign.characters.queries import characters
from campaign.characters.rolls import resolver_for
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, changing
from campaign.maps.loading import has_party, maps, terrain_of
from campaign.maps.queries import map_for
from campaign.maps.survey import Occupant
from campaign.maps.upkeep import take_off_other_maps
from campaign.table.checks import deeds
from campaign.table.danger import traps
from campaign.table.exploring import placing, walking
from campaign.table.exploring.exploration import Exploration, exploring
from campaign.table.operations import show_in
from campaign.world.offers import mark_taken
from campaign.writing import texts
from campaign.writing.events import for_the_log
from rules.events import EVERYONE, Name, revealing
from rules.field import Point
from rules.maps import rooms
from rules.maps.contents import Door, DoorState, Stairs, Token
from rules.maps.fog import Fog
from rules.maps.memory import Memory, is_unfound, within
from rules.maps.terrain import Terrain
from rules.refusal import Refused


@contextmanager
def _directing(gm: Viewer, map: str) -> Iterator[tuple[Exploration, Draft]]:
    gm.require_gm()
    with exploring(gm, map) as opened:
        yield opened


def _gone() -> Refused:
    return Refused("That is no longer on this map.", code="not_there")


# People


def place(gm: Viewer, map: str, token: str, at: Point) -> None:
    """Anyone, from wherever he is. No time passes."""
    with _directing(gm, map) as (exploration, change):
        who = get_object_or_404(characters(gm.campaign), key=token)
        exploration.require_not_fighting(token, who.name)
        change.label = f"Placing {who}"
        take_off_other_maps(change, gm.campaign, [token], but=exploration.row)
        placing.set_down(exploration, [who], at, 0 if who.is_foe else exploration.foremost)


def move_party(gm: Viewer, map: str, at: Point, *, put: bool = False) -> None:
    """Those who are on this map walk there. With ``put``, or if there are none, all who live are set down there."""
    with _directing(gm, map) as (exploration, change):
        exploration.require_no_fight_here()
        if put or not exploration.survey.party:
            change.label = f"Putting the party on {exploration.row}"
            _put_party(exploration, change, at)
            return
        change.label = "Moving the party"
        walkers = [each for each in _free(exploration) if exploration.can_walk(each)]
        if not walkers:
            raise Refused("None of the party who are here can walk.", code="cannot_walk")
        if not walking.walk_together(exploration, walkers, at):
            raise Refused("The party can get no nearer to that place.", code="no_way")


def _free(exploration: Exploration) -> list[Occupant]:
    return [each for each in exploration.survey.party if not exploration.is_fighting(each.key)]


def _put_party(exploration: Exploration, change: Draft, at: Point) -> None:
    is_dead, figures = exploration.campaign.rules.characters.is_dead, exploration.party.figures
    people = [
        each
        for each in exploration.party.characters
        if not (is_dead(figures[each.key]) or exploration.is_fighting(each.key))
    ]
    if not people:
        raise Refused("The party has nobody to put on the map.", code="no_party")
    placing.set_down(exploration, people, at, exploration.foremost)
    take_off_other_maps(change, exploration.campaign, [each.key for each in people], but=exploration.row)
    show_in(change, exploration.campaign, map=exploration.row)


def lead_to_stairs(gm: Viewer, map: str, key: str) -> None:
    """All of the party who are on this map take them, and carry those who are down. The dead stay."""
    with _directing(gm, map) as (exploration, change):
        exploration.require_no_fight_here()
        if (stairs := exploration.survey.terrain.contents.find(Stairs, key)) is None:
            raise _gone()
        if not (keys := [each.key for each in _free(exploration) if each.state != "dead"]):
            raise Refused("None of the party is on this map.", code="no_party")
        change.label = "Moving the party by the stairs"
        exploration.tell("The party takes the stairs.")
        placing.take_stairs(exploration, change, stairs, keys)


def _occupant(exploration: Exploration, token: str) -> Occupant:
    if (who := exploration.survey.occupants.get(token)) is None:
        raise _gone()
    exploration.require_not_fighting(token, who.character.name)
    return who


def conceal(gm: Viewer, map: str, token: str, *, concealed: bool) -> None:
    with _directing(gm, map) as (exploration, change):
        who = _occupant(exploration, token)
        if concealed and not who.is_foe:
            raise Refused("The party always sees its own. Take him off the map instead.", code="not_a_foe")
        change.label = f"{'Concealing' if concealed else 'Showing'} {who.character}"
        exploration.alter(structs.replace(who.token, concealed=concealed))


def remove(gm: Viewer, map: str, token: str) -> None:
    with _directing(gm, map) as (exploration, change):
        change.label = f"Taking {_occupant(exploration, token).character} off the map"
        exploration.survey.terrain.remove(Token, token)


def hold(gm: Viewer, map: str, *, held: bool) -> None:
    """On every map that the party is on."""
    gm.require_gm()
    with changing(gm, "Holding everyone still" if held else "Letting everyone move") as change:
        here = map_for(gm, map)
        affected = Q(pk=here.pk) | Q(has_party(gm.campaign)) if held else Q()
        for row in maps(gm.campaign).filter(affected, is_held=not held):
            change.update(row, is_held=held)


# Doors


def set_door(
    gm: Viewer,
    map: str,
    key: str,
    *,
    state: DoorState | None = None,
    secret: bool | None = None,
    also: Callable[[Draft], None] | None = None,
) -> None:
    """Opening a secret door reveals it, and hiding an open one shuts it. The party is told what it sees happen.

    ``also`` writes whatever else belongs to the same Change.
    """
    with _directing(gm, map) as (exploration, change):
        if (door := exploration.survey.terrain.contents.find(Door, key)) is None:
            raise _gone()
        if secret is None:
            secret = door.secret and state != "open"
        state = state or door.state
        after = structs.replace(door, state="shut" if secret and state == "open" else state, secret=secret)
        if after == door:
            return
        if after.state != door.state:
            after = structs.replace(after, hold=None)
        was_in_sight = exploration.survey.sees(door)
        exploration.alter(after)
        change.label = _door_label(door, after)
        if also:
            also(change)
        if was_in_sight and not is_unfound(after):
            if is_unfound(door):
                exploration.tell("A secret door is found." if after.blocks_way else "A secret door opens.")
            elif door.blocks_way != after.blocks_way:
                exploration.tell("A door shuts." if after.blocks_way else "A door opens.")


def do_deed(gm: Viewer, map: str, deed: str, key: str, offer: str) -> None:
    """Take what a roll has offered: see ``checks.deeds``."""
    gm.require_gm()

    def take(change: Draft) -> None:
        mark_taken(gm, change, offer)

    if deed in ("notice", "disarm"):
        traps.mark(gm, map, key, "found" if deed == "notice" else "disarmed", also=take)
        return
    if (door := terrain_of(map_for(gm, map), gm.campaign.clock).contents.find(Door, key)) is None:
        raise _gone()
    if (after := deeds.after(deed, door)) == door:
        raise Refused("That door has changed since the roll. Pick it on the map.", code="door_changed")
    set_door(gm, map, key, state=after.state, secret=after.secret, also=take)


def _door_label(before: Door, after: Door) -> str:
    if before.secret != after.secret:
        return "Hiding a door" if after.secret else "Revealing a secret door"
    if (before.state, after.state) == ("locked", "shut"):
        return "Unlocking a door"
    return {"open": "Opening a door", "shut": "Shutting a door", "locked": "Locking a door"}[after.state]


# The fog


def brushed(points: Sequence[Point], radius: int) -> Callable[[Terrain], BaseGeometry]:
    corners = [(point.x, point.y) for point in points]
    stroke = shapely.LineString(corners) if len(corners) > 1 else shapely.Point(corners[0])
    return lambda terrain: stroke.buffer(radius) & rooms.extent(terrain.walls)


def reveal(gm: Viewer, map: str, area_of: Callable[[Terrain], BaseGeometry], *, cover: bool = False) -> None:
    """The party learns of the doors and things there, or forgets them. What it sees now cannot be covered."""
    with _directing(gm, map) as (exploration, change):
        survey = exploration.survey
        area = shapely.MultiPolygon([part for part in shapely.get_parts(area_of(survey.terrain)) if part.area])
        if area.is_empty:
            raise Refused("There is nothing of the map there.", code="nothing_there")
        change.label = "Covering part of the map" if cover else "Revealing part of the map"
        is_there = within(area)
        if cover:
            exploration.alter(
                fog=survey.fog.covering(area), memory=survey.memory.keeping(lambda each: not is_there(each))
            )
        else:
            exploration.alter(fog=survey.fog.revealing(area), memory=survey.noticing(survey.memory, is_there))


def cover_all(gm: Viewer, map: str) -> None:
    with _directing(gm, map) as (exploration, change):
        change.label = "Covering the whole map"
        exploration.alter(fog=Fog({}, exploration.survey.fog.square), memory=Memory())


# Pins


def show_pin(gm: Viewer, map: str, key: str, *, shown: bool, read_aloud: bool = False) -> None:
    gm.require_gm()
    with changing(gm) as change:
        pin = get_object_or_404(map_for(gm, map).pins, key=key, archived=False)
        change.label = f"{'Showing' if shown else 'Hiding'} {pin}"
        text = pin.read_aloud if pin.is_shown else texts.settled(gm, pin.read_aloud)
        change.update(pin, is_shown=shown)
        if read_aloud:
            if not (words := for_the_log(text)):
                raise Refused("That pin has no text to read aloud.", code="nothing_to_read")
            change.label = f"Reading out {pin}"
            resolver = resolver_for(gm)
            resolver.tell([[Name(pin.title), ". "] if pin.title else "", words], EVERYONE)
            change.tell(revealing(resolver.events))
