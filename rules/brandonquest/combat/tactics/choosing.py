"""The order in which he thinks of things."""

from collections.abc import Iterator

from msgspec import structs

from rules.brandonquest.combat import moving, routes, targeting, turns
from rules.brandonquest.combat.actions.attacking import ready_arms
from rules.brandonquest.combat.actions.base import FREE, Cost
from rules.brandonquest.combat.actions.movement import way_out
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics import arms, fighting, magic, morale, spirits, tending
from rules.brandonquest.combat.tactics.fighting import WAIT
from rules.brandonquest.combat.tactics.view import Idea, View
from rules.brandonquest.equipment import Arm
from rules.brandonquest.magic.running import CLOUDED
from rules.refusal import Refused

__all__ = ["WAIT", "explained", "intention", "usual", "usual_at_its_price"]

AS_PLANNED = "As planned"


def usual(scene: Scene, actor: Combatant) -> Deed:
    """The default for his turn. It is never refused."""
    return _first_allowed(scene, actor)[0][0]


def usual_at_its_price(scene: Scene, actor: Combatant) -> tuple[Deed, Cost]:
    (deed, _), cost = _first_allowed(scene, actor)
    return deed, cost


def explained(scene: Scene, actor: Combatant) -> tuple[Deed, str]:
    """The default, and why, in a few words that tell nothing he could not know."""
    deed, why = _first_allowed(scene, actor)[0]
    return deed, why if isinstance(why, str) else why()


def _first_allowed(scene: Scene, actor: Combatant) -> tuple[Idea, Cost]:
    for idea in _ideas(scene, actor):
        try:
            return idea, turns.price(scene, actor, idea[0])
        except Refused:
            continue
    return (WAIT, _why_idle(scene, actor)), FREE


def _why_idle(scene: Scene, actor: Combatant) -> str:
    if actor.under("befuddled"):
        return "Befuddled"
    view = View(scene, actor)
    if view.dazed and not view.enemies:
        return "Leaves the befuddled alone"
    return "Can get at nobody" if actor.actions_left and view.enemies else "Nothing to do"


def intention(scene: Scene, actor: Combatant) -> Deed | None:
    """A move of both actions that he has in mind as the round starts. It binds him only once he makes it."""
    plan = actor.fighter.plan
    if plan.action not in ("", "attack") or actor.actions_left < 2 or actor.is_spirit or actor.species.mount:
        return None
    if "befuddled" in actor.running.states:
        return None
    if (
        not plan.action
        and tending.may_need_a_long_heal(scene, actor)
        and (heal := tending.long_heal(View(scene, actor)))
    ):
        return heal[0]
    if not fighting.may_want_a_long_move(scene, actor):
        return None
    view = View(scene, actor)
    long = _long_move(view, arms.best_arms(actor)[bool(view.pressing)], view.quarry())
    return long[0] if long else None


def _ideas(scene: Scene, actor: Combatant) -> Iterator[Idea]:
    fighter = actor.fighter
    plan, this_round = fighter.plan, fighter.this_round
    if (delayed := this_round.delayed) and _still_stands(scene, actor, delayed):
        yield delayed, "Its strike rank has come"
    if fixed := this_round.fixed:
        arm = arms.favoured_arm(scene, actor) if fixed.action == "attack" else None
        yield turns.aimed(scene, actor, structs.replace(fixed, using=arm.key) if arm else fixed), AS_PLANNED
    if plan.action in ("wait", "treat"):
        yield plan, AS_PLANNED
    view = View(scene, actor)
    if this_round.swing and plan.action in ("", "attack"):
        arm, target = arms.favoured_arm(scene, actor), targeting.quarry(scene, actor.as_he_swung())
        if arm and target:
            yield from fighting.blows(view, arm, target)
    if fighter.held_by and scene.holder_of(actor):
        yield Deed("break-free", then="act"), "Held fast"
    if plan.action not in ("", "attack"):
        yield from _getting_up(view)
        yield from _as_planned(view)
    if actor.sheet.spells and (view.has_a_dazed_friend or not actor.running.states.isdisjoint(CLOUDED)):
        yield from magic.clearing_heads(view)
    if actor.is_spirit:
        yield from spirits.as_a_spirit(view)
    elif "befuddled" in actor.running.states:
        yield from _getting_up(view)
    elif plan.action or not actor.species.mount:
        at_a_distance, in_melee = arms.best_arms(actor)
        arm = in_melee if view.pressing else at_a_distance
        yield from _first_things(view, arm, at_a_distance)
        yield from _at_the_enemy(view, arm)


