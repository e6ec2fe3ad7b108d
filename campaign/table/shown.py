"""What one viewer's table holds at this moment. Every panel of the page starts from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaign.characters.models import Character
from campaign.characters.queries import eyes_of
from campaign.encounters.kept import fight_in, running_fight_in
from campaign.encounters.loading import LoadedFight
from campaign.encounters.models import Fight
from campaign.groups.access import Viewer
from campaign.groups.notices import Area
from campaign.live.panels import Shared
from campaign.maps.loading import maps
from campaign.maps.models import Map
from campaign.table.kept import kept_fight, kept_maps, kept_party
from campaign.table.queries import picked_map
from rules.events import Eyes
from rules.refusal import Refused

READS_SHOWN = Area.FIGHTS | Area.CHARACTERS | Area.MAPS


@dataclass(frozen=True)
class Shown:
    """A fight, or else a map, or nothing."""

    fight: LoadedFight[Any] | None = None
    map: Map | None = None
    other_fight: Fight | None = None
    """One that is running, but is not on this viewer's table."""

    @property
    def fight_key(self) -> str:
        return self.fight.fight.key if self.fight else ""

    @property
    def map_key(self) -> str:
        row = self.fight.map if self.fight else self.map
        return row.key if row else ""


Finder = Callable[[Viewer, Shared], Shown]


def on_the_table(viewer: Viewer, shared: Shared) -> Shown:
    return shared.once(("shown", viewer.membership.pk), lambda: _find(viewer, shared))


def _find(viewer: Viewer, shared: Shared) -> Shown:
    # After a step the fight is at hand, and nothing is asked of the database.
    loaded = running_fight_in(shared.kept)
    running = loaded.fight if loaded else kept_fight(shared.kept, viewer.campaign)
    if running is None or not running.started:
        return _exploring(viewer, shared, None)
    try:
        loaded = loaded or fight_in(shared.kept, viewer, running.key)
    except Refused:
        return _exploring(viewer, shared, running)  # Its own page says why it cannot be opened.
    if running.map_id and eyes_of(viewer, loaded.characters.values()) == frozenset([viewer.membership.key]):
        elsewhere, own = _exploring(viewer, shared, running), _own_maps(viewer, shared)
        if elsewhere.map in own and all(row.pk != running.map_id for row in own):
            return elsewhere
    return Shown(fight=loaded)


def _exploring(viewer: Viewer, shared: Shared, other_fight: Fight | None) -> Shown:
    key = shared.kept.steadily("picked", lambda: picked_map(viewer.campaign))
    row = _map_for(viewer, shared, key) if key else None
    return Shown(map=row, other_fight=other_fight)


def _map_for(viewer: Viewer, shared: Shared, key: str) -> Map | None:
    """The one with this key, unless the viewer is a player whose own maps are all others."""
    own = _own_maps(viewer, shared)
    if own and all(row.key != key for row in own):
        return own[0]
    found = next((row for row in occupied_maps(viewer, shared) if row.key == key), None)
    return found or shared.once(("unoccupied map", key), maps(viewer.campaign).filter(key=key).first)


def _own_maps(viewer: Viewer, shared: Shared) -> list[Map]:
    """Those that a player's living characters are on. If there are none, he goes with the rest of the party."""
    if (own := eyes_in(viewer, shared)) is None:
        return []
    is_dead = viewer.campaign.rules.characters.is_dead
    living = {character.key for character, figure in party_in(viewer, shared) if not is_dead(figure)}

    def holding(keys: set[str]) -> list[Map]:
        return [row for row in occupied_maps(viewer, shared) if not keys.isdisjoint(standing_on(row))]

    return holding(living & own) or holding(living)


# What every page of a push needs outside a fight is read once.


def party_in(viewer: Viewer, shared: Shared) -> list[tuple[Character, Any]]:
    """Each character with his figure."""
    party = shared.once("party", lambda: kept_party(shared.kept, viewer.campaign))
    return [(character, party.figures[character.key]) for character in party.characters]


def eyes_in(viewer: Viewer, shared: Shared) -> Eyes:
    def find() -> Eyes:
        return eyes_of(viewer, (character for character, _ in party_in(viewer, shared)))

    return shared.once(("eyes", viewer.membership.pk, viewer.is_gm), find)


def occupied_maps(viewer: Viewer, shared: Shared) -> list[Map]:
    return kept_maps(shared.kept, viewer.campaign)


def standing_on(row: Map) -> list[str]:
    return [token["key"] for token in row.contents["tokens"]]
