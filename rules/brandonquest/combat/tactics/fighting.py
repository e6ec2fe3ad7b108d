"""Striking, shooting, and the ground that he takes to do so."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Literal

from msgspec import structs

from rules.brandonquest.combat import chances, looks, moving, routes, targeting
from rules.brandonquest.combat.actions import posts
from rules.brandonquest.combat.actions.attacking import loading_needed, ready_arms
from rules.brandonquest.combat.actions.movement import FOR_A_SHOT
from rules.brandonquest.combat.combatant import OUT_OF_REACH, REACH, Combatant
from rules.brandonquest.combat.damage import ALL_OUT_DAMAGE
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.site import FightSite
from rules.brandonquest.combat.state import FIRST, Deed
from rules.brandonquest.combat.tactics import arms, weighing
from rules.brandonquest.combat.tactics.morale import OUTRUNS
from rules.brandonquest.combat.tactics.view import Idea, View
from rules.brandonquest.equipment import Arm
from rules.field import UNIT

WAIT = Deed("wait")
ON_GUARD: Idea = (WAIT, "Keeps an action for defence")


def with_weapon(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    if arm.item and arm not in ready_arms(view.actor):
        return chain(arms.arming(view, arm), _using(view, arms.makeshift(view.actor) or arm, target))
    return _using(view, arm, target)


def _using(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    return _shooting(view, arm, target) if arm.use.is_missile else _striking(view, arm, target)


def _striking(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    actor = view.actor
    this_round = actor.fighter.this_round
    is_his_last = this_round.spent and actor.actions_left == 1 and not view.is_told
    if is_his_last and weighing.would_rather_guard(view, arm, target, weighing.threats(view)):
        yield ON_GUARD
    if target not in view.pressing and view.scene.site:
        yield from _holding_the_doorway(view, target)
    yield from blows(view, arm, target)
    yield from _advancing(view, arm, target)


def blows(view: View, arm: Arm, target: Combatant) -> list[Idea]:
    """The attack as it was planned, and then a plain one. He parries if he must, and else strikes a second time."""
    plan = view.actor.fighter.plan
    if not view.is_told:
        then: Literal["act", "defend"] = "act" if view.actor.actions_left > 1 else "defend"
        deed = Deed("attack", arm.key, target.key, then, harm=weighing.best_harm(arm, target))
        why = partial(_why_him, view, target)
        return [(deed, why), (structs.replace(deed, harm=None), why)] if deed.harm else [(deed, why)]
    plain = Deed("attack", arm.key, target.key)
    if plan.using not in ("", arm.key):
        return [(plain, "The planned weapon will not serve")]
    return [(structs.replace(plain, then=plan.then, harm=plan.harm, manner=plan.manner), "As planned"), (plain, "")]


def _why_him(view: View, target: Combatant) -> str:
    actor, due = view.actor, view.actor.this_round.due
    if due and due.wave != FIRST:
        return "An action to spare"
    if target in view.dazed:
        return "Nobody else is left to fight"
    if target.key == actor.fighter.plan.target and target.key in actor.fighter.attacked_by:
        return "Already at blows"
    if len(view.pressing) > 1:
        best = max(targeting.likely_to_drop(view.scene, enemy) for enemy in view.pressing)
        return "Likeliest to drop" if targeting.likely_to_drop(view.scene, target) == best else "Keeps to one enemy"
    return "In reach" if actor.touches(target) else "The best target"


def all_out(view: View, arm: Arm, target: Combatant) -> Idea | None:
    """For one whose plain blows would hardly get through, and who has little to lose by dropping his guard."""
    armour = target.typical.armour
    if arm.use.is_missile or not weighing.needs_all_his_strength(view.actor.equipment, arm.key, armour):
        return None
    gain = weighing.blow(view.actor, arm, target, ALL_OUT_DAMAGE) - weighing.blow(view.actor, arm, target)
    if gain <= weighing.guard(view, view.pressing):
        return None
    return Deed("attack", arm.key, target.key, all_out="damage"), "Plain blows would hardly get through"


# Missiles


def _shooting(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    actor = view.actor
    if arm.use.loading and loading_needed(arm):
        yield Deed("load", arm.key, actions=actor.actions_left, then="act"), "Must reload"
    in_sight = _in_range(actor, arm, target)
    is_his_mark = view.is_told and target.key == actor.fighter.plan.target
    if is_his_mark or (in_sight and not looks.in_line_of_fire(actor, target, actor.fighter.at)):
        yield from blows(view, arm, target)
    else:
        others = [e for e in view.of_flesh() if e is not target and _in_range(actor, arm, e)]
        marks = [target, *others] if in_sight else others
        if clear := next((e for e in others if not looks.in_line_of_fire(actor, e, actor.fighter.at)), None):
            yield from blows(view, arm, clear)
        elif marks:
            yield Deed("post", posts.ASIDE, marks[0].key, "act"), "A friend is in the line of fire"
            if actor.metres_to(marks[0]) > moving.pace(view.scene, actor) + posts.SIDESTEPS[-1]:
                yield Deed("close", target=marks[0].key, then="act"), "A friend is in the line of fire"
            yield WAIT, "A friend is in the line of fire"
    if in_sight:
        yield from keeping_back(view)
        if loading_needed(arm) and not view.pressing:
            yield Deed("load", arm.key), "Ready for the next shot"
    elif view.friends and not actor.has_clear_line(target) and _may_wait_for_them(view):
        yield WAIT, "Outnumbered: lets them come"
    else:
        yield from _advancing(view, arm, target)


def _in_range(actor: Combatant, arm: Arm, target: Combatant) -> bool:
    return chances.range_band(arm.use, actor.metres_to(target)) is not None and actor.has_clear_line(target)


def keeping_back(view: View) -> Iterator[Idea]:
    """An archer or a caster steps back from an enemy in reach, if a friend is there to keep that enemy busy."""
    if view.pressing and not view.is_told and all(map(view.is_engaged, view.pressing)):
        scene, actor, enemy = view.scene, view.actor, view.pressing[0]
        pace = moving.pace(scene, actor) if actor.fighter.posture == "standing" else 0
        if scene.site and pace:
            route = routes.retreat(scene.site, actor, enemy.fighter.at, pace)
            pace = route.metres if scene.site.ground.is_clear(route.path.end, enemy.fighter.at) else 0
        if pace > 2 * REACH:
            yield Deed("back-off", target=enemy.key, then="act"), "Keeps out of the melee"


# Ground


def may_want_a_long_move(scene: Scene, actor: Combatant) -> bool:
    """A quick look that rules out a sprint and an all-out blow for most fighters in most rounds."""
    if (arm := arms.best_arms(actor)[1]) is None:
        return False
    planned = scene.cast.get(actor.fighter.plan.target)
    is_at_blows = planned and planned.standing_in and not planned.fighter.hidden and actor.touches(planned)
    here, far = actor.fighter.at, 2 * moving.pace(scene, actor) * UNIT
    for enemy in [planned] if planned and is_at_blows else scene.against(actor):
        apart = here.distance(enemy.fighter.at)
        if apart > far:
            return True
        is_near = apart < OUT_OF_REACH and (is_at_blows or actor.touches(enemy))
        if is_near and weighing.needs_all_his_strength(actor.equipment, arm.key, enemy.typical.armour):
            return True
    return False


def sprint(view: View, arm: Arm, target: Combatant) -> Idea | None:
    """At an archer, or over ground so wide that he cannot arrive spent within his enemy's reach."""
    scene, actor = view.scene, view.actor
    pace, gap = moving.pace(scene, actor), moving.gap(actor, target)
    if arm.use.is_missile or gap <= 2 * pace + pace // moving.MINOR_SHARE or not _may_advance(view, target):
        return None
    dash = Deed("sprint", "toward", target.key)
    if view.is_under_fire():
        return dash, "Under fire, with far to go"
    return (dash, "Far to go") if gap > moving.SPRINT_TIMES * pace + looks.pace(target) else None