def _still_stands(scene: Scene, actor: Combatant, delayed: Deed) -> bool:
    """An attack is not wasted on one who has fallen while it waited, and does not wake one who was just befuddled."""
    target = scene.cast.get(delayed.target)
    if target is None or not (delayed.action == "attack" or actor.opposes(target)):
        return delayed.action != "attack"
    is_newly_dazed = target.looks_dazed and any(effect.start >= actor.now for effect in target.effects)
    return target.standing_in and not is_newly_dazed


def _getting_up(view: View) -> Iterator[Idea]:
    """The lame gain nothing by standing while an enemy is in reach."""
    posture = view.actor.fighter.posture
    if posture == "ground" or (posture != "standing" and not (view.actor.legs_out and view.pressing)):
        yield Deed("get-up", then="defend" if posture == "ground" and view.pressing else "act"), "Fights better upright"


def _as_planned(view: View) -> Iterator[Idea]:
    scene, actor = view.scene, view.actor
    plan = actor.fighter.plan
    if plan.action == "flee":
        if not scene.site or way_out(scene.site, actor):
            yield plan, "Still fleeing"
    elif plan.action not in ("treat", "sprint"):
        deed = turns.aimed(scene, actor, plan)
        if deed.action != "spirit-attack" or (deed.target and actor.opposes(scene[deed.target])):
            yield deed, AS_PLANNED


def _first_things(view: View, arm: Arm | None, at_a_distance: Arm | None) -> Iterator[Idea]:
    """A life first, then his own skin. One who was told to attack thinks only of that."""
    actor = view.actor
    if not view.is_told:
        if view.crippled and actor.sheet.spells:
            yield from tending.healing(view)
        if why := morale.why_beaten(view, arm):
            yield from morale.giving_up(view, why)
    if actor.fighter.posture != "standing":
        yield from _getting_up(view)
    if view.fallen and not (view.pressing or view.is_told):
        yield from tending.binding(view)
    if view.pressing and at_a_distance is not arm and at_a_distance in ready_arms(actor):
        yield from fighting.keeping_back(view)


def _at_the_enemy(view: View, arm: Arm | None) -> Iterator[Idea]:
    scene, actor, target = view.scene, view.actor, _target(view)
    this_round = actor.fighter.this_round
    long = _long_move(view, arm, target) if this_round.intended and not this_round.spent else None
    if actor.sheet.spells and view.enemies and not view.is_told:
        yield from magic.casting(view, arm, target, is_in_haste=long is not None and view.is_under_fire())
    if scene.has_spirits:
        yield from spirits.against_spirits(view)
    if target is None:
        return
    if long:
        yield long
    if arm is None or not (view.pressing or arm.use.is_missile or _can_get_about(view)):
        yield from morale.giving_up(view, "No way to fight", can_fight=False)
    if arm:
        yield from fighting.with_weapon(view, arm, target)
    if arm and scene.site:  # There may be a way to another, where there is none to him.
        others = [enemy for enemy in view.of_flesh() if enemy is not target]
        for other in others[: routes.MOST_TRIES]:
            yield from fighting.with_weapon(view, arm, other)


def _long_move(view: View, arm: Arm | None, target: Combatant | None) -> Idea | None:
    if arm is None or target is None:
        return None
    if not view.pressing:
        return fighting.sprint(view, arm, target)
    return None if view.is_told else fighting.all_out(view, arm, target)


def _can_get_about(view: View) -> bool:
    return view.actor.legs_out < 2 and moving.pace(view.scene, view.actor) > 0


def _target(view: View) -> Combatant | None:
    """A caster never wakes one whom he has befuddled, though a friend will once nobody else is left."""
    actor = view.actor
    target = view.quarry()
    if target and actor.is_affected and not actor.dares_attack(target):
        return next(filter(actor.dares_attack, view.of_flesh()), target)
    if view.dazed and target in view.dazed and not view.is_told:
        return next((e for e in (target, *view.dazed) if all(each.caster != actor.key for each in e.effects)), None)
    return target
