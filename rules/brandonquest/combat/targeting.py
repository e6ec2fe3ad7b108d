"""Whom a fighter goes for unless told otherwise."""

from rules.brandonquest.combat import looks, typical, worth
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene, nearest_first
from rules.brandonquest.combat.surroundings import crowd_penalty
from rules.dice import Dice
from rules.sides import HOSTILE

A_CROWD = 4
"""So many in contact with one fighter, and others look for someone else."""


def quarry(scene: Scene, actor: Combatant) -> Combatant | None:
    """He keeps to one enemy, unless others are upon him.

    Of those in reach he picks the likeliest to drop, and else the nearest. The befuddled and the fleeing come last.
    """
    planned = _planned(scene, actor)
    if planned and actor.touches(planned):
        return planned
    return quarry_among(scene, actor, scene.against(actor), scene.pressing(actor))


def quarry_among(scene: Scene, actor: Combatant, against: list[Combatant], near: list[Combatant]) -> Combatant | None:
    """The same, for one who has his enemies listed already, and those of them who are in reach."""
    if planned := _planned(scene, actor):
        if planned in near:
            return planned
        in_melee = near and any(not enemy.is_spirit for enemy in near)
        if not (in_melee or planned.fighter.is_fleeing) and actor.has_clear_line(planned):
            return planned
    enemies = [enemy for enemy in against if not (enemy.is_spirit or enemy.species.mount or enemy.looks_dazed)]
    if not enemies:
        bodies = [enemy for enemy in against if not enemy.is_spirit]
        enemies = [enemy for enemy in bodies if not enemy.species.mount] or bodies
        enemies = [enemy for enemy in enemies if not enemy.looks_dazed] or enemies
    near = near and [enemy for enemy in near if enemy in enemies]
    choices = near or [enemy for enemy in enemies if not enemy.fighter.is_fleeing] or enemies
    if scene.site and not near:
        choices = list(filter(actor.has_clear_line, choices)) or choices
    if (named := scene.cast.get(actor.fighter.plan.target)) in choices:
        return named
    if len(choices) < 2:
        return choices[0] if choices else None
    choices = nearest_first(actor, choices)
    if near:
        return max(choices, key=lambda enemy: likely_to_drop(scene, enemy))
    for enemy in choices:
        if len(scene.pressing(enemy)) < A_CROWD:
            return enemy
    return choices[0]


def likely_to_drop(scene: Scene, enemy: Combatant) -> float:
    """The chance that a typical blow would put him out of the fight, by how he looks and how many are upon him."""
    kind, is_down, crowd = enemy.typical, enemy.posture != "standing", len(scene.pressing(enemy))
    attack = typical.SKILL + (10 if is_down else 0)
    defence = typical.SKILL - (20 if is_down else 0) - crowd_penalty(max(1, crowd), 1)
    needed = kind.hit_points // 2 - looks.health(enemy)
    return worth.chance_of(needed, attack, defence, worth.A_SWORD, Dice(), kind.armour)


def _planned(scene: Scene, actor: Combatant) -> Combatant | None:
    """The one whom he planned to go for, if he is still an enemy to keep to."""
    plan = actor.fighter.plan
    planned = scene.cast.get(plan.target)
    if planned is None or planned.helpless or planned.species.mount or planned.is_spirit:
        return None
    his = planned.fighter
    if his.status or his.hidden or his.side not in HOSTILE[actor.fighter.side]:
        return None
    return None if planned.looks_dazed and plan.action != "attack" else planned