def _may_advance(view: View, target: Combatant) -> bool:
    """He runs after nobody whom he cannot catch, unless he is told to."""
    actor = view.actor
    if target.fighter.is_fleeing and not (view.is_told and actor.fighter.plan.target == target.key):
        return moving.pace(view.scene, actor) >= OUTRUNS * looks.pace(target)
    return not actor.is_affected or actor.dares_attack(target)


def _advancing(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    actor = view.actor
    if not _may_advance(view, target):
        yield WAIT, "Lets them go" if target.fighter.is_fleeing else "Demoralized"
    elif site := view.scene.site:
        yield from across_the_map(view, site, arm, target)
    else:
        yield _closing(view, arm, target, moving.gap(actor, target))


def _closing(view: View, arm: Arm | None, target: Combatant, metres: int) -> Idea:
    actor = view.actor
    if arm and arm.use.is_missile:
        return Deed("close", "", target.key, "act"), "Out of range"
    pace = moving.pace(view.scene, actor)
    if metres > pace + moving.free_step(actor, pace):
        ends_in_his_reach = metres - 2 * pace <= looks.pace(target) and target.this_round.due
        if ends_in_his_reach and actor.actions_left > 1 and not _must_hurry(view, target):
            return Deed("close", "", target.key), "Advances with an action kept for defence"
        return Deed("close", "", target.key, "act", actions=max(1, actor.actions_left)), "Nobody is in reach"
    has_the_choice = actor.actions_left > 1 and target.this_round.due and not view.is_told
    if arm and has_the_choice and not arm.use.mounted and weighing.would_rather_guard(view, arm, target, [target]):
        return Deed("close", "", target.key), "Closes with an action kept for defence"
    return Deed("close", "", target.key, actor.fighter.plan.then if view.is_told else "act"), "Closes to strike"


def _must_hurry(view: View, target: Combatant) -> bool:
    return view.is_told or target in view.dazed or view.is_engaged(target) or view.is_under_fire()


def across_the_map(view: View, site: FightSite, arm: Arm | None, target: Combatant) -> Iterator[Idea]:
    """Through any door on the way. An archer goes only as far as he must for a shot."""
    actor = view.actor
    route = routes.approach(site, actor, target)
    if route.door and route.door in site.doors_at_hand(actor):
        yield Deed("door", route.door.key, then="act"), "The way lies through it"
    closing, why = _closing(view, arm, target, route.metres)
    if arm and arm.use.is_missile and not actor.has_clear_line(target):
        if _leaves_it_to_others(view) and _ends_at_blows(site, actor, route, target):
            yield WAIT, "No clear shot from outside the melee"
        yield structs.replace(closing, using=FOR_A_SHOT, then="act"), "No clear shot from here"
    else:
        yield structs.replace(closing, then="act") if route.door else closing, why


def _leaves_it_to_others(view: View) -> bool:
    """Whether a friend who fights hand to hand is fit to go in ahead of him."""
    fit = (friend for friend in view.friends if not (friend.legs_out or friend.looks_dazed or friend.is_spirit))
    return not view.is_told and not all(map(looks.shoots, fit))


def _ends_at_blows(site: FightSite, actor: Combatant, route: routes.Route, target: Combatant) -> bool:
    place = routes.until_a_clear_shot(site, actor, route, target).path.end
    return route.door is None and place.distance(target.fighter.at) <= 2 * REACH * UNIT


def _holding_the_doorway(view: View, target: Combatant) -> Iterator[Idea]:
    """There the enemy must come at him one at a time."""
    if not _may_wait_for_them(view) or (place := posts.doorway(view.scene, view.actor, target)) is None:
        return
    if not any(friend.fighter.at.distance(place) <= REACH * UNIT for friend in view.friends):
        yield Deed("post", posts.DOORWAY, target.key), "Outnumbered: makes for the doorway"
    yield WAIT, "Outnumbered: holds the doorway"


def _may_wait_for_them(view: View) -> bool:
    """Whether his side is outnumbered by those who must come to it, and has yet to meet them."""
    actor = view.actor
    if view.is_told or view.pressing or len(view.enemies) <= len(view.friends) + 1:
        return False
    coming = [
        enemy
        for enemy in view.of_flesh()
        if not (enemy.fighter.is_fleeing or looks.shoots(enemy))
        and not (enemy.key in actor.fighter.attacked_by and actor.metres_to(enemy) > 3 * REACH)
    ]
    return len(coming) > len(view.friends) + 1 and not any(map(view.is_engaged, coming))
