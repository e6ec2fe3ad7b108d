"""Whom a declaration lets a fighter attack or bespell."""

from collections.abc import Callable

from rules.field import UNIT, Point, whole_units
from rules.perrin.combat.phases import AIMED, SECOND_MOVE
from rules.perrin.combat.scene import REACH, Combatant, Scene
from rules.perrin.combat.state import Plan
from rules.perrin.spell import Spell

COVERED = 15
"""Feet about its spot that a covered area takes in."""
COVERED_AMONG_WALLS = 5


def spell_of(actor: Combatant, plan: Plan) -> Spell | None:
    """What he would cast, or loose from a wand."""
    if plan.action in ("cast", "gather"):
        return actor.rules.catalogue.spells.get(plan.using)
    arm = actor.arm(plan.using) if plan.action in ("shoot", "cover") else None
    return arm.spell if arm else None


def range_of(actor: Combatant, plan: Plan) -> int:
    if spell := spell_of(actor, plan):
        return max(spell.range, REACH)
    arm = actor.arm(plan.using)
    return arm.range if arm and arm.missile else REACH


def stopping_range(actor: Combatant, plan: Plan) -> int:
    """An archer who closes stops at short range, and a caster as soon as his spell will reach."""
    longest = range_of(actor, plan)
    return longest if spell_of(actor, plan) else longest // 3


def can_be_placed(actor: Combatant, plan: Plan) -> bool:
    """Whether it is a spell that can be sent at a place on a map."""
    spell = spell_of(actor, plan) if plan.action in ("cast", "shoot") else None
    return spell is not None and bool(spell.radius or spell.light or spell.is_for_a_door) and not spell.on_self


def has_line(scene: Scene, actor: Combatant, plan: Plan, target: Point, at: Point | None = None) -> bool:
    """Nothing passes a wall. An arrow can be sent into the dark, but a harmful spell needs sight of its target."""
    if not scene.on_map:
        return True
    if not scene.is_clear(at or actor.fighter.at, target):
        return False
    spell = spell_of(actor, plan)
    return not (spell and spell.hostile and spell.range) or plan.spot is not None or scene.sees(actor, target, at)


def can_reach_spot(scene: Scene, actor: Combatant, plan: Plan) -> bool:
    assert plan.spot
    is_near = whole_units(actor.fighter.at.distance(plan.spot)) <= range_of(actor, plan)
    return is_near and scene.has_seen_line(actor, plan.spot)


def can_hit(scene: Scene, actor: Combatant, plan: Plan, target: Combatant) -> bool:
    return actor.feet_to(target) <= range_of(actor, plan) and has_line(scene, actor, plan, target.fighter.at)


def is_kindly(actor: Combatant, plan: Plan) -> bool:
    spell = spell_of(actor, plan)
    return plan.action == "drink" or (spell is not None and not spell.hostile)


def named(scene: Scene, actor: Combatant, plan: Plan) -> list[Combatant]:
    """Those of his targets and alternates who are there to be seen."""
    found = []
    for key in plan.targets + plan.alternates:
        if (c := scene.cast.get(key)) and (is_kindly(actor, plan) if key == actor.key else c.in_sight):
            found += [c] if scene.perceives(actor, c) else []
    return found


def declared(scene: Scene, actor: Combatant, plan: Plan, *, clear_first: bool = True) -> list[Combatant]:
    """His targets, then his alternates, then anyone else that he left himself free to take."""
    if (spell := spell_of(actor, plan)) and (spell.on_self or spell.is_for_a_door):
        return [actor]
    first = named(scene, actor, plan)
    if is_kindly(actor, plan):
        friends = [c for c in (actor, *scene.around(actor)) if not actor.opposes(c)]
        unless_named = [] if plan.targets else [actor]
        others = friends if plan.condition else unless_named
    else:
        others = scene.enemies(actor) if plan.anyone or plan.condition or not plan.targets else []
        if clear_first and plan.action in ("shoot", "cast"):
            others.sort(key=lambda c: bool(in_the_way(scene, actor, c)))
    return list(dict.fromkeys(first + others)) if first else others


def in_the_way(scene: Scene, shooter: Combatant, target: Combatant) -> list[Combatant]:
    """Those whom a missile or spell might find in the target's place."""
    if target is shooter or not target.standing_in:
        return []
    alike = [c for c in scene.opponents(target) if c.fighter.size == target.fighter.size and c is not shooter]
    return [c for c in alike if scene.is_clear(shooter.fighter.at, c.fighter.at)] if scene.on_map else alike


