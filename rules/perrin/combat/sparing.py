"""Holding fire for the sake of a friend. A plan that is ``careful`` takes only the targets that risk none."""

from functools import partial

from rules.perrin.combat import firing, targets
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import Plan

NO_CLEAR_SHOT = "A friend is in the way"


def in_range(scene: Scene, actor: Combatant, phase: int) -> list[Combatant]:
    """As ``targets.in_range``. One who has fallen asleep since the plan was made is left to lie."""
    return targets.in_range(scene, actor, phase, partial(_will_take, scene, actor) if _is_careful(actor) else None)


def hindrance(scene: Scene, actor: Combatant, phase: int) -> str:
    """For one who has a target in range."""
    if actor.plan.spot or not _is_careful(actor):
        return ""
    return "" if targets.would_take_any(scene, actor, phase, partial(_will_take, scene, actor)) else NO_CLEAR_SHOT


def _is_careful(actor: Combatant) -> bool:
    return actor.plan.careful and not targets.is_kindly(actor, actor.plan)


def _will_take(scene: Scene, actor: Combatant, target: Combatant) -> bool:
    if not (target.standing_in or target.this_round.swinging):
        return False
    return not endangers_a_friend(scene, actor, actor.plan, target)


def endangers_a_friend(scene: Scene, actor: Combatant, plan: Plan, target: Combatant) -> bool:
    spell = targets.spell_of(actor, plan)
    if spell and spell.radius:
        return holds_a_friend(actor, caught(scene, actor, plan, target))
    return holds_a_friend(actor, targets.in_the_way(scene, actor, target))


def holds_a_friend(actor: Combatant, among: list[Combatant]) -> bool:
    """Bystanders count, and so does he."""
    return not all(map(actor.opposes, among))


def caught(scene: Scene, actor: Combatant, plan: Plan, target: Combatant) -> list[Combatant]:
    """Those in sight whom his spell's area would take in, if it were sent at the target now."""
    spell = targets.spell_of(actor, plan)
    assert spell
    reached = firing.reached(scene, actor, spell, [target], plan)
    return [scene.cast[c.key] for c in reached if c.key == actor.key or not c.fighter.hidden]
