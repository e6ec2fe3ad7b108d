"""Making a foe in one line: a species, how good he is, and what he carries."""

from msgspec import Struct

from rules.brandonquest import gear
from rules.brandonquest.figure import Figure
from rules.brandonquest.house_rules import HouseRules
from rules.brandonquest.sheet import KnownSpell, Sheet
from rules.dice import Roller, parse

SHOTS = 20
THROWN = 3


class Kit(Struct, frozen=True):
    """``skill`` is his attack and parry with all that he carries. His Dodge is half of it."""

    species: str = "human"
    skill: int = 45
    weapons: tuple[str, ...] = ()
    armour: str = ""
    spells: tuple[tuple[str, int], ...] = ()  # each with its points


def make_foe(kit: Kit, rules: HouseRules, roller: Roller) -> Sheet:
    catalogue = rules.catalogue
    dice = catalogue.species[kit.species].dice
    sheet = Sheet(kit.species, {name: max(1, parse(text).roll(roller).total) for name, text in dice.items()})
    foe = Figure("", "", sheet, rules)
    if kit.armour:
        sheet.armour = {location.key: kit.armour for location in foe.body.locations}
    for key in dict.fromkeys(kit.weapons) if foe.hands else ():
        uses = catalogue.weapons[key].uses
        only_thrown = uses and all(use.kind == "thrown" for use in uses)
        gear.give(foe, key, key, SHOTS if catalogue.weapons[key].ammunition else THROWN if only_thrown else 1)
        for kind in {use.shoots for use in uses if use.shoots}:
            shot = next((name for name, weapon in catalogue.weapons.items() if weapon.ammunition == kind), None)
            if shot and shot not in kit.weapons and not foe.item(shot):
                gear.give(foe, shot, shot, SHOTS)
    sheet.spells = [KnownSpell(key, key, catalogue.spells[key].points or points) for key, points in kit.spells]
    trained = {"dodge": kit.skill // 2, "ride": kit.skill}
    for arm in gear.arms(foe):
        if arm.item or not arm.use.hands or not kit.weapons:
            trained |= dict.fromkeys(filter(None, (arm.use.skill, arm.use.parry_skill)), kit.skill)
    sheet.skills = {key: total - foe.untrained(key) for key, total in trained.items()}
    return sheet
