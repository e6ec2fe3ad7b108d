"""Shots, wands and spells, once their turn has come."""

from rules.asking import Resolver
from rules.events import Words, counted, joined
from rules.field import UNIT, Point, whole_units
from rules.perrin import areas, items, spells, workings
from rules.perrin.combat import attacks, knocks, shots, targets, unseen
from rules.perrin.combat.phases import PHASES
from rules.perrin.combat.scene import REACH, Combatant, Scene
from rules.perrin.combat.state import Plan, Ruling
from rules.perrin.equipment import Arm
from rules.perrin.spell import ITEM_LEVEL, UNKNOWN, Spell


def shoot(resolver: Resolver, scene: Scene, actor: Combatant, arm: Arm, among: list[Combatant], ruling: Ruling) -> str:
    """At the first of ``among``. A wand's spell may take the others too."""
    assert arm.missile
    shots.loose(actor, arm, next(iter(among), None))
    phase = PHASES[scene.fight.phase]
    resolver.line(phase.name, phase.rule, f"Shot {len(actor.this_round.fired)} of the round", seen_by=actor.seen_by)
    item = actor.item(arm.item.key) if arm.item and arm.missile != "wand" else None
    left = "" if item is None or item.shots is None else f"{item.shots} left"
    moves = counted(shots.moves_of(scene, actor), "movement phase")
    resolver.line("Rate of fire", shots.RULES[arm.missile], left or arm.name, f"With {moves}", actor.numbers)
    if arm.item and arm.spell and arm.missile == "wand":
        items.spend(resolver, actor, arm.item)
        spell = spells.held_in(actor, arm.item)
        if arm.spell == UNKNOWN:
            among = _as_it_turns_out(actor, spell, among)
        return _release(resolver, scene, actor, spell, among, ruling, " looses ", ITEM_LEVEL)
    target = attacks.stray(resolver, scene, actor, among[0], ruling)
    if target is not among[0]:
        resolver.also(["It was meant for ", among[0].named, "."], actor.seen_by)
    return attacks.resolve(resolver, scene, attacks.attack(scene, actor, arm, target, ruling))


def cast(resolver: Resolver, scene: Scene, actor: Combatant, among: list[Combatant], ruling: Ruling) -> str:
    key, phase = actor.plan.using, PHASES[scene.fight.phase]
    actor.this_round.fired.append(scene.fight.phase)
    actor.this_round.owes, actor.fighter.readied = key, None
    resolver.line(phase.name, phase.rule, "The round’s one spell", seen_by=actor.seen_by)
    spell = actor.rules.catalogue.spells[key].at_level(actor.level)
    verb = " looses " if key == actor.traits.breath else " casts "
    return _release(resolver, scene, actor, spell, among, ruling, verb, actor.level)


def _as_it_turns_out(actor: Combatant, spell: Spell, among: list[Combatant]) -> list[Combatant]:
    """Whom an unidentified wand takes, which was aimed at one target with no knowledge of its range."""
    if spell.on_self:
        return [actor]
    return [c for c in among[:1] if actor.feet_to(c) <= max(spell.range, REACH)]


def reached(
    scene: Scene, actor: Combatant, spell: Spell, among: list[Combatant], plan: Plan | None = None
) -> list[Combatant]:
    """Whom a spell is sent at: as many as he named, or as it takes if he named none; or all in its area.

    ``plan`` is one that he is only weighing.
    """
    plan = plan or actor.plan
    if not spell.radius:
        return among[: min(spell.targets, len(plan.targets) or spell.targets)]
    middle = centre(scene, actor, among, plan)
    if spell.length:
        takes_in = areas.takes_in(scene.terrain, spell, actor.fighter.at, middle)
        return [c for c in scene.cast.values() if c.is_present and takes_in(c.fighter.at)]
    caught = targets.caught(scene, middle, spell.radius)
    return [c for c in caught if c.key != actor.key] if spell.on_self and spell.hostile else caught


def centre(scene: Scene, actor: Combatant, among: list[Combatant], plan: Plan | None = None) -> Point:
    """Of his spell's area. One that is sent beyond its target bursts at the first wall."""
    plan, at = plan or actor.plan, actor.fighter.at
    if plan.spot:
        return plan.spot
    target = among[0].fighter.at
    if target == at or (scene.on_map and not plan.beyond):
        return target
    feet = min(actor.feet_to(among[0]) + plan.beyond, targets.range_of(actor, plan))
    return scene.terrain.stop(at, at.toward(target, feet * UNIT), UNIT // 2)


def _release(
    resolver: Resolver,
    scene: Scene,
    actor: Combatant,
    spell: Spell,
    among: list[Combatant],
    ruling: Ruling,
    verb: str,
    level: int,
) -> str:
    spot = actor.plan.spot
    if spell.is_for_a_door:
        _at_a_door(resolver, scene, actor, spell, level)
    if spell.is_for_a_door or not (among or spot):
        resolver.tell([actor.named, verb, spell.name, "." if among or spot else ", to no effect."], actor.seen_by)
        return "Cast"
    meant = victims = reached(scene, actor, spell, among)
    middle = centre(scene, actor, among) if spell.radius or spot else None
    if spell.range and spell.hostile and not spell.radius:
        found = {target: attacks.stray(resolver, scene, actor, target, ruling) for target in meant}
        victims = list(dict.fromkeys(found.values()))
        for target, struck in found.items():
            if struck is not target:
                resolver.also(["It strays from ", target.named, " to ", struck.named, "."], actor.seen_by)
    were_unseen = unseen.unseen_foes(scene)
    for victim, lost in zip(victims, spells.work(resolver, actor, spell, victims, level), strict=True):
        victim.this_round.attacked |= spell.hostile
        if not spells.affects(spell, victim):
            victim.shrug_off(spell.name)
        if lost:
            knocks.after_damage(resolver, scene, victim, actor)
    unseen.after_a_spell(scene, spell.granted, victims, were_unseen)
    if middle:
        workings.on_the_map(resolver, actor, level, spell, scene.terrain, middle, is_placed=spot is not None)
    whom: Words = ""
    if spot:
        whom = f" at a place {whole_units(actor.fighter.at.distance(spot))} ft away"
    elif not spell.on_self:
        names = joined((c.named for c in (among[:1] if spell.radius else meant)), ", ")
        whom = [" at " if spell.hostile else " on ", names]
    resolver.tell([actor.named, verb, spell.name, whom, "."], actor.seen_by)
    return "Cast"


def _at_a_door(resolver: Resolver, scene: Scene, actor: Combatant, spell: Spell, level: int) -> None:
    """With no door picked on a map, it is for the GM to say."""
    if (spot := actor.plan.spot) is None:
        workings.ask(resolver, actor, spell, workings.WHICH_DOOR)
        return
    bodies = [c.fighter.at for c in scene.cast.values() if c.is_present]
    workings.on_a_door(resolver, actor, level, spell, scene.terrain, spot, bodies)
    scene.part_the_walled_off()
    door = workings.door_at(scene.terrain, spot)
    if door and door.hold and not (actor.is_foe or door.hold.by or door.key in scene.fight.locked):
        scene.fight.locked.append(door.key)