def _held_to(plan: Plan, found: list[Combatant]) -> list[Combatant]:
    """He turns to someone he did not name only for want of those he did."""
    meant = [c for c in found if c.key in plan.targets or c.key in plan.alternates]
    return found if plan.condition or not meant else found[: max(len(meant), len(plan.targets))]


def in_melee(scene: Scene, actor: Combatant) -> list[Combatant]:
    plan, met = actor.plan, scene.opponents(actor, in_time=True)
    if plan.action != "strike":
        return [foe for foe in met if not foe.dead]
    if not (plan.targets or plan.alternates):
        # He has named nobody, so there is no need to look over the whole field.
        return scene.enemies(actor, among=met)
    met = [foe for foe in met if not foe.dead]
    # Nobody is in contact with a sleeper or a bystander, but one who stands over him may strike.
    settled = SECOND_MOVE not in actor.this_round.moved
    within_reach = [
        c
        for c in declared(scene, actor, actor.plan)
        if c in met or (settled and not (c.standing_in and actor.opposes(c)) and scene.is_near(actor, c))
    ]
    return _held_to(actor.plan, within_reach)


def any_in_range(scene: Scene, actor: Combatant, phase: int) -> bool:
    """As ``in_range``, without putting the whole field in order for one who will take anyone."""
    plan = actor.plan
    if plan.spot:
        is_aimed = phase != AIMED or plan.action == "cast" or _covers(scene, actor, plan.spot)
        return is_aimed and can_reach_spot(scene, actor, plan)
    if scene.on_map or phase == AIMED or plan.targets or plan.alternates or is_kindly(actor, plan):
        return would_take_any(scene, actor, phase, bool)
    enemies = scene.enemies(actor)
    return bool(enemies) and actor.feet_to(enemies[0]) <= range_of(actor, plan)


def would_take_any(scene: Scene, actor: Combatant, phase: int, will_take: Callable[[Combatant], bool]) -> bool:
    """Whether ``in_range`` has anyone, for a plan with no spot. It stops at the first who will do."""
    if phase == AIMED:
        return bool(in_range(scene, actor, phase, will_take))
    plan = actor.plan
    return any(can_hit(scene, actor, plan, c) and will_take(c) for c in declared(scene, actor, plan, clear_first=False))


def in_range(
    scene: Scene, actor: Combatant, phase: int, will_take: Callable[[Combatant], bool] | None = None
) -> list[Combatant]:
    plan, longest = actor.plan, range_of(actor, actor.plan)
    near = [c for c in declared(scene, actor, plan) if actor.feet_to(c) <= longest] if not plan.spot else []
    if scene.on_map:
        near = [c for c in near if has_line(scene, actor, plan, c.fighter.at)]
    near = _held_to(plan, list(filter(will_take, near)))
    near = [c for c in near if is_aimed_at(scene, actor, c)] if phase == AIMED else near
    if plan.targets or plan.alternates or plan.condition:
        return near
    # He named nobody, and so has no choice: it is the obvious target, or as many clear ones as his spell takes.
    spell = spell_of(actor, plan)
    return near[:1] + [c for c in near[1 : spell.targets if spell else 1] if not in_the_way(scene, actor, c)]


def is_aimed_at(scene: Scene, actor: Combatant, target: Combatant) -> bool:
    readied = actor.fighter.readied
    if readied is None or readied.using != actor.plan.using:
        return False
    if readied.target:
        return readied.target == target.key
    if actor.plan.action == "cast" or actor.plan.condition:
        return True
    return _covers(scene, actor, target.fighter.at)


def _covers(scene: Scene, actor: Combatant, at: Point) -> bool:
    readied = actor.fighter.readied
    return readied is not None and readied.spot is not None and is_covered(scene, readied.spot, at)


def is_covered(scene: Scene, spot: Point, at: Point) -> bool:
    return spot.distance(at) <= covered_radius(scene)


def covered_radius(scene: Scene) -> int:
    return (COVERED_AMONG_WALLS if scene.has_walls else COVERED) * UNIT


def caught(scene: Scene, centre: Point, radius: int) -> list[Combatant]:
    """Everyone in an area, friend or foe, seen or not. Walls and shut doors give shelter."""
    near = (c for c in scene.cast.values() if c.is_present and c.fighter.at.distance(centre) <= radius * UNIT)
    return [c for c in near if scene.is_clear(centre, c.fighter.at)]
