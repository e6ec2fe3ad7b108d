"""One Change to a map outside a fight, with the time that it takes and what the party sees by it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from django.core.exceptions import PermissionDenied
from msgspec import structs

from campaign.characters.queries import plays
from campaign.characters.rolls import resolver_for
from campaign.encounters.models import Fight
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json, changing, row_name
from campaign.groups.notices import Area
from campaign.live.kept import Kept, store
from campaign.maps.models import Map
from campaign.maps.queries import SURVEY, map_for, traps_in
from campaign.maps.survey import Occupant, Survey
from campaign.maps.upkeep import look_around
from campaign.table.kept import hand_on, kept_fight, kept_maps, kept_party
from rules.clock import MINUTE, ROUND
from rules.events import EVERYONE, Event, Name, Words, joined, terms
from rules.maps import tripping
from rules.maps.contents import Thing, Token
from rules.maps.fog import Fog
from rules.maps.memory import Memory
from rules.maps.traps import PlacedTrap
from rules.refusal import Refused

MOST_BEHIND = 5 * MINUTE
"""How much walking one who has stood still can make up, before he too moves the clock."""


class Exploration:
    """``survey`` is the map as it stands so far. Nothing is written to it until ``finish``."""

    def __init__(self, viewer: Viewer, row: Map, kept: Kept | None = None) -> None:
        self.viewer, self.campaign, self.row = viewer, viewer.campaign, row
        self.part = self.campaign.rules.maps
        self._kept = kept or Kept()
        self.party = kept_party(self._kept, self.campaign)
        self._sheets = {key: as_json(figure.sheet) for key, figure in self.party.figures.items()}
        self.resolver = resolver_for(viewer)
        earlier: Survey | None = self._kept.values.get((SURVEY, row.key))
        known = (earlier.characters if earlier else {}) | {each.key: each for each in self.party.characters}
        self.survey = Survey(row, known=known, rules=self.party.rules, earlier=earlier)
        if earlier:
            self.survey.go_on_from(earlier)
        self.survey.terrain.traps = tuple(each for each in traps_in(self._kept, row) if each.trap.state == "armed")
        self.unseen_dice = resolver_for(viewer)
        """For what only the GM may know was rolled. Its answers are not kept."""
        self.sighted: dict[str, Occupant] = {}
        """The foes who have come into sight, if only for a moment."""
        self.sensed: dict[str, PlacedTrap] = {}
        """The traps that magic has found on the way."""
        self.beyond: list[Exploration] = []
        """On the maps that stairs have led to."""
        self.foes_at_first = {foe.key for foe in self.survey.foes_in_sight()}

    # Who may act

    @cached_property
    def fight(self) -> Fight | None:
        """The running fight, wherever it is."""
        fight = kept_fight(self._kept, self.campaign)
        return fight if fight and fight.started else None

    @property
    def is_fought_on(self) -> bool:
        return self.fight is not None and self.fight.map_id == self.row.pk

    def is_fighting(self, key: str) -> bool:
        return self.fight is not None and any(fighter["key"] == key for fighter in self.fight.state["fighters"])

    def require_not_fighting(self, key: str, name: str) -> None:
        if self.is_fighting(key):
            raise Refused(f"{name} is in the running fight, and moves in its rounds.", code="in_running_fight")

    def require_no_fight_here(self) -> None:
        if self.is_fought_on:
            raise Refused("A fight is on here, so only those who are in it can move.", code="fight_running")

    def can_walk(self, occupant: Occupant) -> bool:
        return not occupant.state and self.part.can_walk(occupant.figure)

    def walker(self, key: str) -> Occupant:
        """One of the party whom the viewer plays, and who is free to act."""
        walker = self.survey.occupants.get(key)
        if walker is None or walker.is_foe:
            raise Refused("That character is not on this map.", code="not_on_map")
        name = walker.character.name
        if not plays(self.viewer, walker.character):
            raise PermissionDenied(f"You do not play {name}.")
        self.require_not_fighting(key, name)
        self.require_no_fight_here()
        if self.row.is_held and not self.viewer.is_gm:
            raise Refused("The game master is holding everyone still.", code="held_still")
        if not self.can_walk(walker):
            raise Refused(f"{name} {'is dead' if walker.state == 'dead' else 'cannot walk'}.", code="cannot_walk")
        tripping.require_free(self.survey.terrain, key, name)
        return walker

    def is_interrupted(self, key: str) -> bool:
        """Whether his walk has met a foe or a trap, so that he does not go on to do what he set out to."""
        return bool(self.sighted or self.sensed) or tripping.is_caught(self.survey.terrain, key)

    # What happens

    def alter(self, *things: Thing, fog: Fog | None = None, memory: Memory | None = None) -> None:
        """Put these things on the map. ``survey.terrain`` may have been changed too."""
        before = self.survey
        before.terrain.put(*things)
        memory = before.remembered if memory is None else memory
        self.survey = Survey(
            self.row,
            before.terrain,
            fog=fog or before.fog,
            memory=memory,
            known=before.characters,
            rules=before.rules,
            earlier=before,
        )

    def tell(self, words: Words) -> None:
        self.resolver.tell(words, EVERYONE)

    @cached_property
    def foremost(self) -> int:
        """The longest that anyone has explored, on any map."""
        rows = kept_maps(self._kept, self.campaign)
        return max((token.get("walked", 0) for row in rows for token in row.contents["tokens"]), default=0)

    def after_walking(self, token: Token, length: int) -> Token:
        seconds = -(-length * MINUTE // self.part.pace)
        return structs.replace(token, walked=max(token.walked, self.foremost - MOST_BEHIND) + seconds)

    def farthest(self, token: Token) -> int | None:
        """While someone may die of the wait, a walk takes no more than a round."""
        if self.fight or not any(map(self.part.is_in_danger, self.party.figures.values())):
            return None
        ahead = self.foremost - self.after_walking(token, 0).walked
        return (ahead + ROUND) * self.part.pace // MINUTE

    def spend_time(self, tokens: Mapping[str, Token]) -> None:
        """The party lives through the whole rounds by which these have now got ahead. A fight keeps its own time."""
        reached = max(token.walked for token in tokens.values())
        if not self.fight and (rounds := reached // ROUND - self.foremost // ROUND) > 0:
            self.part.pass_time(self.resolver, list(self.party.figures.values()), rounds * ROUND)
            self.survey.terrain.now += rounds * ROUND
        self.foremost = max(self.foremost, reached)

    def finish(self, change: Draft) -> None:
        self.save(change)
        self.alter()
        self._tell_of_foes()
        self._find_traps(change)
        change.tell([*self.unseen_dice.events, *self.resolver.events], self.resolver.answers)
        look_around(change, self.survey)
        for exploration in self.beyond:
            exploration.finish(change)

    def save(self, change: Draft) -> None:
        """Write the sheets and the clock."""
        campaign, now = self.campaign, self.survey.terrain.now
        for character in self.party.characters:
            if (data := as_json(self.party.figures[character.key].sheet)) != self._sheets[character.key]:
                change.update(character.sheet_row, data=data)
        if now > campaign.clock:
            today = campaign.today
            change.update_documents(campaign, clock=now)
            if campaign.today == today:
                change.areas[row_name(campaign)] = Area.WOUNDS | Area.MAPS

    def _find_traps(self, change: Draft) -> None:
        terrain = self.survey.terrain
        for each in self.survey.party if terrain.traps else ():
            self.sensed |= tripping.sensed(terrain, each.at, self.part.trap_sense(each.figure))
        for pin in self.row.pins.filter(key__in=self.sensed).order_by("pk") if self.sensed else ():
            trap = self.sensed[pin.key].trap
            change.update(pin, trap=structs.replace(trap, is_found=True))
            found = terms(["A trap is found: ", Name(trap.name), "."])
            self.resolver.events.append(Event(found, seen_by=EVERYONE, when=self.resolver.when, reveals=True))

    def _tell_of_foes(self) -> None:
        foes = self.sighted | {foe.key: foe for foe in self.survey.foes_in_sight()}
        names = sorted(foe.character.name for key, foe in foes.items() if key not in self.foes_at_first)
        # In a fight, its own rules say who is hidden.
        if names and not self.is_fought_on:
            self.tell(["In sight: ", joined(map(Name, names), ", "), "."])


@contextmanager
def exploring(viewer: Viewer, key: str) -> Iterator[tuple[Exploration, Draft]]:
    """Open a Change to the map with this key. Give it a label that can follow the word "Undo"."""
    with changing(viewer) as change:
        kept = store.take(viewer.campaign.pk, change.version)
        occupied = kept_maps(kept, viewer.campaign)
        # Any member may open a map that the party is on.
        row = next((each for each in occupied if each.key == key), None) or map_for(viewer, key)
        exploration = Exploration(viewer, row, kept)
        yield exploration, change
        exploration.finish(change)
        change.needs_upkeep = bool(exploration.fight or exploration.beyond or occupied != [row])
    if change.saved and not exploration.fight:
        hand_on(kept, change.saved, exploration.survey)
