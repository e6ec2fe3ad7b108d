"""What his blow and his guard are worth, in points of damage, against an enemy who is typical of his kind."""

from rules.brandonquest.catalogue import Harm
from rules.brandonquest.combat import chances, typical, worth
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.damage import ALL_OUT_DAMAGE
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics.arms import dice_of
from rules.brandonquest.combat.tactics.view import View
from rules.brandonquest.equipment import Arm, Equipment
from rules.caching import cached
from rules.dice import Dice

PLAIN = Deed("attack")
CAUTION = {"never-flees": 0.75, "bold": 1, "wary": 1.5}
"""How much he minds a point of damage to himself, where one to an enemy is 1."""


def blow(actor: Combatant, arm: Arm, target: Combatant, extra: int = 0) -> float:
    chance = chances.attack_chance(actor, target, arm, PLAIN).total
    harm = _harm(actor.equipment, arm, chance, extra, target.typical.armour)
    return harm / 2 if target.species.undead and arm.use.harms == ("impaling",) else harm


@cached
def _harm(equipment: Equipment, arm: Arm, chance: int, extra: int, armour: int) -> float:
    weapon, bonus = dice_of(equipment, arm)
    extra += sum(boost.amount for boost in equipment.build.spells.boosts("damage", arm.item_key, arm.use.is_missile))
    defence = typical.SKILL // 2 if arm.use.is_missile else typical.SKILL
    return worth.harm(chance, defence, weapon, bonus + Dice(flat=extra), armour)


def best_harm(arm: Arm, target: Combatant) -> Harm | None:
    """The weapon's usual kind of blow, unless that is a point and he is undead."""
    if target.species.undead and arm.use.harms[0] == "impaling":
        return next(iter(arm.use.harms[1:]), None)
    return None


def threats(view: View) -> list[Combatant]:
    """Those in reach who have yet to finish their turn. None, if he has paid for a defence, which lasts the round."""
    if view.actor.fighter.this_round.guards:
        return []
    return [enemy for enemy in view.pressing if enemy.fighter.this_round.due and enemy.fighter.this_round.spent < 2]


def guard(view: View, enemies: list[Combatant]) -> float:
    """What an action that is kept for defence would spare him of their blows."""
    actor, saved = view.actor, 0.0
    defence = chances.best_guard(actor) - (10 * len(enemies) if len(enemies) > 1 else 0)
    armour = actor.usual_armour
    for enemy in enemies if defence > 0 else ():
        kind = enemy.typical
        unmet, met = (worth.harm(typical.SKILL, d, worth.A_SWORD, kind.bonus, armour) for d in (0, defence))
        saved += (unmet - met) * kind.hit_points / max(1, actor.hit_points)
    return saved * CAUTION[view.conduct.temper]


def would_rather_guard(view: View, arm: Arm, target: Combatant, enemies: list[Combatant]) -> bool:
    return bool(enemies) and guard(view, enemies) > blow(view.actor, arm, target)


@cached
def needs_all_his_strength(equipment: Equipment, key: str, armour: int) -> bool:
    """Whether one all-out blow with a weapon would do more through such armour than two plain ones."""
    arm = next(arm for arm in equipment.arms if arm.key == key)
    weapon, bonus = dice_of(equipment, arm)
    chance = equipment.build.skill(arm.use.skill) + arm.use.attack
    plain, hard = (
        worth.harm(chance, typical.SKILL, weapon, added, armour) for added in (bonus, bonus + Dice(flat=ALL_OUT_DAMAGE))
    )
    return hard > 2 * plain
