"""A map together with all who stand on it, and what the party sees of it now. It keeps no secrets: see ``queries``."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import shapely
from shapely.geometry.base import BaseGeometry

from campaign.characters.models import Character
from campaign.characters.queries import characters, rules_of
from campaign.maps.loading import fog_of, terrain_of
from campaign.maps.models import Map
from rules.field import Point
from rules.maps.contents import Light, Token
from rules.maps.fog import Fog
from rules.maps.memory import Fallen, Memory, Sees, uncovered, within
from rules.maps.senses import Eye, Footprint
from rules.maps.terrain import Terrain

if TYPE_CHECKING:
    from campaign.rulesets.base.fights import AnyFighter, AnyScene

State = Literal["", "down", "dead"]


@dataclass(frozen=True)
class Occupant:
    """Someone who has a token on the map. ``fighter`` is his place in a fight, which then says if he is seen."""

    token: Token
    character: Character
    figure: Any
    radius: int
    state: State
    eye: Eye | None
    lights: list[Light]
    fighter: "AnyFighter | None" = None

    @property
    def key(self) -> str:
        return self.token.key

    @property
    def at(self) -> Point:
        return self.token.at

    @property
    def is_foe(self) -> bool:
        return self.character.is_foe

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.radius)


class Survey:
    """It never changes. A ``terrain``, ``fog`` or ``memory`` stands in for the row's, until it is written.

    The fighters of a ``scene`` stand where it says, as it has them. ``known`` and ``rules`` are not read again.
    The figures of an ``earlier`` survey serve again, if their sheets and the time are the same.
    If the scene ``is_past``, its fighters neither see nor shine: they are no longer where it shows them.
    """

    def __init__(
        self,
        row: Map,
        terrain: Terrain | None = None,
        *,
        fog: Fog | None = None,
        memory: Memory | None = None,
        scene: "AnyScene | None" = None,
        known: Mapping[str, Character] | None = None,
        rules: Any = None,
        is_past: bool = False,
        earlier: "Survey | None" = None,
    ) -> None:
        campaign = row.campaign
        self.row = row
        self.terrain = terrain or terrain_of(row, campaign.clock)
        self.fog = fog or fog_of(row)
        self.remembered = msgspec.convert(row.remembered, Memory) if memory is None else memory
        self.characters = dict(known or {})
        self._house_rules, self._is_past = rules, is_past
        self._figures: dict[str, tuple[object, int, Any]] = dict(earlier._figures) if earlier else {}
        self._cast = scene.cast if scene else {}
        tokens = {token.key: token for token in self.terrain.contents.tokens}
        for key, combatant in self._cast.items():
            tokens[key] = msgspec.structs.replace(tokens.get(key) or Token(key, Point()), at=combatant.fighter.at)
            if combatant.fighter.status == "fled":
                del tokens[key]
        if unread := tokens.keys() - self.characters.keys():
            found = characters(campaign).select_related(None).select_related("sheet_row", "owner", "lent_to")
            for character in found.filter(key__in=unread):
                character.campaign = campaign
                self.characters[character.key] = character
        # The token of someone who is archived stays, unseen, in case he is brought back.
        self.occupants = {key: self._occupant(token) for key, token in tokens.items() if key in self.characters}

    def go_on_from(self, earlier: "Survey") -> None:
        """Nothing has changed since that one, so the party need not look again."""
        self.sight, self.memory = earlier.sight, earlier.memory

    def as_written(self) -> "Survey":
        """The same, once what the party sees has been written to the row."""
        written = copy(self)
        written.fog, written.remembered = fog_of(self.row), self.memory
        return written

    @cached_property
    def rules(self) -> Any:
        return self._house_rules or rules_of(self.row.campaign)

    def _figure(self, character: Character) -> Any:
        sheet, now = character.sheet_row.data, self.terrain.now
        kept = self._figures.get(character.key)
        if kept is None or kept[0] is not sheet or kept[1] != now:
            figure = self.row.campaign.rules.characters.figure_of(character, self.rules, now)
            kept = self._figures[character.key] = sheet, now, figure
        return kept[2]

    def can_be_seen(self, figure: Any) -> bool:
        """By this party, wherever he stands."""
        return bool(self.row.campaign.rules.maps.can_be_seen(figure)) or self._sees_invisible

    @cached_property
    def _sees_invisible(self) -> bool:
        keys = {token.key for token in self.terrain.contents.tokens} | self._cast.keys()
        party = (each for key, each in self.characters.items() if key in keys and not each.is_foe)
        figures = (self._cast.get(each.key) or self._figure(each) for each in party)
        return any(map(self.row.campaign.rules.maps.sees_invisible, figures))

    def _occupant(self, token: Token) -> Occupant:
        rules, character = self.row.campaign.rules, self.characters[token.key]
        combatant = self._cast.get(token.key)
        figure = combatant or self._figure(character)
        if character.is_foe and not self.can_be_seen(figure):
            token = msgspec.structs.replace(token, concealed=True)
        is_gone = self._is_past and combatant is not None
        state: State = ""
        if rules.characters.is_dead(figure):
            state = "dead"
        elif rules.maps.is_down(figure):
            state = "down"
        return Occupant(
            token,
            character,
            figure,
            rules.maps.radius(figure),
            state,
            eye=None if character.is_foe or state == "dead" or is_gone else rules.maps.eye(figure, token.at),
            # The light of one who is concealed would give him away.
            lights=[] if token.concealed or is_gone else rules.maps.lights(figure, token.at),
            fighter=combatant.fighter if combatant else None,
        )

    @property
    def party(self) -> list[Occupant]:
        return [each for each in self.occupants.values() if not each.is_foe]

    @property
    def carried(self) -> list[Light]:
        return [light for each in self.occupants.values() for light in each.lights]

    @cached_property
    def is_by_brush(self) -> bool:
        """Whether only the GM uncovers it. The party then sees all that he has uncovered, and nothing else."""
        if self.row.uncovered_by:
            return self.row.uncovered_by == Map.Uncovering.BRUSH
        layout = self.terrain.layout
        return layout.picture is not None and not (layout.walls or layout.shapes)

    @cached_property
    def sight(self) -> BaseGeometry:
        """All that the party sees now. It is empty on a map that is uncovered by brush."""
        eyes = [each.eye for each in self.party if each.eye]
        return shapely.Polygon() if self.is_by_brush or not eyes else self.terrain.in_sight(eyes, self.carried)

    @cached_property
    def sees(self) -> Sees:
        return uncovered(self.fog) if self.is_by_brush else within(self.sight)

    def is_in_sight(self, occupant: Occupant, sees: Sees | None = None) -> bool:
        if occupant.fighter:
            return not occupant.fighter.hidden
        if not occupant.is_foe:
            return True
        return not occupant.token.concealed and (sees or self.sees)(occupant.token)

    def foes_in_sight(self, sees: Sees | None = None) -> list[Occupant]:
        """Those who are on their feet."""
        standing = (each for each in self.occupants.values() if each.is_foe and not each.state)
        return [each for each in standing if self.is_in_sight(each, sees)]

    @cached_property
    def missed_lights(self) -> set[str]:
        """The keys of those that the party remembers as lit, and can tell are not, though their places are now dark."""
        terrain, eyes = self.terrain, [each.at for each in self.party if each.eye]
        lights = {light.key: light for light in terrain.contents.lights}

        def is_missed(known: Light) -> bool:
            light = lights.get(known.key)
            if not known.is_lit or (light and (light.shines(terrain.now) or light.at != known.at)):
                return False
            return self.sees(known) or any(terrain.sees(Eye(at, terrain.sight_range), known.at) for at in eyes)

        return {known.key for known in self.remembered.lights if is_missed(known)}

    @cached_property
    def memory(self) -> Memory:
        """What the party remembers, with what it sees now. A fire has the key of its light, and is missed with it."""
        missed, sees = self.missed_lights, self.sees
        return self.noticing(self.remembered, (lambda thing: thing.key in missed or sees(thing)) if missed else sees)

    def noticing(self, memory: Memory, sees: Sees) -> Memory:
        foes = [each for each in self.occupants.values() if each.is_foe]
        fallen = [Fallen(foe.key, foe.at, foe.state == "dead") for foe in foes if foe.state and not foe.token.concealed]
        memory = memory.after_seeing(self.terrain, fallen, sees)
        accounted_for = _keys(foe for foe in foes if foe.token.concealed) | _keys(self.foes_in_sight(sees))
        bodies = tuple(body for body in memory.bodies if body.key not in accounted_for)
        return msgspec.structs.replace(memory, bodies=bodies)


def _keys(occupants: Iterable[Occupant]) -> set[str]:
    return {each.key for each in occupants}
