"""Which weapon he fights with, and getting it into his hand."""

from collections.abc import Iterator

from msgspec import UNSET

from rules.brandonquest import derived
from rules.brandonquest.combat import typical, worth
from rules.brandonquest.combat.actions.attacking import ready_arms
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.damage import weapon_dice
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics.view import Idea, View
from rules.brandonquest.equipment import Arm, Equipment
from rules.caching import cached
from rules.dice import Dice

WORTH_A_TUG = 25
"""The least chance at which he goes on pulling at a stuck weapon, by how deep a typical one sticks."""


def favoured_arm(scene: Scene, actor: Combatant) -> Arm | None:
    """The weapon that he means to use, in hand or not: the planned one while it serves, else his best."""
    if actor.fighter.this_round.swing:
        actor = actor.as_he_swung()
    at_a_distance, in_melee = best_arms(actor)
    return in_melee if in_melee is at_a_distance or scene.in_melee(actor) else at_a_distance


def best_arms(actor: Combatant) -> tuple[Arm | None, Arm | None]:
    """His best while no enemy is upon him, and his best when one is."""
    fighter = actor.fighter
    return _best_arms(actor.equipment, fighter.plan.using, bool(fighter.mount), actor.is_under_water)


def dice_of(equipment: Equipment, arm: Arm) -> tuple[Dice, Dice]:
    """The weapon's dice, and what he adds to them."""
    return weapon_dice(equipment, arm), Dice() if arm.use.is_missile else equipment.build.damage_bonus


@cached
def _best_arms(equipment: Equipment, planned: str, mounted: bool, under_water: bool) -> tuple[Arm | None, Arm | None]:
    ready = equipment.ready_arms(mounted)
    shielded, taint = has_a_shield(equipment), equipment.build.species.taint

    def merit(arm: Arm) -> tuple[float, ...]:
        is_ready = arm in ready
        weapon = arm.item is not None and arm.use.kind != "thrown"
        at_hand = arm.item is None or arm.item.place not in ("ground", "stuck")
        chance = equipment.build.skill(arm.use.skill) + arm.use.attack
        return (
            arm.key == planned and (is_ready or (at_hand and arm.use.kind == "thrown")),
            weapon or (arm.item is None and not arm.use.hands),
            is_ready,
            weapon and arm.use.kind == "fired" and is_ready,
            at_hand,
            arm.use.hands < 2 or not shielded,
            not arm.use.holds,
            taint is not UNSET and taint.weapon == arm.weapon_key,
            worth.harm(chance, typical.SKILL, *dice_of(equipment, arm), typical.ARMOUR),
        )

    usable = [arm for arm in equipment.arms if _serves(equipment, arm, mounted, under_water)]
    if not usable:
        return None, None
    usable.sort(key=merit, reverse=True)
    if all(arm.use.is_missile for arm in usable):
        return usable[0], usable[0]
    planned_throws = [arm for arm in ready if arm.key == planned and arm.use.kind == "thrown"]
    return usable[0], next(arm for arm in usable if not arm.use.is_missile or arm in planned_throws)


def has_a_shield(equipment: Equipment) -> bool:
    return any(weapon.covers for item in equipment.held if (weapon := equipment.weapons.get(item.weapon)))


def _serves(equipment: Equipment, arm: Arm, mounted: bool, under_water: bool) -> bool:
    use, item, hands = arm.use, arm.item, len(equipment.hands)
    if not use.skill or equipment.build.skill(use.skill) <= 0 or use.mounted not in (None, mounted):
        return False
    if use.harms == ("slashing",) and under_water:
        return False
    if item is None:
        return hands > 0 or not use.hands
    has_shot = not use.shoots or equipment.ammunition(use) is not None
    return has_shot and item.count > 0 and item.place != "stored" and not item.broken and use.hands <= hands


def arming(view: View, arm: Arm) -> Iterator[Idea]:
    """For a weapon that is not ready."""
    actor, item = view.actor, arm.item
    assert item is not None
    if item.place == "ground":
        yield Deed("pick-up", f"{actor.key}~{item.key}", then="defend" if view.pressing else "act"), "Needs a weapon"
    elif item.place == "stuck":
        victim = view.scene.cast.get(item.stuck_in)
        depth = victim.typical.hit_points * 2 // 3 if victim else 0
        if derived.resistance(actor.score("STR"), depth) >= WORTH_A_TUG:
            yield Deed("free-weapon", item.key), "The weapon is stuck"
    else:
        yield Deed("draw", item.key, then="act"), "An enemy is in reach" if view.pressing else "Needs a weapon"
        yield Deed("grip", f"{item.key}~{'both' if arm.use.hands == 2 else 'right'}", then="act"), "A better grip"


def makeshift(actor: Combatant) -> Arm | None:
    """What he makes do with, when his weapon is out of reach."""
    under_water = actor.is_under_water
    usable = [each for each in ready_arms(actor) if _serves(actor.equipment, each, actor.is_mounted, under_water)]
    return max((each for each in usable if not each.use.is_missile), key=lambda each: bool(each.item), default=None)
