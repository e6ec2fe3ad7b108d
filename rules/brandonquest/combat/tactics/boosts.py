"""What a spell on himself or his weapon is worth, in points of damage done or spared while it lasts."""

from rules.brandonquest import derived
from rules.brandonquest.combat import typical, worth
from rules.brandonquest.combat.damage import FLAME_DICE
from rules.brandonquest.combat.tactics import arms
from rules.brandonquest.combat.tactics.view import View
from rules.brandonquest.equipment import Arm, Equipment
from rules.brandonquest.figure import protected
from rules.brandonquest.magic import subjects
from rules.brandonquest.spellbook import ON_AN_ITEM, Spell
from rules.caching import cached
from rules.dice import Dice

BLOWS_AHEAD = 4
"""How many blows a lasting spell is expected to bear on."""
A_BONUS = Dice((3,))


def gain(view: View, arm: Arm, key: str, spell: Spell, points: int) -> float:
    actor = view.actor
    if spell.state == "fanatic":
        is_reckless = view.conduct.temper != "wary" and not arms.has_a_shield(actor.equipment)
        return BLOWS_AHEAD * _blow(actor.equipment, arm) if is_reckless and not arm.use.is_missile else 0
    return _gain(actor.equipment, arm.key, key, points, actor.usual_armour)


def purpose(spell: Spell) -> str:
    if spell.state == "fanatic":
        return "No shield to give up"
    if spell.on == "missile":
        return "Makes the next shot count"
    return "Wards off blows" if spell.defensive else "Makes the blows count"


def _blow(equipment: Equipment, arm: Arm, attack: int = 0, dice: tuple[Dice, Dice] | None = None) -> float:
    chance = equipment.build.skill(arm.use.skill) + arm.use.attack + attack
    return worth.harm(chance, typical.SKILL, *(dice or arms.dice_of(equipment, arm)), typical.ARMOUR)


@cached
def _gain(equipment: Equipment, arm_key: str, key: str, points: int, armour: int) -> float:
    build, arm = equipment.build, next(arm for arm in equipment.arms if arm.key == arm_key)
    spell = build.rules.catalogue.spells[key]
    if not (spell.duration and _suits(equipment, spell, key, arm)):
        return 0
    adds = {bonus.to: bonus.amount * (points // bonus.every) for bonus in spell.bonuses}
    weapon, bonus = arms.dice_of(equipment, arm)
    if "STR" in adds and not arm.use.is_missile:
        bonus = derived.damage_bonus({**build.scores, "STR": build.scores.get("STR", 0) + adds["STR"]})
    attack = adds.get("attack", 0) + adds.get(arm.use.skill, 0) + adds.get("DEX", 0) + adds.get("STR", 0) // 2
    dice = FLAME_DICE if spell.state == "flaming" else weapon, bonus + Dice(flat=adds.get("damage", 0))
    missiles = 1 + points if spell.state == "multimissile" else 1
    more = _blow(equipment, arm, attack, dice) * missiles - _blow(equipment, arm)
    if spell.on == "missile":
        return more
    skill, guard = typical.SKILL, max(adds.get("parry", 0), adds.get("dodge", 0) // 2)
    suffered = worth.harm(skill, skill, worth.A_SWORD, A_BONUS, armour)
    warded = worth.harm(skill, skill + guard, worth.A_SWORD, A_BONUS, protected(armour, adds.get("protection", 0)))
    return (more + suffered - warded) * BLOWS_AHEAD + adds.get("CON", 0) / 2


def _suits(equipment: Equipment, spell: Spell, key: str, arm: Arm) -> bool:
    """Whether it bears on that weapon, and neither it nor a spell that it excludes is running."""
    item = arm.item_key if spell.on in ON_AN_ITEM else ""
    if any(e.item == item and e.spell in (key, *spell.excludes) for e in equipment.build.spells.effects):
        return False
    if spell.on in ON_AN_ITEM:
        is_for_this_use = spell.on == "weapon" or (spell.on == "missile") == arm.use.is_missile
        held = arm.item if arm.item in equipment.held else None
        return is_for_this_use and held is not None and subjects.suits(arm.weapon, held, spell.on)
    return arm.item is None if spell.on == "natural" else spell.on in ("creature", "self")
