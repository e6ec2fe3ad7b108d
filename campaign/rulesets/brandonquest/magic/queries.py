"""Whom a caster has about him, and what waits for the GM."""

from dataclasses import dataclass

from campaign.characters.editing import Subject
from campaign.characters.models import Character
from campaign.characters.queries import characters
from campaign.encounters.models import Fight
from campaign.encounters.queries import running_fight
from campaign.maps.loading import fog_of, maps_holding, terrain_of
from campaign.maps.models import Map
from campaign.rulesets.brandonquest.clock import Party
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight, onlookers
from campaign.table.queries import picked_map
from rules.brandonquest.figure import Figure
from rules.brandonquest.site import Site


@dataclass(frozen=True)
class Reach:
    """Whom a caster can aim at. ``at_hand`` holds him too. ``other_foes`` are for a GM alone, by key and name."""

    caster: Figure
    at_hand: dict[str, Figure]
    other_foes: list[tuple[str, str]]


def fighters(fight: Fight | None) -> set[str]:
    return {fighter["key"] for fighter in fight.state["fighters"]} if fight else set()


def fight_of(character: Character) -> Fight | None:
    fight = running_fight(character.campaign)
    return fight if character.key in fighters(fight) else None


def casts_by_turns(character: Character) -> Fight | None:
    """The fight in whose rounds he is, where a spell takes his action."""
    fight = fight_of(character)
    return fight if fight and fight.stage == "rounds" else None


def gather(subject: Subject[Figure], target: str) -> Party:
    """The party and himself. Only a GM reaches foes: the target, and any whose minds are linked with the caster's."""
    viewer, linked = subject.viewer, [effect.other for effect in subject.figure.effects]
    return Party(viewer.campaign, [subject.character.key, target, *linked] if viewer.is_gm else ())


def out_of_the_fight(party: Party) -> dict[str, Figure]:
    busy = fighters(running_fight(party.campaign))
    return {key: figure for key, figure in party.figures.items() if key not in busy}


def put_on_the_map(party: Party, caster: str) -> Map | None:
    """Give the party's figures their site, if the table shows a map and the caster is on one."""
    campaign = party.campaign
    row = maps_holding(campaign, [caster]).first() if picked_map(campaign) else None
    if row:
        terrain = terrain_of(row, campaign.clock)
        terrain.known = None if party.figures[caster].is_foe else fog_of(row).is_seen
        site = Site(terrain, onlookers(campaign, terrain, party.figures) | party.figures)
        for figure in party.figures.values():
            figure.site = site
    return row


def reach_of(subject: Subject[Figure], target: str) -> Reach:
    viewer, key = subject.viewer, subject.character.key
    fight = running_fight(viewer.campaign)
    if fight and key in fighters(fight):
        scene = BrandonQuestFight(fight).scene_for(viewer)
        return Reach(scene[key], {other.key: other for other in (scene[key], *scene.around(scene[key]))}, [])
    party = gather(subject, target)
    put_on_the_map(party, key)
    at_hand = out_of_the_fight(party)
    foes = characters(viewer.campaign).filter(is_foe=True).exclude(key__in=[*at_hand, *fighters(fight)])
    other_foes = list(foes.order_by("-id").values_list("key", "name")) if viewer.is_gm else []
    return Reach(at_hand[key], at_hand, other_foes)
