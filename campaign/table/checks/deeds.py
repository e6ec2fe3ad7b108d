"""What a roll that succeeds can do to the map. The GM is offered it, and does it with one press.

It is not done unasked, since a player may roll as often as he likes, and only the GM knows if a door can be forced.
"""

from collections.abc import Iterator, Sequence

from msgspec import structs

from campaign.characters.models import Character
from campaign.groups.models import Campaign, new_key
from campaign.maps.loading import armed_traps, maps_holding, terrain_of
from campaign.maps.models import Map
from rules.asking import Resolver
from rules.field import Point
from rules.maps.contents import Door, Token
from rules.maps.memory import is_unfound
from rules.maps.terrain import Terrain

SQUARES = 3
"""How near he must be. It lets the second rank of a party lend a hand."""


def offer(resolver: Resolver, campaign: Campaign, what: str, winners: Sequence[Character]) -> None:
    """Under the event that is told next. ``what`` is the ``Check.what`` that they have made."""
    deed = campaign.rules.checks.deeds.get(what)
    if deed is None or not winners:
        return
    offered: dict[str, str] = {}
    for row in maps_holding(campaign, [each.key for each in winners]):
        terrain = terrain_of(row, campaign.clock)
        for winner in winners:
            if token := terrain.contents.find(Token, winner.key):
                for words, key in _near(deed, row, terrain, token.at):
                    offered.setdefault(f"{row.key}/{key}", f"{words} by {winner.name}")
    for key, words in offered.items():
        resolver.offer(words, "deed", f"{key}/{new_key()}")  # A later roll may offer the same again.


def _near(deed: str, row: Map, terrain: Terrain, at: Point) -> Iterator[tuple[str, str]]:
    """Each one's words, and the end of its address."""
    reach = SQUARES * terrain.walls.layout.square
    doors = terrain.doors_within(at, reach)
    if deed in ("force", "unlock"):
        for door in [door for door in doors if after(deed, door) != door][:1]:
            yield ("Open the door" if deed == "force" else "Unlock the door"), f"{deed}/{door.key}"
        return
    traps = [each for each in armed_traps(row) if at.distance(each.at) <= reach + each.trap.reach]
    traps = [each for each in traps if terrain.is_clear(at, each.at)]
    if deed == "disarm":
        yield from ((f"Disarm “{each.trap.name}”", f"disarm/{each.key}") for each in traps)
        return
    yield from (("Reveal the secret door", f"find/{door.key}") for door in doors if is_unfound(door))
    yield from ((f"Reveal “{each.trap.name}”", f"notice/{each.key}") for each in traps if not each.trap.is_found)


def after(deed: str, door: Door) -> Door:
    """As the deed leaves it. No shoulder or pick prevails on one that is unfound, or that a spell holds."""
    if deed == "find":
        return structs.replace(door, secret=False)
    if is_unfound(door) or door.hold:
        return door
    if deed == "force":
        return structs.replace(door, state="open")
    if deed == "unlock" and door.state == "locked":
        return structs.replace(door, state="shut")
    return door
