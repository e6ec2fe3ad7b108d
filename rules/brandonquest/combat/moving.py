"""How far a fighter can go, and what goes with him or is left behind."""

from rules.asking import Resolver
from rules.brandonquest import gear
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import check
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Posture
from rules.brandonquest.injury import State
from rules.brandonquest.sheet import Item
from rules.events import Cited, Words, secret
from rules.field import UNIT, Point, whole_units
from rules.maps import tripping
from rules.maps.paths import Path
from rules.refusal import Refused

SWORD_LENGTH = 3 * UNIT // 2
ELBOW_ROOM = 6 * UNIT // 5
MINOR_SHARE = 4
SPRINT_TIMES = 4


def gait(actor: Combatant) -> tuple[str, int]:
    """How he gets about, and by what that divides his MV."""
    if actor.legs_out == 2:
        return "drags along", 10
    if actor.fighter.posture != "standing":
        return "crawls", 5
    return ("limps", 3) if actor.legs_out else ("moves", 1)


def pace(scene: Scene, actor: Combatant) -> int:
    """Metres for one action."""
    if not (actor.fighter.mount or actor.legs_out) and actor.fighter.posture == "standing":
        return actor.move
    legs = scene.mount_of(actor) or actor
    return legs.move // gait(legs)[1]


def reach(scene: Scene, actor: Combatant) -> int:
    """Metres that he can still go in this round."""
    metres = pace(scene, actor)
    return actor.actions_left * metres + free_step(actor, metres)


def free_step(actor: Combatant, pace: int) -> int:
    """Metres that his minor action would carry him, if he still has it."""
    return 0 if actor.fighter.this_round.minor_spent else pace // MINOR_SHARE


def pace_working(scene: Scene, actor: Combatant, rate: str = "") -> Words:
    legs = scene.mount_of(actor) or actor
    verb, divisor = gait(legs)
    words: list[Words] = [Cited(f"MV {legs.move}", "move.score")]
    words += [secret([" with ", Cited(boost.label, boost.rule)], boost.seen_by) for boost in legs.bonuses("move")]
    words += [" of the ", Cited("mount", "rq.mounts")] if legs is not actor else []
    words += [", ", Cited(f"{verb} at 1/{divisor}", "wound.posture")] if divisor > 1 else []
    words += [f" = {legs.move // divisor}"] if divisor > 1 else []
    return secret([words, rate], legs.numbers)


def require_freedom(scene: Scene, actor: Combatant) -> None:
    if holder := scene.holder_of(actor):
        raise Refused(f"{holder.name} is holding {actor.name}, who must break free first.", code="held")
    tripping.require_free(scene.terrain, actor.key, actor.name)
    if not pace(scene, actor):
        raise Refused(f"{actor.name} cannot move at all.", code="cannot_move")


def beside(scene: Scene, actor: Combatant, other: Combatant) -> Point:
    """The nearest place in contact with another where nobody stands."""
    start, goal = actor.fighter.at, other.fighter.at
    taken = [c.fighter.at for c in scene.others(actor) if c.key not in (other.key, actor.fighter.mount)]
    straight = goal.toward(start, SWORD_LENGTH)
    if not straight.is_near_any(taken, ELBOW_ROOM):
        return straight
    ring = sorted(goal.around(SWORD_LENGTH), key=start.distance)
    return next((place for place in ring if not place.is_near_any(taken, ELBOW_ROOM)), straight)


def gap(actor: Combatant, other: Combatant) -> int:
    """Metres that he must go to be in contact. Stepping round others to a free place is not counted."""
    return whole_units(max(0, actor.fighter.at.distance(other.fighter.at) - SWORD_LENGTH))


def put(scene: Scene, actor: Combatant, at: Point) -> None:
    for each in scene.with_partner(actor):
        each.fighter.at = at.on_field()


def walk(scene: Scene, actor: Combatant, to: Point) -> int:
    """Straight across an open field. Returns the metres gone."""
    metres = whole_units(actor.fighter.at.distance(to))
    put(scene, actor, to)
    return _gone(scene, actor, metres)


def walk_along(scene: Scene, actor: Combatant, path: Path) -> int:
    for corner in path.points[1:]:
        put(scene, actor, corner)
    return _gone(scene, actor, whole_units(path.length))


def _gone(scene: Scene, actor: Combatant, metres: int) -> int:
    """Whoever he held is let go."""
    actor.fighter.this_round.moved += metres
    for other in scene.cast.values():
        if other.fighter.held_by == actor.key:
            other.fighter.held_by = ""
    return metres


def drop(resolver: Resolver, actor: Combatant, item: Item) -> Item:
    if actor.covers(item.weapon):
        actor.fighter.cover = []
    return gear.part_with(actor, item, resolver.new_key(), actor.fighter.at)


def unseat(scene: Scene, rider: Combatant) -> None:
    """On a map he comes down beside his mount."""
    rider.fighter.mount = ""
    if scene.site:
        put(scene, rider, scene.site.free_place(rider, rider.fighter.at))


def fall(resolver: Resolver, scene: Scene, actor: Combatant, posture: Posture = "ground") -> None:
    actor.fighter.posture = posture
    if actor.fighter.mount:
        unseat(scene, actor)
    if rider := scene.rider_of(actor):
        fall(resolver, scene, rider)
        resolver.also([rider.named, " is thrown."])


def follow_up(resolver: Resolver, scene: Scene, victim: Combatant, states: set[State], *, hurt: bool) -> None:
    """What a wound does on the field: things dropped, falls, and riders thrown."""
    for item in victim.equipment.slipping:
        drop(resolver, victim, item)
        resolver.also(f"The {victim.item_name(item).lower()} drops.")
    if ("falls" in states or victim.helpless) and not victim.is_spirit:
        if victim.fighter.posture != "ground" and not victim.helpless:
            resolver.also([victim.named, " falls from the saddle." if victim.fighter.mount else " falls."])
        victim.this_round.floored = True
        fall(resolver, scene, victim)
    if hurt and (rider := scene.rider_of(victim)):
        ride = rider.chance("ride")
        if not ride.skill or check(resolver, rider, ride, "Keeping the saddle", "rq.mounts") < Level.NORMAL:
            fall(resolver, scene, rider)
            resolver.also([rider.named, " is thrown."])


def settle(scene: Scene, victim: Combatant) -> None:
    """Lay down someone who has passed out with no blow to fell him, and whoever rode him."""
    if victim.helpless and not victim.is_spirit:
        victim.fighter.posture, victim.fighter.mount = "ground", ""
        if rider := scene.rider_of(victim):
            rider.fighter.posture, rider.fighter.mount = "ground", ""


def settle_all(scene: Scene) -> None:
    for combatant in scene.cast.values():
        fighter = combatant.fighter
        if combatant.helpless and not combatant.is_spirit:
            fighter.posture, fighter.mount = "ground", ""
        elif fighter.mount and (mount := scene.mount_of(combatant)):
            settle(scene, mount)
