"""Writing templates, and making foes of them. Each operation is one Change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404

from campaign.characters.models import BrandonQuestSheet, Character, PerrinSheet
from campaign.characters.operations import Sheet, server_die
from campaign.characters.queries import characters
from campaign.characters.rule_sets import AnyRules, rules_of
from campaign.encounters.bestiary.kinds import AnyTemplate, kind_of
from campaign.encounters.bestiary.queries import own_templates
from campaign.encounters.models import Fight, FoeTemplate
from campaign.encounters.names import foe_names
from campaign.encounters.rule_sets import rule_set
from campaign.encounters.steps import Step, stepping
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json, changing
from campaign.groups.models import Campaign
from rules.bestiary.draws import Grade
from rules.refusal import Refused
from rules.sides import MOST_FIGHTERS, Side

MOST_TEMPLATES = 500


@dataclass(frozen=True)
class Band:
    """So many foes of one template."""

    template: AnyTemplate
    count: int = 1
    grade: Grade = "regular"
    name: str = ""  # in place of the template's


@dataclass(frozen=True)
class Arrival:
    side: Side = "foes"
    hidden: bool = False
    distance: int | None = None  # from the middle of the field, in the rule set's unit


def store_template(change: Draft, campaign: Campaign, template: AnyTemplate) -> FoeTemplate:
    """Add a GM's own template, as part of a Change. An unsound one is refused."""
    require_sound(campaign, rules_of(campaign), template)
    if own_templates(campaign).count() >= MOST_TEMPLATES:
        raise Refused(f"A campaign holds at most {MOST_TEMPLATES} templates of its own. Remove one first.")
    return change.create(FoeTemplate(campaign=campaign, data=as_json(template)))


def require_sound(campaign: Campaign, rules: AnyRules, template: AnyTemplate) -> None:
    if fault := next(kind_of(campaign).faults(template, rules.catalogue), None):
        raise Refused(f"{template.name}: {fault}")


def add_template(viewer: Viewer, template: AnyTemplate) -> FoeTemplate:
    viewer.require_gm()
    with changing(viewer, f"Bestiary: added {template.name}") as change:
        return store_template(change, viewer.campaign, template)


def alter_template(viewer: Viewer, key: str, template: AnyTemplate) -> None:
    viewer.require_gm()
    with changing(viewer, f"Bestiary: changed {template.name}") as change:
        require_sound(viewer.campaign, rules_of(viewer.campaign), template)
        change.update(get_object_or_404(own_templates(viewer.campaign), key=key), data=template)


def remove_template(viewer: Viewer, key: str) -> None:
    viewer.require_gm()
    with changing(viewer) as change:
        row = get_object_or_404(own_templates(viewer.campaign), key=key)
        change.label = f"Bestiary: removed {row}"
        change.update(row, archived=True)


def add_foes(
    viewer: Viewer, fight: Fight, bands: Sequence[Band], arrival: Arrival | None = None, kept: Sequence[str] = ()
) -> list[str]:
    """Roll up foes and bring them on, with any recurring ones by their keys. Returns everyone's keys."""
    viewer.require_gm()
    with stepping(rule_set(viewer.campaign).battle, viewer, fight, newcomers=kept) as step:
        keys = bring_on(step, bands, arrival, kept)
        named = [step.battle.characters[key].name for key in kept]
        named += [(band.name or band.template.name) + f" ×{band.count}" * (band.count > 1) for band in bands]
        step.change.label = f"adding {', '.join(named)}"
    return keys


def bring_on(
    step: Step[Any], bands: Sequence[Band], arrival: Arrival | None = None, kept: Sequence[str] = ()
) -> list[str]:
    """The same, as part of a step."""
    campaign, battle, arrival = step.viewer.campaign, step.battle, arrival or Arrival()
    kind = kind_of(campaign)
    fighting = {fighter["key"]: fighter for fighter in battle.fight.state["fighters"]}
    if len(fighting) + len(kept) + sum(band.count for band in bands) > MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters, and this one has {len(fighting)}.")
    if there := [battle.characters[key].name for key in kept if key in fighting]:
        raise Refused(f"{there[0]} is in this fight already.")
    hidden = {battle.characters[key].name for key in battle.characters if key in fighting and fighting[key]["hidden"]}
    taken = {character.name for character in battle.characters.values()}
    foes: list[tuple[Character, Sheet]] = []
    for band in bands:
        require_sound(campaign, battle.rules, band.template)
        # A lone foe who had to be told from a hidden one would give that one away.
        avoided: Collection[str] = taken - hidden if band.count == 1 and not arrival.hidden else taken
        names = foe_names(band.name or band.template.name, band.template.group, band.count, avoided)
        taken.update(names)
        described = f"{band.template.name}, {band.grade}"
        for name in names:
            sheet = kind.roll_up(band.template, band.grade, battle.rules, server_die)
            foes.append((Character(name=name, description=described), sheet))
    keys = enlist(step.change, campaign, foes)
    battle.characters |= {character.key: character for character in characters(campaign).filter(key__in=keys)}
    distance = kind.distance if arrival.distance is None else arrival.distance
    step.command(kind.join((*kept, *keys), arrival.side, arrival.hidden, distance))
    return [*kept, *keys]


def enlist(change: Draft, campaign: Campaign, foes: Sequence[tuple[Character, Sheet]]) -> list[str]:
    """Save new foes and their sheets, in two queries. Returns their keys."""
    for character, _ in foes:
        character.campaign, character.is_foe = campaign, True
    change.create_all([character for character, _ in foes])
    row = PerrinSheet if campaign.rule_set == Campaign.RuleSet.PERRIN else BrandonQuestSheet
    change.create_all([row(campaign=campaign, key=c.key, character=c, data=as_json(sheet)) for c, sheet in foes])
    return [character.key for character, _ in foes]
