"""Whether a sheet, or an entry of the catalogue, names only what the catalogue has."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from campaign.characters.rule_sets import AnyRules
from campaign.transfer.saves.values import checked
from rules import dice
from rules.brandonquest import sheet as brandonquest
from rules.brandonquest.bodies import BODIES
from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.house_rules import HouseRules
from rules.perrin import sheet as perrin
from rules.perrin.classes import HitDice
from rules.refusal import Refused

MOST_SCORE = 9999
_WORKINGS = {spell.work for spell in SHIPPED.spells.values()}
_KEY = re.compile(r"[^/\s]+")


def require(keys: Iterable[str], among: Container[str], saying: str) -> None:
    for key in keys:
        if key not in among:
            raise Refused(f"{saying} “{key}”, which is not there")


def require_skills(keys: Iterable[str], rules: HouseRules, saying: str) -> None:
    require((key.partition(":")[0] for key in keys), rules.catalogue.skills, saying)


def entries_named(sheet: brandonquest.Sheet | perrin.Sheet) -> Iterator[tuple[str, str]]:
    """The kind and key of each entry of the catalogue that a sheet names."""
    yield from (("weapons", item.weapon) for item in sheet.items if item.weapon)
    if isinstance(sheet, perrin.Sheet):
        yield from (("spells", key) for key in (*sheet.spells, *(item.spell for item in sheet.items if item.spell)))
        if sheet.own_monster:
            yield from [("spells", sheet.own_monster.touch)] if sheet.own_monster.touch else []
        elif sheet.monster:
            yield "monsters", sheet.monster
        return
    yield "species", sheet.species
    yield from (("weapons", key) for key in (sheet.own_species.natural_weapons if sheet.own_species else ()))
    yield from (("skills", key.partition(":")[0]) for key in (*sheet.skills, *sheet.checks))
    yield from (("armour", key) for key in sheet.armour.values())
    yield from (("spells", known.spell) for known in sheet.spells)
    yield from (("spells", effect.spell) for effect in sheet.condition.effects)
    yield from [("cults", sheet.cult)] if sheet.cult else []


def check(data: dict[str, Any], rules: AnyRules) -> None:
    sheet = checked(data, brandonquest.Sheet if isinstance(rules, HouseRules) else perrin.Sheet)
    for kind, key in entries_named(sheet):
        require([key], getattr(rules.catalogue, kind), f"names, among the {kind},")
    keyed = [sheet.items, sheet.condition.effects]
    if isinstance(rules, HouseRules):
        condition, species = sheet.condition, sheet.own_species or rules.catalogue.species[sheet.species]
        require([species.body], BODIES, "has the body plan")
        keyed += [sheet.spells, sheet.stores, condition.wounds, condition.bleeds, condition.petitions]
        scores = sheet.characteristics
        require(scores, brandonquest.CHARACTERISTICS, "has the characteristic")
        hurt = [*(wound.location for wound in condition.wounds), *(bleed.key for bleed in condition.bleeds)]
        require(hurt, [location.key for location in BODIES[species.body].locations], "is hurt in the location")
        # Queries read these without the struct and its defaults.
        require(["dead", "rank"], {*data, *data.get("condition", ())}, "should have its")
    else:
        scores = sheet.abilities
        require(scores, perrin.ABILITIES, "has the ability")
        require(["DEX"] if sheet.monster or sheet.own_monster else perrin.ABILITIES, scores, "should have its")
        if sheet.own_monster:
            dice.parse(sheet.own_monster.damage)
            HitDice.read(sheet.own_monster.hit_dice)
    if not all(0 <= score <= MOST_SCORE for score in scores.values()):
        raise Refused(f"has a score that is not 0 to {MOST_SCORE:,}")
    for things in keyed:
        if len({thing.key for thing in things if _KEY.fullmatch(thing.key)}) < len(things):
            raise Refused("has things whose keys are the same, or cannot be keys")


def check_entries(rules: AnyRules) -> None:
    if isinstance(rules, HouseRules):
        thrown = list(_brandonquest_entries(rules))
    else:
        catalogue = rules.catalogue
        thrown = [weapon.damage for weapon in catalogue.weapons.values()]
        thrown += [text for spell in catalogue.spells.values() for text in (spell.damage, spell.healing) if text]
        for monster in catalogue.monsters.values():
            thrown.append(monster.damage)
            HitDice.read(monster.hit_dice)
            require(filter(None, [monster.touch]), catalogue.spells, f"{monster.name} has the spell")
    for text in thrown:
        dice.parse(text)


def _brandonquest_entries(rules: HouseRules) -> Iterator[str]:
    """Checks their references, and gives their dice."""
    catalogue = rules.catalogue
    for skill in catalogue.skills.values():
        require(filter(None, [skill.main]), catalogue.skills, f"{skill.name} is under the skill")
    for weapon in catalogue.weapons.values():
        for use in weapon.uses:
            require_skills(filter(None, (use.skill, use.parry_skill)), rules, f"{weapon.name} takes the skill")
            require(filter(None, [use.needs]), catalogue.weapons, f"{weapon.name} needs the weapon")
            if not use.harms:
                raise Refused(f"{weapon.name} does no kind of harm")
            yield use.damage
    for species in catalogue.species.values():
        require([species.body], BODIES, f"{species.name} has the body plan")
        require(species.natural_weapons, catalogue.weapons, f"{species.name} has the weapon")
        require(species.dice, brandonquest.CHARACTERISTICS, f"{species.name} has the characteristic")
        yield from species.dice.values()
    for spell in catalogue.spells.values():
        require(filter(None, [spell.work]), _WORKINGS, f"{spell.name} works by")
        require(filter(None, [*spell.excludes, spell.cancels]), catalogue.spells, f"{spell.name} names the spell")
        yield from filter(None, [spell.damage])
    for cult in catalogue.cults.values():
        require_skills(cult.skills, rules, f"{cult.name} teaches the skill")
        require(cult.spells, catalogue.spells, f"{cult.name} teaches the spell")
