"""Sheets and templates for the Perrin Conventions, from a roster's row or a monster's line."""

from msgspec import structs

from campaign.characters.operations import server_die
from campaign.transfer.importing.blocks import monsters
from campaign.transfer.importing.blocks.reading import Difference, MonsterRead
from campaign.transfer.importing.tables.rosters import Member
from rules.perrin.bestiary.rolling import roll_up
from rules.perrin.bestiary.template import Arms, Magic, Suit, Template
from rules.perrin.catalogue import ARMOUR
from rules.perrin.classes import CLASSES
from rules.perrin.figure import Figure
from rules.perrin.house_rules import HouseRules
from rules.perrin.sheet import Sheet
from rules.refusal import Refused


def monster_templates(read: MonsterRead) -> list[Template]:
    """The kind, and then each one of it whose hit points are printed."""
    kind = monsters.make_template(read)
    return [kind, *(structs.replace(kind, hit_points=points) for points in read.hit_points)]


def member_template(member: Member, text: str = "") -> Template:
    creature, level = member.creature, member.figures["level"]
    character_class = next(key for key in CLASSES if key == member.words["class"])
    last = len(CLASSES[character_class].hit_dice)
    if level > last and "hit_points" not in member.figures:
        raise Refused(f"The table of hit dice ends at level {last}. Type the hit points in.")
    return Template(
        creature.name,
        text=text,
        group="people",
        character_class=character_class,
        level=(level, level),
        dice={name: score.dice or str(score.value) for name, score in creature.characteristics.items()},
        hit_points=member.figures.get("hit_points"),
        arms=(Arms(tuple(weapon.key for weapon in creature.weapons)),) if creature.weapons else (),
        armour=(Suit(next(key for key in ARMOUR if key == member.words["armour"]), member.shield),),
        spells=tuple(map(Magic, dict.fromkeys(spell.key for spell in creature.spells))),
    )


def member_sheet(member: Member, rules: HouseRules) -> Sheet:
    sheet = roll_up(member_template(member), "regular", rules, server_die)
    sheet.experience = member.figures.get("experience", sheet.experience)
    if differences(member, rules):
        sheet.armour_class = member.figures["armour_class"]
    return sheet


def differences(member: Member, rules: HouseRules) -> list[Difference]:
    ours = Figure("", "", roll_up(member_template(member), "regular", rules, server_die), rules).armour_class
    printed = member.figures.get("armour_class", ours)
    what = "Armour class (a player character keeps the printed one)"
    return [] if printed == ours else [Difference(member.where.line, what, str(printed), str(ours))]
