"""Casting outside a fight, and the GM's answers. On the table's map, a spell reaches foes, doors and places."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.characters.continuation import Continuation
from campaign.characters.models import Character
from campaign.encounters.queries import fight_is_on, is_in_started_fight
from campaign.groups.changes import as_json, changing
from campaign.groups.models import Campaign
from campaign.maps.loading import maps_holding
from campaign.maps.models import Map
from campaign.maps.survey import Occupant, Survey
from campaign.rulesets.perrin.clock import Party
from campaign.rulesets.perrin.editing import PERRIN
from campaign.rulesets.perrin.queries import figure_of
from campaign.table.exploring.exploration import exploring
from campaign.table.queries import picked_map
from rules.asking import Resolver
from rules.events import EVERYONE
from rules.field import UNIT, Point, whole_units
from rules.maps.contents import Door
from rules.perrin import areas, spells, workings
from rules.perrin.combat.scene import REACH
from rules.perrin.figure import Figure
from rules.perrin.spell import Spell
from rules.refusal import Refused


@dataclass(frozen=True)
class Site:
    """What a caster on a map could aim at. It holds nothing that the party does not see."""

    survey: Survey
    caster: Occupant

    def feet_to(self, at: Point) -> int:
        return whole_units(self.caster.at.distance(at))

    def reaches(self, spell: Spell, at: Point) -> bool:
        return self.feet_to(at) <= max(spell.range, REACH) and self.survey.terrain.is_clear(self.caster.at, at)

    def in_reach(self, spell: Spell) -> list[Occupant]:
        """Nearest first."""
        seen = (each for each in self.survey.occupants.values() if self.survey.is_in_sight(each))
        near = (each for each in seen if each.state != "dead" and self.reaches(spell, each.at))
        return sorted(near, key=lambda each: self.feet_to(each.at))

    def before(self, door: Door) -> Point:
        return self.survey.terrain.beside(door, self.caster.at, UNIT // 2)

    def doors(self, spell: Spell) -> list[Door]:
        """Of those that the party knows, nearest first."""
        near = (door for door in self.survey.memory.doors if self.reaches(spell, self.before(door)))
        return sorted(near, key=lambda door: self.feet_to(door.middle))


def require_not_fighting(campaign: Campaign, caster: Figure) -> None:
    if is_in_started_fight(campaign, caster.key):
        raise Refused(f"{caster.name} is in the running fight. Declare the spell there.", code="cast_on_your_turn")


def map_under(campaign: Campaign, caster: Character) -> Map | None:
    """While a fight is on, what happens on a map happens in its rounds."""
    if caster.is_foe or fight_is_on(campaign) or not picked_map(campaign):
        return None
    return maps_holding(campaign, [caster.key]).first()


def site_of(campaign: Campaign, caster: Character) -> Site | None:
    if (row := map_under(campaign, caster)) is None:
        return None
    row.campaign = campaign
    survey = Survey(row)
    return Site(survey, survey.occupants[caster.key])


def _changed() -> Refused:
    return Refused("Things have changed since this was opened. Try it again.", code="party_changed")


def cast_spell(
    continuation: Continuation, caster: str, key: str, targets: Sequence[str], *, door: str = "", here: bool = False
) -> None:
    """``key`` is a spell's or a wand's. ``here`` leaves a light where he stands."""
    viewer = continuation.viewer
    subject = PERRIN.played_by(viewer, caster)
    if row := map_under(viewer.campaign, subject.character):
        _cast_on_a_map(continuation, row, caster, key, targets, door, here=here)
        return
    with changing(viewer) as change:
        party = Party(viewer.campaign, [caster, *targets])
        if door or here or not party.figures.keys() >= {caster, *targets}:
            raise _changed()
        first, *others = figures = [party.figures[each] for each in (caster, *targets)]
        change.secret = any(figure.is_foe for figure in figures)
        if change.secret:
            viewer.require_gm()
        require_not_fighting(viewer.campaign, first)
        change.label = _label(first, key)
        if (spell := spells.truly(first, key)).on_self and spell.radius and not spell.hostile:
            others = [each for each in party.figures.values() if each.is_foe == first.is_foe and not each.dead]
        continuation.run(change, lambda resolver: spells.cast(resolver, first, key, others), party.characters)
        party.save(change)


def _label(caster: Figure, key: str) -> str:
    return f"{caster.name}’s {spells.ready(caster, key).name}"


def _cast_on_a_map(
    continuation: Continuation, row: Map, caster: str, key: str, targets: Sequence[str], door: str, *, here: bool
) -> None:
    with exploring(continuation.viewer, row.key) as (exploration, change):
        survey, party = exploration.survey, exploration.party
        if exploration.fight or caster not in survey.occupants:
            raise _changed()
        site, first = Site(survey, survey.occupants[caster]), party.figures[caster]
        foes = [each for each in survey.occupants.values() if each.is_foe]
        figures: dict[str, Figure] = party.figures | {foe.key: _as_seen(survey, foe) for foe in foes}
        as_known = spells.ready(first, key)
        near = {each.key for each in site.in_reach(as_known)}
        aimed_at = next((each for each in site.doors(as_known) if each.key == door), None)
        # A hidden foe gets the same answer as one who does not exist.
        if (door and not aimed_at) or not set(targets) <= (near if as_known.radius else near | party.figures.keys()):
            raise _changed()
        change.label, change.secret = _label(first, key), False

        def cast(resolver: Resolver) -> None:
            casting = spells.begin(resolver, first, key, len(targets))
            spell, level = casting.spell, casting.level
            taken = _taken(site, spell, targets, party.figures)
            middle = survey.occupants[taken[0]].at if spell.radius and taken else None
            if middle:
                takes_in = areas.takes_in(survey.terrain, spell, site.caster.at, middle)
                taken = [each.key for each in survey.occupants.values() if each.state != "dead" and takes_in(each.at)]
                taken = [each for each in taken if not (each == caster and spell.on_self and spell.hostile)]
            if aimed_at:
                bodies = [each.at for each in survey.occupants.values() if each.state != "dead"]
                workings.on_a_door(resolver, first, level, spell, survey.terrain, site.before(aimed_at), bodies)
            elif spell.is_for_a_door:
                workings.ask(resolver, first, spell, workings.WHICH_DOOR)
            elif at := middle or (site.caster.at if here else None):
                workings.on_the_map(resolver, first, level, spell, survey.terrain, at, is_placed=here)
            spells.finish(resolver, first, casting, [figures[each] for each in taken])

        before = {foe.key: as_json(figures[foe.key].sheet) for foe in foes}
        continuation.run(change, cast, [*party.characters, *(foe.character for foe in foes)])
        for foe in foes:
            if as_json(sheet := figures[foe.key].sheet) != before[foe.key]:
                change.update(foe.character.sheet_row, data=sheet)


def _as_seen(survey: Survey, foe: Occupant) -> Figure:
    """Afresh, since a survey's own figures are never changed."""
    figure = figure_of(foe.character, survey.rules, survey.terrain.now)
    if survey.is_in_sight(foe):
        figure.seen_by = EVERYONE
    return figure


def _taken(site: Site, spell: Spell, targets: Sequence[str], party: dict[str, Figure]) -> list[str]:
    """An unidentified wand may turn out to be for its user, or not to reach."""
    if spell.on_self:
        return [site.caster.key]
    near = {each.key for each in site.in_reach(spell)}
    return [key for key in targets if key in near or (key in party and not spell.radius)]


def answer(continuation: Continuation, caster: str, key: str, words: str, *, is_private: bool) -> None:
    continuation.viewer.require_gm()
    with PERRIN.revising(continuation.viewer, caster) as revision:
        figure = revision.figure
        continuation.run(
            revision.change, lambda resolver: workings.answer(resolver, figure, key, words, is_private=is_private), []
        )
        revision.say("the GM’s answer")
